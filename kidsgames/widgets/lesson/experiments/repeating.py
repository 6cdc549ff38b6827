"""The base class of the pieces that repeat a random trial."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from kidsgames.common.errors import KidsGamesError, whole_number
from kidsgames.common.messages import MessageCode
from kidsgames.games.choosing import Uniform, random_stream
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.experiments.messages import Say
from kidsgames.widgets.lesson.piece import Piece

BATCHES = (1, 10, 100, 1_000)  # How many trials each button makes.
MOST_AT_FIRST = 100_000  # The most trials that may have been made when a piece appears.
MOST_ON_A_DEVICE = 20_000  # How many trials one pupil may add to the class's.

Result = TypeVar("Result")


class RepeatingPiece(Piece, Generic[Result]):
    """A piece with buttons that make trials, and another that starts again.

    The same seed always gives the same results. So the piece stores only its seed and the number of
    trials, besides its `saved_attributes`, and it makes the trials again when it is restored.

    Attributes:
        results: The result of each trial so far, in order.
    """

    stream: ClassVar[str]  # The label of its random numbers. A new label would change the results.
    pools_results: ClassVar[bool] = False  # Whether every pupil's trials are of the same thing.

    def __init__(self, seed: int, trials: int, batches: Sequence[int] = BATCHES) -> None:
        self._batches = batches
        self._given = {seed: trials}  # The lesson may speak of these trials, so pupils share them.
        self.results: list[Result] = []
        self._start_again(seed, trials)
        super().__init__()

    @abstractmethod
    def _trial(self, uniform: Uniform) -> Result:
        """Make one trial with these random numbers, and return its result."""

    def on_action(self, key: str, value: Any) -> None:
        if key == "again":
            self._start_again(self._seed + 1, 0)
        elif key in map(str, self._batches):
            if self.owner and len(self._own_results) + int(key) > MOST_ON_A_DEVICE:
                raise KidsGamesError(Say.ENOUGH_TRIALS(most=MOST_ON_A_DEVICE))
            self._make_trials(int(key))

    def give_to(self, owner: str) -> None:
        super().give_to(owner)
        self._own_uniform = random_stream(self._seed, self.stream + owner)

    def report(self) -> list[tuple[Result, int]] | None:
        counts = list(Counter(self._own_results).items())
        return counts if counts and self.pools_results else None

    def size_of(self, report: Any) -> int:
        return sum(count for _, count in report)

    @property
    def _own_results(self) -> list[Result]:
        return self.results[self._given.get(self._seed, 0) :]

    def _counts(self) -> Counter[Result]:
        """How often each result has happened, here and on pupils' devices."""
        counts = Counter(self.results)
        for report in self.classmates:
            counts.update(dict(report))
        return counts

    def save_state(self) -> Json:
        return super().save_state() | {"seed": self._seed, "trials": len(self.results)}

    def restore_state(self, state: Json) -> None:
        seed, trials = state["seed"], state["trials"]
        seed, trials = whole_number("seed", seed, least=None), whole_number("trials", trials)
        before = self._seed, len(self.results)
        self._start_again(seed, 0)
        try:
            super().restore_state(state)  # The trials may depend on these attributes.
        except Exception:
            self._start_again(*before)
            raise
        self._make_trials(trials)
        self.redraw()

    def _trial_buttons(self, once: str, many: MessageCode, *others: Json) -> Json:
        """Return a row with a button for each batch of trials, and then any other buttons."""
        buttons = [
            parts.button(str(n), many(times=n) if n > 1 else once, "main", repeats=True)
            for n in self._batches
        ]
        return parts.group("buttons", [*buttons, *others], "row trial-buttons")

    def _other_buttons(self, *buttons: Json) -> Json:
        """Return a row with these buttons, and "Start again"."""
        return parts.group("others", [*buttons, self._again_button()], "row trial-buttons")

    def _again_button(self) -> Json:
        return parts.button("again", Say.START_AGAIN(), "quiet")

    def _start_again(self, seed: int, trials: int) -> None:
        self._seed, self._uniform = seed, random_stream(seed, self.stream)
        self._own_uniform = random_stream(seed, self.stream + self.owner)
        self.results.clear()
        self._make_trials(trials)

    def _make_trials(self, times: int) -> None:
        for _ in range(times):
            is_own = self.owner and len(self.results) >= self._given.get(self._seed, 0)
            self.results.append(self._trial(self._own_uniform if is_own else self._uniform))
