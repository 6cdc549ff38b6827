"""The board editor's widget."""

from typing import Any

import anywidget
import traitlets

from kidsgames.analysis.exact import Strategies
from kidsgames.analysis.optimal import check_solo
from kidsgames.drawing.boards.tinting import show_board
from kidsgames.editor.host import EditorHost
from kidsgames.games.catalogue import OurGame
from kidsgames.games.choosing import find_strategy
from kidsgames.games.protocol import AnyGame, Strategy, check_game
from kidsgames.progress import entry_point
from kidsgames.web.scripts import WIDGET_STYLES, static
from kidsgames.web.wishes import Json


class BoardEditor(anywidget.AnyWidget):
    """The editor. `game` is the game on the board as it now stands, with seat 0 starting."""

    _esm = static("web/dom.js", "editor/editor.js")
    _css = static(WIDGET_STYLES, "editor/editor.css")
    _scene: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, game: AnyGame, strategy: Strategies) -> None:
        super().__init__()
        self._host = EditorHost(game, strategy, self._post)
        self.on_msg(lambda _, wish, buffers: self._host.hear(wish, buffers))

    @property
    def game(self) -> OurGame:
        return self._host.game

    def _post(self, message: Json) -> None:
        if "scene" in message:
            self._scene = message["scene"]
        else:
            self.send(message)

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json]:
        live, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = show_board(self.game)._repr_mimebundle_()
        return live | still | {"text/plain": "The board editor. Run this cell to use it."}, metadata


@entry_point
def edit_board(game: AnyGame, strategy: str | Strategy | None = None) -> BoardEditor:
    """Edit a game's board, with its length and fairness beside it. `.game` is the result."""
    check_game(game)
    strategy = game.default_strategy() if strategy is None else strategy
    if strategy == "optimal":
        check_solo(game)
    else:
        find_strategy(game, strategy, "optimal")
    return BoardEditor(game, strategy)
