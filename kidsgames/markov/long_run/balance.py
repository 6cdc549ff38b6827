"""Detailed balance in floats, allowing for probabilities that were rounded."""

import heapq
import math
from typing import NamedTuple

from kidsgames.markov.graph import Row
from kidsgames.markov.solvers.arithmetic import rounding_error


class Link(NamedTuple):
    """How a state hangs in a tree that spans the chain."""

    parent: int
    rank: int  # A state's rank is higher than its parent's.
    error: float  # How far rounding may have moved log(π(state) / π(parent)).
    log_weight: float  # The logarithm of π(state), apart from a constant.


def is_nearly_balanced(rows: list[Row]) -> bool:
    """Whether rounding explains any imbalance. Every step must have a step back.

    Detailed balance along the edges of a spanning tree settles π. Every other edge closes a cycle,
    and must balance too, to within the rounding errors of that cycle (Kolmogorov's criterion).
    """
    chances = [dict(row.edges()) for row in rows]

    def log_ratio(i: int, j: int) -> float:
        return math.log(chances[i][j]) - math.log(chances[j][i])

    def error(i: int, j: int) -> float:
        return sum(rounding_error(p) / p for p in (chances[i][j], chances[j][i]))

    # Prim's algorithm builds the tree from the edges that rounding affects least.
    tree = {0: Link(parent=0, rank=0, error=0, log_weight=0)}
    waiting = sorted((error(0, j), 0, j) for j in chances[0])
    while waiting:
        least, i, j = heapq.heappop(waiting)
        if j not in tree:
            tree[j] = Link(i, len(tree), least, tree[i].log_weight + log_ratio(i, j))
            for k in chances[j]:
                if k not in tree:
                    heapq.heappush(waiting, (error(j, k), j, k))

    def balances(i: int, j: int) -> bool:
        gap = abs(tree[i].log_weight + log_ratio(i, j) - tree[j].log_weight) - error(i, j)
        while gap > 0 and i != j:  # Go round the cycle, by climbing from both ends until they meet.
            if tree[i].rank < tree[j].rank:
                i, j = j, i
            gap, i = gap - tree[i].error, tree[i].parent
        return gap <= 0

    return all(balances(i, j) for i, row in enumerate(chances) for j in row if i < j)
