"""What a lesson's cells are like on a pupil's device: what it is sent, and what it may do."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from kidsgames.classroom.activities.activity import Outbox, Participant
from kidsgames.classroom.activities.lesson_cells import Output
from kidsgames.classroom.activities.lesson_games import LessonGames
from kidsgames.classroom.activities.messages import Say
from kidsgames.classroom.activities.pupils_pieces import PupilsPieces, without_buttons
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.component import GameComponent


class Devices:
    """Gives each pupil their own piece or game in place of the projector's.

    Args:
        outputs: What each cell has given so far.
        pupils, outbox: The activity's.
        saved: What the lesson has saved. `save` keeps it up to date.
        save: Stores a value under a key.
        on_game_finished: Is called whenever a pupil finishes a game.
    """

    def __init__(
        self,
        outputs: dict[str, Output],
        pupils: dict[str, Participant],
        outbox: Outbox,
        saved: Json,
        save: Callable[[str, Any], None],
        on_game_finished: Callable[[], None],
    ) -> None:
        self._outputs, self._pupils, self._outbox = outputs, pupils, outbox
        self._saved, self._save, self._on_game_finished = saved, save, on_game_finished
        self.pieces = PupilsPieces(outputs, saved, save)
        self._games: dict[str, LessonGames] = {}
        self.work_alone = False  # Whether pupils go through some steps at their own pace.

    def on_run(self, cell: str) -> None:
        """Take note that a cell has a new output."""
        self.pieces.put_away_cell(cell)
        if isinstance(game := self._outputs[cell].component, GameComponent):
            send = partial(self._send, cell)
            self._games[cell] = LessonGames(
                cell,
                game.table,
                self._saved,
                self._pupils,
                send,
                self._save,
                self._on_game_finished,
            )

    async def output(self, pupil: str, cell: str) -> Json:
        """A cell's output, made for one pupil."""
        output = self._outputs[cell]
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

    async def handle(self, pupil: str, cell: str, action: Json) -> None:
        """Carry out a pupil's action, and answer it."""
        if cell in self._games:
            await self._games[cell].handle(pupil, action)
        elif self._has_own_piece(cell):
            if action["do"] not in self._refused(pupil, cell):
                await self.pieces.handle(pupil, cell, action)
            self._send(cell, pupil, (await self.output(pupil, cell))["latest"])

    async def has_open_question(self, pupil: str, cells: list[str]) -> bool:
        pieces = [
            await self.pieces.piece(pupil, cell) for cell in cells if self._has_own_piece(cell)
        ]
        return any(piece.needs_answer for piece in pieces)

    def _has_own_piece(self, cell: str) -> bool:
        """A pupil's comparison would show the answer as soon as they had guessed, so it waits."""
        output = self._outputs[cell]
        is_early = not self.work_alone and any(
            self._outputs[source].is_open or not self._has_own_piece(source)
            for source in output.sources
        )
        return output.unused is not None and not is_early

    def _refused(self, pupil: str, cell: str) -> set[str]:
        may_skip = self.work_alone and self.pieces.may_skip(pupil, cell)
        return {"reopen"} if may_skip else {"reopen", "skip"}

    def _send(self, cell: str, pupil: str, message: Json) -> None:
        self._outbox.send(pupil, {"cell": cell, "message": message})
