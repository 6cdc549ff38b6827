"""Autofit's built-in strategies."""

from kidsgames.games.autofit.outlook import outlook
from kidsgames.games.autofit.state import AGAIN, SELL, View
from kidsgames.games.protocol import Moves


def simple(view: View, moves: Moves) -> str:
    """Take the first move on the list, but buy only on landing."""
    if moves[0] == "buy" and not view.just_landed:
        return moves[1]
    return moves[0]


def clever(view: View, moves: Moves) -> str:
    """Look at the road ahead, and do not help your only rival."""
    ahead = outlook(view.board, view.seat)
    if view.decision == AGAIN:  # A repair lies ahead whenever you roll, but a car may drive on.
        collisions = sum(square in view.squares for square in ahead.landings[view.square])
        return "roll" if collisions < 2 else "end turn"
    if view.decision == SELL:  # A sale helps the buyer as much as you. That pays only in a crowd.
        return "sell" if len(view.squares) > 2 else "refuse"
    if "pass" in moves and view.stuck != 1:  # After the last stuck turn, the car is free anyway.
        return "pass"
    if "buy" in moves and view.just_landed:
        return "buy"
    uses = ahead.uses[view.square]  # Give up a spare, or else the card least needed from here on.
    return f"exchange {min(view.hand, key=uses.__getitem__)}"
