"""The states of a fitted chain that may absorb only because the data ran out there."""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from kidsgames.errors import KidsGamesError
from kidsgames.markov.equations import Equations
from kidsgames.markov.graph import Row, State
from kidsgames.markov.inputs.naming import Names, Where
from kidsgames.markov.messages import Say


class DoubtfulEnds(NamedTuple):
    """States that were never seen to be left, but are not known to be ends."""

    states: Mapping[int, State]  # By number, with the names that they have in the paths.
    are_ends_named: bool = False  # Whether the user has said which states are the real ends.

    def check(self, equations: Equations | None = None) -> None:
        """Refuse a question that depends on what follows one of these states.

        With `equations`, only the states that can be reached from their start count.
        """
        found = [s for i, s in self.states.items() if not equations or i in equations.reached]
        if found:
            raise KidsGamesError(Say.DOUBTFUL_END(state=found[0], states=found))

    def check_as_ends(self, equations: Equations | None = None) -> None:
        """Refuse a question that stops at these states, if the user has named other ends."""
        if self.are_ends_named:
            self.check(equations)

    def without(self, ends: Container[int]) -> "DoubtfulEnds":
        """The doubts that are left when a chain is stopped at `ends` on purpose."""
        return self._replace(states={i: s for i, s in self.states.items() if i not in ends})

    def renumbered(self, new_number: Callable[[int], int]) -> "DoubtfulEnds":
        """The same doubts, for a chain whose states have other numbers."""
        return self._replace(states={new_number(i): s for i, s in self.states.items()})


NO_DOUBTS = DoubtfulEnds({})


def doubtful_ends(
    names: Names, rows: list[Row], stops: Counter[State], absorbing: Where
) -> DoubtfulEnds:
    """Sort out the states that no path leaves. `stops` counts the paths that stop in each state.

    The real ends are those that `absorbing` names. Without it, they are those in which several
    paths stop.
    """
    never_left = [i for i in names.order if not rows[i].targets]
    are_named = not (isinstance(absorbing, tuple | list | set | frozenset) and not absorbing)
    if are_named:
        ends = names.chosen(absorbing, never_left)
        if left := sorted(ends.difference(never_left)):
            following = next(j for j in rows[left[0]].targets if j != left[0])
            state, target = names.listed([left[0], following])
            raise KidsGamesError(Say.END_IS_LEFT(state=state, target=target))
    else:
        ends = {i for i in never_left if stops[names.states[i]] > 1 or len(rows) == 1}
    return DoubtfulEnds({i: names.states[i] for i in never_left if i not in ends}, are_named)
