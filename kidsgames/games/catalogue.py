"""The games that can be asked for by name: in a command, a room or a sheet."""

from collections.abc import Mapping
from typing import TypeVar

from kidsgames.games.autofit import Autofit
from kidsgames.games.looping import Looping
from kidsgames.games.protocol import AnyGame

OurGame = Looping | Autofit
GAMES: dict[str, type[OurGame]] = {"looping": Looping, "autofit": Autofit}


T = TypeVar("T")


def listed_for(game: AnyGame, listing: Mapping[type, T]) -> T | None:
    """What `listing` has for a game's class, or for the nearest class that it extends."""
    return next((listing[rules] for rules in type(game).__mro__ if rules in listing), None)
