"""Simulates one sample path. It needs no NumPy, so a seed gives the same path on every machine."""

from bisect import bisect
from collections.abc import Callable
from itertools import accumulate, repeat, starmap

from kidsgames.markov.equations import Equations
from kidsgames.markov.graph import Row, State, with_loops

MAX_PATH = 10_000_000  # The most steps in one path.


class SamplePath(list[State]):
    """A list of states, which `Chain.fit` can tell from a list of paths even if they are tuples."""


def splits_of(row: Row) -> list[float]:
    """Return the points that divide the numbers from 0 to 1 among a row's targets."""
    return [so_far / row.total for so_far in accumulate(row.weights[:-1])]


def draw(states: list[State], splits: list[float], uniform: float) -> State:
    """Return the state into whose share a uniform random number falls."""
    return states[bisect(splits, uniform)]


class PathSampler:
    """Draws each step by inverse transform sampling, from one uniform random number."""

    def __init__(self, equations: Equations, states: list[State]) -> None:
        rows = [*with_loops(equations.rows), equations.start]
        kinds = {row.weights: row for row in rows}  # Most rows have the same few weights.
        splits = {weights: splits_of(row) for weights, row in kinds.items()}
        self._splits = [splits[row.weights] for row in rows]
        self._targets, self._states = [row.targets for row in rows], states

    def path(self, steps: int, uniform: Callable[[], float]) -> SamplePath:
        splits, targets, states = self._splits, self._targets, self._states
        at = len(states)  # The row of the start.
        numbers = starmap(uniform, repeat((), steps + 1))
        # This is `draw`, written out, since a call at each step would make a long path much slower.
        return SamplePath([states[at := targets[at][bisect(splits[at], u)]] for u in numbers])
