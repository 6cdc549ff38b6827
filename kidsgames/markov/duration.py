"""How long a chain runs: the distribution of its number of steps."""

import math
import numbers
from bisect import bisect_left
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any

from kidsgames.calls import entry_point, progress
from kidsgames.errors import KidsGamesError, TooBigError, quoted, whole_number
from kidsgames.markov.arithmetic import Arithmetic, Symbols
from kidsgames.markov.equations import Equations
from kidsgames.markov.graph import Number
from kidsgames.markov.notation import show

MAX_STEPS = 100_000  # How far probability is followed step by step.


def infinity(arithmetic: Arithmetic) -> Number:
    if not arithmetic.exact:
        return math.inf
    import sympy

    return sympy.oo


def check_steps(equations: Equations, steps: int) -> None:
    if steps > MAX_STEPS and equations.longest is None:
        raise TooBigError(
            f"Probabilities are followed for at most {MAX_STEPS:,} steps, and this needs more. "
            "For the long run, try the mean, absorption() or stationary()."
        )


class Duration:
    """The number of steps, or turns, until the end.

    It has `mean`, `variance`, `pmf(n)`, `cdf(n)`, `quantile(q)` and `plot()`. If the end is not
    certain, the mean is infinite and `why_infinite` gives the reason.
    """

    def __init__(self, equations: Equations, states: list[Any], unit: str) -> None:
        self._equations, self._arithmetic = equations, equations.arithmetic
        self._unit = unit
        self._pmf: list[Number] = []
        self._cdf: list[Number] = []
        self._flow = equations.flow()
        self.why_infinite: str | None = None
        if equations.traps_ahead:
            trap = states[min(equations.traps_ahead)]
            self.why_infinite = (
                f"the end is not certain: the chain can reach state {quoted(trap)}, and from "
                "there it never reaches an absorbing state"
            )
            self.mean = infinity(self._arithmetic)
        else:
            self._mean = self._arithmetic.value(equations.start, equations.steps)
            self.mean = self._arithmetic.result(self._mean)

    @cached_property
    @entry_point
    def variance(self) -> Number:
        if self.why_infinite:
            return self.mean
        # T = 1 + T', so T² = T'² + 2T - 1: the same equations, with 2t - 1 as the reward.
        squares = self._equations.ahead([2 * steps - 1 for steps in self._equations.steps])
        variance = self._arithmetic.value(self._equations.start, squares) - self._mean**2
        return self._arithmetic.result(variance if self._arithmetic.exact else max(variance, 0))

    @entry_point
    def pmf(self, n: int) -> Number:
        """The chance of ending on step `n` exactly."""
        n = whole_number("n", n, least=None)
        self._follow(n)
        return self._arithmetic.result(self._pmf[n] if 0 <= n < len(self._pmf) else 0)

    @entry_point
    def cdf(self, n: int) -> Number:
        """The chance of ending on step `n` or sooner."""
        n = whole_number("n", n, least=None)
        self._follow(n)
        return self._arithmetic.result(self._cdf[min(n, len(self._cdf) - 1)] if n >= 0 else 0)

    @entry_point
    def quantile(self, q: float | Fraction) -> Number:
        """The least possible n with cdf(n) >= q. So 0.5 gives the median, and 0 the least."""
        if not isinstance(q, numbers.Real | numbers.Rational) or not 0 <= q <= 1:
            raise KidsGamesError(f"q must be from 0 to 1, as 0.5 is for the median: {quoted(q)}.")
        if isinstance(self._arithmetic, Symbols):
            raise KidsGamesError("Quantiles and plots need numbers. Give the symbols values first.")
        level: Number = Fraction(str(q))  # So that 0.1 means a tenth.
        longest = self._equations.longest
        if level == 1 and longest is not None:
            return longest
        if level >= self._chance_of_ending():
            return self._last_step(level)
        if not self._arithmetic.exact:
            level = float(level) * (1 - 1e-12)  # A sum that should equal q may round below it.
        for n in progress(count(len(self._cdf)), "Following the steps"):
            if self._cdf and self._cdf[-1] >= level and self._cdf[-1] > 0:
                break
            self._follow(n)
        return max(bisect_left(self._cdf, level), self._cdf.count(0))

    @entry_point
    def plot(self, ax: Any = None) -> Any:
        """A bar chart of `pmf`, with the mean marked."""
        from kidsgames.display.charts import duration_chart

        ending = self._chance_of_ending() if not isinstance(self._arithmetic, Symbols) else 1
        if ending == 0:
            raise KidsGamesError(f"There is nothing to plot, as {self.why_infinite}.")
        last = self.quantile(Fraction(ending) * Fraction(999, 1000))
        chances = {n: float(self._pmf[n]) for n in range(last + 1)}
        return duration_chart(chances, float(self.mean), self._unit, "Probability", ax)

    def __repr__(self) -> str:
        reason = f", because {self.why_infinite}" if self.why_infinite else ""
        return f"Expected number of {self._unit}: {show(self.mean)}{reason}"

    def _chance_of_ending(self) -> Number:
        if not self.why_infinite:
            return 1
        equations = self._equations
        ends = [i for i, row in enumerate(equations.rows) if not row.targets]
        return self._arithmetic.sum(equations.visits[i] for i in ends)

    def _last_step(self, level: Number) -> Number:
        """The quantile at the whole chance of ending. It is finite only if no cycle delays it."""
        horizon = len(self._equations.rows)
        if (
            self.why_infinite
            and level > 0
            and self._arithmetic.ties(level, self._chance_of_ending())
        ):
            self._follow(2 * horizon)
            if not any(self._pmf[horizon:]):
                return max(n for n, chance in enumerate(self._pmf) if chance)
        return infinity(self._arithmetic)

    def _follow(self, steps: int) -> None:
        check_steps(self._equations, steps)
        arithmetic = self._arithmetic
        try:
            for _ in progress(range(len(self._pmf), steps + 1), "Following the steps"):
                if (step := next(self._flow, None)) is None:
                    return
                _, absorbed, scale = step
                self._pmf.append(arithmetic.ratio(sum(absorbed.values()), scale))
                self._cdf.append(self._pmf[-1] + (self._cdf[-1] if self._cdf else 0))
        except KeyboardInterrupt:  # An interrupted flow would look like a finished one.
            self._pmf, self._cdf, self._flow = [], [], self._equations.flow()
            raise
