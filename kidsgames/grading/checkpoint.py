"""Keeps each submission's verdicts as they come, so that an interrupted run can go on."""

import contextlib
import json
import threading
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kidsgames.grading.submissions import Submission
from kidsgames.messages import from_data, to_data
from kidsgames.sheets.sheet import Sheet, fingerprint

NAME = ".graded-so-far"


class Checkpoint:
    """A file with a line for each submission. It is removed once the markbook has them all."""

    def __init__(self, folder: Path, timeout: float) -> None:
        self._path, self._timeout = folder / NAME, timeout
        self._lock = threading.Lock()
        self._kept: dict[str, Any] = {}
        for line in self._path.read_bytes().splitlines() if self._path.exists() else []:
            with contextlib.suppress(TypeError, ValueError):  # The last may have been cut short.
                self._kept.update(json.loads(line))

    def restore(self, submission: Submission, sheet: Sheet) -> bool:
        """Fill in a submission's verdicts if they are here, and return whether they were."""
        if kept := self._kept.get(self._key(submission, sheet)):
            submission.verdicts, submission.problems = kept[0], list(map(from_data, kept[1]))
        return bool(kept)

    def keep(self, submission: Submission, sheet: Sheet) -> None:
        problems = list(map(to_data, submission.problems))
        line = json.dumps({self._key(submission, sheet): [submission.verdicts, problems]})
        with self._lock, self._path.open("a", encoding="utf-8") as file:
            file.write(f"\n{line}")

    @staticmethod
    def remove(folder: Path) -> None:
        (folder / NAME).unlink(missing_ok=True)

    def _key(self, submission: Submission, sheet: Sheet) -> str:
        work = [submission.code, submission.paper]
        return fingerprint([*work, sheet.fingerprint, self._timeout, version("kidsgames")])
