"""A chain with a horizon and many states, which are listed only if some question needs them all."""

import inspect
import numbers
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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

Variables = dict[tuple[object, str], object]  # Each value, by its function and its name.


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
        self._variables: Variables = {}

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
        self._variables = _variables_read_by(self._step)
        return None

    def explore(self) -> tuple[list[State], Equations]:
        with self._unchanged_function():
            return explore(self._initial, self._step, self._exact, self._max_states, self.horizon)

    def path(self, steps: int, uniform: Callable[[], float]) -> SamplePath:
        """Draw the path that the listed chain would draw with the same random numbers."""

        @lru_cache(REMEMBERED)
        def choices_from(state: State) -> tuple[list[State], list[float]]:
            return self._choices(self._explorer.weights_from(state) or {state: 1})

        with self._unchanged_function():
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

    @contextmanager
    def _unchanged_function(self) -> Iterator[None]:
        """In a notebook or a loop, a variable that the function reads may have a new value."""
        now, before = _variables_read_by(self._step), self._variables
        if not all(key in now and _is_the_same(now[key], value) for key, value in before.items()):
            raise KidsGamesError(Say.STEP_HAS_CHANGED())
        try:
            if self._steps_from_the_start() != self._first_steps:  # A list may have been edited.
                raise KidsGamesError(Say.STEP_HAS_CHANGED())
            yield
        finally:
            self._variables = _variables_read_by(self._step)  # It may count its own calls.


def _variables_read_by(step: StepFunction) -> Variables:
    """Return the outside variables of a function, and of its module's functions that it calls."""
    found: Variables = {}
    functions = [step] if inspect.isfunction(step) else []
    for function in functions:  # The list grows.
        codes = [function.__code__]
        for code in codes:  # A comprehension or an inner function has code of its own.
            codes += filter(inspect.iscode, code.co_consts)
        names = {name for code in codes for name in code.co_names} & function.__globals__.keys()
        values = {name: function.__globals__[name] for name in names}
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):  # The variable has no value yet.
                values[name] = cell.cell_contents
        for name, value in values.items():
            found[function, name] = value
            is_ours = inspect.isfunction(value) and value.__globals__ is function.__globals__
            if is_ours and value not in functions:
                functions.append(value)
    return found


def _is_the_same(one: object, other: object) -> bool:
    return one is other or (isinstance(one, numbers.Number | str) and (one == other) is True)
