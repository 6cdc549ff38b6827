"""A results folder's memory: what was handed in, what the machine found, and the teacher's marks.

Everything else in the folder is written afresh from these two files.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from kidsgames.checking.judging import TO_MARK, Verdict
from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload, make_folder, read_bytes, sole_use, write_whole
from kidsgames.grading.gradebooks import Register, words
from kidsgames.grading.messages import Say
from kidsgames.grading.submissions import PROSE, Submission
from kidsgames.messages import quoted
from kidsgames.sheets.sheet import fingerprint

FORMATS = {"results.json": 2, "marks.json": 1}  # Format 2 only adds keys to format 1.
RESULTS, MARKS = "results.json", "marks.json"
REPLACES = "it replaces a different file of the same name, which was graded earlier"
EARLIER = "graded with an earlier solution, whose questions and points may differ"
TO_BE_MARKED, STRANGER = "still to be marked", "not matched to the roster"
SEVERAL = re.compile(r"\d+ submissions[ ,:]")  # How each note on a repeated submission begins.
SAME_MOMENT = 2  # Seconds. A zip keeps time no better than this.


class Mark(NamedTuple):
    """One question in one entry."""

    question: dict[str, Any]  # Its variable, label, heading, prompt, model, points and is_written.
    verdict: Verdict
    points: float | None  # None until the teacher has marked a written answer.
    by_teacher: bool
    comment: str


class Entry(NamedTuple):
    """One student's line for one sheet."""

    key: str  # Who it is, for the teacher's marks.
    student: str
    sheet: str
    submission: Submission | None
    marks: list[Mark]
    notes: list[str]

    def earned(self, written: bool) -> float:
        return sum(m.points or 0 for m in self.marks if written or not m.question["is_written"])


class Markbook:
    """What a results folder holds."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        stored = self._load(RESULTS)
        try:
            self.submissions = [Submission(**each) for each in stored.get("submissions", [])]
        except TypeError:
            raise self._damaged(RESULTS) from None
        self.sheets: dict[str, dict[str, Any]] = stored.get("sheets", {})
        # Each sheet as it was for those who were graded before its solution changed.
        self.earlier: dict[str, dict[str, Any]] = stored.get("earlier", {})
        self.settings: dict[str, Any] = stored.get("settings", {})
        self.written: dict[str, str] = stored.get("written", {})  # Our files, with fingerprints.
        self._load(MARKS)

    def save(self) -> None:
        """Write results.json. The teacher's marks are written as they are given."""
        submissions = list(map(asdict, self.submissions))
        stored = {
            "sheets": self.sheets,
            "earlier": self.earlier,
            "settings": self.settings,
            "written": self.written,
        }
        write_whole(
            self.folder / RESULTS,
            json.dumps({"format": FORMATS[RESULTS], **stored, "submissions": submissions}),
        )

    def register(self, kind: str) -> Register | None:
        """The "roster" or the "gradebook", as it was last given."""
        if kind not in self.settings:
            return None
        name, content = self.settings[kind]
        return Register(Upload(name, content.encode("latin-1")))

    def remember(self, kind: str, file: Upload) -> None:
        self.settings[kind] = [file.name, file.content.decode("latin-1")]

    def add(self, new: list[Submission]) -> None:
        """A file that is given again takes the place of its earlier self, unless it is older."""
        for submission in new:
            for old in [old for old in self.submissions if _is_replaced(old, submission)]:
                self.submissions.remove(old)
                if is_same := old.sheet and _is_same_work(old, submission):
                    submission.verdicts, submission.problems = old.verdicts, old.problems
                    submission.marked_with, submission.code = old.marked_with, old.code
                if old.sheet and (not is_same or REPLACES in old.notes):
                    submission.notes = list(dict.fromkeys([*submission.notes, REPLACES]))
        self.submissions += new

    def describe(self, name: str, sheet: dict[str, Any], fingerprint: str) -> None:
        """Take in a sheet's latest questions. Marks for older ones stay with those."""
        for submission in self.submissions:
            if submission.sheet == name and submission.marked_with not in ("", fingerprint):
                self.earlier.setdefault(submission.marked_with, self.sheets[name])
        in_use = {submission.marked_with for submission in self.submissions} - {fingerprint}
        self.earlier = {key: each for key, each in self.earlier.items() if key in in_use}
        self.sheets[name] = sheet

    def requote(self, submission: Submission, before: dict[str, list[Any]]) -> None:
        """Keep the teacher's marks with answers that a new grading only quotes in other words."""
        marks, is_changed = self._load(MARKS).get("marks", {}), False
        for key, entries in marks.get(submission.sheet, {}).items():
            for variable in entries.keys() & before.keys() & submission.verdicts.keys():
                old, new = (Verdict(*v[variable]).answer for v in (before, submission.verdicts))
                if (
                    key.split(" | ")[0] == person(submission)
                    and entries[variable]["answer"] == old != new
                ):
                    entries[variable]["answer"], is_changed = new, True
        if is_changed:
            self._save_marks(marks)

    def counting(self) -> list[tuple[str, Submission, list[str]]]:
        """The submissions that get a row, each with its key and a note on any others."""
        groups: dict[tuple[str, str], list[Submission]] = {}
        for submission in self.submissions:
            groups.setdefault((person(submission), submission.sheet), []).append(submission)
        graded = {who for who, sheet in groups if sheet}
        counting = []
        for (who, sheet), group in groups.items():
            if not sheet:
                if who not in graded:
                    counting.append((who, group[0], [n for s in group[1:] for n in s.notes]))
                continue
            unusable = [
                note
                for other in groups.get((who, ""), [])
                for note in other.notes
                if note.startswith("not graded:")
            ]
            latest, note = _latest(group)
            for submission in latest:
                key = (
                    who
                    if len(latest) == 1
                    else f"{who} | {submission.file} {_contents(submission)}"
                )
                own = [f"{note} (this is {submission.file})"] if note else []
                counting.append((key, submission, own + unusable))
        return counting

    def rows(self) -> list[Entry]:
        """Every entry: in the roster's order if there is one, and else by name."""
        teacher = self._load(MARKS).get("marks", {})
        rows = [self._row(*each, teacher) for each in self.counting()]
        rows.sort(key=lambda row: (words(row.student), row.sheet, row.key))
        if (roster := self.register("roster")) is None:
            return rows
        places = [
            roster.find(row.student, row.submission.lms_id if row.submission else "")
            for row in rows
        ]
        ordered = []
        for place, listed in enumerate(roster.people):
            own = [row for row, found in zip(rows, places, strict=True) if found == place]
            if len({(row.sheet, row.key) for row in own}) > len({row.sheet for row in own}):
                own = [
                    row._replace(notes=[*row.notes, "more than one row for this name"])
                    for row in own
                ]
            missing = Entry("", listed.name, self.main_sheet(), None, [], ["not handed in"])
            ordered += [row._replace(student=listed.name) for row in own] or [missing]
        strangers = [row for row, found in zip(rows, places, strict=True) if found is None]
        return ordered + [row._replace(notes=[*row.notes, STRANGER]) for row in strangers]

    def main_sheet(self) -> str:
        """The sheet that most of the class handed in."""
        handed_in = sorted(submission.sheet for submission in self.submissions if submission.sheet)
        return max(handed_in, key=handed_in.count, default="")

    def set_mark(self, key: str, sheet: str, variable: str, points: Any, comment: str = "") -> None:
        """Record the teacher's mark. With points=None, the machine's counts again."""
        row = next((row for row in self.rows() if (row.key, row.sheet) == (key, sheet)), None)
        mark = (
            next((m for m in row.marks if m.question["variable"] == variable), None)
            if row
            else None
        )
        if mark is None:
            raise KidsGamesError(Say.ANSWER_GONE())
        most = mark.question["points"]
        if points is not None and not _is_mark(points, most):
            raise KidsGamesError(Say.MARK_OUT_OF_RANGE(most=most, points=points))
        marks = self._load(MARKS).get("marks", {})
        entry = {"points": points, "comment": comment, "answer": mark.verdict.answer}
        marks.setdefault(sheet, {}).setdefault(key, {})[variable] = entry
        self._save_marks(marks)

    def _save_marks(self, marks: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMATS[MARKS], "marks": marks}, indent=1, ensure_ascii=False)
        write_whole(self.folder / MARKS, text.encode(errors="replace"))

    def _row(self, key: str, submission: Submission, notes: list[str], teacher: Any) -> Entry:
        notes = [*submission.notes, *notes, *submission.problems]
        entered = teacher.get(submission.sheet, {})
        # Rows get other keys as submissions come and go, so a mark also follows its answer.
        theirs = [
            marks for name, marks in entered.items() if name.split(" | ")[0] == person(submission)
        ]
        marks = []
        if submission.marked_with in self.earlier:
            notes.append(EARLIER)
        sheet = self.earlier.get(submission.marked_with) or self.sheets.get(submission.sheet)
        for question in sheet["questions"] if sheet else []:
            verdict = Verdict(*submission.verdicts[question["variable"]])
            entries = [
                marks[question["variable"]] for marks in theirs if question["variable"] in marks
            ]
            same = [entry for entry in entries if entry.get("answer") == verdict.answer]
            entry: Any = entered.get(key, {}).get(question["variable"]) or next(iter(same), {})
            points = entry.get("points")
            if points is not None and not _is_mark(points, question["points"]):
                notes.append(f"{question['label']}: your mark {quoted(points)} is out of range")
                points = None
            if points is not None and entry.get("answer") != verdict.answer:
                notes.append(f"{question['label']}: the answer has changed since you marked it")
            by_teacher = points is not None
            if not by_teacher and verdict.status != TO_MARK:
                points = verdict.earned(question["points"])
            marks.append(Mark(question, verdict, points, by_teacher, str(entry.get("comment", ""))))
        if waiting := [mark.question["label"] for mark in marks if mark.points is None]:
            notes.append(f"{', '.join(waiting)} {TO_BE_MARKED}")
        return Entry(key, submission.student, submission.sheet, submission, marks, notes)

    def _load(self, name: str) -> dict[str, Any]:
        if not (self.folder / name).exists():
            return {}
        try:
            stored = dict(json.loads(read_bytes(self.folder / name, 10**9)))
            if stored["format"] > FORMATS[name]:
                raise KidsGamesError(Say.NEWER_RESULTS(path=self.folder / name))
        except (KeyError, TypeError, ValueError):
            raise self._damaged(name) from None
        return stored

    def _damaged(self, name: str) -> KidsGamesError:
        return KidsGamesError(Say.DAMAGED_RESULTS(path=self.folder / name))


@contextmanager
def opened(folder: Path) -> Iterator[Markbook]:
    """A folder's markbook, to be changed. Nobody else can open it until the block ends."""
    make_folder(folder)
    with sole_use(folder / ".lock", wait=2) as is_ours:
        if not is_ours:
            raise KidsGamesError(Say.FOLDER_IS_BUSY(folder=folder))
        yield Markbook(folder)


def _is_mark(points: Any, most: float) -> bool:
    return type(points) in (int, float) and 0 <= points <= most


def person(submission: Submission) -> str:
    """Who a submission is from, as a key for their marks."""
    if submission.lms_id:
        return f"{submission.named_by} {submission.lms_id}"
    return " ".join(submission.student.casefold().split())


def _contents(submission: Submission) -> str:
    return fingerprint([submission.folder, submission.code])


def _is_same_work(old: Submission, new: Submission) -> bool:
    """Whether a file has been given again. Its text may seem new, if the solution's has changed."""
    if old.digest and new.digest:
        return old.digest == new.digest
    ours, theirs = ([cell for cell in s.code if not cell.startswith(PROSE)] for s in (old, new))
    return old.code == new.code or (ours == theirs and (old.file, old.when) == (new.file, new.when))


def _is_replaced(old: Submission, new: Submission) -> bool:
    if not old.sheet:
        return old.file == new.file
    if (person(old), old.sheet) != (person(new), new.sheet):
        return False
    if (is_same := old.folder == new.folder and _is_same_work(old, new)) or old.file != new.file:
        return is_same
    # A file that is only called after its sheet could be anyone's.
    is_nameless = new.named_by == "file" and new.sheet in new.file
    return not is_nameless and new.when >= old.when - SAME_MOMENT


def _latest(group: list[Submission]) -> tuple[list[Submission], str]:
    """Choose which of one name's submissions count, and say why. In doubt, they all count."""
    distinct = list({_contents(s): s for s in sorted(group, key=lambda s: s.when)}.values())
    if len(distinct) == 1:
        return distinct, "handed in more than once, with the same answers" if len(group) > 1 else ""
    kinds, folders = {s.named_by for s in group}, {s.folder for s in group} - {""}
    if "file" in kinds or len(folders) > 1 or ("folder" in kinds and len(distinct) > 3):
        return (
            distinct,
            f"{len(distinct)} submissions go by this name, and may not be one student's",
        )
    slack = 0 if "canvas" in kinds else SAME_MOMENT
    last = max(submission.when for submission in distinct)
    latest = [submission for submission in distinct if submission.when >= last - slack]
    if len(latest) > 1:
        return latest, f"{len(latest)} submissions, and it cannot be told which is later"
    earlier = ", ".join(submission.file for submission in distinct if submission not in latest)
    return latest, f"{len(distinct)} submissions: the later one counts, and not {earlier}"
