"""Turns a user's step function or matrix into numbered rows, and checks it on the way."""

import random
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from kidsgames.errors import KidsGamesError, TooBigError, crash_report, whole_number
from kidsgames.markov.equations import Equations
from kidsgames.markov.graph import NOWHERE, Number, Row, State, StateSpace, without_collector
from kidsgames.markov.messages import Say
from kidsgames.markov.solvers.arithmetic import numeric
from kidsgames.markov.symbolic import (
    arithmetic_for,
    as_formulas,
    evaluated,
    formula_weights,
    is_formula,
)
from kidsgames.probabilities import whole_weights
from kidsgames.progress import progress

MAX_SYMBOLIC = 100  # States in a chain with symbols.
LONGEST_STATE = 10_000  # Characters, when it is written out.
WHOLE = (dict, list, tuple, str, Mapping)  # Answers that cannot be endless.
PLAIN = {Fraction, int, float}

Pairs = list[tuple[State, Number]]
Chances = Mapping[State, Number] | Iterable[tuple[State, Number]]
StepFunction = Callable[[State], Chances]


def explore(
    initial: Chances | None,
    step: StepFunction,
    exact: bool,
    max_states: int,
    known: Iterable[State] = (),
) -> tuple[list[State], Equations]:
    """Explore from `initial` and from the `known` states, which are numbered first."""
    explorer = _Explorer(step, exact, whole_number("max_states", max_states, least=1))
    explorer.space.number(known)
    start = NOWHERE if initial is None else explorer.start(initial)
    arithmetic, generator = numeric(exact), random.getstate()
    with without_collector():  # The list of states grows as we go through it.
        rows = list(map(explorer.row, progress(explorer.space.states, "Finding states")))
    wavers = any(explorer.row(explorer.space.states[0]) != rows[0] for _ in range(5))
    if wavers or random.getstate() != generator:
        raise KidsGamesError(Say.STEP_ROLLS_DICE())
    if explorer.has_symbols:
        *rows, start = map(as_formulas, [*rows, start])
        arithmetic = arithmetic_for([*rows, start])
    equations = Equations(
        list(map(arithmetic.prepare, rows)), arithmetic.prepare(start), arithmetic
    )
    return explorer.space.states, equations


class _Explorer:
    """Asks a step function about each state, and checks its answers."""

    def __init__(self, step: StepFunction, exact: bool, limit: int) -> None:
        self.step, self.exact, self.limit = step, exact, limit
        self.refusal = Say.ENDLESS_STATES(limit=limit, more=4 * limit)
        self.space = StateSpace(limit, self.refusal)
        self.has_symbols = False
        self.asked = 0

    def row(self, state: Hashable) -> Row:
        """The row of one state. The states that it leads to are numbered, if they are new."""
        self.asked += 1
        if self.asked % 500 == 0:
            self._check_size(state)
        if self.has_symbols and len(self.space.states) > MAX_SYMBOLIC:
            raise TooBigError(Say.TOO_MANY_SYMBOLIC_STATES(most=MAX_SYMBOLIC))
        answer = self._ask(state)
        try:
            pairs = _pairs(answer)
            weights = self._weights(pairs) if pairs else {}
        except KidsGamesError as error:
            raise KidsGamesError(Say.FROM_STATE(state=state, cause=error)) from None
        stays_put = len(weights) == 1 and state in weights
        return NOWHERE if stays_put else self.space.row(weights)

    def start(self, initial: Chances) -> Row:
        """The row of the starting distribution."""
        try:
            weights = self._weights(_pairs(initial))
        except KidsGamesError as error:
            raise KidsGamesError(Say.AT_THE_START(cause=error)) from None
        return self.space.row(weights)

    def _ask(self, state: Hashable) -> Chances:
        """Call the user's step function."""
        most = 10 * self.limit + 1000
        try:
            answer = self.step(state)
            if not isinstance(answer, WHOLE) and isinstance(answer, Iterable):
                answer = list(islice(answer, most))  # It may be endless.
                if len(answer) == most:
                    raise TooBigError(self.refusal)
        except KidsGamesError:
            raise
        except Exception as error:
            raise KidsGamesError(Say.STEP_RAISED(state=state, cause=crash_report(error))) from None
        return answer

    def _weights(self, pairs: Pairs) -> dict[State, Number]:
        is_plain = PLAIN.issuperset([type(chance) for _, chance in pairs])
        if not is_plain and any(is_formula(chance) for _, chance in pairs):
            if self.exact:
                self.has_symbols = True
                return formula_weights(pairs)
            pairs = [(state, evaluated(chance)) for state, chance in pairs]
        return whole_weights(pairs, self.exact)

    def _check_size(self, state: Hashable) -> None:
        """Refuse a huge state. Growing ones would fill the memory before there were too many."""
        try:
            if len(repr(state)) <= LONGEST_STATE:
                return
        except (ValueError, RecursionError):
            pass
        raise TooBigError(Say.STATES_KEEP_GROWING(most=LONGEST_STATE))


def _pairs(chances: Chances) -> Pairs:
    """Read a dict of chances, or a list of pairs."""
    try:
        if not isinstance(chances, list) and isinstance(chances, Mapping):
            return list(chances.items())
        pairs = [(state, chance) for state, chance in chances]
    except (TypeError, ValueError):
        raise KidsGamesError(Say.NOT_CHANCES(chances=chances)) from None
    for state, _ in pairs:
        check_hashable(state)
    return pairs


def check_hashable(state: object) -> None:
    """Refuse a state that could not be a dict's key."""
    try:
        hash(state)
    except TypeError:
        raise KidsGamesError(Say.CHANGEABLE_STATE(state=state)) from None


def matrix_step(matrix: Any, states: Iterable[State] | None) -> tuple[list[State], StepFunction]:
    """The states and the step function of a square matrix whose rows are "from"."""
    try:
        rows = [list(row) for row in (matrix.tolist() if hasattr(matrix, "tolist") else matrix)]
        names = list(range(len(rows)) if states is None else states)
    except TypeError:
        raise KidsGamesError(Say.NOT_ROWS()) from None
    if not rows or any(len(row) != len(rows) for row in rows):
        raise KidsGamesError(Say.NOT_SQUARE(rows=len(rows), lengths=[len(row) for row in rows]))
    check_hashable(tuple(names))
    if not len(names) == len(set(names)) == len(rows):
        raise KidsGamesError(Say.WRONG_STATE_NAMES(rows=len(rows)))
    if not _all_sum_to_one(rows) and _all_sum_to_one(zip(*rows, strict=True)):
        raise KidsGamesError(Say.TRANSPOSED())
    by_name = dict(zip(names, rows, strict=True))
    return names, lambda state: zip(names, by_name[state], strict=True)


def _all_sum_to_one(lines: Iterable[Iterable[Number]]) -> bool:
    try:
        return all(abs(float(sum(line)) - 1) < 1e-9 for line in lines)
    except TypeError:
        return False
