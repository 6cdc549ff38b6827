"""What a markbook keeps of one file that was handed in."""

import re
from dataclasses import dataclass, field
from typing import Any

from kidsgames.exams.notebooks import PaperSheet
from kidsgames.registers.names import tokens, words
from kidsgames.sheets.sheet import Sheet, fingerprint

PROSE = "#| "  # It begins a stored cell that was text, not code.
ON_PAPER = "on paper"  # There is no file, and the teacher types in every mark.
ENDINGS = re.compile(r"(?i)(\.ipynb|\.py|\.zip|\.json|\.txt|\.pdf)+$")
ANYONES = {"copy", "corrected", "final", "homework", "hw", "new", "of", "old", "sheet", "v"}


@dataclass(eq=False)
class Submission:
    """One file that was handed in, and in time what became of it. It is stored as JSON."""

    student: str  # What to call them where there is no roster.
    named_by: str  # A system's name, "typed", "folder", "file" or ON_PAPER.
    lms_id: str
    file: str
    when: float  # Later is greater. Some systems give an order, and otherwise it is a time.
    folder: str = ""  # The student's own, if there is one.
    sheet: str = ""  # Empty if it could not be graded.
    code: list[str] = field(default_factory=list)  # Every cell. Added text follows PROSE.
    notes: list[str] = field(default_factory=list)
    marked_with: str = ""  # The fingerprint of the solution.
    verdicts: dict[str, list[Any]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    # Format 1 has none of the rest.
    under: list[str] = field(default_factory=list)  # Each cell's question.
    digest: str = ""  # Of the cells as they were handed in.
    typed: str = ""  # The name in the name cell.
    login: str = ""
    is_anonymous: bool = False
    key: str = ""  # It never changes. The teacher's marks are filed under it.
    follows: str = ""  # The key of the first version, if this file was given again with changes.
    added: int = 0  # The markbook's step at which it came.
    came_with: str = ""  # The sheet that most of the files beside it were.

    # If it is an exam's paper.
    paper: str = ""  # Its code.
    made_for: str = ""  # The student's name, or "" if it is a spare.
    made_for_key: str = ""  # In the class list, if an id tells them from a namesake.
    wording: dict[str, dict[str, Any]] = field(default_factory=dict)  # By question, as it has it.

    # What the teacher has decided.
    assigned: list[str] | None = None  # The keys of the people whose it is.
    chosen: int = 0  # The step at which it was chosen from among attempts.
    is_removed: bool = False

    def set_sheet(self, sheet: Sheet) -> None:
        self.sheet = sheet.name
        if isinstance(sheet, PaperSheet):
            paper = sheet.paper
            self.paper, self.made_for = paper.code, paper.student.name if paper.student else ""
            self.made_for_key = paper.drawn_for if paper.student and paper.student.logins else ""

    @property
    def meant_for(self) -> str:
        """Its sheet, even if it could not be read."""
        return self.sheet or self.came_with

    @property
    def label(self) -> str:
        """What to call the file. An anonymous student's name may be in its real one."""
        return f"{self.student} ({self.digest[:4] or '?'})" if self.is_anonymous else self.file

    @property
    def owner(self) -> str:
        """Who it is from, as far as it says itself. Its key begins with this."""
        if self.lms_id:
            return f"{self.named_by} {self.lms_id}"
        return " ".join(self.student.casefold().split())

    @property
    def contents(self) -> str:
        return fingerprint([self.folder, self.code, *filter(None, [self.paper])])

    @property
    def own_words(self) -> list[list[str]]:
        """Those of `path_words` that could say whose it is."""
        return [
            [w for w in part if not w.isdigit() and w not in ANYONES] for part in self.path_words
        ]

    @property
    def is_personal(self) -> bool:
        """Whether its path or its typed name sets it apart from a classmate's."""
        return len(words(self.typed)) > 1 or any(self.own_words)

    @property
    def path_words(self) -> list[list[str]]:
        """The words of each part of its path, without the sheet's own name."""
        ours = " ".join(tokens(self.meant_for))
        parts = [ENDINGS.sub("", part) for part in self.file.split("/")]
        return [f" {' '.join(tokens(part))} ".replace(f" {ours} ", " ").split() for part in parts]
