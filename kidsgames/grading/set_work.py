"""What a class's work is marked against: the sheets' solutions, and the class's exams."""

from pathlib import Path
from typing import Any

from kidsgames.checking.questions import WRITTEN, Question
from kidsgames.errors import KidsGamesError
from kidsgames.exams.handouts import sheet_of
from kidsgames.exams.notebooks import PaperSheet
from kidsgames.exams.record import Exam, is_a_paper, load_exam, record_in
from kidsgames.grading.messages import Say
from kidsgames.sheets.copies import recognise
from kidsgames.sheets.messages import Say as SheetsSay
from kidsgames.sheets.notebooks import Notebook
from kidsgames.sheets.sheet import Sheet, find_sheets

EXAMS = "exams"  # In a class's folder, with a copy of each exam's record.


class Solutions:
    """`given` is an exam or some solutions. Late work meets the `remembered` ones, by default."""

    def __init__(self, folder: Path, given: Path | None, remembered: str | None) -> None:
        self._folder, self.exams = folder, exams_in(folder)
        record = record_in(given) if given else None
        self.new_exam = load_exam(record) if record else None
        if self.new_exam:
            self._take(self.new_exam)
        self.source = given.resolve() if given and not record else None
        where = self.source or (Path(remembered) if remembered else None)
        try:
            if where and not self.source and not where.exists():
                raise KidsGamesError(Say.SOLUTIONS_MOVED(path=where))
            self.sheets = {
                sheet.name: sheet for sheet in find_sheets(given if self.source else where)
            }
        except KidsGamesError as error:
            has_none = error.code in (SheetsSay.NO_SOLUTIONS_HERE, SheetsSay.ONLY_TEMPLATES)
            if not record and not (has_none and self.exams):
                raise
            self.sheets = {}

    def _take(self, exam: Exam) -> None:
        """Late-comers may have been added to either copy of an exam, so keep the papers of both."""
        if earlier := self.exams.get(exam.name):
            exam = self.new_exam = earlier.merged(exam)
        self.exams[exam.name] = exam

    def keep(self) -> None:
        """Copy an exam that has just been given into the class's folder."""
        if self.new_exam:
            keep_exam(self._folder, self.new_exam)

    def recognise(self, notebook: Notebook) -> Sheet:
        """The paper or the sheet that a notebook is a copy of. Its errors are clauses."""
        for exam in self.exams.values():
            if paper := exam.paper_in(notebook):
                return sheet_of(exam, paper)
        if is_a_paper(notebook):
            raise KidsGamesError(Say.UNKNOWN_PAPER())
        if self.sheets and (sheet := recognise(notebook, list(self.sheets.values()))):
            return sheet
        raise KidsGamesError(Say.NOT_A_SHEET())

    def find(self, name: str, paper: str) -> Sheet | None:
        """A sheet by its name, or one paper of an exam by its code."""
        if name not in self.exams:
            return self.sheets.get(name)
        found = self.exams[name].paper(paper)
        return sheet_of(self.exams[name], found) if found else None

    def title(self, name: str) -> str:
        return (self.exams.get(name) or self.sheets[name]).title


def exams_in(folder: Path) -> dict[str, Exam]:
    """A class's exams, by name."""
    records = sorted((folder / EXAMS).glob("[!.]*.json"))  # Not the ._NAME that macOS may add.
    return {exam.name: exam for exam in map(load_exam, records)}


def keep_exam(folder: Path, exam: Exam) -> None:
    exam.save(folder / EXAMS / f"{exam.name}.json")


def described(sheet: Sheet, questions: list[Question]) -> dict[str, Any]:
    """What a markbook keeps of a sheet. For an exam, the wording is that of any one paper."""
    return {
        "title": sheet.title,
        "questions": [
            {
                "variable": question.variable,
                "label": f"q{number}",
                "heading": sheet.heading(question.variable),
                **_wording(sheet, question.variable),
                "points": question.points,
                "is_written": question.kind == WRITTEN,
                **({"varies": True} if isinstance(sheet, PaperSheet) else {}),
            }
            for number, question in enumerate(questions, 1)
        ],
    }


def own_wording(sheet: Sheet) -> dict[str, dict[str, Any]]:
    """What sets one paper's questions apart from the others'. A sheet has nothing of the kind."""
    if not isinstance(sheet, PaperSheet):
        return {}
    return {
        each.variable: _wording(sheet, each.variable) | {"right": each.short_answer}
        for each in sheet.paper.questions
    }


def _wording(sheet: Sheet, variable: str) -> dict[str, Any]:
    return {"prompt": sheet.prompt(variable), "model": sheet.model_answer(variable)}
