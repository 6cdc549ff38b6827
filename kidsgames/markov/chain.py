"""The Markov chain that students build and question."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, Self

from kidsgames.errors import KidsGamesError, TooBigError, whole_number
from kidsgames.markov.duration import Duration, infinity
from kidsgames.markov.equations import Equations, steady_state
from kidsgames.markov.estimates import ChainSample
from kidsgames.markov.exploring import Chances, StepFunction, check_hashable, explore, matrix_step
from kidsgames.markov.flow import check_steps, flow
from kidsgames.markov.graph import MAX_STATES, Number, Row, State
from kidsgames.markov.messages import Say
from kidsgames.markov.solvers.arithmetic import check_numeric
from kidsgames.probabilities import checked_seed
from kidsgames.progress import entry_point, progress
from kidsgames.wording import Values

MAX_MATRIX = 500  # States in a matrix that is written out in full.


class Chain:
    """A Markov chain: `start`, and every state that `step` leads to from there.

    step(state)  returns {next state: probability}, or (next state, probability) pairs whose
                 repeats add up; both {} and {state: 1} make the state absorbing
    initial      a distribution to start from, in place of `start`
    exact        True needs Fractions or SymPy symbols; False works in floats
    max_states   a chain with more states is refused

    >>> from fractions import Fraction
    >>> def roll(state):
    ...     return {} if state == "six" else {"six": Fraction(1, 6), "not yet": Fraction(5, 6)}
    >>> Chain("not yet", roll).steps()
    Expected number of steps: 6
    """

    @entry_point
    def __init__(
        self,
        start: Hashable = None,
        step: StepFunction | None = None,
        *,
        initial: Chances | None = None,
        exact: bool = True,
        max_states: int = MAX_STATES,
    ) -> None:
        initial = _initial(start, initial) if callable(step) else None
        if step is None or initial is None:
            raise KidsGamesError(Say.NEEDS_START_AND_STEP())
        self._adopt(*explore(initial, step, exact, max_states))

    @classmethod
    @entry_point
    def from_matrix(
        cls,
        matrix: Any,
        start: Hashable = None,
        *,
        initial: Chances | None = None,
        states: Iterable[Hashable] | None = None,
        exact: bool = True,
        max_states: int = MAX_STATES,
    ) -> Self:
        """The chain of a transition matrix, whose rows are "from" and columns "to".

        `states` names the rows (0, 1, 2, ... by default). `initial` is a dict, or a list with
        one probability a row. Without it or `start`, only questions that need no start work.
        """
        names, step = matrix_step(matrix, states)
        chances: Any = _initial(start, initial)
        if hasattr(chances, "shape"):
            chances = list(chances)
        if isinstance(chances, list | tuple) and not any(isinstance(c, tuple) for c in chances):
            if len(chances) != len(names):
                raise KidsGamesError(Say.WRONG_INITIAL_LENGTH(rows=len(names)))
            chances = zip(names, chances, strict=True)
        rows = set(names)

        def known_step(state: Hashable) -> Chances:
            if state not in rows:
                raise KidsGamesError(Say.NOT_A_STATE(state=state, names=names))
            return step(state)

        chain = cls._of(*explore(chances, known_step, exact, max_states, names))
        chain._order = list(range(len(names)))
        return chain

    @classmethod
    def _of(cls, states: list[State], equations: Equations, unit: str = "steps") -> Self:
        chain = cls.__new__(cls)
        chain._adopt(states, equations, unit)
        return chain

    def _adopt(self, states: list[State], equations: Equations, unit: str = "steps") -> None:
        self._states, self._equations, self._unit = states, equations, unit
        self._rows, self._arithmetic = equations.rows, equations.arithmetic

    @property
    def states(self) -> list[State]:
        """Every state, in the order of the matrix. They are sorted, if they can be."""
        return [self._states[i] for i in self._order]

    @property
    def transient(self) -> list[State]:
        """The states that are left for good sooner or later, in the order of `fundamental`."""
        return [self._states[i] for i in self._transient]

    @entry_point
    def steps(self) -> Duration:
        """The number of steps until an absorbing state is reached."""
        return Duration(self._started(), self._states, self._unit)

    @entry_point
    def mean_steps(self) -> Values:
        """The expected number of steps still to come, from each state."""
        equations = self._equations
        return self._values(dict(enumerate(equations.steps)), infinite=equations.endless)

    @entry_point
    def visits(self) -> Values:
        """The expected number of steps that begin in each state, the first step included."""
        equations = self._started()
        visits = {i: v for i, v in enumerate(equations.visits) if self._rows[i].targets}
        return self._values(visits, infinite=equations.traps_ahead)

    @entry_point
    def absorption(self) -> Values:
        """The chance of ending in each absorbing state."""
        visits = self._started().visits
        return self._values({i: visits[i] for i in self._absorbing})

    @entry_point
    def after(self, steps: int) -> Values:
        """The chance of being in each state after so many steps. Zeros are left out."""
        steps = whole_number(Say.THE_NUMBER_OF_STEPS(), steps)
        equations, ratio = self._started(), self._arithmetic.ratio
        check_steps(equations, steps)
        chances: dict[int, Number] = {}
        wanted = zip(range(steps + 1), flow(equations), strict=False)
        for step, (moving, absorbed, scale) in progress(wanted, "Following the steps", steps + 1):
            for i, weight in (absorbed | moving if step == steps else absorbed).items():
                chances[i] = chances.get(i, 0) + ratio(weight, scale)
        return self._values(chances)

    @entry_point
    def stationary(self) -> Values:
        """The one distribution that a step leaves unchanged."""
        first, *others = self._equations.closed
        if others:
            one, other = self._states[min(first)], self._states[min(others[0])]
            raise KidsGamesError(Say.STATIONARY_NOT_UNIQUE(one=one, other=other))
        shares = steady_state(self._rows, first, self._arithmetic)
        return self._values(dict.fromkeys(range(len(self._rows)), 0) | shares)

    @entry_point
    def matrix(self) -> Any:
        """The transition matrix, with rows "from" and columns "to" in the order of `states`."""
        self._check_matrix("after(n)")
        table = []
        for i in self._order:
            row = self._rows[i] if self._rows[i].targets else Row((i,), (1,), 1)
            chances = {j: self._arithmetic.ratio(weight, row.total) for j, weight in row.edges()}
            table.append([chances.get(j, 0) for j in self._order])
        return self._table(table)

    @entry_point
    def fundamental(self) -> Any:
        """N = (I - Q)⁻¹: expected visits from each state of `transient` to each."""
        self._check_matrix(Say.VISITS_OR_MEAN_STEPS())
        if self._equations.trapped:
            raise KidsGamesError(
                Say.NOT_ABSORBING(state=self._states[min(self._equations.trapped)])
            )
        table = []
        for i in progress(self._transient, "Solving", len(self._transient)):
            visits = self._equations.behind(Row((i,), (1,), 1))
            table.append([visits[j] for j in self._transient])
        return self._table(table)

    @entry_point
    def simulate(
        self, runs: int = 10_000, seed: int | None = None, *, max_steps: int = 100_000
    ) -> ChainSample:
        """Run the chain to its end `runs` times. A run longer than `max_steps` is an error."""
        from kidsgames.markov.simulation import sample

        runs, seed = whole_number("runs", runs, 1, 10**8), checked_seed(seed)
        check_numeric(self._arithmetic, Say.A_SIMULATION)
        if self._started().traps_ahead:
            raise KidsGamesError(Say.MIGHT_NOT_END(reason=self.steps().why_infinite))
        max_steps = whole_number("max_steps", max_steps, least=1)
        lengths, ends = sample(self._rows, self._equations.start, runs, seed, max_steps)
        counts = {self._states[i]: ends[i] for i in self._absorbing}
        return ChainSample(lengths, seed, counts, self._unit)

    def __repr__(self) -> str:
        kind = "exact" if self._arithmetic.exact else "in floats"
        return f"Chain of {len(self._rows):,} states ({len(self._absorbing):,} absorbing), {kind}"

    @cached_property
    def _order(self) -> list[int]:
        found = list(range(len(self._states)))
        if (order := self._sorted(found)) is not None:
            return order
        # An end state is often of another kind than the rest, such as "out" among numbers.
        moving = [i for i in found if self._rows[i].targets]
        ends = [i for i in found if not self._rows[i].targets]
        return (self._sorted(moving) or moving) + (self._sorted(ends) or ends)

    def _sorted(self, numbers: list[int]) -> list[int] | None:
        try:
            return sorted(numbers, key=self._states.__getitem__)
        except TypeError:
            return None

    @cached_property
    def _transient(self) -> list[int]:
        closed = {i for block in self._equations.closed for i in block}
        return [i for i in self._order if i not in closed]

    @cached_property
    def _absorbing(self) -> list[int]:
        return [i for i in self._order if not self._rows[i].targets]

    def _started(self) -> Equations:
        if not self._equations.start.targets:
            raise KidsGamesError(Say.NO_START())
        return self._equations

    def _values(self, numbers: dict[int, Number], infinite: Iterable[int] = ()) -> Values:
        results = {i: self._arithmetic.result(number) for i, number in numbers.items()}
        results |= dict.fromkeys(infinite, infinity(self._arithmetic))
        return Values({self._states[i]: results[i] for i in self._order if i in results})

    def _check_matrix(self, instead: str) -> None:
        if len(self._rows) > MAX_MATRIX:
            raise TooBigError(
                Say.MATRIX_TOO_BIG(states=len(self._rows), most=MAX_MATRIX, instead=instead)
            )

    def _table(self, table: list[list[Number]]) -> Any:
        if not self._arithmetic.exact:
            import numpy

            return numpy.array(table, float).reshape(len(table), len(table))
        import sympy

        return sympy.Matrix(
            [[self._arithmetic.result(n) if n else 0 for n in row] for row in table]
        )


def _initial(start: Hashable, initial: Chances | None) -> Chances | None:
    if start is None:
        return initial
    if initial is not None:
        raise KidsGamesError(Say.START_AND_INITIAL())
    if isinstance(start, dict | list):
        raise KidsGamesError(Say.START_IS_A_DISTRIBUTION())
    check_hashable(start)
    return {start: 1}
