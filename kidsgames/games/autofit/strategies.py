"""Autofit's built-in strategy."""

from kidsgames.games.autofit.state import View
from kidsgames.games.protocol import Moves


def simple(view: View, moves: Moves) -> str:
    """Take the first move on the list, but buy only on landing."""
    if moves[0] == "buy" and not view.just_landed:
        return moves[1]
    return moves[0]
