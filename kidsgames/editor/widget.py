"""The board editor's widget."""

import dataclasses
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anywidget
import tomlkit
import traitlets

from kidsgames.analysis.survey import SURVEY_GAMES, Survey, surveys
from kidsgames.drawing.boards.catalogue import drawing_of
from kidsgames.drawing.boards.tinting import show_board
from kidsgames.drawing.shapes import svg
from kidsgames.editor.drafts import CircuitDraft, Draft, Groups, ParkDraft
from kidsgames.editor.messages import Say
from kidsgames.errors import KidsGamesError, crash_report
from kidsgames.files import Upload, write_whole
from kidsgames.games.autofit import Autofit
from kidsgames.games.board_files import BUILT_IN
from kidsgames.games.choosing import find_strategy
from kidsgames.games.looping import Looping
from kidsgames.games.protocol import Game, check_game
from kidsgames.progress import entry_point
from kidsgames.web.scripts import WIDGET_STYLES, static

DRAFTS: dict[type, type[Draft]] = {Looping: ParkDraft, Autofit: CircuitDraft}
SLICE = 0.08  # Seconds of simulating before the page is heard again.
SEED = 1


def board_file(board: Any) -> str:
    """A board as the text of its file."""
    return tomlkit.dumps(
        {key: value for key, value in board.contents().items() if value not in ([], {})}
    )


class BoardEditor(anywidget.AnyWidget):
    """`game` is the game on the board as it now stands, with seat 0 starting."""

    _esm = static("web/dom.js", "editor/editor.js")
    _css = static(WIDGET_STYLES, "editor/editor.css")
    _scene: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Any, strategy: Any) -> None:
        super().__init__()
        self._strategy, self._square, self._tick = strategy, 1, 0
        self._file = "my-board.toml" if game.board.source in ("", *BUILT_IN) else game.board.source
        self._games: list[Any] = []
        self._surveys: Iterator[Survey] = iter(())
        self._figures: list[str] = []
        self._adopt(dataclasses.replace(game, first=0))
        self._publish()
        self.on_msg(self._hear)

    @property
    def game(self) -> Any:
        return self._games[-1]

    def _hear(self, _: object, wish: dict[str, Any], buffers: list[Any]) -> None:
        try:
            if wish["do"] == "think":
                self._think(wish["tick"])
            else:
                self._publish(**self._grant(wish, buffers))
        except (Exception, KeyboardInterrupt) as error:  # Else nothing would reach the page.
            message = str(error) if isinstance(error, KidsGamesError) else crash_report(error)
            self._publish(
                problem=f"Nothing was changed. {message}" if wish["do"] != "think" else message
            )

    def _grant(self, wish: dict[str, Any], buffers: list[Any]) -> dict[str, Any]:
        match wish["do"]:
            case "select":
                self._square = int(wish["square"])
            case "change":
                draft = DRAFTS[type(self.game)](self.game.board)
                controls = {c.label: c for group in self._controls(draft).values() for c in group}
                if wish["label"] in controls:  # A second click may be on one that has just gone.
                    controls[wish["label"]].change(wish["value"])
                    self._adopt_board(draft.contents)
            case "players":
                self._adopt(dataclasses.replace(self.game, players=wish["value"]))
            case "undo" if len(self._games) > 1:
                self._games.pop()
                self._adopt(self._games.pop())
            case "upload":
                self._adopt_board(Upload(wish["name"], bytes(buffers[0]) if buffers else b""))
                return {"note": f"Opened {wish['name']}. Undo brings the last board back."}
            case "open":
                self._adopt_board(wish["file"].strip())
                self._file = (
                    self._file if wish["file"].strip() in BUILT_IN else wish["file"].strip()
                )
                return {"note": f"Opened {wish['file']}. Undo brings the last board back."}
            case "save":
                return self._save(wish["file"].strip(), wish.get("replace", False))
        return {}

    def _save(self, name: str, replace: bool) -> dict[str, Any]:
        if not name:
            raise KidsGamesError(Say.NO_FILE_NAME())
        self._file = name if name.lower().endswith(".toml") else f"{name}.toml"
        path = Path(os.path.expanduser(self._file))
        if path.exists() and not replace:
            return {"replace": self._file}
        write_whole(path, board_file(self.game.board))
        return {"note": f"Saved as {self._file}."}

    def _adopt_board(self, source: Any) -> None:
        board = type(self.game)(source, players=1).board
        players = min(self.game.players, len(getattr(board, "starts", range(self.game.players))))
        self._adopt(dataclasses.replace(self.game, board=board, players=players))

    def _adopt(self, game: Any) -> None:
        squares = len(drawing_of(game).spots)
        self._games.append(game)
        self._square, self._figures = min(self._square, squares - 1), []
        self._surveys = surveys(game, self._strategy, SURVEY_GAMES, SEED, every=50)

    def _think(self, tick: int) -> None:
        if tick != self._tick:
            return
        deadline, final = time.monotonic() + SLICE, True
        for turns, wins, _ in self._surveys:
            self._figures = [f"Mean turns: {turns.worded()}"]
            if len(wins) > 1:
                self._figures += [
                    f"Seat {n} wins: {win.worded(True)}" for n, win in enumerate(wins)
                ]
            if time.monotonic() > deadline:
                final = False
                break
        self.send({"figures": self._figures, "final": final, "tick": tick})

    def _controls(self, draft: Draft) -> Groups:
        return draft.controls(self._square, drawing_of(self.game).square_name(self._square))

    def _publish(self, problem: str = "", note: str = "", replace: str = "") -> None:
        game, drawing = self.game, drawing_of(self.game)
        groups = self._controls(DRAFTS[type(game)](game.board))
        self._tick += 1
        self._scene = {
            "tick": self._tick,
            "board": svg(drawing.shapes(), drawing.view, drawing.description()),
            "shape": drawing.view[2] / drawing.view[3],
            "squares": [[drawing.square_name(n), x, y] for n, (x, y) in enumerate(drawing.spots)],
            "square": self._square,
            "groups": [
                [title, [[c.label, c.kind, c.value, c.choices] for c in controls]]
                for title, controls in groups.items()
            ],
            "players": game.players,
            "most_players": game.most_players,
            "strategy": self._strategy if isinstance(self._strategy, str) else "your strategy",
            "figures": self._figures,
            "file": self._file,
            "text": board_file(game.board),
            "problem": re.sub(r"players=(\d)", r"\1 players", problem),
            "note": note,
            "replace": replace,
            "can_undo": len(self._games) > 1,
        }

    def _repr_mimebundle_(self, **options: Any) -> Any:
        live, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = show_board(self.game)._repr_mimebundle_()
        return live | still | {"text/plain": "The board editor. Run this cell to use it."}, metadata


@entry_point
def edit_board(game: Game[Any], strategy: Any = None) -> BoardEditor:
    """Edit a game's board, with its length and fairness beside it. `.game` is the result."""
    check_game(game)
    drawing_of(game)
    strategy = game.default_strategy() if strategy is None else strategy
    find_strategy(game, strategy)
    return BoardEditor(game, strategy)
