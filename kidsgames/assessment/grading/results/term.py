"""Arranges the entries as a table of students by assignments, and finds the hardest questions."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from kidsgames.assessment.grading.entries import Entry, Progress
from kidsgames.assessment.grading.markbook.book import AnyQuestion, Markbook
from kidsgames.assessment.grading.markbook.records import ROSTER
from kidsgames.assessment.grading.scores import Score
from kidsgames.questions.checking.judging import NOT_ANSWERED, RIGHT, Verdict


class Heading(NamedTuple):
    """One assignment's column."""

    assignment: str
    title: str
    short: str  # "Sheet 1", of "Sheet 1. Where will I land?"
    max_points: float
    is_exam: bool
    was_set: bool  # If not, only a stray copy of it has come in.


class TermCell(NamedTuple):
    """One student's cell for one assignment."""

    total: float | None
    max_points: float  # What it adds to the points that their term is out of.
    progress: Progress | None  # None if, without a class list, we cannot say that it is missing.


class StudentTerm(NamedTuple):
    """One student's row of the table."""

    student_key: str
    name: str
    is_unassigned: bool
    has_left: bool
    cells: list[TermCell]
    entries: list[Entry]

    @property
    def total(self) -> float:
        return round(sum(cell.total or 0 for cell in self.cells), 6)

    @property
    def max_points(self) -> float:
        """The points of everything that was set, whether or not they handed it in."""
        return sum(cell.max_points for cell in self.cells)


class QuestionStats(NamedTuple):
    """How the class did on one question."""

    heading: Heading
    question: AnyQuestion
    scores: list[Score]  # Only those that have been marked.

    @property
    def name(self) -> str:
        return f"{self.heading.short}: {title_of(self.question)}"

    @property
    def lost(self) -> float:
        """The share of its points that the class did not get."""
        max_points = sum(score.question.points for score in self.scores)
        earned = sum(score.points or 0 for score in self.scores)
        return float(1 - earned / max_points) if max_points else 0

    @property
    def blank(self) -> int:
        return sum(score.verdict.status == NOT_ANSWERED for score in self._missed())

    @property
    def wrong(self) -> int:
        return len(self._missed()) - self.blank

    @property
    def commonest(self) -> list[tuple[str, int]]:
        """The commonest wrong answers. Equal ones are counted together.

        Where each student has their own numbers, it is the likely mistakes that are counted.
        """
        verdicts = [
            score.verdict for score in self._missed() if score.verdict.status != NOT_ANSWERED
        ]
        if self.heading.is_exam:
            return Counter(
                filter(None, (verdict.mistake_hint for verdict in verdicts))
            ).most_common(3)
        return Counter(filter(None, (v.value or v.answer for v in verdicts))).most_common(3)

    @property
    def first_tries(self) -> list[Verdict]:
        """The verdict on the first try of each student who checked an answer in a live class."""
        return [score.first_try for score in self.scores if score.first_try]

    @property
    def commonest_wrong_first_tries(self) -> list[tuple[str, int]]:
        wrong = [each for each in self.first_tries if each.status != RIGHT]
        return Counter(each.value or each.answer for each in wrong).most_common(3)

    def _missed(self) -> list[Score]:
        short = [score for score in self.scores if score.points != score.question.points]
        return [each for each in short if each.verdict.status != RIGHT]  # A teacher may dock one.


class Term:
    """A class's entries as one table, with `headings` for its columns and `lines` for its rows."""

    def __init__(self, book: Markbook, rows: list[Entry]) -> None:
        self.book, self.rows = book, rows
        names = book.in_order(row.assignment for row in rows)
        self.questions = {name: book.latest_questions(name) for name in names}
        self.headings = self._headings(names)
        by_student, self._graded = defaultdict(list), defaultdict[str, list[Entry]](list)
        for row in rows:
            by_student[row.student_key].append(row)
            if row.scores and row.progress is not Progress.TO_CHOOSE:
                self._graded[row.assignment].append(row)
        self.lines = [self._line(student_key, own) for student_key, own in by_student.items()]

    def _headings(self, names: list[str]) -> list[Heading]:
        titles, were_set = list(map(self.book.title, names)), self.book.assigned_to_class()
        shorts = [title.split(". ")[0] for title in titles]
        return [
            Heading(
                name,
                title,
                short if shorts.count(short) == 1 and len(short) <= 20 else title,
                sum(question.points for question in self.questions[name]),
                name in self.book.exams,
                name in were_set,
            )
            for name, title, short in zip(names, titles, shorts, strict=True)
        ]

    def _line(self, student_key: str, own: list[Entry]) -> StudentTerm:
        cells, by_assignment = [], {row.assignment: row for row in own}
        for heading in self.headings:
            if (row := by_assignment.get(heading.assignment)) is None:
                cells.append(TermCell(None, heading.max_points if heading.was_set else 0, None))
            else:
                total = None if row.progress is Progress.TO_CHOOSE else row.total
                cells.append(TermCell(total, row.max_points or heading.max_points, row.progress))
        student, has_roster = own[0].student, ROSTER in self.book.lists
        has_left = has_roster and student is not None and student.has_left
        return StudentTerm(
            student_key, own[0].distinct_name, has_roster and not student, has_left, cells, own
        )

    def assignments_that_are(self, line: StudentTerm, *progress: Progress) -> list[str]:
        both = zip(self.headings, line.cells, strict=True)
        return [heading.short for heading, cell in both if cell.progress in progress]

    def graded(self, assignment: str) -> list[Entry]:
        """Return the entries that have a total for an assignment. Partners have one each."""
        return self._graded[assignment]

    def mean(self, assignment: str) -> float | None:
        totals = [row.total or 0 for row in self.graded(assignment)]
        return round(sum(totals) / len(totals), 1) if totals else None

    def question_stats(self, heading: Heading) -> list[QuestionStats]:
        """Return how the class did on each of an assignment's questions that has any scores."""
        scores = defaultdict(list)
        for score in (score for row in self.graded(heading.assignment) for score in row.scores):
            if score.points is not None:
                scores[score.question.variable].append(score)
        questions = self.questions[heading.assignment]
        return [
            QuestionStats(heading, q, scores[q.variable]) for q in questions if q.variable in scores
        ]

    def hardest(self) -> list[QuestionStats]:
        """Return the questions from the hardest down, apart from any that are still being marked.

        Such a question's only scores might be those of the students who left it blank.
        """
        every = [each for heading in self.headings for each in self.question_stats(heading)]
        unmarked = {
            (name, score.question.variable)
            for name, rows in self._graded.items()
            for row in rows
            for score in row.scores
            if score.points is None
        }
        marked = [q for q in every if (q.heading.assignment, q.question.variable) not in unmarked]
        return sorted(marked, key=lambda each: -each.lost)


def each_hand_in_once(rows: list[Entry]) -> list[list[Entry]]:
    """Group the graded entries by hand-in, so that partners' entries are together."""
    found = defaultdict(list)
    for row in rows:
        if row.hand_in and row.scores:
            found[row.hand_in.id].append(row)
    return list(found.values())


def names_on(shared: list[Entry]) -> str:
    """Return the name to put on a hand-in: a student's, those of partners, or a group's."""
    first = shared[0]
    if first.hand_in and first.ownership.is_group:
        return first.hand_in.source.name
    return " and ".join(row.distinct_name for row in shared)


def title_of(question: AnyQuestion) -> str:
    """Return a question's heading, without its points."""
    return re.sub(r"\s*\([^()]*points?\b[^()]*\)", "", question.heading)
