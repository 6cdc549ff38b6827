"""Looping's built-in strategies.

Moves come in a fixed order, so `moves[1]` is the preferred card at the start of a turn and
`stop` after a roll, and on an `any` square `moves[-1]` is the last deck that has cards.
"""

from kidsgames.games.looping.state import DECK, View
from kidsgames.games.protocol import Moves


def never(view: View, moves: Moves) -> str:
    """Play no card."""
    return moves[-1] if view.decision == DECK else moves[0]


def eager(view: View, moves: Moves) -> str:
    """Play each card at the first chance."""
    return moves[-1] if view.decision == DECK else moves[1]


def hoarder(view: View, moves: Moves) -> str:
    """Keep every card until a roll could leave the park."""
    if view.decision == DECK:
        return moves[-1]
    in_danger = view.square + (view.roll or view.board.die) >= view.board.exit
    return moves[1] if in_danger else moves[0]
