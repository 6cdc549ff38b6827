"""What a live class needs from the markbooks. These are slow, so call them in a thread."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from kidsgames.assessment.grading import classes
from kidsgames.assessment.grading.live_work import LiveWork, add_live_work
from kidsgames.assessment.grading.markbook.records import DeviceAnswers
from kidsgames.assessment.grading.markbook.store import Store
from kidsgames.assessment.grading.messages import Say as GradingSay
from kidsgames.assessment.rosters.short_names import short_names
from kidsgames.assessment.rosters.students import distinct_names
from kidsgames.classroom.activities.sheet_work import SheetWork, read_sheet, saved_work
from kidsgames.classroom.live.attendance import Pupil
from kidsgames.common.errors import KidsGamesError
from kidsgames.common.files import Upload
from kidsgames.questions.sheets.course import START, listed_notebooks
from kidsgames.widgets.component import Json

TYPED_LIST = "the class list"  # It stands in for a file's name, in messages and on the page.


def class_names(markbooks: Path) -> list[str]:
    """The names of the classes in this folder."""
    return classes.class_names(markbooks)


def students_of(markbooks: Path, name: str) -> dict[str, list[str]]:
    """For each id on a class's list, the student's full name and a short name to show the class."""
    if name not in class_names(markbooks):
        raise KidsGamesError(GradingSay.CLASS_GONE(name=name))
    students = Store(markbooks / name).read().listed_students()
    full, short = distinct_names(students), short_names([each.name for each in students])
    return {each.id: [full[each.id], shown] for each, shown in zip(students, short, strict=True)}


def present_name(markbooks: Path, name: str, students: Collection[str]) -> str:
    """The name that a class has now, found by its students' ids, since it may have been renamed."""
    for each in sorted(class_names(markbooks), key=lambda each: each != name) if students else []:
        with suppress(KidsGamesError):  # Some other class may be damaged.
            if not students_of(markbooks, each).keys().isdisjoint(students):
                return each
    return name


def create_class(markbooks: Path, name: str, names: str) -> str:
    """Make a class from a list of names that has been typed or pasted, and return its name."""
    if len(names.strip().splitlines()) == 1:  # They are side by side, and not one to a line.
        names = names.replace(";" if ";" in names else ",", "\n")
    roster = Upload(TYPED_LIST, names.encode(errors="replace")) if names.strip() else None
    return classes.create_class(markbooks, name, roster)


def sheets_for_devices(course: Path) -> dict[str, str]:
    """The title of each sheet that needs no programming, by its name."""
    titles = {}
    for path in map(Path, listed_notebooks((course / START).read_bytes())):
        if path.parent.name == "exercises":
            # One sheet that is missing or damaged must not keep the others from being offered.
            with suppress(KidsGamesError):
                if (sheet := read_sheet(course, path.stem)).needs_no_programming:
                    titles[path.stem] = sheet.title
    return titles


def hand_in(folder: Path, course: Path, sheet: str, work: Json, pupils: list[Pupil]) -> str:
    """Put what a sheet's activity has saved in a class's markbook. Return a notice, or ""."""
    present = {pupil.id: pupil for pupil in pupils}
    begun = [
        _live_work(pupil_id, own, present.get(pupil_id))
        for pupil_id, own in saved_work(work).items()
        if own.changed_at
    ]
    if not begun:
        return ""
    solution = course / "solutions" / f"{sheet}.ipynb"
    return add_live_work(folder, read_sheet(course, sheet), solution, begun)


def _live_work(pupil_id: str, work: SheetWork, pupil: Pupil | None) -> LiveWork:
    """Work whose pupil has been removed from the class is kept too, but it is nobody's."""
    final = {box: text.strip() for box, text in work.answers.items() if text.strip()}
    answers = DeviceAnswers(
        tuple(sorted(final.items())),
        tuple(sorted(work.first_tries.items())),
        confirmed_as=pupil.student if pupil and pupil.is_confirmed else "",
    )
    name, claimed = (pupil.name, pupil.student) if pupil else (work.name, "")
    return LiveWork(pupil_id, name, claimed, answers, work.changed_at)
