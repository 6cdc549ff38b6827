"""The distribution of the state after n steps, and of the step on which a chain is absorbed."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count
from math import lcm
from typing import NamedTuple

from kidsgames.common.errors import TooBigError
from kidsgames.common.progress import progress
from kidsgames.markov.equations import Equations
from kidsgames.markov.graph import Number
from kidsgames.markov.messages import Say

MAX_STEPS = 100_000
MAX_WORK = 2 * 10**9  # The limit on the steps times the bits in the probabilities' denominator.

Weights = dict[int, Number]


def propagate(equations: Equations) -> Iterator[tuple[Weights, Weights, int]]:
    """Yield the distribution at step 0, 1, 2, ..., until all of it has been absorbed.

    Each item has the weights of the states that are not absorbing, the weights that have just been
    absorbed, and the denominator that turns both into probabilities.
    """
    rows = equations.rows
    weights, scale = dict(equations.start.edges()), equations.start.total
    for step in count():
        if not weights:
            return
        if step * scale.bit_length() > MAX_WORK:
            raise TooBigError(Say.TOO_MANY_DIGITS(steps=step))
        moving = {i: weight for i, weight in weights.items() if rows[i].targets}
        yield moving, {i: weight for i, weight in weights.items() if i not in moving}, scale
        common = lcm(*{rows[i].total for i in moving})
        weights, scale = {}, scale * common
        for i, weight in moving.items():
            share = weight * (common // rows[i].total)
            for target, part in rows[i].edges():
                weights[target] = weights.get(target, 0) + share * part


def check_steps(equations: Equations, steps: int) -> None:
    """Refuse a number of steps that is past the horizon, or would take too long."""
    equations.check_horizon(steps)
    if steps > MAX_STEPS and equations.longest_run is None:
        raise TooBigError(Say.TOO_MANY_STEPS(most=MAX_STEPS))


class Distributions:
    """The distribution after n steps. Asked for a larger n, it goes on from where it was."""

    _step: int  # The last one that has been followed.
    _moving: Weights  # As `propagate` last gave them.
    _absorbed: Weights  # The probabilities of the absorbing states, at that step.

    def __init__(self, equations: Equations) -> None:
        self._equations = equations
        self._start_again()

    def __reduce__(self) -> tuple[type, tuple[Equations]]:
        return Distributions, (self._equations,)  # A generator cannot be copied.

    def after(self, steps: int) -> Weights:
        """Return the probability of each state that the chain can be in after a number of steps."""
        check_steps(self._equations, steps)
        if steps < self._step:
            self._start_again()
        ratio, wanted = self._equations.arithmetic.ratio, range(self._step + 1, steps + 1)
        try:
            for step in progress(wanted, "Following the steps", len(wanted)):
                self._moving, absorbed, self._scale = next(self._propagation, ({}, {}, 1))
                self._step = step
                for i, weight in absorbed.items():
                    self._absorbed[i] = self._absorbed.get(i, 0) + ratio(weight, self._scale)
                if not self._moving:
                    break
        except BaseException:  # An interrupted generator would look like a finished one.
            self._start_again()
            raise
        return self._absorbed | {i: ratio(each, self._scale) for i, each in self._moving.items()}

    def _start_again(self) -> None:
        self._propagation, self._step, self._scale = propagate(self._equations), -1, 1
        self._moving, self._absorbed = {}, {}


class _Absorbed(NamedTuple):
    """The probabilities of absorption, as numerators over `scale`, which are not yet cancelled."""

    on_step: Number
    by_step: Number  # This includes the earlier steps.
    scale: int


_NOTHING_ABSORBED = _Absorbed(on_step=0, by_step=0, scale=1)


class AbsorptionTimes:
    """The distribution of the absorption time, which is worked out only as far as it is needed."""

    def __init__(self, equations: Equations) -> None:
        self._equations, self._propagation = equations, propagate(equations)
        self._steps: list[_Absorbed] = []

    def __reduce__(self) -> tuple[type, tuple[Equations]]:
        return AbsorptionTimes, (
            self._equations,
        )  # A generator cannot be copied, so a copy starts afresh.

    def pmf(self, n: int) -> Number:
        self._follow(n)
        weight, _, scale = self._steps[n] if 0 <= n < len(self._steps) else _NOTHING_ABSORBED
        return self._equations.arithmetic.ratio(weight, scale)

    def cdf(self, n: int) -> Number:
        self._follow(n)
        _, weight, scale = (
            self._steps[min(n, len(self._steps) - 1)] if n >= 0 else _NOTHING_ABSORBED
        )
        return self._equations.arithmetic.ratio(weight, scale)

    def quantile(self, level: Number) -> int:
        """Return the first step at which the cdf is above 0, and at least `level`."""
        above, below = level.as_integer_ratio() if self._equations.arithmetic.exact else (level, 1)

        def is_enough(step: _Absorbed) -> bool:
            return bool(step.by_step > 0 and step.by_step * below >= above * step.scale)

        for n in progress(count(0, 16), "Following the steps"):
            self._follow(n)
            if n >= len(self._steps) or is_enough(self._steps[-1]):
                break
        return min(bisect_left(self._steps, True, key=is_enough), len(self._steps) - 1)

    def _follow(self, n: int) -> None:
        check_steps(self._equations, n)
        wanted = zip(range(len(self._steps), n + 1), self._propagation, strict=False)
        try:
            for _, (_, absorbed, scale) in progress(wanted, "Following the steps"):
                last = self._steps[-1] if self._steps else _NOTHING_ABSORBED
                ending = sum(absorbed.values())
                self._steps.append(
                    _Absorbed(ending, last.by_step * (scale // last.scale) + ending, scale)
                )
        except BaseException:  # An interrupted generator would look like a finished one.
            self._steps, self._propagation = [], propagate(self._equations)
            raise
