"""Numbers the states that can be reached, and finds the cycles among them."""

import gc
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple, TypeVar

from kidsgames.calls import progress
from kidsgames.errors import TooBigError

MAX_STATES = 250_000

T = TypeVar("T")
Number = Any  # An int, a Fraction, a float or a formula, according to the arithmetic in use.


class Row(NamedTuple):
    """One step from a state: to `targets[k]` with probability `weights[k] / total`."""

    targets: tuple[int, ...]
    weights: tuple[Number, ...]
    total: Number

    def edges(self) -> Iterator[tuple[int, Number]]:
        return zip(self.targets, self.weights, strict=True)


NOWHERE = Row((), (), 1)


class StateSpace:
    """The states found so far, numbered from 0. It refuses to grow past `limit`.

    Only states for which `counts` is true are held to the limit.
    """

    def __init__(
        self, limit: int, refusal: str, counts: Callable[[Any], bool] = lambda state: True
    ) -> None:
        self.states: list[Any] = []
        self.numbers: dict[Any, int] = {}
        self._room, self._refusal, self._counts = limit, refusal, counts
        self._ceiling = 8 * max(limit, MAX_STATES)  # Even states that do not count need memory.
        self._shared: dict[tuple[Number, ...], tuple[Number, ...]] = {}

    def number(self, state: Hashable) -> int:
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self._room -= self._counts(state)
            if self._room < 0 or number > self._ceiling:
                raise TooBigError(self._refusal)
        return number

    def row(self, weights: Mapping[Any, Number]) -> Row:
        if not weights:
            return NOWHERE
        values = tuple(weights.values())
        # Most rows have the same few weights, so they share them.
        values = self._shared.setdefault(values, values)
        return Row(tuple(map(self.number, weights)), values, sum(values))

    def explore(self, expand: Callable[[Any], T], scattered: bool = False) -> list[T]:
        """`expand` every state, those found along the way included, and list what it returns."""
        with without_collector():
            found = {number: expand(self.states[number]) for number in self.unexplored(scattered)}
        return [found[number] for number in range(len(found))]

    def unexplored(self, scattered: bool) -> Iterator[int]:
        """Each state's number once: in the order found, or else `scattered`.

        Jumping about meets new states several times sooner, so a space that is too big is
        refused that much sooner.
        """
        order = self._scattered() if scattered else (n for n, _ in enumerate(self.states))
        return progress(order, "Finding states")

    def _scattered(self) -> Iterator[int]:
        uniform = Random(0).random
        seen = 0
        waiting: list[int] = []
        while waiting or seen < len(self.states):
            waiting += range(seen, len(self.states))
            seen = len(self.states)
            pick = int(uniform() * len(waiting))
            waiting[pick], waiting[-1] = waiting[-1], waiting[pick]
            yield waiting.pop()


@contextmanager
def without_collector() -> Iterator[None]:
    """Python's cycle collector would search our millions of tuples over and over, in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def components(count: int, successors: Callable[[int], Iterable[int]]) -> Iterator[list[int]]:
    """The sets of states that can all reach each other. Each comes after those it leads to.

    This is Tarjan's algorithm, with a list for a stack so that long chains do not overflow.
    """
    lowest = [-1] * count  # The lowest stack height that a state is known to lead back to.
    stack: list[int] = []
    for root in range(count):
        if lowest[root] >= 0:
            continue
        lowest[root] = 0
        stack.append(root)
        path = [(root, 0, iter(successors(root)))]
        while path:
            state, height, targets = path[-1]
            for target in targets:
                if lowest[target] < 0:
                    lowest[target] = len(stack)
                    path.append((target, len(stack), iter(successors(target))))
                    stack.append(target)
                    break
                if lowest[target] < lowest[state]:
                    lowest[state] = lowest[target]
            else:
                path.pop()
                if lowest[state] == height:
                    block = stack[height:]
                    del stack[height:]
                    for member in block:
                        lowest[member] = count
                    yield block
                elif lowest[state] < lowest[path[-1][0]]:
                    lowest[path[-1][0]] = lowest[state]


def reachable(rows: Sequence[Row], starts: Iterable[int]) -> set[int]:
    reached = set(starts)
    waiting = list(reached)
    while waiting:
        for target in rows[waiting.pop()].targets:
            if target not in reached:
                reached.add(target)
                waiting.append(target)
    return reached
