"""A class's memory: what was handed in, what the machine found, and what the teacher decided.

Everything else in its folder is written afresh from results.json and marks.json.
"""

import gzip
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kidsgames.checking.judging import Verdict
from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload, make_folder, read_bytes, sole_use, write_whole
from kidsgames.grading.messages import Say
from kidsgames.grading.submissions import Submission
from kidsgames.grading.upgrading import upgraded
from kidsgames.messages import Message, from_data, to_data
from kidsgames.registers.names import tokens
from kidsgames.registers.register import Register, registers_in
from kidsgames.sheets.sheet import fingerprint

RESULTS, MARKS = "results.json", "marks.json"
FORMATS = {RESULTS: 2, MARKS: 1}
MOST_UNDOS = 30
Description = dict[str, Any]  # A sheet's title and questions.


class Markbook:
    """What a class's folder holds."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        stored = self._load(RESULTS)
        self.written: dict[str, str] = stored.get("written", {})  # Our files, with fingerprints.
        self.published: str = stored.get("published", "")  # The version that they were made from.
        self._take(stored)
        self._load(MARKS)

    def _take(self, stored: dict[str, Any]) -> None:
        try:
            stored = upgraded(stored) if stored.get("format") == 1 else stored
            self.submissions = [Submission(**each) for each in stored.get("submissions", [])]
            for each in self.submissions:
                each.notes, each.problems = (
                    list(map(from_data, n)) for n in (each.notes, each.problems)
                )
            self.last_change: Message | None = from_data(stored.get("last_change"))
        except (AttributeError, KeyError, TypeError):
            raise self._damaged(RESULTS) from None
        self.sheets: dict[str, Description] = stored.get("sheets", {})
        # Each sheet as it was for those who were graded before its solution changed.
        self.earlier: dict[str, Description] = stored.get("earlier", {})
        self.settings: dict[str, Any] = stored.get("settings", {})
        self._registers: dict[tuple[str, int], list[Register]] = {}

    def save(self, change: Message | None = None) -> None:
        """Write results.json. If there was a `change`, what stood before it is kept, for undo."""
        path, text = self.folder / RESULTS, self._as_json()
        before = path.read_bytes() if change and path.exists() else None
        if change and before and before != text.encode():
            make_folder(self.folder / ".undo")
            kept = self._undos()
            name = f"{int(kept[-1].stem) + 1 if kept else 1:06}.gz"
            write_whole(self.folder / ".undo" / name, gzip.compress(before, compresslevel=1))
            for old in kept[: 1 - MOST_UNDOS]:
                old.unlink()
            self.last_change = change
            text = self._as_json()
        write_whole(path, text)

    def _as_json(self) -> str:
        submissions = [
            vars(each)
            | {name: list(map(to_data, vars(each)[name])) for name in ("notes", "problems")}
            for each in self.submissions
        ]
        parts = {
            name: vars(self)[name]
            for name in ("sheets", "earlier", "settings", "written", "published")
        }
        parts |= {"last_change": to_data(self.last_change), "submissions": submissions}
        return json.dumps({"format": FORMATS[RESULTS], **parts})

    def version(self) -> str:
        """It differs whenever the results would."""
        decided = [
            (s.key, s.marked_with, s.assigned, s.chosen, s.is_removed, s.when)
            for s in self.submissions
        ]
        return fingerprint([decided, self.settings, self.teachers_marks(), len(self._undos())])

    @property
    def can_undo(self) -> bool:
        return bool(self.last_change and self._undos())

    def undo(self) -> None:
        """Go back to before the last change. The marks that the teacher has typed all stay."""
        if not self.can_undo:
            raise KidsGamesError(Say.NOTHING_TO_UNDO())
        last = self._undos()[-1]
        self._take(json.loads(gzip.decompress(last.read_bytes())))
        self.save()
        last.unlink()

    def _undos(self) -> list[Path]:
        return sorted(self.folder.glob(".undo/??????.gz"))

    def next_step(self) -> int:
        """A number that is greater than that of anything added or chosen so far."""
        return 1 + max((max(each.added, each.chosen) for each in self.submissions), default=0)

    def submission(self, key: str) -> Submission:
        found = next((each for each in self.submissions if each.key == key), None)
        if found is None:
            raise KidsGamesError(Say.SUBMISSION_GONE())
        return found

    def in_order(self, sheets: Iterable[str]) -> list[str]:
        """These sheets' names, once each, by their titles. Sheet 2 comes before Sheet 10."""

        def place(name: str) -> tuple[list[str], str]:
            title = tokens(self.sheets[name]["title"])
            return [word.zfill(9) if word.isdigit() else word for word in title], name

        return sorted(set(sheets) - {""}, key=place)

    def titles(self, sheet: str) -> list[str]:
        """What a column may be called that plainly names a sheet."""
        title = self.sheets[sheet]["title"]
        return [sheet, title, *title.split(". ")]

    def description(self, submission: Submission) -> Description:
        """Its sheet, as it was when it was graded, and with its own numbers if it has them."""
        sheet = self.earlier.get(submission.marked_with) or self.sheets[submission.sheet]
        if not submission.wording:
            return sheet
        own = [each | submission.wording[each["variable"]] for each in sheet["questions"]]
        return sheet | {"questions": own}

    def describe(self, name: str, sheet: Description, fingerprint: str) -> None:
        """Take in a sheet's latest questions. Marks for older ones stay with those."""
        # Each paper of an exam has a fingerprint of its own, and its questions never change.
        for submission in (each for each in self.submissions if not each.paper):
            if submission.sheet == name and submission.marked_with not in ("", fingerprint):
                self.earlier.setdefault(submission.marked_with, self.sheets[name])
        in_use = {submission.marked_with for submission in self.submissions} - {fingerprint}
        self.earlier = {key: each for key, each in self.earlier.items() if key in in_use}
        self.sheets[name] = sheet

    def tabs(self, kind: str) -> list[Register]:
        """The lists in the file that was last given as the "roster" or the "gradebook"."""
        if kind not in self.settings:
            return []
        name, content = self.settings[kind]
        key = (name + content, len(self.submissions))
        if key not in self._registers:
            names = {
                text for each in self.submissions for text in (each.student, each.typed, each.file)
            }
            self._registers[key] = registers_in(Upload(name, content.encode("latin-1")), names)
        return self._registers[key]

    def register(self, kind: str) -> Register | None:
        """The one of those that is in use."""
        tabs, wanted = self.tabs(kind), self.settings.get("tabs", {}).get(kind)
        return next((each for each in tabs if each.tab == wanted), tabs[0] if tabs else None)

    def people(self) -> Register | None:
        """Who is in the class. With no roster, the gradebook says."""
        return self.register("roster") or self.register("gradebook")

    def teachers_marks(self) -> dict[str, Any]:
        """By sheet, submission's key and question: the points, a comment, and the answer then."""
        return dict(self._load(MARKS).get("marks", {}))

    def set_mark(self, key: str, variable: str, points: Any, comment: str = "") -> None:
        """Record the teacher's mark. With points=None, the machine's counts again."""
        submission = self.submission(key)
        if variable not in submission.verdicts:
            raise KidsGamesError(Say.SUBMISSION_GONE())
        questions = self.description(submission)["questions"]
        most = next(each["points"] for each in questions if each["variable"] == variable)
        if points is not None and not is_mark(points, most):
            raise KidsGamesError(Say.MARK_OUT_OF_RANGE(most=most, points=points))
        marks, answer = self.teachers_marks(), Verdict(*submission.verdicts[variable]).answer
        given = {"points": points, "comment": comment, "answer": answer}
        marks.setdefault(submission.sheet, {}).setdefault(key, {})[variable] = given
        self._save_marks(marks)

    def check_unchanged(self, key: str, variable: str, seen: list[Any]) -> None:
        """Refuse if the teacher's points and comment are no longer those that a page has shown."""
        given = self.teachers_marks().get(self.submission(key).sheet, {}).get(key, {}).get(variable)
        if given and [given.get("points"), given.get("comment", "")] != seen:
            raise KidsGamesError(Say.MARKED_ELSEWHERE())

    def requote(self, regraded: list[tuple[Submission, dict[str, list[Any]]]]) -> None:
        """Keep the teacher's marks with answers that a new grading only quotes in other words."""
        marks = self.teachers_marks()
        for submission, before in regraded:
            for key in (submission.key, submission.key.partition(" | ")[0]):
                for variable, given in marks.get(submission.sheet, {}).get(key, {}).items():
                    if variable in before.keys() & submission.verdicts.keys():
                        old, new = (
                            Verdict(*v[variable]).answer for v in (before, submission.verdicts)
                        )
                        given["answer"] = new if given["answer"] == old else given["answer"]
        if marks != self.teachers_marks():
            self._save_marks(marks)

    def _save_marks(self, marks: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMATS[MARKS], "marks": marks}, indent=1, ensure_ascii=False)
        write_whole(self.folder / MARKS, text.encode(errors="replace"))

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
def locked(folder: Path) -> Iterator[None]:
    """Keep everyone else from changing a class's folder until the block ends."""
    make_folder(folder)
    with sole_use(folder / ".lock", wait=2) as is_ours:
        if not is_ours:
            raise KidsGamesError(Say.FOLDER_IS_BUSY(folder=folder))
        yield


def is_mark(points: Any, most: float) -> bool:
    return type(points) in (int, float) and 0 <= points <= most
