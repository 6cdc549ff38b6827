"""Runs a chain many times at once, with NumPy."""

import numpy as np

from kidsgames.calls import progress
from kidsgames.errors import KidsGamesError
from kidsgames.markov.graph import Row
from kidsgames.markov.linear import Vector

BATCH = 50_000


def sample(
    rows: list[Row], start: Row, runs: int, seed: int, max_steps: int
) -> tuple[list[int], list[int]]:
    """The length of each run, and how many runs ended in each state."""
    table = _AliasTable([*rows, start])
    absorbing = np.array([not row.targets for row in rows])
    generator = np.random.Generator(np.random.PCG64([abs(seed), seed < 0]))
    lengths, ends = np.zeros(runs, np.intp), np.zeros(runs, np.intp)
    # A few runs go first, so that a chain that hardly ever ends is found out quickly.
    edges = [0, *range(min(runs, 16), runs, BATCH), runs]
    for batch in progress(range(len(edges) - 1), "Simulating", len(edges) - 1):
        running = np.arange(edges[batch], edges[batch + 1])
        states = np.full(len(running), len(rows))
        for step in progress(range(max_steps + 1), "Simulating steps"):
            states = table.step(states, generator.random(len(states)))
            done = absorbing[states]
            if done.any():
                finished = running[done]
                lengths[finished], ends[finished] = step, states[done]
                running, states = running[~done], states[~done]
                if not len(running):
                    break
        else:
            raise KidsGamesError(
                f"A run was still going after {max_steps:,} steps. See steps().mean for how long "
                f"runs take. To wait longer, pass max_steps={10 * max_steps:_}."
            )
    return lengths.tolist(), np.bincount(ends, minlength=len(rows)).tolist()


class _AliasTable:
    """Walker's alias method: pick one of a row's equal slots, then one of its two targets."""

    def __init__(self, rows: list[Row]) -> None:
        slots: dict[tuple[float, ...], tuple[list[float], list[int]]] = {}
        keep: list[float] = []
        own: list[int] = []
        other: list[int] = []
        for row in rows:
            if row.weights not in slots:
                slots[row.weights] = _slots(row)
            shares, aliases = slots[row.weights]
            keep += shares
            own += row.targets
            other += [row.targets[alias] for alias in aliases]
        self.sizes = np.array([len(row.targets) for row in rows])
        self.firsts = np.cumsum(self.sizes) - self.sizes
        self.keep, self.own, self.other = np.array(keep), np.array(own), np.array(other)

    def step(self, states: Vector, uniform: Vector) -> Vector:
        point = uniform * self.sizes[states]
        whole = point.astype(np.intp)
        slot = self.firsts[states] + whole
        return np.where(point - whole < self.keep[slot], self.own[slot], self.other[slot])


def _slots(row: Row) -> tuple[list[float], list[int]]:
    size = len(row.weights)
    shares = [weight * size / row.total for weight in row.weights]
    aliases = list(range(size))
    short = [slot for slot in aliases if shares[slot] < 1]
    over = [slot for slot in aliases if shares[slot] > 1]
    while short and over:
        slot, donor = short.pop(), over[-1]
        aliases[slot] = donor
        shares[donor] -= 1 - shares[slot]
        if shares[donor] < 1:
            short.append(over.pop())
    return shares, aliases
