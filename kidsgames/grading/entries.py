"""Each student's line for each sheet: the attempt that counts, its marks, and notes on it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

from kidsgames.checking.judging import TO_MARK, Verdict
from kidsgames.grading.markbook import Markbook, is_mark
from kidsgames.grading.messages import Say
from kidsgames.grading.submissions import Submission
from kidsgames.grading.whose.attempts import Bundle, bundles, counting, is_own_paper, matches
from kidsgames.grading.whose.matching import Match
from kidsgames.grading.whose.systems import LASTING
from kidsgames.messages import Message
from kidsgames.registers.names import words
from kidsgames.registers.register import Person, Register


class Progress(Enum):
    """How far an entry has got."""

    MISSING = "missing"
    UNREADABLE = "unreadable"
    TO_CHOOSE = "to choose"
    TO_GRADE = "to grade"
    TO_MARK = "to mark"
    DONE = "done"


class Mark(NamedTuple):
    """One question in one entry."""

    question: dict[str, Any]  # Its variable, label, heading, prompt, model, points and is_written.
    verdict: Verdict
    points: float | None  # None until the teacher has marked a written answer.
    by_teacher: bool
    comment: str
    is_stale: bool  # Whether the teacher's mark was for another answer.

    @property
    def is_waiting(self) -> bool:
        return self.points is None or self.is_stale


class Entry(NamedTuple):
    """One student's line for one sheet. While two attempts are in doubt, each has one."""

    who: str  # It is the same for all of a student's sheets.
    student: str
    bundle: Bundle
    submission: Submission | None
    match: Match
    progress: Progress
    marks: list[Mark]
    notes: list[Message]

    @property
    def sheet(self) -> str:
        return self.bundle.sheet

    @property
    def total(self) -> float | None:
        return round(sum(mark.points or 0 for mark in self.marks), 6) if self.marks else None

    @property
    def most(self) -> float:
        return float(sum(mark.question["points"] for mark in self.marks))


def sheets_of(book: Markbook) -> list[str]:
    """The sheets that any work is for, in order."""
    return book.in_order(each.sheet for each in book.submissions if not each.is_removed)


def entries(book: Markbook, sheet: str | None = None) -> list[Entry]:
    """The entries for one sheet, or for all: in the roster's order, or else by name."""
    work = [each for each in book.submissions if not each.is_removed]
    wanted = [each for each in work if sheet in (None, each.meant_for)]
    found, roster = matches(wanted, book.people()), book.register("roster")
    teacher, everything = _TeachersMarks(book), bundles(wanted, found)
    names = _Names(everything)
    rows = [row for bundle in everything for row in _entries(book, bundle, found, names, teacher)]
    _note_whose_papers(rows, book.people())
    if roster:
        present = {(bundle.person, bundle.sheet) for bundle in everything}
        rows += [
            _missing(person, name)
            for name in _sheets_set(work)
            for person in roster.people
            if sheet in (None, name) and (person, name) not in present
        ]

    order = ["", *book.in_order(book.sheets)]

    def place(row: Entry) -> tuple[float, list[str], str, int]:
        listed = row.bundle.person.row if roster and row.bundle.person else float("inf")
        return listed, words(row.student), row.who, order.index(row.sheet)

    return sorted(rows, key=place)


def _note_whose_papers(rows: list[Entry], register: Register | None) -> None:
    """Say where an exam's paper was made for someone else, or has come in from two students."""
    keys = {person.key for person in register.people} if register else set()
    handers = defaultdict[tuple[str, str], set[str]](set)
    papers = [(row, row.submission) for row in rows if row.submission and row.submission.paper]
    for row, submission in papers:
        handers[row.sheet, submission.paper].add(row.who)
    for row, submission in papers:
        is_named = submission.made_for and not submission.is_anonymous
        if is_named and not is_own_paper(submission, row.bundle.person, keys):
            row.notes.append(Say.ANOTHERS_PAPER(name=submission.made_for))
        elif is_named and row.match.doubt and row.match.doubt.code is Say.CONFLICT:
            row.notes.append(Say.MAY_BE_ANOTHERS(name=submission.made_for))
        elif is_named and row.match.doubt:
            row.notes.append(Say.MADE_FOR(code=submission.paper, name=submission.made_for))
        elif len(handers[row.sheet, submission.paper]) > 1:
            row.notes.append(Say.PAPER_CAME_TWICE(code=submission.paper))


def _sheets_set(work: list[Submission]) -> list[str]:
    """The sheets that were set. One student's copy of another does not make the rest absent."""
    counts = Counter(each.sheet for each in work if each.sheet)
    main = {each.came_with for each in work}
    return [name for name, n in counts.items() if name in main or 3 * n >= max(counts.values())]


def _missing(person: Person, sheet: str) -> Entry:
    bundle, notes = Bundle(person, sheet, []), [Say.NOT_HANDED_IN()]
    return Entry(
        person.key, person.name, bundle, None, Match([person]), Progress.MISSING, [], notes
    )


class _Names:
    """Follows from sheet to sheet the students who are in no register."""

    def __init__(self, everything: list[Bundle]) -> None:
        unlisted = [
            (self._called(bundle), bundle.sheet) for bundle in everything if not bundle.person
        ]
        self._counts = Counter(unlisted)
        self._shared = {name for (name, _), count in self._counts.items() if count > 1}

    def namesakes(self, bundle: Bundle) -> int:
        return 1 if bundle.person else self._counts[self._called(bundle), bundle.sheet]

    def who(self, bundle: Bundle) -> str:
        first, name = bundle.attempts[0], self._called(bundle)
        if bundle.person:
            return bundle.person.key
        if first.named_by in LASTING or first.is_anonymous:
            return f"({first.owner})"
        if name not in self._shared and (" " in name or first.lms_id):
            return f"({name})"
        if first.is_personal and not first.lms_id and self.namesakes(bundle) == 1:
            path = [word for part in first.own_words for word in part]
            return f"({name}: {' '.join(path)})"
        return f"({first.key})"

    def _called(self, bundle: Bundle) -> str:
        return " ".join(sorted(words(bundle.attempts[0].student)))


class _TeachersMarks:
    """Finds the teacher's mark for an answer. It follows a student from one attempt to the next."""

    def __init__(self, book: Markbook) -> None:
        self._marks = book.teachers_marks()
        # Format 1 filed marks under the owner alone, or under a file that has been replaced since.
        self._loose = defaultdict[tuple[str, str], list[str]](list)
        self._owned = Counter((each.sheet, _owner(each.key)) for each in book.submissions)
        keys = {each.key for each in book.submissions}
        for sheet, marks in self._marks.items():
            for key in sorted(marks.keys() - keys):
                self._loose[sheet, _owner(key)].append(key)

    def find(self, bundle: Bundle, submission: Submission, variable: str, verdict: Verdict) -> Any:
        marks, owner = self._marks.get(bundle.sheet, {}), _owner(submission.key)
        if own := marks.get(submission.key, {}).get(variable):
            return own
        theirs = [each.key for each in reversed(bundle.attempts)]
        is_alone = sum(_owner(key) == owner for key in theirs) >= self._owned[bundle.sheet, owner]

        def given(keys: list[str]) -> list[Any]:
            return [marks[key][variable] for key in keys if variable in marks.get(key, {})]

        every = given([*theirs, *self._loose[bundle.sheet, owner]])
        same = [each for each in every if each.get("answer") == verdict.answer]
        # The machine marks a new answer afresh. A written one keeps its mark until it is read.
        changed = given([*(theirs if verdict.status == TO_MARK else []), *[owner] * is_alone])
        return next(iter([*same, *changed]), {})


def _owner(key: str) -> str:
    return key.partition(" | ")[0]


def _entries(
    book: Markbook, bundle: Bundle, found: dict[str, Match], names: _Names, teacher: _TeachersMarks
) -> Iterator[Entry]:
    counted, why = counting(bundle)
    has_roster = "roster" in book.settings
    if not why and names.namesakes(bundle) > 1 and not bundle.attempts[0].lms_id:
        why = Say.MAY_BE_SEVERAL(count=names.namesakes(bundle))
    unread = [each for each in bundle.attempts if not each.sheet and each not in counted]
    for submission in counted:
        match = found[submission.key]
        notes: list[Any] = [*submission.notes]
        if why and (counted[1:] or why.code is Say.MAY_BE_SEVERAL):
            notes.append(Say.THIS_IS(note=why, file=submission.label))
        elif why:
            notes.append(why)
        notes += [note for each in unread for note in each.notes if note not in notes]
        if match.is_group:
            notes.append(Say.GROUP_WORK(group=submission.student))
        marks = _marks(book, bundle, submission, teacher, notes)
        if has_roster and match.doubt:
            notes.append(Say.UNASSIGNED(doubt=match.doubt))
        is_listed = has_roster or match.is_group or match.by_teacher
        student = bundle.person.name if bundle.person and is_listed else submission.student
        who = (
            f"({submission.key})"
            if why and why.code is Say.MAY_BE_SEVERAL and counted[1:]
            else names.who(bundle)
        )
        progress = Progress.TO_CHOOSE if counted[1:] else _progress(submission, marks)
        yield Entry(who, student, bundle, submission, match, progress, marks, notes)


def _progress(submission: Submission, marks: list[Mark]) -> Progress:
    if not marks:
        return Progress.TO_GRADE if submission.sheet else Progress.UNREADABLE
    return Progress.TO_MARK if any(mark.is_waiting for mark in marks) else Progress.DONE


def _marks(
    book: Markbook,
    bundle: Bundle,
    submission: Submission,
    teacher: _TeachersMarks,
    notes: list[Any],
) -> list[Mark]:
    """A submission's marks. What should be said of them is added to `notes`."""
    if not submission.verdicts:
        return []
    notes += submission.problems
    if submission.marked_with in book.earlier:
        notes.append(Say.EARLIER_SOLUTION())
    marks = []
    for question in book.description(submission)["questions"]:
        verdict, label = Verdict(*submission.verdicts[question["variable"]]), question["label"]
        given = teacher.find(bundle, submission, question["variable"], verdict)
        points = given.get("points")
        if points is not None and not is_mark(points, question["points"]):
            notes.append(Say.YOUR_MARK_IS_OUT(label=label, points=points))
            points = None
        if is_stale := points is not None and given.get("answer") != verdict.answer:
            notes.append(Say.ANSWER_CHANGED(label=label))
        by_teacher = points is not None
        if not by_teacher and verdict.status != TO_MARK:
            points = verdict.earned(question["points"])
        marks.append(
            Mark(question, verdict, points, by_teacher, str(given.get("comment", "")), is_stale)
        )
    if waiting := [mark.question["label"] for mark in marks if mark.points is None]:
        notes.append(Say.STILL_TO_MARK(labels=", ".join(waiting)))
    return marks
