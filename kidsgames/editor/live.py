"""The board editor, for a notebook or a lesson's page."""

import os
from collections.abc import Sequence

from kidsgames.analysis.exact import Strategies
from kidsgames.analysis.optimal import check_solvable
from kidsgames.analysis.policies import THINKERS
from kidsgames.drawing.boards.tinting import show_board
from kidsgames.editor.board_text import board_file
from kidsgames.editor.host import EditorHost
from kidsgames.files import Upload
from kidsgames.games.catalogue import OurGame
from kidsgames.games.choosing import find_strategy
from kidsgames.games.protocol import AnyGame, Strategy, check_game
from kidsgames.progress import entry_point
from kidsgames.web.live import ON_A_PAGE, Live
from kidsgames.web.presenting import presented
from kidsgames.web.reruns import replaced_by
from kidsgames.web.wishes import Json


class BoardEditor(Live):
    """The editor. `game` is the game on the board as it now stands, with seat 0 starting."""

    view = "editor"

    def __init__(self, game: AnyGame, strategy: Strategies, file: str = "") -> None:
        super().__init__()
        self._host = EditorHost(game, strategy, self.post, not ON_A_PAGE.get(), file)
        self._successor: BoardEditor | None = None
        if (old := replaced_by(self)) and type(old.live.game) is type(self.game):
            self._host.take_over_from(old.live._host)
            old.live._successor = self  # The piece that hands the board in holds the old editor.

    @property
    def game(self) -> OurGame:
        return self._successor.game if self._successor else self._host.game

    def hear(self, wish: Json, buffers: Sequence[bytes] = ()) -> None:
        self._host.hear(wish, buffers)

    def still(self) -> dict[str, str]:
        picture = show_board(self.game)._repr_mimebundle_()
        return picture | {"text/plain": "The board editor. Run this cell to use it."}

    def memory(self) -> Json:
        return {"board": board_file(self.game.board), "players": self.game.players}

    def recall(self, memory: Json) -> None:
        self._host.go_back_to(Upload("my-board.toml", memory["board"].encode()), memory["players"])


@entry_point
def edit_board(
    game: AnyGame, strategy: str | Strategy | None = None, *, file: str | os.PathLike[str] = ""
) -> BoardEditor:
    """Edit a game's board, with its length and fairness beside it. `.game` is the result.

    In a notebook, `file` is where Save keeps the board. Once that file exists, the editor opens it
    in place of the game's own board.
    """
    check_game(game)
    strategy = game.default_strategy() if strategy is None else strategy
    if strategy == "optimal":
        check_solvable(game)
    elif strategy not in THINKERS:
        find_strategy(game, strategy, *THINKERS)
    return presented(BoardEditor(game, strategy, str(file)))
