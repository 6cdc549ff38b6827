"""Reads what was chosen in the form of static/games-setup.js."""

from typing import Any

from kidsgames.common.errors import KidsGamesError, whole_number
from kidsgames.games.board_files import BUILT_IN
from kidsgames.widgets.component import Json
from kidsgames.widgets.game import rooms
from kidsgames.widgets.game.messages import Say as GameSay
from kidsgames.widgets.game.table import Table


def read_setup(setup: Json) -> tuple[Table, int]:
    """Return a table that has a bot in every seat, and how many pupils may sit at such a table.

    `setup` has the name of the "game", its "board" (a built-in name, or a board's contents), any
    house "rules", the numbers of "seats" and of "pupils" at a table, and the bots' "level".
    """
    rules: Any = rooms.rules_called(setup["game"])
    if not isinstance(setup["board"], dict) and setup["board"] not in BUILT_IN:
        raise KidsGamesError(GameSay.NO_BOARD_CHOSEN())
    game = rules(setup["board"], players=setup["seats"], **setup.get("rules", {}))
    table = Table(game, rooms.bots_by_level(game)[setup["level"]])
    table.show_hands(False)
    return table, whole_number("pupils", setup["pupils"], 1, game.players)
