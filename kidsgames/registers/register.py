"""A roster or a gradebook: who is in it, and what it knows each of them by."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload
from kidsgames.registers import vocabulary
from kidsgames.registers.delimited import SEPARATORS, Delimited
from kidsgames.registers.encodings import decoded
from kidsgames.registers.grids import MAX_BYTES, MOST_COLUMNS, MOST_ROWS, Grid
from kidsgames.registers.layouts import IDENTIFIER, NUMBERING, layout
from kidsgames.registers.messages import Say
from kidsgames.registers.names import is_like_a_name, login_key, spellings, squashed, words
from kidsgames.registers.workbooks import tabs

ADDRESS = re.compile(r" ?<[^<>]*@[^<>]*>")  # As in "Ann Lee <ann@example.org>".


class Person(NamedTuple):
    """One row of a register."""

    key: str  # It is the same in next week's export, as far as that can be told.
    name: str
    spellings: frozenset[str]
    row: int
    lms_id: str  # The number that the register's system puts in the names of their files.
    logins: frozenset[str]  # Squashed. Email addresses and the school's own numbers count too.
    groups: frozenset[str]
    emails: frozenset[str]  # In small letters, and otherwise as they were written.
    system: str  # The learning platform that `lms_id` belongs to, if any.
    has_name: bool  # If not, a login or a participant's number stands in for it.

    @property
    def told_apart_by(self) -> str:
        """What to put beside their name, if another has it too. There may be nothing."""
        return min(sorted(self.logins), key=len, default=self.lms_id)


class Register:
    """The people in one grid. It has none, if the grid is about something else."""

    def __init__(self, name: str, grid: Grid, tab: str = "", guessed: str = "") -> None:
        self.name, self.grid, self.tab = name, grid, tab
        self.guessed = guessed  # A word whose accents may have been misread.
        width = max(map(len, grid.rows), default=0)
        if len(grid.rows) > MOST_ROWS + 2 or width > MOST_COLUMNS:
            raise KidsGamesError(Say.TOO_BIG(name=name))
        self.rows = [row + [""] * (width - len(row)) for row in grid.rows]
        self.layout = layout(self.rows)
        self.header = [""] * width if self.layout.header is None else self.rows[self.layout.header]
        self.upper = [""] * width if self.layout.upper is None else self.rows[self.layout.upper]
        self.has_names = self.layout.has_names
        self._labels = [squashed(a or b) for a, b in zip(self.header, self.upper, strict=True)]
        self._headers = [
            n for n in range(self.layout.first, len(self.rows)) if self._is_a_header(n)
        ]
        self.system, self.id_column = self._system()
        places = [n for n in range(self.layout.first, len(self.rows)) if self._is_a_person(n)]
        self.login_columns = [n for n in range(width) if self._holds_logins(n, places)]
        self.people = _with_own_keys(list(map(self._person, places)))

    def is_locked(self, person: Person, column: int) -> bool:
        """Whether a cell holds a formula, is merged, or is under a later header that differs."""
        header = next((row for row in reversed(self._headers) if row < person.row), None)
        is_moved = header is not None and self.rows[header][column] != self.header[column]
        return is_moved or (person.row, column) in self.grid.locked

    def _system(self) -> tuple[str, int | None]:
        if self.layout.grade is not None:
            return "moodle", 0
        # Another list's "ID" would be the school's own number, not the one in a file's name.
        labels = set(self._labels)
        if {"student", "id"} <= labels and {"section", "sisuserid", "sisloginid"} & labels:
            return "canvas", self._labels.index("id")
        return "", None

    def _name(self, row: int) -> str:
        parts = [NUMBERING.sub("", self.rows[row][place]) for place in self.layout.names]
        parts = [ADDRESS.sub("", part) if self.has_names else part.lstrip("#") for part in parts]
        return (" " if self.layout.is_known else ", ").join(filter(None, parts))

    def _is_a_header(self, row: int) -> bool:
        names = [(self.rows[row][place], self.header[place]) for place in self.layout.names]
        return all(cell and cell == header for cell, header in names)

    def _is_a_person(self, row: int) -> bool:
        name = self._name(row)
        is_ours = squashed(name) in vocabulary.NOT_PEOPLE or row in self._headers
        return bool(words(name)) and not is_ours and not name.startswith("#")

    def _holds_logins(self, column: int, rows: list[int]) -> bool:
        if (self.has_names and column in self.layout.names) or column == self.id_column:
            return False
        cells = [self.rows[row][column] for row in rows if self.rows[row][column]]
        if self._labels[column] in vocabulary.LOGIN or any("@" in cell for cell in cells):
            return True
        is_distinct = len(set(cells)) == len(rows)
        are_words = all(re.fullmatch(r"[a-z][\w.-]*", cell) for cell in cells)
        are_numbers = all(re.fullmatch(r"[A-Za-z]?\d{5,}", cell) for cell in cells)
        return is_distinct and (are_numbers or (are_words and not self.layout.is_known))

    def _person(self, row: int) -> Person:
        cells, name = self.rows[row], self._name(row)
        lms_id = "" if self.id_column is None else cells[self.id_column].removesuffix(".0")
        if found := IDENTIFIER.fullmatch(lms_id) if self.system == "moodle" else None:
            lms_id = found[2]
        logins = [cells[column] for column in self.login_columns]
        emails = frozenset(login.casefold() for login in logins if "@" in login)
        logins += [login.partition("@")[0] for login in logins]
        groups = [
            group
            for label, cell in zip(self._labels, cells, strict=True)
            for group in (cell, *cell.split(", "))
            if label in vocabulary.GROUP
        ]
        spelt, first = spellings(name), name.partition(", ")[0]
        if not self.layout.is_known and " " in first:  # What follows it may be no part of it.
            spelt |= spellings(first)
        for label, cell in zip(self._labels, cells, strict=True):
            if cell and label in vocabulary.PREFERRED_NAME and self.layout.names[1:]:
                spelt |= spellings(f"{cell} {cells[self.layout.names[-1]]}")
        key = " ".join(sorted(words(name)))
        return Person(
            key,
            name,
            spelt,
            row,
            lms_id,
            frozenset(map(login_key, logins)) - {""},
            frozenset(map(squashed, groups)) - {""},
            emails,
            self.system,
            self.has_names,
        )


def _with_own_keys(people: list[Person]) -> list[Person]:
    """Tell namesakes apart by their logins or ids, and only failing that by their order."""
    counts, seen, found = Counter(person.key for person in people), Counter[str](), []
    for person in people:
        key = person.key
        if counts[key] > 1:
            key = f"{key} ({min(person.logins, default=person.lms_id)})"
        seen[key] += 1
        found.append(person._replace(key=key if seen[key] == 1 else f"{key} {seen[key]}"))
    return found


def registers_in(file: Upload, names: Iterable[str] = ()) -> list[Register]:
    """The lists of people in a file: one, or one for each tab that has any.

    `names` are some that it is likely to hold. They help to tell its encoding.
    """
    if len(file.content) > MAX_BYTES:
        raise KidsGamesError(Say.TOO_BIG(name=file.name))
    if file.content.startswith(b"PK\3\4"):
        found = [Register(file.name, tab, tab.name) for tab in tabs(file)]
        found = [each for each in found if each.people]
        found = [each for each in found if each.layout.is_known] or found
    else:
        found = [_from_text(file, names)]
    if not found or not found[0].people:
        raise KidsGamesError(Say.LISTS_NOBODY(name=file.name))
    return found


def _are_names(lines: list[list[str]]) -> bool:
    return all(len(row) <= 2 and is_like_a_name(NUMBERING.sub("", c)) for row in lines for c in row)


def _from_text(file: Upload, names: Iterable[str]) -> Register:
    expected = vocabulary.EVERY_WORD | set(re.findall(r"\w+", " ".join(names).casefold()))
    if (source := decoded(file.content, expected)) is None:
        raise KidsGamesError(Say.NOT_A_LIST(name=file.name))
    if source.text.count("\n") > MOST_ROWS:
        raise KidsGamesError(Say.TOO_BIG(name=file.name))

    def merit(register: Register) -> tuple[bool, bool, int]:
        """A header that we know counts most. Under a lone "Name", a comma is part of the name."""
        is_known, split = register.layout.is_known, sum(len(r) > 1 for r in register.grid.rows)
        lines = [row for row in register.grid.rows if any(row)]
        if not is_known and 0 < split < len(lines) - (len(lines) > 3) and _are_names(lines):
            split = -1  # Only some are written as "Ode, Ben".
        is_wide = sum(map(bool, register.header)) > 1
        return is_known and is_wide, is_known, -split if is_known and not is_wide else split

    readings = [
        Register(file.name, Delimited(source, separator), guessed=source.guessed)
        for separator in SEPARATORS
        if separator in source.text or separator == SEPARATORS[0]
    ]
    return max(readings, key=merit)
