"""What `kidsgames grade` tells the teacher: what was done, and what needs them."""

from collections.abc import Iterable, Iterator

from kidsgames.grading.entries import Entry, Progress
from kidsgames.grading.filling import Filling, fillings
from kidsgames.grading.markbook import Markbook
from kidsgames.grading.messages import Say
from kidsgames.messages import Message, Phrasebook
from kidsgames.registers.columns import columns
from kidsgames.wording import counted

# Each of these means that the gradebook was not filled in for the sheet that has just been graded.
DOUBTS = (Say.WHICH_COLUMN, Say.CELLS_HOLD_MARKS, Say.WHOSE_COLUMN, Say.COLUMN_IS_TAKEN)
NOT_THEIR_OWN = (Say.ANOTHERS_PAPER, Say.MAY_BE_ANOTHERS, Say.PAPER_CAME_TWICE)
SEVERAL = (Say.LATER_COUNTS, Say.CHOSEN_COUNTS, Say.THIS_IS, Say.REPLACES)


def summary(book: Markbook, rows: list[Entry]) -> Iterator[Message]:
    yield from _naming(Say.COULD_NOT_GRADE, (r for r in rows if r.progress is Progress.UNREADABLE))
    yield from _naming(Say.HANDED_IN_TWICE, (r for r in rows if _has_note(r, SEVERAL)))
    yield from _naming(Say.CHOOSE_ATTEMPTS, (r for r in rows if r.progress is Progress.TO_CHOOSE))
    yield from _naming(Say.STRANGERS, (r for r in rows if _has_note(r, [Say.UNASSIGNED])))
    yield from _naming(Say.WRONG_PAPERS, (r for r in rows if _has_note(r, NOT_THEIR_OWN)))
    marks = {row.submission: row.marks for row in rows}.values()
    if waiting := sum(mark.is_waiting for each in marks for mark in each):
        yield Say.ANSWERS_TO_MARK(answers=counted(waiting, "written answer"))
    yield from dict.fromkeys(
        each for kind in ("roster", "gradebook") for each in about_list(book, kind)
    )
    if gradebook := book.register("gradebook"):
        for filling in fillings(book, gradebook, rows):
            yield from _about_filling(book, filling, filling.sheet == book.settings.get("sheet"))


def _has_note(row: Entry, codes: Iterable[Phrasebook]) -> bool:
    return any(note.code in codes for note in row.notes)


def _naming(say: Phrasebook, rows: Iterable[Entry]) -> Iterator[Message]:
    if names := dict.fromkeys(row.student for row in rows):
        yield say(students="; ".join(names))


def about_list(book: Markbook, kind: str) -> Iterator[Message]:
    """What had to be chosen in reading the "roster" or the "gradebook"."""
    if register := book.register(kind):
        if register.guessed:
            yield Say.ACCENTS_GUESSED(file=register.name, word=register.guessed)
        if book.tabs(kind)[1:]:
            yield Say.TAB_IN_USE(file=register.name, tab=register.tab)


def _about_filling(book: Markbook, filling: Filling, is_latest: bool) -> Iterator[Message]:
    sheet, column = filling.sheet, filling.column
    if not filling.is_ready and (not is_latest or filling.reason.code is Say.NO_COLUMN_WANTED):
        yield Say.SHEET_NOT_FILLED(sheet=sheet)
    elif column is None:
        choices = ", ".join(f'"{label}"' for label in _choices(book)) or Say.ADD_A_COLUMN()
        yield Say.WHICH_COLUMN(sheet=sheet, reason=filling.reason, choices=choices)
    elif filling.unsettled:
        cells = "; ".join(f"{each.entry.student} has {each.holds}" for each in filling.unsettled)
        yield Say.CELLS_HOLD_MARKS(sheet=sheet, column=column.label, cells=cells)
    else:
        totals = counted(
            len(filling.rows) - sum(not c.is_replaced for c in filling.clashes), "total"
        )
        yield Say.FILLED_IN(totals=totals, sheet=sheet, column=column.label)
        yield from warnings(filling)


def _choices(book: Markbook) -> Iterator[str]:
    rivals, in_use = book.settings.get("rival_tabs", []), book.register("gradebook")
    for tab in (each for each in book.tabs("gradebook") if each is in_use or each.tab in rivals):
        every = columns(tab)
        for column in [each for each in every if each.is_likely] or every:
            yield f"{tab.tab}!{column.label}" if rivals else column.label


def warnings(filling: Filling) -> Iterator[Message]:
    """What to know before the gradebook is uploaded."""
    rows = [entry for _, entry in filling.rows]
    yield from _naming(Say.NOT_ALL_MARKED, (r for r in rows if r.progress is Progress.TO_MARK))
    for why in dict.fromkeys(why for _, why in filling.left_out):
        students = dict.fromkeys(row.student for row, each in filling.left_out if each == why)
        yield Say.LEFT_OUT(students="; ".join(students), why=why)
    most = max((row.most for row in rows), default=0)
    if most and filling.column and filling.column.most not in (None, most):
        yield Say.NOT_SCALED(theirs=filling.column.most, ours=most)
