"""Hosts the editor for a page, which sends wishes and is sent scenes. It needs no widgets."""

import dataclasses
import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import tomlkit

from kidsgames.analysis.exact import Strategies
from kidsgames.analysis.survey import SURVEY_GAMES, Survey, surveys
from kidsgames.drawing.boards.catalogue import drawing_of
from kidsgames.drawing.shapes import svg
from kidsgames.editor.drafts import CircuitDraft, Draft, Groups, ParkDraft
from kidsgames.editor.messages import Say
from kidsgames.errors import KidsGamesError, crash_report
from kidsgames.files import Upload, write_whole
from kidsgames.games.autofit.rules import Autofit
from kidsgames.games.board_files import BUILT_IN
from kidsgames.games.catalogue import OurGame, listed_for
from kidsgames.games.looping.rules import Looping
from kidsgames.games.messages import Say as GamesSay
from kidsgames.games.protocol import AnyGame, GameBoard
from kidsgames.messages import Phrasebook
from kidsgames.web.wishes import Json, sent_file

DRAFTS: dict[type, type[Draft]] = {Looping: ParkDraft, Autofit: CircuitDraft}
SLICE = 0.08  # Seconds of simulating before the page is heard again.
SEED = 1
# Where the library's advice is about an argument, which the page does not have.
REWORDED: dict[Phrasebook | None, Say] = {
    GamesSay.TOO_FEW_STARTS: Say.TOO_FEW_STARTS,
    GamesSay.TOO_FEW_CARDS: Say.TOO_FEW_CARDS,
}


def board_file(board: GameBoard) -> str:
    """A board as the text of its file."""
    return tomlkit.dumps(
        {key: value for key, value in board.contents().items() if value not in ([], {})}
    )


class EditorHost:
    """Keeps a board and its earlier versions. `post` takes each scene or figure to the page."""

    def __init__(
        self,
        game: AnyGame,
        strategy: Strategies,
        post: Callable[[Json], None],
        has_files: bool = True,
    ) -> None:
        if (draft := listed_for(game, DRAFTS)) is None:
            raise KidsGamesError(Say.NO_EDITOR(game=type(game).__name__))
        self._draft, self._strategy, self._post = draft, strategy, post
        self._has_files = has_files  # A page has none, and can only download and upload.
        self._square, self._tick = 1, 0
        self._games: list[OurGame] = []
        self._surveys: Iterator[Survey] = iter(())
        self._survey: Survey | None = None
        self._adopt(dataclasses.replace(cast(OurGame, game), first=0))
        source = self.game.board.source
        self._file = "my-board.toml" if source in ("", *BUILT_IN) else source
        self._publish()

    @property
    def game(self) -> OurGame:
        return self._games[-1]

    def go_back_to(self, board: Upload, players: int) -> None:
        """Go on with a board that was being edited before."""
        self._adopt(dataclasses.replace(self.game, board=board, players=players))  # type: ignore[arg-type]
        self._publish()

    def hear(self, wish: Json, buffers: Sequence[bytes] = ()) -> None:
        """Carry out a wish, and post the answer. `buffers` holds a file that came with it."""
        try:
            if wish["do"] == "think":
                self._think(wish["tick"])
            else:
                self._publish(**self._carry_out(wish, sent_file(wish, buffers)))
        except (Exception, KeyboardInterrupt) as error:  # Else nothing would reach the page.
            cause = _worded(error)
            self._publish(cause if wish["do"] == "think" else Say.NOTHING_CHANGED(cause=cause))

    def _carry_out(self, wish: Json, file: Upload | None) -> dict[str, str]:
        """Return what the next scene has to add, as arguments for `_publish`."""
        match wish["do"]:
            case "select":
                self._square = int(wish["square"])
            case "change":
                draft = self._draft(self.game.board)
                controls = {c.key: c for group in self._controls(draft).values() for c in group}
                if wish["key"] in controls:  # A second click may be on one that has just gone.
                    controls[wish["key"]].change(wish["value"])
                    self._adopt_board(draft.contents)
            case "players":
                self._adopt(dataclasses.replace(self.game, players=wish["value"]))
            case "undo" if len(self._games) > 1:
                self._games.pop()
                self._adopt(self._games.pop())
            case "upload" if file:
                self._adopt_board(file)
                return {"note": Say.OPENED(name=file.name)}
            case "open" if self._has_files:
                self._adopt_board(name := wish["file"].strip())
                if name not in BUILT_IN:
                    self._file = name
                return {"note": Say.OPENED(name=name)}
            case "save" if self._has_files:
                return self._save(wish["file"].strip(), wish.get("replace", False))
        return {}

    def _save(self, name: str, replace: bool) -> dict[str, str]:
        if not name:
            raise KidsGamesError(Say.NO_FILE_NAME())
        self._file = name if name.lower().endswith(".toml") else f"{name}.toml"
        path = Path(os.path.expanduser(self._file))
        if path.exists() and not replace:
            return {"replace": self._file}
        write_whole(path, board_file(self.game.board))
        return {"note": Say.SAVED(name=self._file)}

    def _adopt_board(self, source: Any) -> None:
        """Go on with another board, and with as many of the players as it has starts for."""
        alone = dataclasses.replace(self.game, board=source, players=1)
        room = len(alone.board.starts) if isinstance(alone, Autofit) else alone.most_players
        self._adopt(dataclasses.replace(alone, players=min(self.game.players, room)))

    def _adopt(self, game: OurGame) -> None:
        squares = len(drawing_of(game).spots)
        self._games.append(game)
        self._square, self._survey = min(self._square, squares - 1), None
        self._surveys = surveys(game, self._strategy, SURVEY_GAMES, SEED, every=50)

    def _think(self, tick: int) -> None:
        """Survey the board for a moment longer, and post the figures so far."""
        if tick != self._tick:
            return
        deadline, final = time.monotonic() + SLICE, True
        for survey in self._surveys:
            self._survey = survey
            if time.monotonic() > deadline:
                final = False
                break
        estimated = self._survey is not None and self._survey.turns.margin is not None
        self._post(
            {"figures": self._figures(), "estimated": estimated, "final": final, "tick": tick}
        )

    def _figures(self) -> list[str]:
        if self._survey is None:
            return []
        turns, wins, _ = self._survey
        seats = [f"Seat {seat} wins: {win.worded(True)}" for seat, win in enumerate(wins)]
        return [f"Mean turns: {turns.worded()}", *(seats if len(wins) > 1 else [])]

    def _controls(self, draft: Draft) -> Groups:
        return draft.controls(self._square, drawing_of(self.game).square_name(self._square))

    def _publish(self, problem: str = "", note: str = "", replace: str = "") -> None:
        game, drawing = self.game, drawing_of(self.game)
        groups = self._controls(self._draft(game.board))
        self._tick += 1
        scene = {
            "tick": self._tick,
            "board": svg(drawing.shapes(), drawing.view, drawing.description()),
            "shape": drawing.view[2] / drawing.view[3],
            "squares": [[drawing.square_name(n), x, y] for n, (x, y) in enumerate(drawing.spots)],
            "square": self._square,
            "groups": [
                [title, [[c.key, c.label, c.kind, c.value, c.choices] for c in controls]]
                for title, controls in groups.items()
            ],
            "players": game.players,
            "most_players": game.most_players,
            "strategy": self._strategy if isinstance(self._strategy, str) else "your strategy",
            "figures": self._figures(),
            "file": self._file,
            "has_files": self._has_files,
            "text": board_file(game.board),
            "problem": problem,
            "note": note,
            "replace": replace,
            "can_undo": len(self._games) > 1,
        }
        self._post({"scene": scene})


def _worded(error: BaseException) -> str:
    if not isinstance(error, KidsGamesError):
        return crash_report(error)
    return REWORDED[error.code](**error.facts) if error.code in REWORDED else str(error)
