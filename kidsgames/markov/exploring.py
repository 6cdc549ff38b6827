"""Turns a user's step function or matrix into numbered rows, and checks it on the way."""

import random
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from kidsgames.errors import (
    KidsGamesError,
    TooBigError,
    crash_report,
    quoted,
    whole_number,
)
from kidsgames.markov.equations import Equations
from kidsgames.markov.graph import NOWHERE, Number, Row, StateSpace, without_collector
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

Pairs = list[tuple[Any, Any]]
Chances = Mapping[Any, Any] | Iterable[tuple[Any, Any]]
StepFunction = Callable[[Any], Chances]


def build(
    initial: Chances | None,
    step: StepFunction,
    exact: bool,
    max_states: int,
    known: Iterable[Any] = (),
) -> tuple[list[Any], Equations]:
    """Explore from `initial` and from the `known` states, which are numbered first."""
    builder = _Builder(step, exact, whole_number("max_states", max_states, least=1))
    builder.space.number(known)
    start = NOWHERE
    if initial is not None:
        start = builder.space.row(
            builder.weights(builder.pairs(initial, "At the start"), "At the start")
        )
    arithmetic, generator = numeric(exact), random.getstate()
    with without_collector():  # The list of states grows as we go through it.
        rows = list(map(builder.row, progress(builder.space.states, "Finding states")))
    wavers = any(builder.row(builder.space.states[0]) != rows[0] for _ in range(5))
    if wavers or random.getstate() != generator:
        raise KidsGamesError(
            "Your step function rolls its own dice, so any result would be wrong. It must return "
            "every possible next state with its probability, as in\n"
            "    return {square + roll: Fraction(1, 6) for roll in range(1, 7)}"
        )
    if builder.has_symbols:
        *rows, start = map(as_formulas, [*rows, start])
        arithmetic = arithmetic_for([*rows, start])
    equations = Equations(
        list(map(arithmetic.prepare, rows)), arithmetic.prepare(start), arithmetic
    )
    return builder.space.states, equations


class _Builder:
    def __init__(self, step: StepFunction, exact: bool, limit: int) -> None:
        self.step, self.exact, self.limit = step, exact, limit
        self.refusal = (
            f"This chain has more than {limit:,} states, which is the limit. If they are endless, "
            "give it an edge: have step return {} once a state is past some bound, and then "
            "chain.steps() and chain.simulate(runs=1_000, seed=1) both work. If they are only "
            f"many, raise the limit with max_states={4 * limit:_}."
        )
        self.space = StateSpace(limit, self.refusal)
        self.has_symbols = False
        self.asked = 0

    def row(self, state: Hashable) -> Row:
        self.asked += 1
        if self.asked % 500 == 0:
            self._check_size(state)
        if self.has_symbols and len(self.space.states) > MAX_SYMBOLIC:
            raise TooBigError(
                f"A chain with symbols may have at most {MAX_SYMBOLIC} states. Make it smaller, "
                "or put Fractions in place of the symbols."
            )
        where = _From(state)
        try:
            answer = self.step(state)
            if not isinstance(answer, WHOLE) and isinstance(answer, Iterable):
                answer = list(islice(answer, 10 * self.limit + 1000))  # It may be endless.
                if len(answer) == 10 * self.limit + 1000:
                    raise TooBigError(self.refusal)
        except KidsGamesError:
            raise
        except Exception as error:
            raise KidsGamesError(
                f"{where}, your step function raised {crash_report(error)}"
            ) from None
        pairs = self.pairs(answer, where)
        weights = self.weights(pairs, where) if pairs else {}
        return NOWHERE if len(weights) == 1 and state in weights else self.space.row(weights)

    def pairs(self, chances: Any, where: object) -> Pairs:
        try:
            if not isinstance(chances, list) and isinstance(chances, Mapping):
                return list(chances.items())
            pairs = [(state, chance) for state, chance in chances]
        except (TypeError, ValueError):
            raise KidsGamesError(
                f"{where}, we got {quoted(chances)}. Give a dict {{state: probability}} or a list "
                "of (state, probability) pairs. An empty dict, {}, ends the chain."
            ) from None
        for state, _ in pairs:
            check_hashable(state)
        return pairs

    def weights(self, pairs: Pairs, where: object) -> dict[Any, Number]:
        try:
            is_plain = PLAIN.issuperset([type(chance) for _, chance in pairs])
            if not is_plain and any(is_formula(chance) for _, chance in pairs):
                if self.exact:
                    self.has_symbols = True
                    return formula_weights(pairs)
                pairs = [(state, evaluated(chance)) for state, chance in pairs]
            return whole_weights(pairs, self.exact)
        except KidsGamesError as error:
            raise KidsGamesError(f"{where}, {error}") from None

    def _check_size(self, state: Hashable) -> None:
        """States that grow and grow would fill the memory long before there were too many."""
        try:
            if len(repr(state)) <= LONGEST_STATE:
                return
        except (ValueError, RecursionError):
            pass
        raise TooBigError(
            f"The states keep growing: one is over {LONGEST_STATE:,} characters long. A state "
            "should hold only what matters for the future, not the whole past. Or give the chain "
            "an edge, by having step return {} once a state is past some bound."
        )


class _From:
    """The start of an error message, written out only if there is an error."""

    def __init__(self, state: object) -> None:
        self.state = state

    def __str__(self) -> str:
        return f"From state {quoted(self.state)}"


def check_hashable(state: object) -> None:
    try:
        hash(state)
    except TypeError:
        raise KidsGamesError(
            f"{quoted(state)} cannot be a state, because it can change. "
            "Use numbers, strings and tuples: (1, 2) in place of [1, 2]."
        ) from None


def matrix_step(matrix: Any, states: Iterable[Any] | None) -> tuple[list[Any], StepFunction]:
    """The states and the step function of a square matrix whose rows are "from"."""
    try:
        rows = [list(row) for row in (matrix.tolist() if hasattr(matrix, "tolist") else matrix)]
        names = list(range(len(rows)) if states is None else states)
    except TypeError:
        raise KidsGamesError(
            "The matrix must be a list of rows, as in [[0, 1], [1, 0]], and states a list."
        ) from None
    if not rows or any(len(row) != len(rows) for row in rows):
        raise KidsGamesError(
            f"The matrix must be square, but its {len(rows)} rows have lengths "
            f"{quoted([len(row) for row in rows])}."
        )
    check_hashable(tuple(names))
    if not len(names) == len(set(names)) == len(rows):
        raise KidsGamesError(f"states must have {len(rows)} different names, one for each row.")
    if not _all_sum_to_one(rows) and _all_sum_to_one(zip(*rows, strict=True)):
        raise KidsGamesError(
            'The columns add up to 1, but the rows do not. Here rows are "from" and columns '
            'are "to", so transpose the matrix.'
        )
    by_name = dict(zip(names, rows, strict=True))
    return names, lambda state: zip(names, by_name[state], strict=True)


def _all_sum_to_one(lines: Iterable[Iterable[Any]]) -> bool:
    try:
        return all(abs(float(sum(line)) - 1) < 1e-9 for line in lines)
    except TypeError:
        return False
