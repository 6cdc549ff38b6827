"""Looping: whoever leaves the amusement park last wins."""

from kidsgames.games.looping.rules import Looping

__all__ = ["Looping"]
