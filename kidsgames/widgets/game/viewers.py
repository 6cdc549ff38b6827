"""Whom a game is shown to: a screen that all the players share, or one player's own device."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kidsgames.widgets.component import Json

# A player at their own device cannot undo, save, resume or open the hands.
PLAYERS_ACTIONS = ("move", "review")
COACHS_ACTIONS = ("coach", "think")


@dataclass(eq=False)
class Viewer:
    """One screen that shows a game. Every message is made for the viewer that it is sent to.

    Attributes:
        send: Takes each message to the screen.
        seat: The seat of the player whose own device this is, or None if the screen is shared.
        has_coach: Whether the coach may be switched on.
        is_coach_on: Whether the coach is on now.
        notice: The notice that the screen is showing.
        frames: The animation frames that have not been sent yet.
    """

    send: Callable[[Json], None]
    seat: int | None = None
    has_coach: bool = True
    is_coach_on: bool = False
    notice: str = ""
    frames: list[Json] = field(default_factory=list)

    def may(self, action_name: object) -> bool:
        """Whether this viewer is allowed the action with this name."""
        if action_name in COACHS_ACTIONS:
            return self.has_coach
        return self.seat is None or action_name in PLAYERS_ACTIONS
