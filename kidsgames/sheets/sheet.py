"""A sheet's one source, in a folder of solutions, and the student's copy that is made from it."""

import hashlib
import json
import re
import textwrap
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kidsgames.checking.questions import COLLECT, STRICT, WRITTEN, Question
from kidsgames.errors import KidsGamesError
from kidsgames.files import read_bytes
from kidsgames.kernels.runner import Cell, Runner
from kidsgames.sheets.blanks import blanked_code
from kidsgames.sheets.messages import Say
from kidsgames.sheets.notebooks import (
    MAX_BYTES,
    NAME,
    Notebook,
    defines,
    read_notebook,
)
from kidsgames.web.wishes import Json
from kidsgames.wording import counted

FORMAT = 1
OUR_SOLUTIONS = Path(__file__).parent.parent.parent / "solutions"
WHOLE_CELL = re.compile(r"\s*(#+\s*SOLUTION[.:]?\s*(\n|$)|\*\*Solution\b)", re.IGNORECASE)
NAME_CELL = f'{NAME} = ""  # Type your full name between the quotes.'
# A web site adds this to each sheet. The grader knows it, so as not to take it for an answer.
HAND_IN = """\
## Hand it in

Press **Download** at the top of the page, and give your teacher the file that you get.

Your work is saved as you type, but only in this browser, on this computer. To keep it safe, or to \
go on elsewhere, download it too. **Your files**, on the course's front page, takes it back in."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """One exercise sheet, known by its solution."""

    path: Path
    solution: Notebook

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.solution.sources)

    @cached_property
    def title(self) -> str:
        return _heading(self.solution.of_kind("markdown")[:1]) or self.name

    @cached_property
    def blanked(self) -> list[tuple[str, str]]:
        """The student's cells, as (kind, source). A check's kind is "check", with its variable."""
        cells: list[tuple[str, str]] = []
        for number, (kind, source) in enumerate(zip(*self.solution, strict=True), 1):
            try:
                if not WHOLE_CELL.match(source):
                    cells.append(blanked_code(source) if kind == "code" else (kind, source))
            except KidsGamesError as error:
                raise KidsGamesError(
                    Say.IN_CELL(name=self.path.name, number=number, cause=error)
                ) from None
        if not any(defines(source, NAME) for _, source in cells):
            cells.insert(min(1, len(cells)), ("code", NAME_CELL))
        return cells

    @cached_property
    def variables(self) -> list[str]:
        return [source for kind, source in self.blanked if kind == "check"]

    def prompt(self, variable: str) -> str:
        """The text that asks a question: from the last heading before its check."""
        before = self.blanked[: self.blanked.index(("check", variable))]
        texts = [source for kind, source in before if kind == "markdown"]
        return next((text for text in reversed(texts) if _heading([text])), "".join(texts[-1:]))

    def heading(self, variable: str) -> str:
        return _heading([self.prompt(variable)]) or variable

    def model_answer(self, variable: str) -> list[tuple[str, str]]:
        """The solution's cells for one question, as (kind, source)."""
        cells = list(zip(*self.solution, strict=True))
        first = next(
            n for n, (kind, text) in enumerate(cells) if kind == "code" and defines(text, variable)
        )
        found = [cells[first]]
        for kind, source in cells[first + 1 :]:
            if kind == "markdown" and not WHOLE_CELL.match(source):
                break
            if kind == "markdown":
                found.append((kind, source))
        return [(kind, re.sub(r"(?im)[ \t]*# (BEGIN |END )?SOLUTION$", "", s)) for kind, s in found]

    def questions(self, runner: Runner) -> list[Question]:
        """Run the solution, which must pass its own checks, and collect what they state."""
        for variable in self.variables:
            blanks = [
                text for kind, text in self.blanked if kind == "code" and defines(text, variable)
            ]
            if self.variables.count(variable) > 1:
                raise KidsGamesError(Say.VARIABLE_TWICE(name=self.path.name, variable=variable))
            if not blanks or "..." not in blanks[-1]:
                raise KidsGamesError(Say.ANSWER_NOT_MARKED(name=self.path.name, variable=variable))
        numbered = enumerate(zip(*self.solution, strict=True), 1)
        cells = [Cell(f"c{n}", source) for n, (kind, source) in numbered if kind == "code"]
        with runner.folder() as folder:
            file = folder / "questions"
            errors, fatal = runner.run(cells, folder, 300, **{COLLECT: str(file), STRICT: "1"})
            for cell, cause in [*errors.items(), *([fatal] if fatal else [])]:
                raise KidsGamesError(
                    Say.SOLUTION_FAILS(name=self.path.name, cell=cell[1:], cause=cause)
                )
            stated = [Question(**json.loads(line)) for line in file.read_text("utf-8").splitlines()]
        by_variable = {question.variable: question for question in stated}
        return [by_variable[variable] for variable in self.variables]

    def student_copy(self, questions: list[Question], checks: bool) -> Json:
        """The student's notebook, as JSON data, with or without its self-checks."""
        by_variable = {question.variable: question for question in questions}
        cells = []
        for kind, source in self.blanked:
            if kind != "check":
                cells.append(_cell(kind, source))
            elif checks:
                cells.append(_cell("code", _check_source(by_variable[source]), hidden=True))
        if checks:
            most = sum(question.points for question in questions if question.kind != WRITTEN)
            cells.append(_cell("code", f"kg.check.score(out_of={most:g})"))
        for number, cell in enumerate(cells, 1):
            cell["id"] = f"cell-{number}"
        built = fingerprint(["".join(cell["source"]) for cell in cells])
        metadata = {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "kidsgames": {"built": built, "format": FORMAT},
            "language_info": {"name": "python"},
        }
        return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def fingerprint(content: object) -> str:
    """A short hash of some JSON data."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def find_sheets(where: Path | None) -> list[Sheet]:
    """The sheets in a folder of solutions, or in one file. By default, the course's own."""
    if where is None and not OUR_SOLUTIONS.is_dir():
        raise KidsGamesError(Say.NO_SOLUTIONS_HERE())
    where = where or OUR_SOLUTIONS
    sheets = []
    for path in sorted(where.glob("*.ipynb")) if where.is_dir() else [where]:
        raw = read_bytes(path, MAX_BYTES)
        try:
            sheets.append(Sheet(path, read_notebook(raw)))
        except KidsGamesError as error:
            raise KidsGamesError(Say.UNREADABLE_SOLUTION(path=path, cause=error)) from None
    if not (sheets := [sheet for sheet in sheets if sheet.variables]):
        raise KidsGamesError(Say.NO_SOLUTION_FOUND(where=where))
    return sheets


def _check_source(question: Question) -> str:
    key = "\n".join(f'    "{part}"' for part in textwrap.wrap(question.for_student().key(), 88))
    worth = counted(question.points, "point")
    call = f'kg.check(\n    "{question.variable}",\n{key},\n)'
    return f"# Run this cell to check {question.variable} ({worth}).\n{call}"


def _cell(kind: str, source: str, hidden: bool = False) -> Json:
    metadata = {"jupyter": {"source_hidden": True}} if hidden else {}
    cell = {"cell_type": kind, "metadata": metadata, "source": source.splitlines(keepends=True)}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def _heading(texts: list[str]) -> str:
    found = re.findall(r"(?m)^#+\s+(.*)", "\n".join(texts))
    return str(found[-1]).strip() if found else ""
