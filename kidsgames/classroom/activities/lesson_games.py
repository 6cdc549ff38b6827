"""The games that pupils play inside a lesson, where each has a table of their own."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from kidsgames.classroom.activities.activity import Participant
from kidsgames.classroom.activities.tables import BOT, Hall, LiveTable
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.finished import FinishedGame
from kidsgames.widgets.game.table import Table


class LessonGames:
    """Gives each pupil the game and the bots of one `kg.play` cell, with dice of their own.

    Args:
        cell: The id of the cell.
        like: The table that the cell made. A pupil takes the seat of its first human.
        saved: All that the activity has saved, which `save` keeps up to date.
        pupils: Everyone who has joined the class, by id.
        send: Sends a pupil one of the messages that game.js understands.
        save: Stores a value under a key.
        on_finished: Is called with each game that a pupil finishes.
        coach: Whether the coach is on at first.
    """

    def __init__(
        self,
        cell: str,
        like: Table,
        saved: Json,
        pupils: dict[str, Participant],
        send: Callable[[str, Json], None],
        save: Callable[[str, Any], None],
        on_finished: Callable[[FinishedGame], None],
        coach: bool = False,
    ) -> None:
        self._saved, self._is_coach_on = saved, coach
        # A cell that is run again may make another game, to which the old moves do not belong.
        self._key = f"game {cell} {crc32(repr(like.game).encode())}"
        model = like.rematch()
        self._hall = Hall(model, pupils, send, save, on_finished, has_coach=True)
        self._tables: dict[str, LiveTable] = {}

    def latest(self, pupil: str) -> Json:
        """Return the "layout" and the "view_state" that a pupil's device should draw."""
        return self._table_of(pupil).latest(pupil)

    async def handle(self, pupil: str, action: Json) -> None:
        """Carry out an action from a pupil's game."""
        table = self._table_of(pupil)
        if action["do"] != "new":
            table.handle(pupil, action)
        elif table.is_over or table.is_stalled:  # Giving up bad games would spoil the class's data.
            table.play_again(table.seated)

    def _table_of(self, pupil: str) -> LiveTable:
        if pupil not in self._tables:
            model, key = self._hall.model, f"{self._key} {pupil}"
            seated = [BOT] * model.game.players
            seated[min(model.humans, default=0)] = pupil
            table = LiveTable(self._hall, key, self._saved.get(key) or {"seated": seated})
            table.viewer(pupil).is_coach_on = self._is_coach_on
            self._tables[pupil] = table
        return self._tables[pupil]
