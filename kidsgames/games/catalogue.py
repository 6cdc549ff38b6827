"""The games that can be asked for by name: in a command, a room or a sheet."""

from typing import Any

from kidsgames.games.autofit import Autofit
from kidsgames.games.looping import Looping

GAMES: dict[str, Any] = {"looping": Looping, "autofit": Autofit}
