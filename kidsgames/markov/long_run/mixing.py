"""How far a chain is from a distribution after some steps, and how soon it mixes."""

from typing import Any

from kidsgames.common.errors import TooBigError
from kidsgames.common.progress import progress
from kidsgames.markov.equations import Equations
from kidsgames.markov.graph import Number, certain_step, with_loops
from kidsgames.markov.messages import Say
from kidsgames.markov.n_step import Distributions, Weights
from kidsgames.markov.solvers.arithmetic import TIE_TOLERANCE, Arithmetic, Symbols

MAX_MIXING_STATES = 2_000  # Each power of the matrix then takes 32 MB.
MAX_DOUBLINGS = 40
ROUNDING_PER_STEP = 1e-14  # A generous bound on how far each step moves a distance in floats.


def total_variation(one: Weights, other: Weights, arithmetic: Arithmetic) -> Number:
    """Return half the sum of the differences between two distributions, as a user gets it."""
    gaps = [one.get(i, 0) - other.get(i, 0) for i in one | other]
    if isinstance(arithmetic, Symbols):  # The sign of a formula is not known.
        return sum(abs(arithmetic.result(gap)) for gap in gaps) / 2
    return arithmetic.result(arithmetic.ratio(sum(map(abs, gaps)), 2))


def mixing_time(equations: Equations, stationary: Weights, within: Number) -> int:
    """Return the least n at which every start is `within` of the stationary distribution.

    The worst distance never grows, so n is found by doubling and then halving, with the powers of
    P - W. Every row of W is the stationary distribution, so these powers equal Pⁿ - W, and they
    keep their accuracy as they get small. They are in floats. If that leaves a doubt about an exact
    chain, the distances at that n are worked out exactly.
    """
    import numpy

    size, arithmetic = len(equations.rows), equations.arithmetic
    if size > MAX_MIXING_STATES:
        raise TooBigError(Say.TOO_BIG_TO_MIX(states=size, most=MAX_MIXING_STATES))
    limit = numpy.array([float(stationary.get(i, 0)) for i in range(size)])
    matrix = numpy.zeros((size, size))
    for i, row in enumerate(with_loops(equations.rows)):
        matrix[i, list(row.targets)] = [weight / row.total for weight in row.weights]

    def is_mixed(steps: int, gaps: Any) -> bool:
        distances = abs(gaps).sum(axis=1) / 2
        if not arithmetic.exact:
            return bool(distances.max() <= within * (1 + TIE_TOLERANCE))
        doubt = ROUNDING_PER_STEP * (steps + size)
        if distances.max() > within + doubt:
            return False
        close_calls = numpy.flatnonzero(distances > within - doubt).tolist()
        return all(_distance(equations, i, steps, stationary) <= within for i in close_calls)

    if is_mixed(0, numpy.eye(size) - limit):
        return 0
    powers = [matrix - limit]  # For 1, 2, 4, ... steps.
    for doublings in progress(range(MAX_DOUBLINGS + 1), "Doubling the steps"):
        if is_mixed(2**doublings, powers[-1]):
            break
        powers.append(powers[-1] @ powers[-1])
    else:
        raise TooBigError(Say.MIXES_TOO_SLOWLY(steps=2**MAX_DOUBLINGS))
    steps, gaps = 0, numpy.eye(size)  # The most steps that are known to be too few.
    for place in reversed(range(doublings)):
        if not is_mixed(steps + 2**place, further := gaps @ powers[place]):
            steps, gaps = steps + 2**place, further
    return steps + 1


def _distance(equations: Equations, start: int, steps: int, stationary: Weights) -> Number:
    from_there = Equations(equations.rows, certain_step(start), equations.arithmetic)
    return total_variation(Distributions(from_there).after(steps), stationary, equations.arithmetic)
