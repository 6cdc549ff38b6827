"""Backward induction: the best choice in every state of a chain that can be steered."""

from collections.abc import Iterator, Sequence

from kidsgames.calls import progress
from kidsgames.errors import KidsGamesError
from kidsgames.markov.arithmetic import Arithmetic
from kidsgames.markov.equations import solve_block, without_loop
from kidsgames.markov.graph import Number, Row, components


class Decisions:
    """Makes the expected total reward as large (or as small) as it can be.

    Leaving state i earns `rewards[i]`, by one of the rows in `options[i]`. A state with no
    options is an end. Every way of choosing must reach an end for certain.
    """

    def __init__(
        self,
        options: Sequence[Sequence[Row]],
        rewards: Sequence[int],
        arithmetic: Arithmetic,
        maximise: bool,
    ) -> None:
        self._options, self._rewards, self._arithmetic = options, rewards, arithmetic
        self._pick = max if maximise else min
        self.values: list[Number] = [0] * len(options)

    def solve(self) -> Iterator[None]:
        """Fill in `values`, pausing after each component so that a caller can do other things."""
        blocks = components(len(self._options), self._successors)
        for block in progress(blocks, "Finding the best moves"):
            state = block[0]
            if len(block) > 1 or state in self._successors(state):
                self._improve(block)
            elif self._options[state]:
                self.values[state] = self._pick(self.worths(state))
            yield

    def _successors(self, state: int) -> list[int]:
        return [target for row in self._options[state] for target in row.targets]

    def worths(self, state: int) -> list[Number]:
        """The value of each option, with the best choices from then on."""
        reward, value = self._rewards[state], self._arithmetic.value
        return [value(row, self.values, reward * row.total) for row in self._options[state]]

    def best(self, state: int) -> list[int]:
        """The best options, in their order."""
        worths = self.worths(state)
        top = self._pick(worths)
        return [option for option, worth in enumerate(worths) if self._arithmetic.ties(worth, top)]

    def _improve(self, block: list[int]) -> None:
        """Policy iteration, for states on a cycle: value the choices, switch, and repeat."""
        chosen = dict.fromkeys(block, 0)
        while True:
            rows = {i: self._options[i][chosen[i]] for i in block}
            _check_way_out(rows)
            constants = [self._rewards[i] * row.total for i, row in rows.items()]
            leaving = [without_loop(i, row) for i, row in rows.items()]
            solve_block(block, leaving, constants, self.values, self._arithmetic)
            best = {i: self.best(i) for i in block if len(self._options[i]) > 1}
            switches = {i: options[0] for i, options in best.items() if chosen[i] not in options}
            if not switches:
                return
            chosen |= switches


def _check_way_out(rows: dict[int, Row]) -> None:
    inside = set(rows)
    while out := {i for i in inside if not inside.issuperset(rows[i].targets)}:
        inside -= out
    if inside:
        raise KidsGamesError(
            "Some way of playing this game never ends, so the best play cannot be worked out. "
            "Name a strategy instead."
        )
