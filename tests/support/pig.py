"""Pig, a third game. It is here to show that a game needs no change to the library.

Roll as often as you dare, and add up the rolls. Hold to keep them. A 1 loses them, and ends your
turn. The first to reach the goal wins. Alone, get there in as few turns as you can.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from kidsgames.games.protocol import OVER, TURN, Game, put

CHOOSING, ROLLING = "choosing", "rolling"


class State(NamedTuple):
    phase: str
    seat: int
    scores: tuple[int, ...]
    at_stake: int = 0


def cautious(view, moves):
    return "hold"


def bold(view, moves):
    return "roll"


@dataclass(frozen=True, repr=False)
class Pig(Game[State]):
    goal: int = 10
    die: int = 6

    strategies: ClassVar = {"cautious": cautious, "bold": bold}
    longer_is_better = False
    most_players = 6

    def start(self):
        return State(TURN, 0, (0,) * self.players)

    def outcomes(self, state):
        return tuple(range(1, self.die + 1)) if state.phase in (TURN, ROLLING) else ()

    def moves(self, state):
        return ("hold", "roll") if state.phase == CHOOSING else ()

    def after(self, state, event):
        _, seat, scores, at_stake = state
        if event == "roll":
            return state._replace(phase=ROLLING)
        if event in ("hold", 1):
            kept = at_stake if event == "hold" else 0
            return State(TURN, (seat + 1) % self.players, put(scores, seat, scores[seat] + kept))
        has_won = scores[seat] + at_stake + event >= self.goal
        return State(OVER if has_won else CHOOSING, seat, scores, at_stake + event)

    def view(self, state, seat):
        return state  # Nothing is hidden.
