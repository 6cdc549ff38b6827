"""Autofit: the first car home wins."""

from kidsgames.games.autofit.rules import Autofit

__all__ = ["Autofit"]
