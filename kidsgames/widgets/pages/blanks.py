"""Finds the blanks in a sheet's notebook, and reads what a student has written in them.

static/fill-notebook.js does the opposite, and writes a page's answers into the blanks.
"""

import json
import re
from pathlib import Path
from typing import Self

from kidsgames.common.errors import KidsGamesError
from kidsgames.common.files import decode, read_bytes
from kidsgames.questions.answers.forms import PROSE, PYTHON
from kidsgames.questions.checking.answering import cell_parsing
from kidsgames.questions.checking.answering.cell_parsing import STUDENT_NAME
from kidsgames.questions.checking.answering.evaluating import as_prose
from kidsgames.questions.checking.answering.self_check import read_answer_key
from kidsgames.questions.checking.questions import Blanks
from kidsgames.questions.sheets.markers import BLANK
from kidsgames.questions.sheets.notebooks import MAX_BYTES, read_notebook, typed_name
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.messages import Say

NAME_BLANK = re.compile(rf'(?m)^{STUDENT_NAME} = ""')
KEY = re.compile(r'kg\.start_sheet\("(.*)"\)')


class BlankSheet:
    """A sheet as `kidsgames build` wrote it. A blank is known by the name of its variable."""

    def __init__(self, notebook: Json) -> None:
        self.notebook = notebook
        self.cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
        keys = [key for _, source in self.cells for key in KEY.findall(source)]
        self.blanks: Blanks | None
        self.blanks, self.questions = read_answer_key(keys[0]) if keys else (None, [])
        self.forms = self.blanks.forms if self.blanks else {}

    @classmethod
    def from_file(cls, path: Path) -> Self:
        content = read_bytes(path, MAX_BYTES)
        try:
            read_notebook(content)  # It says what is wrong with a damaged file.
            return cls(json.loads(decode(content, MAX_BYTES)))
        except (KidsGamesError, ValueError) as error:
            raise KidsGamesError(Say.UNREADABLE_SHEET(path=path, cause=error)) from None

    @property
    def title(self) -> str:
        opening: str = self.cells[0][1]
        return opening.partition("\n\n")[0].strip("# ")

    @property
    def is_all_mathematics(self) -> bool:
        is_mathematics = bool(self.blanks and self.blanks.is_mathematics)
        return is_mathematics and all(form.shape != PYTHON for form in self.forms.values())

    @property
    def needs_no_programming(self) -> bool:
        """Whether it can be a page of the site, which checks its answers."""
        return self.is_all_mathematics and bool(self.questions)

    @property
    def _names_without_points(self) -> set[str]:
        unmarked = [question for question in self.questions if not question.points]
        entries = {name for question in unmarked for _, name in question.labels}
        return entries | {question.variable for question in unmarked}

    def names_in(self, source: str) -> list[str]:
        """The names of the blanks in one cell."""
        return [name for name in BLANK.findall(source) if name in self.forms]

    def texts_in(self, content: bytes) -> dict[str, str]:
        """The text in each blank of a handed-in copy, whether a page or Jupyter saved it."""
        notebook = read_notebook(content)
        statements = [
            statement
            for source in notebook.of_kind("code")
            for statement in cell_parsing.raw_statements(source)
        ]
        names = [name for _, source in self.cells for name in self.names_in(source)]
        ours = [each for each in statements if each.name in names]
        # An older copy may lack the questions without points, as those can be added at any time.
        needed = set(names) - self._names_without_points
        if 2 * len(needed & {statement.name for statement in ours}) < len(needed) or not ours:
            raise KidsGamesError(Say.OTHER_SHEET())
        texts = {STUDENT_NAME: typed_name(notebook)}
        for statement in ours:
            is_prose = self.forms[statement.name].shape == PROSE
            text = (
                as_prose(statement.text).strip()
                if is_prose
                else "; ".join(statement.text.splitlines())
            )
            if not cell_parsing.is_blank(text):
                texts[statement.name] = text
        return texts
