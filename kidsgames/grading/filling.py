"""Decides which cells of the gradebook get which totals. In any doubt, a sheet gets none.

A column is a sheet's when the teacher chose it, when its header plainly names the sheet, or when
the file is that sheet's Moodle worksheet. Being empty is no evidence.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from typing import NamedTuple

from kidsgames.errors import KidsGamesError
from kidsgames.grading.entries import Entry, Progress, sheets_of
from kidsgames.grading.markbook import Markbook
from kidsgames.grading.messages import Say
from kidsgames.grading.whose.matching import Match, Matcher
from kidsgames.messages import Message
from kidsgames.registers.columns import Column, called, columns, held, named_after, number
from kidsgames.registers.grids import Place
from kidsgames.registers.register import Person, Register


class Clash(NamedTuple):
    """A cell that already holds something other than our total."""

    cell: str
    entry: Entry
    holds: str
    is_replaced: bool | None  # None until the teacher has said.


class Filling(NamedTuple):
    """What one sheet puts in the gradebook."""

    sheet: str
    column: Column | None
    reason: Message  # Why that column, or why none.
    rows: list[tuple[Person, Entry]]
    clashes: list[Clash]
    left_out: list[tuple[Entry, Message]]

    @property
    def unsettled(self) -> list[Clash]:
        return [clash for clash in self.clashes if clash.is_replaced is None]

    @property
    def is_ready(self) -> bool:
        return self.column is not None and not self.unsettled

    def cells(self, gradebook: Register) -> dict[Place, float]:
        if self.column is None or self.unsettled:
            return {}
        place, kept = self.column.place, [c.entry for c in self.clashes if not c.is_replaced]
        return {
            (person.row, place): entry.total
            for person, entry in self.rows
            if entry.total is not None
            and entry.total != number(held(gradebook, person, place))
            and not any(entry is each for each in kept)
        }


def fillings(book: Markbook, gradebook: Register, rows: list[Entry]) -> list[Filling]:
    """A filling for each sheet that these entries are for."""
    matcher, every, by_sheet = Matcher(gradebook), columns(gradebook), defaultdict(list)
    for entry in rows:
        if entry.submission and entry.sheet:
            by_sheet[entry.sheet].append(entry)
    people = book.people() or gradebook
    namesakes = {
        s for s, n in Counter(s for p in people.people for s in p.spellings).items() if n > 1
    }
    is_same = (people.rows, people.layout) == (gradebook.rows, gradebook.layout)
    found = []
    for sheet in filter(by_sheet.__contains__, sheets_of(book)):
        own = by_sheet[sheet]
        matched = [_own(e) if is_same else _across(e, matcher, namesakes) for e in own]
        placed, left_out = _placed(own, matched)
        column, reason = _column(book, gradebook, every, sheet, placed)
        clashes = []
        if column:
            left_out += [
                (e, Say.LOCKED_CELL()) for p, e in placed if gradebook.why_locked(p, column.place)
            ]
            placed = [(p, e) for p, e in placed if not gradebook.why_locked(p, column.place)]
            decided = book.settings.get("cells", {}).get(sheet, {})
            for person, entry in placed:
                holds, cell = held(gradebook, person, column.place), f"{person.row} {column.place}"
                if holds and (entry.total is None or number(holds) != entry.total):
                    clashes.append(Clash(cell, entry, holds, decided.get(cell)))
        found.append(Filling(sheet, column, reason, placed, clashes, left_out))
    return found


def _own(entry: Entry) -> Match:
    return entry.match._replace(people=[entry.bundle.person] if entry.bundle.person else [])


def _across(entry: Entry, matcher: Matcher, namesakes: set[str]) -> Match:
    """An entry's row in a gradebook that is not the roster."""
    assert entry.submission
    person, first = entry.bundle.person, entry.match
    if first.doubt and first.doubt.code in (Say.CONFLICT, Say.NOBODYS):
        return first
    if person and (first.is_group or first.by_teacher):
        match = matcher.match_person(person)
    else:
        match = matcher.match(entry.submission, person)
    is_shared = bool(person.spellings & namesakes) if person else False
    is_doubted = bool(first.doubt and first.doubt.code is not Say.NOT_LISTED)
    if match.people and (is_shared or is_doubted) and not (match.by_id or match.is_group):
        return Match([], first.doubt or Say.NAMESAKES(names=entry.student))
    return match


def _placed(
    own: list[Entry], matched: list[Match]
) -> tuple[list[tuple[Person, Entry]], list[tuple[Entry, Message]]]:
    """Each entry with its row, and those that get none, with the reason."""
    claims = Counter(
        p
        for e, m in zip(own, matched, strict=True)
        for p in m.people
        if e.submission and e.submission.sheet
    )
    placed, left_out = [], []
    for entry, match in zip(own, matched, strict=True):
        if entry.progress is Progress.UNREADABLE:
            left_out.append((entry, Say.NOTHING_GRADED()))
        elif match.doubt:
            left_out.append((entry, match.doubt))
        elif entry.progress is Progress.TO_CHOOSE or any(claims[p] > 1 for p in match.people):
            left_out.append((entry, Say.TWO_ATTEMPTS()))
        else:
            placed += [(person, entry) for person in match.people]
    return placed, left_out


def _column(
    book: Markbook,
    gradebook: Register,
    every: list[Column],
    sheet: str,
    placed: list[tuple[Person, Entry]],
) -> tuple[Column | None, Message]:
    chosen = book.settings.get("columns", {})
    if chosen.get(sheet) == "":
        return None, Say.NO_COLUMN_WANTED()
    if sheet in chosen:
        with suppress(KidsGamesError):
            return called(gradebook, chosen[sheet]), Say.YOU_CHOSE_IT()
    if book.settings.get("rival_tabs"):
        return None, Say.WHICH_TAB(tabs=", ".join(book.settings["rival_tabs"]))
    free = [column for column in every if column.label not in chosen.values()]
    rivals = [t for other in sheets_of(book) if other != sheet for t in book.titles(other)]
    named = [c for c in named_after(free, book.titles(sheet)) if not named_after([c], rivals)]
    if len(named) == 1:
        return named[0], Say.NAMED_AFTER_IT()
    for column in free:
        if column.place == gradebook.layout.grade:
            if _is_its_worksheet(book, sheet, placed):
                return column, Say.ITS_WORKSHEET()
            return None, Say.ANOTHER_WORKSHEET()
    return None, Say.SEVERAL_ARE_NAMED() if named else Say.NONE_IS_NAMED()


def _is_its_worksheet(book: Markbook, sheet: str, placed: list[tuple[Person, Entry]]) -> bool:
    """Moodle numbers the students afresh for each assignment, so the numbers must agree."""
    gradebook = book.register("gradebook")
    assert gradebook
    matcher = Matcher(gradebook)

    def agreements(name: str) -> list[bool]:
        work = [s for s in book.submissions if s.sheet == name and s.named_by == "moodle"]
        found = [(s, matcher.match(s)) for s in work if not s.is_removed]
        return [any(p.lms_id == s.lms_id for p in m.people) for s, m in found if not m.is_group]

    # One student's copy of the wrong sheet has the right number, and must not take the column.
    votes = {name: sum(agreements(name)) for name in sheets_of(book)}
    own = votes.pop(sheet)
    if any(votes.values()) or agreements(sheet):
        return own > max(votes.values(), default=0)
    # With no numbers to go by, it is for the sheet that it came with, or else for the only one.
    came_with = book.settings.get("gradebook_sheet")
    return bool(placed) and (came_with == sheet or (came_with is None and not votes))
