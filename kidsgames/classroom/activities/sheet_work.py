"""What a sheet's activity reads and saves: the sheet itself, and each pupil's work on it."""

from dataclasses import dataclass, field
from pathlib import Path

from kidsgames.questions.checking.boxes import boxes_of, judge_boxes
from kidsgames.questions.checking.judging import PARTLY, RIGHT, WRONG
from kidsgames.questions.checking.questions import Question
from kidsgames.questions.checking.tries import MAX_TRIES, after_try
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.blanks import BlankSheet

KEY_PREFIX = "pupil "  # A pupil's work is saved under this and their id.


@dataclass
class SheetWork:
    """One pupil's work. The answers and first tries are by box, and the tries are by question."""

    name: str  # It is still wanted if the pupil is removed from the class.
    answers: dict[str, str] = field(default_factory=dict)
    rough_work: dict[str, str] = field(default_factory=dict)
    first_tries: dict[str, str] = field(default_factory=dict)
    checked: list[str] = field(default_factory=list)  # The questions that have a reply on show.
    tries: dict[str, list[str]] = field(default_factory=dict)  # Those that earn hints.
    wrong_tries: dict[str, list[str]] = field(default_factory=dict)  # Unreadable ones count too.
    changed_at: float = 0  # When an answer was last typed, or 0 if none has been.

    def check(self, question: Question) -> None:
        """Record a press of Check. It is a try unless the answer is blank or is for the teacher."""
        name, verdict = question.variable, judge_boxes(question, self.answers)
        if name not in self.checked:
            self.checked.append(name)
        if verdict.status in (RIGHT, PARTLY, WRONG):
            for box in boxes_of(question):
                self.first_tries.setdefault(box, self.answers.get(box, "").strip())
        if verdict.status in (PARTLY, WRONG):
            self.tries[name] = after_try(self.tries.get(name, []), verdict)
            wrong = [*self.wrong_tries.get(name, []), verdict.value or verdict.answer]
            self.wrong_tries[name] = list(dict.fromkeys(wrong))[:MAX_TRIES]


def saved_work(saved: Json) -> dict[str, SheetWork]:
    """Each pupil's work by their id, from all that the activity has saved."""
    return {
        key.removeprefix(KEY_PREFIX): SheetWork(**fields)
        for key, fields in saved.items()
        if key.startswith(KEY_PREFIX)
    }


def read_sheet(course: Path, name: str) -> BlankSheet:
    """Read one of the sheets in a course's folder of exercises."""
    return BlankSheet.from_file(course / "exercises" / f"{name}.ipynb")
