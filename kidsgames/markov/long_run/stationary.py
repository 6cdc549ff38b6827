"""Stationary and long-run distributions, and the test for detailed balance in floats."""

import heapq
import math
from decimal import Decimal, localcontext
from typing import NamedTuple

from kidsgames.common.errors import KidsGamesError
from kidsgames.markov.equations import Equations, without_loop
from kidsgames.markov.graph import EMPTY_ROW, Number, Row, within
from kidsgames.markov.messages import Say
from kidsgames.markov.solvers.arithmetic import Arithmetic, rounding_error
from kidsgames.markov.solvers.reduction import WIDE_RANGE, solve_by_reduction

RARE_STEP = 1e-5  # In floats, a less likely step hardly joins two parts of a chain.
MAX_PARTS = 50  # Each part takes a solve of its own.


def stationary_distribution(equations: Equations, block: list[int]) -> dict[int, Number]:
    """Return the stationary distribution of a closed component, by state number.

    In floats the probabilities are Decimals, because some may be too small for a float.
    """
    if len(block) == 1:
        return {block[0]: 1}
    rows, arithmetic = within(equations.rows, block), equations.arithmetic
    if not arithmetic.exact:
        return dict(zip(block, _in_floats(rows, arithmetic), strict=True))
    # The distribution is in proportion to the expected visits between two returns to one state.
    visits = Equations([EMPTY_ROW, *rows[1:]], rows[0], arithmetic).visits
    total = arithmetic.sum(visits)
    return {state: arithmetic.ratio(v, total) for state, v in zip(block, visits, strict=True)}


def long_run_distribution(equations: Equations) -> dict[int, Number]:
    """Return the long-run proportion of time in each state, from the chain's start.

    It is the probability of entering each closed component, times its stationary distribution.
    """
    arithmetic, blocks = equations.arithmetic, equations.closed
    if equations.start.targets:
        blocks = [block for block in blocks if block[0] in equations.reachable]
    long_run = {}
    for block in blocks:
        entering = 1 if len(blocks) == 1 else arithmetic.sum(equations.visits[i] for i in block)
        for i, probability in stationary_distribution(equations, block).items():
            long_run[i] = arithmetic.times(entering, probability)
    return long_run if arithmetic.exact else {i: float(s) for i, s in long_run.items() if float(s)}


def _in_floats(rows: list[Row], arithmetic: Arithmetic) -> list[Decimal]:
    everything = list(range(len(rows)))
    weights = solve_by_reduction(everything, rows, [0.0] * len(rows), backwards=True)
    weights = weights or _from_anchors(rows, arithmetic)
    with localcontext(WIDE_RANGE):
        total = sum(weights)
        return [weight / total for weight in weights]


def _from_anchors(rows: list[Row], arithmetic: Arithmetic) -> list[Decimal]:
    """Return multiples of the stationary probabilities, for a chain too large to reduce.

    We pick one state, called an anchor, in each well-connected part of the chain. A trip from one
    anchor to the next is then short, so floats can count its visits accurately. The trips form a
    small chain among the anchors, whose stationary distribution says how often each trip is made.
    """
    anchors = _anchors(rows, arithmetic)
    stopped = Equations(rows, EMPTY_ROW, arithmetic).stopped(set(anchors), EMPTY_ROW)
    trips = [stopped.expected_visits(rows[anchor]) for anchor in anchors]
    hops = [{n: trip[end] for n, end in enumerate(anchors) if trip[end]} for trip in trips]
    between = [Row.of(hop, 1) for hop in hops]
    if len(Equations(between, EMPTY_ROW, arithmetic).components) > 1:
        raise KidsGamesError(Say.OUT_OF_FLOAT_RANGE())
    starts = list(map(float, _in_floats(between, arithmetic)))
    return [
        Decimal(sum(start * trip[i] for start, trip in zip(starts, trips, strict=True)))
        for i in range(len(rows))
    ]


def _anchors(rows: list[Row], arithmetic: Arithmetic) -> list[int]:
    """Return the most visited state of each part of the chain that only rare steps leave."""
    end, likely = len(rows), []
    for i, row in enumerate(rows):
        moves = without_loop(i, row)
        likely.append(Row.of({j: w for j, w in moves.edges() if w > RARE_STEP * moves.total}, 1))
    parts = Equations(likely, EMPTY_ROW, arithmetic).closed
    leaky = [Row((*row.targets, end), (*row.weights, RARE_STEP), 1 + RARE_STEP) for row in rows]
    anywhere = Row(tuple(range(end)), (1,) * end, end)
    visits = Equations([*leaky, EMPTY_ROW], anywhere, arithmetic).visits
    return [max(part, key=visits.__getitem__) for part in parts[:MAX_PARTS]]


class _TreeNode(NamedTuple):
    """A state's place in a spanning tree of the chain."""

    parent: int
    rank: int  # A state's rank is higher than its parent's.
    error: float  # How far rounding may have moved log(π(state) / π(parent)).
    log_weight: float  # The logarithm of π(state), apart from a constant.


def is_balanced_up_to_rounding(rows: list[Row]) -> bool:
    """Return whether a chain in floats is in detailed balance, apart from rounding errors.

    The caller has checked that every step has a step back. Detailed balance along the edges of a
    spanning tree determines π. Every other edge closes a cycle, and must balance too, to within the
    rounding errors of that cycle (Kolmogorov's criterion).
    """
    probabilities = [dict(row.edges()) for row in rows]

    def log_ratio(i: int, j: int) -> float:
        return math.log(probabilities[i][j]) - math.log(probabilities[j][i])

    def error(i: int, j: int) -> float:
        return sum(rounding_error(p) / p for p in (probabilities[i][j], probabilities[j][i]))

    # Prim's algorithm builds the tree from the edges that rounding affects least.
    tree = {0: _TreeNode(parent=0, rank=0, error=0, log_weight=0)}
    waiting = sorted((error(0, j), 0, j) for j in probabilities[0])
    while waiting:
        least, i, j = heapq.heappop(waiting)
        if j not in tree:
            tree[j] = _TreeNode(i, len(tree), least, tree[i].log_weight + log_ratio(i, j))
            for k in probabilities[j]:
                if k not in tree:
                    heapq.heappush(waiting, (error(j, k), j, k))

    def balances(i: int, j: int) -> bool:
        gap = abs(tree[i].log_weight + log_ratio(i, j) - tree[j].log_weight) - error(i, j)
        while gap > 0 and i != j:  # Go round the cycle, by climbing from both ends until they meet.
            if tree[i].rank < tree[j].rank:
                i, j = j, i
            gap, i = gap - tree[i].error, tree[i].parent
        return gap <= 0

    return all(balances(i, j) for i, row in enumerate(probabilities) for j in row if i < j)
