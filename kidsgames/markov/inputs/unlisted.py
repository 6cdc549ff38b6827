"""A chain with a horizon and many states, which are listed only if some question needs them all."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from kidsgames.common.errors import KidsGamesError, TooBigError, whole_number
from kidsgames.common.progress import progress
from kidsgames.markov.equations import Equations
from kidsgames.markov.graph import Number, Row, State
from kidsgames.markov.inputs.step_function import (
    Explorer,
    Probabilities,
    StepFunction,
    explore,
    generator_states,
    starting_weights,
)
from kidsgames.markov.inputs.symbolic import is_formula
from kidsgames.markov.messages import Say
from kidsgames.markov.sample_path import SamplePath, draw, splits_of

LISTED_AT_ONCE = 5_000  # A chain with no more states than this is explored as soon as it is made.
REMEMBERED = 1_000  # How many states' steps are kept while a path is drawn.


class UnlistedChain:
    """What `Chain` was given, kept for later. It can draw a path without listing any states."""

    def __init__(
        self, initial: Probabilities, step: StepFunction, exact: bool, max_states: int, horizon: int
    ) -> None:
        self._initial = list(initial) if isinstance(initial, Iterator) else initial
        self._step, self._exact, self.horizon = step, exact, horizon
        self._max_states = whole_number("max_states", max_states, least=1)
        self._explorer = Explorer(step, exact, max_states)
        self._start = starting_weights(self._initial, exact)
        self._first_steps = self._steps_from_the_start()

    def explore_if_small(self) -> tuple[list[State], Equations] | None:
        """Return the states and their equations, or None if there are too many to list at once."""
        generators, few = generator_states(), min(self._max_states, LISTED_AT_ONCE)
        try:
            return explore(self._initial, self._step, self._exact, few, self.horizon)
        except TooBigError as error:
            if error.code is not Say.ENDLESS_STATES:
                raise
        is_steady = all(self._steps_from_the_start() == self._first_steps for _ in range(8))
        if not is_steady or generator_states()[: len(generators)] != generators:
            raise KidsGamesError(Say.STEP_ROLLS_DICE())
        return None

    def explore(self) -> tuple[list[State], Equations]:
        self._check_unchanged()
        return explore(self._initial, self._step, self._exact, self._max_states, self.horizon)

    def path(self, steps: int, uniform: Callable[[], float]) -> SamplePath:
        """Draw the path that the listed chain would draw with the same random numbers."""

        @lru_cache(REMEMBERED)
        def choices_from(state: State) -> tuple[list[State], list[float]]:
            return self._choices(self._explorer.weights_from(state) or {state: 1})

        self._check_unchanged()
        path = SamplePath([draw(*self._choices(self._start), uniform())])
        for _ in progress(range(steps), "Following the steps", steps):
            path.append(draw(*choices_from(path[-1]), uniform()))
        return path

    def _choices(self, weights: dict[State, Number]) -> tuple[list[State], list[float]]:
        if any(map(is_formula, weights.values())):
            raise KidsGamesError(Say.NEEDS_PLAIN_NUMBERS(work=Say.A_SIMULATION()))
        row = Row((), tuple(weights.values()), sum(weights.values()))
        # A new arithmetic each time, as one for floats remembers every row that it has seen.
        return list(weights), splits_of(type(self._explorer.arithmetic)().prepare(row))

    def _steps_from_the_start(self) -> list[dict[State, Number]]:
        return [self._explorer.weights_from(state) for state in list(self._start)[:10]]

    def _check_unchanged(self) -> None:
        """In a notebook or a loop, a variable that the function reads may have a new value."""
        if self._steps_from_the_start() != self._first_steps:
            raise KidsGamesError(Say.STEP_HAS_CHANGED())
