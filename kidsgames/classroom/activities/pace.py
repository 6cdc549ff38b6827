"""Keeps track of which step of a lesson the teacher and each pupil are on."""

from collections.abc import Callable
from typing import Any

from kidsgames.classroom.activities.activity import PROJECTOR, TEACHER
from kidsgames.widgets.component import Json


class Pace:
    """Pupils follow the teacher's `step`, unless they have a `range` to go through alone.

    Args:
        count: How many steps the lesson has. It may have been shortened since it was last saved.
        saved: What the lesson has saved. `save` keeps it up to date.
        save: Stores a value under a key.
    """

    def __init__(self, count: int, saved: Json, save: Callable[[str, Any], None]) -> None:
        self._count, self._saved, self._save = count, saved, save

    @property
    def step(self) -> int:
        return self._within_lesson(self._saved.get("step", 0))

    @property
    def range(self) -> list[int]:
        """The first and the last step of the range, or an empty list."""
        return [self._within_lesson(number) for number in self._saved.get("range", [])]

    def step_of(self, viewer: str) -> int:
        if not self.range or viewer in (PROJECTOR, TEACHER):
            return self.step
        first, last = self.range
        return max(first, min(int(self._saved.get(f"place {viewer}", first)), last))

    def go_to(self, number: int) -> None:
        self._save("step", self._within_lesson(number))

    def move_pupil(self, pupil: str, number: int | None) -> None:
        """Put a pupil on a step of the range, or with None forget where they were."""
        self._save(f"place {pupil}", number)

    def open_range(self, last: int | None) -> None:
        """Let pupils go on alone from this step to the `last`, or with None bring them back.

        If a range is open already, only its end is changed, and everyone keeps their place.
        """
        first = self.range[0] if self.range else self.step
        self._save("range", None if last is None else [first, max(first, int(last))])
        if last is None:
            for key in [key for key in self._saved if key.startswith("place ")]:
                self._save(key, None)

    def _within_lesson(self, number: int) -> int:
        return max(0, min(int(number), self._count - 1))
