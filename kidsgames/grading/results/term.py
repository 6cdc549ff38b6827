"""The term at a glance: students by sheets, and which questions the class finds hard."""

import re
from collections import Counter
from typing import Any, NamedTuple

from kidsgames.checking.judging import BLANK, RIGHT
from kidsgames.grading.entries import Entry, Mark, Progress
from kidsgames.grading.markbook import Markbook


class Heading(NamedTuple):
    """One sheet's column."""

    sheet: str
    title: str
    short: str  # "Sheet 1", of "Sheet 1. Where will I land?"
    most: float


class Standing(NamedTuple):
    total: float | None
    most: float
    progress: Progress | None  # None if, without a roster, we cannot say that it is missing.


class Line(NamedTuple):
    """One student's term."""

    who: str
    student: str
    is_unassigned: bool
    cells: list[Standing]
    entries: list[Entry]

    @property
    def total(self) -> float:
        return round(sum(cell.total or 0 for cell in self.cells), 6)

    @property
    def most(self) -> float:
        """Of the sheets that have a total. Missing work is not a zero until the teacher says so."""
        return sum(cell.most for cell in self.cells if cell.total is not None)


class Difficulty(NamedTuple):
    """How the class did on one question."""

    heading: Heading
    question: dict[str, Any]
    marks: list[Mark]  # Those that have points.

    @property
    def name(self) -> str:
        return f"{self.heading.short}: {title_of(self.question)}"

    @property
    def lost(self) -> float:
        """The share of its points that the class did not get."""
        most = sum(mark.question["points"] for mark in self.marks)
        return float(1 - sum(mark.points or 0 for mark in self.marks) / most) if most else 0

    @property
    def blank(self) -> int:
        return sum(mark.verdict.status == BLANK for mark in self._missed())

    @property
    def wrong(self) -> int:
        return len(self._missed()) - self.blank

    @property
    def commonest(self) -> list[tuple[str, int]]:
        """The commonest wrong answers. Equal ones are counted together.

        Where each student has their own numbers, it is the likely mistakes that are counted.
        """
        verdicts = [mark.verdict for mark in self._missed() if mark.verdict.status != BLANK]
        if self.question.get("varies"):
            return Counter(filter(None, (verdict.slip for verdict in verdicts))).most_common(3)
        return Counter(filter(None, (v.value or v.answer for v in verdicts))).most_common(3)

    def _missed(self) -> list[Mark]:
        short = [mark for mark in self.marks if mark.points != mark.question["points"]]
        return [mark for mark in short if mark.verdict.status != RIGHT]  # A teacher may dock one.


class Term:
    """A class's entries, as one table."""

    def __init__(self, book: Markbook, rows: list[Entry]) -> None:
        self.book, self.rows = book, rows
        self.headings = _headings(book, book.in_order(row.sheet for row in rows))
        by_student: dict[str, list[Entry]] = {}
        for row in rows:
            by_student.setdefault(row.who, []).append(row)
        self.lines = [self._line(who, own) for who, own in by_student.items()]

    def _line(self, who: str, own: list[Entry]) -> Line:
        cells, by_sheet = [], {row.sheet: row for row in own}
        for heading in self.headings:
            if (row := by_sheet.get(heading.sheet)) is None:
                cells.append(Standing(None, heading.most, None))
            else:
                total = None if row.progress is Progress.TO_CHOOSE else row.total
                cells.append(Standing(total, row.most or heading.most, row.progress))
        is_unassigned = "roster" in self.book.settings and own[0].bundle.person is None
        return Line(who, own[0].student, is_unassigned, cells, own)

    def sheets_that_are(self, line: Line, *progress: Progress) -> list[str]:
        both = zip(self.headings, line.cells, strict=True)
        return [heading.short for heading, cell in both if cell.progress in progress]

    def graded(self, sheet: str) -> list[Entry]:
        """One entry for each graded submission, so that a group's counts once."""
        found = {row.submission: row for row in self.rows if row.sheet == sheet and row.marks}
        return list(found.values())

    def mean(self, sheet: str) -> float | None:
        totals = [row.total or 0 for row in self.graded(sheet)]
        return round(sum(totals) / len(totals), 1) if totals else None

    def difficulties(self, heading: Heading) -> list[Difficulty]:
        """For each of a sheet's questions that has any marks."""
        marks: dict[str, list[Mark]] = {}
        for mark in (mark for row in self.graded(heading.sheet) for mark in row.marks):
            if mark.points is not None:
                marks.setdefault(mark.question["variable"], []).append(mark)
        questions = self.book.sheets[heading.sheet]["questions"]
        return [
            Difficulty(heading, q, marks[q["variable"]])
            for q in questions
            if q["variable"] in marks
        ]

    def hardest(self) -> list[Difficulty]:
        every = [each for heading in self.headings for each in self.difficulties(heading)]
        return sorted(every, key=lambda each: -each.lost)


def _headings(book: Markbook, sheets: list[str]) -> list[Heading]:
    titles = [book.sheets[name]["title"] for name in sheets]
    shorts = [title.split(". ")[0] for title in titles]
    return [
        Heading(
            name,
            title,
            short if shorts.count(short) == 1 and len(short) <= 20 else name,
            sum(question["points"] for question in book.sheets[name]["questions"]),
        )
        for name, title, short in zip(sheets, titles, shorts, strict=True)
    ]


def title_of(question: dict[str, Any]) -> str:
    """A question's heading, without its points."""
    return re.sub(r"\s*\([^()]*points?\b[^()]*\)", "", question["heading"])
