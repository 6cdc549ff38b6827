"""The activity in which a class, or some friends, play Looping or Autofit at tables."""

import asyncio
import random

from kidsgames.classroom.activities import games_report
from kidsgames.classroom.activities.activity import (
    PROJECTOR,
    TEACHER,
    Activity,
    Outbox,
    Participant,
)
from kidsgames.classroom.activities.games_setup import read_setup
from kidsgames.classroom.activities.tables import BOT, Hall, LiveTable, class_games
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.finished import FinishedGame, games_of

PATIENCE = 20.0  # Seconds that a player may be offline before their table is offered a bot.
REPORT_DELAY = 0.3  # Seconds. Many moves then make only one message to the projector.


class GamesActivity(Activity):
    """Puts the pupils at tables, with a bot in each empty seat. `settings["setup"]` says how.

    A pupil is sent a "game" message for game.js, or a "table" message about who is there. Besides
    the actions on the game itself, there are these:

        new         A pupil is ready to play again. From the teacher, it restarts a "table".
        replace     A bot takes over the "seat" of someone who has left.
        come_back   A pupil takes their seat back. The teacher says at which "table" and "seat".
    """

    def __init__(
        self, settings: Json, saved: Json, pupils: dict[str, Participant], outbox: Outbox
    ) -> None:
        super().__init__(settings, saved, pupils, outbox)
        model, self._pupils_per_table = read_setup(settings["setup"])
        self._hall = Hall(model, pupils, self._send_game, outbox.save, self._on_finished)
        self._finished = games_of(model.game, class_games(saved))
        self._results: Json | None = None  # They are drawn again only when a game ends.
        self._tables = [
            LiveTable(self._hall, key, record)
            for key, record in saved.items()
            if key.startswith("table ")
        ]
        self._ready: set[str] = set()  # The pupils who want to play again.
        self._offline: dict[str, asyncio.TimerHandle] = {}  # Each timer adds its pupil to `_gone`.
        self._gone: set[str] = set()
        if not self._tables:
            self._seat_everyone()
        for table in self._tables:
            for pupil in table.pupils:
                self._follow(table, pupil, is_back=True)

    async def show(self, viewer: str) -> None:
        if viewer in (PROJECTOR, TEACHER):
            self._send_report(viewer)
            self._send_results(viewer)
        elif viewer in self.pupils:
            table = self._table_of(viewer) or self._seat_late_comer(viewer)
            self._send_game(viewer, table.latest(viewer))
            self._tell_table(table)

    async def handle(self, sender: str, action: Json) -> None:
        if sender in (PROJECTOR, TEACHER):
            self._direct(self._tables[action["table"]], action)
        elif table := self._table_of(sender):
            self._play(table, sender, action)
        self.soon(self._send_reports, REPORT_DELAY)

    def on_pupil_changed(self, pupil: str) -> None:
        if table := self._table_of(pupil):
            self._follow(table, pupil, is_back=pupil in self._offline)
            self._tell_table(table)

    def _play(self, table: LiveTable, pupil: str, action: Json) -> None:
        match action["do"]:
            case "new" if table.is_over:
                self._ready.add(pupil)
                self._start_if_ready(table)
            case "replace" if table.seated[action["seat"]] in self._gone:
                table.set_away(table.seated[action["seat"]], True)
            case "come_back":
                table.set_away(pupil, False)
            case _:
                table.handle(pupil, action)
                return
        self._tell_table(table)

    def _direct(self, table: LiveTable, action: Json) -> None:
        if action["do"] == "new":
            self._play_again(table)
        elif (pupil := table.seated[action["seat"]]) != BOT:
            table.set_away(pupil, action["do"] == "replace")
            self._start_if_ready(table)
        self._tell_table(table)

    def _follow(self, table: LiveTable, pupil: str, is_back: bool) -> None:
        """Bring a table up to date with whether a pupil is there, and with their name."""
        about = self.pupils.get(pupil)
        if about is None:
            table.change_seat(table.seated.index(pupil), BOT)
        elif about.is_online:
            if timer := self._offline.pop(pupil, None):
                timer.cancel()
            self._gone.discard(pupil)
            if is_back:
                table.set_away(pupil, False)
        elif pupil not in self._offline:
            loop = asyncio.get_running_loop()
            self._offline[pupil] = loop.call_later(PATIENCE, self._offer_a_bot, table, pupil)
        table.update_names()
        self._start_if_ready(table)

    def _offer_a_bot(self, table: LiveTable, pupil: str) -> None:
        self._gone.add(pupil)
        self._tell_table(table)

    def _seat_everyone(self) -> None:
        """Share out the pupils who are online at random, at tables of nearly the same size."""
        present = [pupil for pupil, about in self.pupils.items() if about.is_online]
        random.shuffle(present)
        tables = -(-len(present) // self._pupils_per_table)
        for number in range(tables):
            self._add_table(present[number::tables])

    def _seat_late_comer(self, pupil: str) -> LiveTable:
        """Give a pupil a bot's seat at a table that is short of pupils, or else a new table."""
        short = [table for table in self._tables if len(table.pupils) < self._pupils_per_table]
        if not short:
            return self._add_table([pupil])
        table = min(short, key=lambda table: (not table.pupils, len(table.pupils)))
        table.change_seat(table.seated.index(BOT), pupil)
        if table.pupils == [pupil]:
            self._play_again(table)
        return table

    def _add_table(self, pupils: list[str]) -> LiveTable:
        seated = pupils + [BOT] * (self._hall.model.game.players - len(pupils))
        self._tables.append(LiveTable(self._hall, f"table {len(self._tables)}", {"seated": seated}))
        return self._tables[-1]

    def _table_of(self, pupil: str) -> LiveTable | None:
        return next((table for table in self._tables if pupil in table.pupils), None)

    def _not_ready(self, table: LiveTable) -> list[str]:
        """The pupils who are at the table, and have not asked to play again."""
        present = [pupil for pupil in table.pupils if pupil not in self._offline]
        return [pupil for pupil in present if pupil not in self._ready | table.away]

    def _start_if_ready(self, table: LiveTable) -> None:
        if self._ready.intersection(table.pupils) and not self._not_ready(table):
            self._play_again(table)

    def _play_again(self, table: LiveTable) -> None:
        self._ready.difference_update(table.pupils)
        # Everyone moves up one seat, so that they take turns to go first.
        table.play_again([*table.seated[1:], table.seated[0]])

    def _on_finished(self, game: FinishedGame) -> None:
        self._finished.append(game)
        self._results = None
        self.soon(self._send_all_results, REPORT_DELAY)

    def _send_game(self, pupil: str, message: Json) -> None:
        self.outbox.send(pupil, {"game": message})

    def _tell_table(self, table: LiveTable) -> None:
        """Tell the pupils at a table who is missing, and whom a new game is waiting for."""
        players, not_ready = self._players_at(table), self._not_ready(table)
        for pupil in table.pupils:
            about = {
                "number": self._tables.index(table) + 1,
                "players": players,
                "own_seat": table.seated.index(pupil),
                "waiting_for": [table.seated.index(each) for each in not_ready]
                if pupil in self._ready
                else [],
            }
            self.outbox.send(pupil, {"table": about})
        self.soon(self._send_reports, REPORT_DELAY)

    def _players_at(self, table: LiveTable) -> list[Json]:
        return [
            {
                "name": name,
                "is_bot": pupil == BOT,
                "is_offline": pupil in self._offline,
                "is_gone": pupil in self._gone,
                "is_replaced": pupil in table.away,
            }
            for pupil, name in zip(table.seated, table.table.names, strict=True)
        ]

    def _send_reports(self) -> None:
        for viewer in (PROJECTOR, TEACHER):
            self._send_report(viewer)

    def _send_report(self, viewer: str) -> None:
        """Say how each table is getting on. The projector is told no names."""
        tables = [
            games_report.progress(table.table)
            | {"index": index}
            | ({"players": self._players_at(table)} if viewer == TEACHER else {})
            for index, table in enumerate(self._tables)
            if table.pupils
        ]
        self.outbox.send(viewer, {"title": games_report.title(self._hall.model), "tables": tables})

    def _send_all_results(self) -> None:
        for viewer in (PROJECTOR, TEACHER):
            self._send_results(viewer)

    def _send_results(self, viewer: str) -> None:
        self._results = self._results or games_report.results(self._finished)
        self.outbox.send(viewer, {"results": self._results})
