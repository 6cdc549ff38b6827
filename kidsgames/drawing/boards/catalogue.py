"""Which drawing belongs to which game."""

from functools import lru_cache
from typing import Any

from kidsgames.drawing.boards.circuit import Circuit
from kidsgames.drawing.boards.layout import Drawing
from kidsgames.drawing.boards.park import Park
from kidsgames.drawing.messages import Say
from kidsgames.errors import KidsGamesError
from kidsgames.games import autofit, looping
from kidsgames.games.protocol import Game, check_game

DRAWINGS: dict[type, type[Drawing]] = {looping.Looping: Park, autofit.Autofit: Circuit}


def drawing_of(game: Game[Any]) -> Drawing:
    check_game(game)
    if type(game) not in DRAWINGS:
        raise KidsGamesError(Say.NO_DRAWING(game=type(game).__name__))
    return _laid_out(DRAWINGS[type(game)], game.board)  # type: ignore[attr-defined]


@lru_cache(maxsize=16)
def _laid_out(kind: type[Drawing], board: Any) -> Drawing:
    return kind(board)
