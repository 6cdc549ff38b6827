"""A lesson's cells on the pupils' devices: what each is sent, and what it adds to the projector."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from kidsgames.classroom.activities.activity import Outbox, Participant
from kidsgames.classroom.activities.lesson_cells import LessonCells
from kidsgames.classroom.activities.lesson_games import LessonGames
from kidsgames.classroom.activities.messages import Say
from kidsgames.classroom.activities.pace import Pace
from kidsgames.classroom.activities.pupils_pieces import PupilsPieces, without_buttons
from kidsgames.classroom.activities.tables import class_games
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.component import GameComponent
from kidsgames.widgets.game.finished import FinishedGame
from kidsgames.widgets.lesson.piece import Piece


class Devices:
    """Gives each pupil their own piece or game in place of the projector's.

    Args:
        cells, pace: The lesson's.
        pupils, outbox: The activity's.
        saved: What the lesson has saved. `save` keeps it up to date.
        save: Stores a value under a key.
        on_game_finished: Is called whenever a pupil finishes a game.
    """

    def __init__(
        self,
        cells: LessonCells,
        pace: Pace,
        pupils: dict[str, Participant],
        outbox: Outbox,
        saved: Json,
        save: Callable[[str, Any], None],
        on_game_finished: Callable[[], None],
    ) -> None:
        self._cells, self._pace, self._pupils, self._outbox = cells, pace, pupils, outbox
        self._saved, self._save, self._on_game_finished = saved, save, on_game_finished
        self.finished_games = class_games(saved)
        self._drop_games_of_the_removed()
        self.pieces = PupilsPieces(cells.outputs, self.finished_games, saved, save)
        self._games: dict[str, LessonGames] = {}
        self._changed: set[str] = set()  # The cells that the projector has new results for.

    def on_run(self, cell: str) -> None:
        """Take note that a cell has a new output."""
        self.pieces.put_away_cell(cell)
        self.add_results_to(cell)
        self._games.pop(cell, None)
        if isinstance(game := self._cells.outputs[cell].component, GameComponent):
            send, finish = partial(self._send, cell), self._add_finished_game
            arguments = self._saved, self._pupils, send, self._save, finish, game.is_coach_on
            self._games[cell] = LessonGames(cell, game.table, *arguments)

    async def output(self, pupil: str, cell: str) -> Json:
        """A cell's output, made for one pupil."""
        output = self._cells.outputs[cell]
        if cell in self._games:
            return {"html": output.html, "view": "game", "latest": self._games[cell].latest(pupil)}
        if output.component is None:
            return {"html": output.html}
        if not self._has_own_piece(cell):
            words = Say.WAIT_FOR_THE_ANSWER() if output.unused else Say.ON_THE_BIG_SCREEN()
            return {"html": f'<p class="elsewhere">{escape(words)}</p>'}
        piece = await self.pieces.piece(pupil, cell)
        latest = without_buttons(piece.latest, self._refused(pupil, cell))
        return {"html": output.html, "view": piece.view, "latest": latest}

    async def send_again(self, pupil: str, cell: str) -> None:
        """Make a cell's output afresh for a pupil who is looking at it."""
        self.pieces.put_away_cell(cell, pupil)
        self._outbox.send(pupil, {"cell": cell, "output": await self.output(pupil, cell)})

    async def handle(self, pupil: str, cell: str, action: Json) -> None:
        """Carry out a pupil's action, and answer it."""
        if cell in self._games:
            await self._games[cell].handle(pupil, action)
        elif self._has_own_piece(cell):
            if action["do"] not in self._refused(pupil, cell):
                await self.pieces.handle(pupil, cell, action)
                self._changed.add(cell)
            self._send(cell, pupil, (await self.output(pupil, cell))["latest"])

    async def has_open_question(self, pupil: str, cells: list[str]) -> bool:
        own = [await self.pieces.piece(pupil, cell) for cell in cells if self._has_own_piece(cell)]
        return any(piece.needs_answer for piece in own)

    def forget(self, pupil: str) -> None:
        """Take a removed pupil's answers out of the class's results."""
        self.pieces.forget(pupil)
        self._drop_games_of_the_removed()
        self._changed.update(self._cells.outputs)

    def take_out(self, pupil: str, cell: str) -> None:
        """Delete what one pupil has done with one piece."""
        self.pieces.delete_work(pupil, cell)
        self._changed.add(cell)

    def add_new_results(self) -> None:
        """Bring the projector's pieces up to date with what pupils have done."""
        while self._changed:
            if (cell := self._changed.pop()) in self._cells.outputs:
                self.add_results_to(cell)

    def add_results_to(self, cell: str) -> None:
        piece = self._cells.outputs[cell].component
        if not isinstance(piece, Piece):
            return
        before = list(piece.classmates), len(piece.class_games)
        piece.reports = self.pieces.reports(cell)
        if piece.counts_games:
            piece.class_games = list(self.finished_games)
        if before != (list(piece.classmates), len(piece.class_games)):
            piece.redraw()
            self._cells.mark_later_cells_stale(cell)

    def _drop_games_of_the_removed(self) -> None:
        games = self.finished_games
        games[:] = [game for game in games if not self._pupils.keys().isdisjoint(game.pupils)]

    def _add_finished_game(self, game: FinishedGame) -> None:
        self.finished_games.append(game)
        self._changed.update(self._cells.outputs)
        self._on_game_finished()

    def _has_own_piece(self, cell: str) -> bool:
        """A pupil's comparison would show the answer as soon as they had guessed, so it waits."""
        output = self._cells.outputs[cell]
        is_early = not self._pace.range and bool(self._cells.open_among(output.sources))
        has_sources = all(map(self._has_own_piece, output.sources))
        return output.unused is not None and has_sources and not is_early

    def _refused(self, pupil: str, cell: str) -> set[str]:
        may_skip = self._pace.range and self.pieces.may_skip(pupil, cell)
        return {"reopen"} if may_skip else {"reopen", "skip"}

    def _send(self, cell: str, pupil: str, message: Json) -> None:
        self._outbox.send(pupil, {"cell": cell, "message": message})
