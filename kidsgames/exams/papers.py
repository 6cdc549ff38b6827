"""One student's paper. It is a sheet, whose solution is put together from versions."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from kidsgames.bank.templates import TEXT, WORKED
from kidsgames.bank.versions import IMPORTS, Version
from kidsgames.checking.answering.cells import NAME, defines
from kidsgames.checking.questions import Question
from kidsgames.errors import KidsGamesError
from kidsgames.exams.messages import Say
from kidsgames.kernels.runner import Runner
from kidsgames.sheets.build import notebook_text
from kidsgames.sheets.notebooks import Notebook
from kidsgames.sheets.sheet import NAME_CELL, Sheet, fingerprint
from kidsgames.web.wishes import Json
from kidsgames.wording import counted

CODE_LINE = re.compile(r"(?m)^# PAPER: (\w+)$")
ANSWERED = re.compile(r'(?ms)^(\w+) = (""".*?"""|[^\n]*?)  # SOLUTION$')
NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')
MARKDOWN_SIGN = re.compile(r"([\\`*_\[\]<>$#&|~])")


@dataclass(frozen=True, eq=False)
class Paper(Sheet):
    """In a markbook, all the papers of an exam count as one sheet."""

    exam: str  # Its name.
    code: str
    student: str  # Empty for a spare.
    login: str  # It is there only if they have a namesake.
    person: str  # The student's key in the class list.
    stated: list[Question]

    @property
    def name(self) -> str:
        return self.exam

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.exam)

    @property
    def owner(self) -> str:
        """Whose it is, in words."""
        return f"{self.student} ({self.login})" if self.login else self.student or Say.SPARE()

    @property
    def points(self) -> float:
        return round(sum(question.points for question in self.stated), 2)

    @cached_property
    def answers(self) -> dict[str, str]:
        """What belongs in each blank."""
        return dict(ANSWERED.findall("\n".join(self.solution.of_kind("code"))))

    @cached_property
    def title(self) -> str:
        return re.sub(r"\\(.)", r"\1", self.solution.sources[0].split("\n")[0].removeprefix("# "))

    def short_answer(self, variable: str) -> str:
        """A question's right answer, as a teacher would write it."""
        question = next(each for each in self.stated if each.variable == variable)
        names = [name for _, name in question.labels] or [variable]
        text = ", ".join(self.answers.get(name, "") for name in names).strip("'\"\n")
        return text[1:-1].rstrip(",") if text[:1] in ("[", "{", "(") and text[1:2] != "[" else text

    def questions(self, runner: Runner, student: str = "", seed: int = 0) -> list[Question]:
        return self.stated

    def notebook(self, is_answered: bool = False) -> Json:
        """The student's notebook, with their name in it and no checks."""
        notebook = self.student_copy(self.stated, checks=False)
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            source = "".join(cell["source"])
            own = [name for name in self.answers if defines(source, name)]
            if source == NAME_CELL and self.student:
                source = f"{NAME} = {json.dumps(self.student, ensure_ascii=False)}"
            elif own and is_answered:
                source = next(s for s in self.solution.of_kind("code") if defines(s, own[0]))
                source = source.replace("  # SOLUTION", "")
            elif not own and source != NAME_CELL and self.is_mathematics:
                cell["metadata"]["jupyter"] = {"source_hidden": True}  # It only draws, or sets up.
            cell["source"] = source.splitlines(keepends=True)
        return notebook

    def notebook_file(self, is_answered: bool) -> str:
        return notebook_text(self.notebook(is_answered))

    def as_data(self) -> Json:
        about = {name: getattr(self, name) for name in ("code", "student", "login", "person")}
        return about | {"cells": self.solution.cells, "questions": list(map(asdict, self.stated))}

    @classmethod
    def from_data(cls, exam: str, data: Json) -> Self:
        kinds, sources = ([str(cell[n]) for cell in data["cells"]] for n in (0, 1))
        code, student, login, person = (
            str(data[n]) for n in ("code", "student", "login", "person")
        )
        name = NOT_IN_A_FILE_NAME.sub(" ", f"{(student or Say.SPARE())[:60]} {login[:30]} - {code}")
        return cls(
            Path(f"{' '.join(name.split()).lstrip('. ')}.ipynb"),
            Notebook(kinds, sources, [set() for _ in kinds]),
            exam,
            code,
            student,
            login,
            person,
            [Question(**fields) for fields in data["questions"]],
        )


def paper_of(exam: str, title: str, versions: list[Version], **about: str) -> Paper:
    """`about` gives its code, student, login and person."""
    is_mathematics = all(version.template.chapter.is_mathematics for version in versions)
    if not is_mathematics and any(version.template.chapter.is_mathematics for version in versions):
        raise KidsGamesError(Say.MIXED_LANGUAGES())
    points = counted(round(sum(version.question.points for version in versions), 2), "point")
    heading = MARKDOWN_SIGN.sub(r"\\\1", title)
    how = Say.HOW_TO_WRITE() if is_mathematics else Say.HOW_TO_TYPE()
    language = "mathematics" if is_mathematics else "python"
    cells = [
        (
            "markdown",
            f"# {heading}\n\n{Say.ABOUT_THE_PAPER(code=about['code'], points=points)}\n\n{how}",
        ),
        ("code", NAME_CELL),
        ("code", f"# ANSWERS: {language}\n# PAPER: {about['code']}\n{IMPORTS}"),
    ]
    for number, version in enumerate(versions, 1):
        cells += _cells_of(number, version)
    questions = [asdict(version.question) for version in versions]
    paper = Paper.from_data(exam, {**about, "cells": cells, "questions": questions})
    for name in paper.answers:
        if sum(defines(source, name) for source in paper.solution.of_kind("code")) > 1:
            raise KidsGamesError(Say.NAME_TWICE(variable=name))
    return paper


def _cells_of(number: int, version: Version) -> list[tuple[str, str]]:
    worth = counted(version.question.points, "point")
    heading: str = Say.QUESTION(number=number, title=version.template.title, worth=worth)
    cells = [("markdown", heading)]
    for role, source, _ in version.parts:
        if role == TEXT and not cells[1:]:
            cells[0] = ("markdown", f"{heading}\n\n{source}")
        elif role == WORKED and not source.startswith("**Solution"):  # It was marked by a tag.
            cells.append(("markdown", f"**Solution.**\n\n{source}"))
        else:
            cells.append(("markdown" if role in (TEXT, WORKED) else "code", source))
    return cells
