"""A live class's list comes from its markbook, and its work on a sheet goes back there."""

import io
import json
import shutil
import time
import zipfile
from dataclasses import replace

import pytest
from helpers import ROOT
from in_process_runner import InProcessRunner
from live_sheet import RIGHT, SHEET, SheetClass
from sheet_pages import handed_in
from staffroom import Window

from kidsgames.assessment.grading import changes
from kidsgames.assessment.grading.known_sheets import Solutions
from kidsgames.assessment.grading.markbook.merging import merge
from kidsgames.assessment.grading.markbook.store import Store
from kidsgames.assessment.grading.matching.attempts import attempts_by_student, counted_attempts
from kidsgames.assessment.grading.submissions import read_hand_ins
from kidsgames.classroom.activities.sheet_work import read_sheet
from kidsgames.classroom.live import markbooks
from kidsgames.classroom.live.attendance import Pupil
from kidsgames.common.errors import KidsGamesError


class Lesson(SheetClass):
    """Ann and Ben do a sheet. Both have chosen their names, but only Ann has been confirmed."""

    def __init__(self, folder):
        super().__init__("ann", "ben")
        self.folder = folder / markbooks.create_class(folder, "8B", "Ann Lee\nBen Ode\nCy Dee")
        self.ann, self.ben, self.cy = markbooks.students_of(folder, "8B")
        self.present = {
            "ann": Pupil("ann", "Ann L.", "", self.ann, is_confirmed=True),
            "ben": Pupil("ben", "Ben O.", "", self.ben),
        }
        self.window = Window(folder)
        self.window.action("show", name="8B")

    def hand_in(self, course=ROOT):
        return markbooks.hand_in(self.folder, course, SHEET, self.saved, [*self.present.values()])

    def identify(self, pupil, student):
        self.present[pupil] = replace(self.present[pupil], student=student, is_confirmed=True)

    def totals(self):
        self.window.action("show")
        return {name: total for name, _, total in self.window.rows if total is not None}

    def marks_for(self, question):
        return self.window.action("show", view="marks", at={"question": question})["answers"]


@pytest.fixture
def lesson(tmp_path):
    lesson = Lesson(tmp_path / "marking")
    lesson.check("ann", "no_balloon", "1/2")
    lesson.check("ann", "no_balloon", "2/3")
    lesson.type("ann", **RIGHT)
    lesson.type("ben", out_in_two="5/18")
    return lesson


@pytest.fixture
def no_kernels(monkeypatch):
    """This runner can run a teacher's solution, but has no way to run a student's work."""
    monkeypatch.setattr("kidsgames.assessment.grading.page.controller.Runner", InProcessRunner)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Lee, Ann\nOde, Ben", "Ann L.|Ben O."),
        ("Ann Lee, Ben Ode, Cy Dee", "Ann L.|Ben O.|Cy D."),
        ("Sam Jones\nSam Johnson\nSam Ray", "Sam Jon.|Sam Joh.|Sam R."),
        ("Ann Le\nAnn Lee\nMary Ann Fox\nMary Fox", "Ann Le|Ann Lee|Mary Ann Fox|Mary Fox"),
        ("Zoë Fox\nZoe Fry\nCy\nCy", "Zoë Fo.|Zoe Fr.|Cy (1)|Cy (2)"),
        (" \n", ""),
    ],
)
def test_short_names_tell_the_class_apart(tmp_path, typed, shown):
    name = markbooks.create_class(tmp_path, " 8  B ", typed)
    assert "|".join(short for _, short in markbooks.students_of(tmp_path, name).values()) == shown
    assert Window(tmp_path).action("show")["classes"] == ["8 B"]


def test_a_class_from_the_marking_page_is_offered_and_a_bad_name_is_refused(tmp_path):
    Window(tmp_path).create("9C", "Ann Lee\n")
    assert [*markbooks.students_of(tmp_path, "9C").values()] == [["Ann Lee", "Ann L."]]
    for name, why in {"9c": "already", "../9D": "Give the class a name"}.items():
        with pytest.raises(KidsGamesError, match=why):
            markbooks.create_class(tmp_path, name, "Ben Ode")
    with pytest.raises(KidsGamesError, match="no longer a class"):
        markbooks.students_of(tmp_path, "9D")
    assert markbooks.class_names(tmp_path) == ["9C"]


def test_confirmed_work_is_marked_and_reaches_the_results(lesson):
    assert "2 pupils" in (notice := lesson.hand_in()) and "not confirmed 1" in notice
    assert lesson.totals() == {"Ann Lee": 12, "Ben O.": 2}
    lesson.window.give("gradebook", "Name,Sheet 1\nAnn Lee,\nBen Ode,\nCy Dee,\n")
    lesson.window.action("commit")
    lesson.window.mark("Ann L.", 2, "Well put.", question="six_or_seven")
    results = zipfile.ZipFile(io.BytesIO(lesson.window.download("all")))
    gradebook = results.read("gradebook.csv").decode().splitlines()
    assert gradebook[1:] == ["Ann Lee,14", "Ben Ode,", "Cy Dee,"]
    assert b"Well put." in results.read("feedback/ann-lee-feedback.html")
    assert b"1/2 (1 student)" in results.read("report.html").partition(b"First tries")[2]
    anns = lesson.marks_for("no_balloon")[0]
    assert (anns["first_try"]["answer"], anns["answer"]) == ("1/2", "4 out of 6")


def test_handing_in_again_changes_only_what_is_new_and_keeps_the_teachers_marks(lesson):
    lesson.hand_in()
    lesson.window.mark("Ann L.", 1, "Say why.", question="six_or_seven")
    lesson.window.mark("Ann L.", 0.5, question="no_balloon")
    saved = (lesson.folder / "markbook.sqlite").read_bytes()
    lesson.hand_in()
    assert (lesson.folder / "markbook.sqlite").read_bytes() == saved
    lesson.type("ann", six_or_seven="Six pairs make 7, and five make 6.", crowd_on_five="1")
    lesson.hand_in()
    assert len(Store(lesson.folder).read().hand_ins) == 2 and lesson.totals()["Ann Lee"] == 11.5
    written, unchanged = (lesson.marks_for(each)[0] for each in ("six_or_seven", "no_balloon"))
    assert (written["points"], written["comment"]) == (1, "Say why.")
    assert "has changed" in written["doubt"] and not unchanged["doubt"]


def test_unconfirmed_work_waits_for_the_teacher_whose_choice_then_stands(lesson):
    lesson.present["ben"].name = "Ben Ode"  # For a file, this name would be evidence enough.
    lesson.hand_in()
    lesson.window.give("roster", "Ann Lee\nBen Ode\nCy Dee\nDi Fox\n")
    lesson.window.action("commit")
    waiting = lesson.window.attempt("Ben Ode")
    assert (waiting["owners"], waiting["likely"], waiting["is_open"]) == ([], [lesson.ben], True)
    lesson.window.assign("Ben Ode", "Cy Dee")
    lesson.window.assign("Ann L.", "Di Fox")
    assert "not confirmed" not in lesson.hand_in()
    assert lesson.totals() == {"Cy Dee": 2, "Di Fox": 12}


def test_work_follows_a_correction_and_outlives_a_removed_pupil(lesson):
    lesson.hand_in()
    lesson.window.mark("Ann L.", 2, question="six_or_seven")
    lesson.identify("ann", lesson.cy)
    lesson.identify("ben", lesson.ann)
    lesson.hand_in()
    assert lesson.totals() == {"Ann Lee": 2, "Cy Dee": 14}
    del lesson.present["ben"]
    lesson.hand_in()
    assert lesson.totals() == {"Ben": 2, "Cy Dee": 14}
    assert lesson.window.attempt("Ben,")["likely"] == [lesson.ann]


def test_a_pupil_who_typed_no_answer_has_not_handed_in(tmp_path):
    lesson = Lesson(tmp_path)
    lesson.check("ann", "no_balloon", "")
    assert lesson.hand_in() == "" and not Store(lesson.folder).read().hand_ins


def test_undo_cannot_take_away_work_that_has_no_file(lesson):
    assert lesson.window.give("roster", "Ann Lee\nBen Ode\n")["undo"]
    lesson.hand_in()
    assert lesson.window.action("show")["undo"] is None


def test_the_later_of_a_file_and_a_device_counts(lesson, tmp_path, monkeypatch):
    def counted():
        book = Store(lesson.folder).read()
        (anns,) = [each for each in attempts_by_student(book, book.work()) if each.student]
        return [each.label for each in counted_attempts(book, anns)[0]]

    lesson.saved["pupil ann"]["changed_at"] -= 60
    lesson.hand_in()
    file = tmp_path / "ann.ipynb"
    file.write_text(handed_in(read_sheet(ROOT, SHEET), {"student_name": "Ann Lee"}), "utf-8")
    solutions = Solutions(Store(lesson.folder).read(), None)
    work = read_hand_ins([file], solutions, lesson.folder)
    Store(lesson.folder).change(lambda book: changes.add_work(book, work, solutions))
    lesson.hand_in()
    assert counted() == ["ann.ipynb"]
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    lesson.type("ann", crowd_on_five="21")
    lesson.hand_in()
    assert counted() == ["Ann L., in a live class"]


def test_text_stays_text_in_the_results_and_when_it_is_graded_again(lesson, tmp_path, no_kernels):
    code = f"__import__('pathlib').Path({str(tmp_path / 'proof')!r}).touch()"
    lesson.check("ben", "crowd_on_five", "<script>")
    lesson.type("ben", crowd_on_five=code, no_balloon="=1+1", six_or_seven='"""<script>\ud83d')
    lesson.hand_in()
    before = Store(lesson.folder).read().gradings
    lesson.window.action("regrade")
    for key, grading in Store(lesson.folder).read().gradings.items():
        assert grading.graded_at > before[key].graded_at
        assert replace(grading, graded_at=0) == replace(before[key], graded_at=0)
    assert lesson.marks_for("crowd_on_five")[1]["answer"] == code
    report = lesson.window.download("report")
    assert b"&lt;script&gt;" in report and b"<script>" not in report
    assert not (tmp_path / "proof").exists()


def test_work_is_kept_if_the_solution_has_changed_and_is_marked_later(lesson, tmp_path, no_kernels):
    for folder in ("exercises", "solutions"):
        (tmp_path / folder).mkdir()
        copy = shutil.copy(ROOT / folder / f"{SHEET}.ipynb", tmp_path / folder)
    solution = json.loads((ROOT / "solutions" / f"{SHEET}.ipynb").read_bytes())
    solution["cells"][0]["source"] = "# Another sheet"
    with open(copy, "w", encoding="utf-8") as file:
        json.dump(solution, file)
    assert "has not been marked" in lesson.hand_in(course=tmp_path) and lesson.totals() == {}
    lesson.window.action("commit")
    assert lesson.totals()["Ann Lee"] == 12


def test_a_class_that_has_been_renamed_is_not_made_again(lesson):
    lesson.folder.rename(lesson.folder.with_name("8C"))
    with pytest.raises(KidsGamesError, match="no longer a class called 8B"):
        lesson.hand_in()
    assert not lesson.folder.exists()


def test_merging_two_copies_keeps_the_later_answers(lesson):
    lesson.hand_in()
    earlier = Store(lesson.folder).read()
    lesson.type("ann", crowd_on_five="21")
    lesson.hand_in()
    later = Store(lesson.folder).read()
    for ours, theirs in ((earlier.copy(), later), (later.copy(), earlier)):
        merge(ours, theirs)
        answers = [each.verdicts["crowd_on_five"].answer for each in ours.gradings.values()]
        assert sorted(answers) == ["", "21"]
