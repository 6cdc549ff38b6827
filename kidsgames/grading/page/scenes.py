"""What the marking page shows of a class, as plain data: one view, of one sheet."""

from collections import Counter
from collections.abc import Callable

from kidsgames.grading.entries import Entry, Progress, entries, sheets_of
from kidsgames.grading.filling import fillings
from kidsgames.grading.markbook import Markbook
from kidsgames.grading.messages import Say
from kidsgames.grading.results.feedback import model_answer
from kidsgames.grading.results.summary import about_list, warnings
from kidsgames.grading.results.term import Term, title_of
from kidsgames.grading.submissions import Submission
from kidsgames.grading.whose.matching import Matcher
from kidsgames.registers.columns import columns, named_after
from kidsgames.registers.register import Person
from kidsgames.sheets.sheet import off_screen
from kidsgames.web.typesetting import typeset
from kidsgames.web.wishes import Json

CHARTED = 12  # Questions.


def scene(book: Markbook, view: str, sheet: str | None, question: str | None) -> Json:
    """With no such sheet, it is the latest. With no such question, the first written one."""
    meant = {each.meant_for for each in book.submissions}
    names = [*book.in_order(meant), *meant & {""}]
    sheet = next(
        (each for each in (sheet, book.settings.get("sheet"), *names) if each in names), ""
    )
    views: dict[str, Callable[[], Json]] = {
        "work": lambda: _work(book, sheet),
        "marks": lambda: _marks(book, sheet, question),
        "term": lambda: _term(book),
        "class": dict,
        "exams": dict,
    }
    return {
        "view": view,
        "sheet": sheet,
        "sheets": [
            [name, book.sheets[name]["title"] if name else Say.NO_SHEET()] for name in names
        ],
        "show_answers": book.settings.get("show_answers", False),
        "roster": _list(book, "roster"),
        "gradebook": _list(book, "gradebook"),
        **views[view](),
    }


def _list(book: Markbook, kind: str) -> Json | None:
    if (register := book.register(kind)) is None:
        return None
    return {
        "file": register.name,
        "names": [person.name for person in register.people],
        "tab": register.tab,
        "tabs": [each.tab for each in book.tabs(kind)],
        "remarks": [each for each in about_list(book, kind) if each.code is not Say.TAB_IN_USE],
    }


def _work(book: Markbook, sheet: str) -> Json:
    rows, register = entries(book, sheet), book.people()
    matcher = Matcher(register) if register else None
    bundles = {id(row.bundle): row for row in rows}.values()  # Attempts in doubt share a line.
    people = register.people if register else []
    names = Counter(person.name for person in people)
    removed = [each for each in book.submissions if each.is_removed and each.meant_for == sheet]
    elsewhere = Counter(
        each.sheet
        for each in book.submissions
        if each.came_with == sheet != each.meant_for and not each.is_removed
    )
    return {
        "people": [[p.key, p.name if names[p.name] == 1 else _told_apart(p)] for p in people],
        "rows": [_row(row, matcher) for row in bundles],
        "removed": [{"key": each.key, "file": each.label} for each in removed],
        "elsewhere": [[book.sheets[name]["title"], count] for name, count in elsewhere.items()],
        "filling": _filling(book, rows),
        "zips": sorted(
            {each.named_by for row in rows for each in row.bundle.attempts} & {"moodle", "canvas"}
        ),
    }


def _told_apart(person: Person) -> str:
    return f"{person.name} ({person.told_apart_by or f'row {person.row + 1}'})"


def _row(row: Entry, matcher: Matcher | None) -> Json:
    is_in_doubt, is_stray = row.progress is Progress.TO_CHOOSE, bool(row.match.doubt)

    def attempt(each: Submission) -> Json:
        counts = each is row.submission and not is_in_doubt
        facts = {"key": each.key, "file": each.label, "typed": each.typed, "when": _time(each)}
        return facts | {"counts": counts, "is_readable": bool(each.sheet)}

    shown_apart = (
        Say.NOT_HANDED_IN,
        Say.UNASSIGNED,
        Say.STILL_TO_MARK,
        Say.LATER_COUNTS,
        Say.CHOSEN_COUNTS,
    )
    notes = [
        n.facts["note"] if n.code is Say.THIS_IS else n
        for n in row.notes
        if n.code not in shown_apart
    ]
    likely = matcher.likely(row.submission) if matcher and row.submission and is_stray else []
    return {
        "student": row.student,
        "owners": [person.key for person in row.match.people],
        "progress": row.progress.value,
        "doubt": row.match.doubt,
        "is_settled": row.match.by_teacher,
        "likely": [person.key for person in likely],
        "total": None if is_in_doubt else row.total,
        "most": row.most,
        "notes": notes,
        "attempts": list(map(attempt, row.bundle.attempts)),
    }


def _time(submission: Submission) -> float | None:
    """When it was saved or handed in. Some systems give only an order."""
    is_a_time = submission.named_by not in ("canvas", "blackboard") and submission.when > 10**9
    return submission.when if is_a_time else None


def _filling(book: Markbook, rows: list[Entry]) -> Json | None:
    gradebook = book.register("gradebook")
    if gradebook is None or not (found := fillings(book, gradebook, rows)):
        return None
    (filling,) = found
    others = [name for name in sheets_of(book) if name != filling.sheet]
    owners = {
        c.label: name for name in others for c in named_after(columns(gradebook), book.titles(name))
    }
    owners |= {label: name for name, label in book.settings["columns"].items() if name in others}
    owners = {label: book.sheets[name]["title"] for label, name in owners.items()}
    return {
        "column": filling.column and filling.column.label,
        "reason": filling.reason,
        "is_wanted": filling.reason.code is not Say.NO_COLUMN_WANTED,
        "columns": [[c.label, c.is_likely, owners.get(c.label)] for c in columns(gradebook)],
        "count": len(filling.rows) - sum(each.is_replaced is False for each in filling.clashes),
        "is_ready": filling.is_ready,
        "clashes": [
            {
                "cell": each.cell,
                "student": each.entry.student,
                "holds": each.holds,
                "total": each.entry.total,
                "is_replaced": each.is_replaced,
            }
            for each in filling.clashes
        ],
        "warnings": list(warnings(filling)),
    }


def _marks(book: Markbook, sheet: str, wanted: str | None) -> Json:
    rows = Term(book, entries(book, sheet)).graded(sheet)
    marks = [(row, mark) for row in rows for mark in row.marks]
    questions = {mark.question["variable"]: mark.question for _, mark in marks}
    if not questions:
        return {"questions": []}
    waiting = Counter(mark.question["variable"] for _, mark in marks if mark.is_waiting)
    written = [name for name, question in questions.items() if question["is_written"]]
    variable = next(n for n in (wanted, *waiting, *written, *questions) if n in questions)
    return {
        "questions": [[name, title_of(each), waiting[name]] for name, each in questions.items()],
        "question": variable,
        "prompt": typeset(off_screen(questions[variable]["prompt"])),
        "model": model_answer(questions[variable]),
        "points": questions[variable]["points"],
        "varies": questions[variable].get("varies", False),
        "answers": [
            mark.verdict._asdict()
            | {"points": mark.points, "by_teacher": mark.by_teacher, "comment": mark.comment}
            | {"key": row.submission.key, "total": row.total, "most": row.most}
            | {"student": row.submission.student if row.match.is_group else row.student}
            | {"is_stale": mark.is_stale, "right": mark.question.get("right", "")}
            for row, mark in marks
            if row.submission and mark.question["variable"] == variable
        ],
    }


def _term(book: Markbook) -> Json:
    term, gradebook = Term(book, entries(book)), book.register("gradebook")
    found = fillings(book, gradebook, term.rows) if gradebook else []
    return {
        "unfilled": [each.sheet for each in found if each.unsettled],
        "headings": [each._asdict() | {"mean": term.mean(each.sheet)} for each in term.headings],
        "lines": [
            {
                "who": line.who,
                "student": line.student,
                "is_unassigned": line.is_unassigned,
                "cells": [
                    [cell.total, cell.progress and cell.progress.value] for cell in line.cells
                ],
                "total": line.total,
                "most": line.most,
            }
            for line in term.lines
        ],
        "hardest": [[each.name, each.lost] for each in term.hardest()[:CHARTED] if each.lost],
    }
