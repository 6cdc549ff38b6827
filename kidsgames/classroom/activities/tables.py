"""A table of a live class: who sits at it, the game that they are playing, and how it is saved."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kidsgames.classroom.activities.activity import SHARED, Participant
from kidsgames.classroom.activities.background_adviser import BackgroundAdviser
from kidsgames.games.catalogue import GAMES, lists_to_tuples
from kidsgames.games.protocol import OVER
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.controller import GameController
from kidsgames.widgets.game.finished import FinishedGame
from kidsgames.widgets.game.table import HUMAN, Table, default_name
from kidsgames.widgets.game.viewers import Viewer

FINISHED = f"{SHARED}game "  # The key of each finished game begins with this.
BOT = ""  # It stands in place of a pupil's id, in a seat that no pupil has.


def class_games(saved: Json) -> list[FinishedGame]:
    """Return every game that the class has finished, in a lesson or not, with the oldest first."""
    return [FinishedGame.from_data(data) for key, data in saved.items() if key.startswith(FINISHED)]


@dataclass
class Hall:
    """What all the tables of one game have in common.

    Attributes:
        model: A table with the game, and with the bot that plays in each seat if no pupil does.
            The tables are copies of it, so a bot that must solve the game does so only once.
        pupils: Everyone who has joined the class, by id.
        send: Sends a message to a pupil.
        save: Stores a value under a key.
        on_finished: Is called with each game that has been played to its end.
        has_coach: Whether pupils may switch the coach on.
    """

    model: Table
    pupils: dict[str, Participant]
    send: Callable[[str, Json], None]
    save: Callable[[str, Any], None]
    on_finished: Callable[[FinishedGame], None]
    has_coach: bool = False

    def __post_init__(self) -> None:
        self.adviser = BackgroundAdviser(self.model.game)


class LiveTable:
    """One table, at which pupils play from their own devices. It saves itself after every change.

    Args:
        hall: What it shares with the other tables.
        key: The key under which it is saved.
        record: What was saved under that key. A new table has only "seated", which lists the
            pupil in each seat.
    """

    def __init__(self, hall: Hall, key: str, record: Json) -> None:
        self._hall, self._key = hall, key
        self.seated: list[str] = list(record["seated"])
        self.away: set[str] = set(record.get("away", ()))  # The pupils for whom a bot is playing.
        self._viewers: dict[str, Viewer] = {}
        self._lay_table(record.get("seed"), record.get("events", ()), record.get("tick", 0))
        if "seed" not in record:
            self._play_on_unseen()

    @property
    def table(self) -> Table:
        return self._controller.table

    @property
    def pupils(self) -> list[str]:
        return [pupil for pupil in self.seated if pupil != BOT]

    @property
    def is_over(self) -> bool:
        return self.table.waiting_for == OVER

    @property
    def is_stalled(self) -> bool:
        return self._controller.is_stalled

    def viewer(self, pupil: str) -> Viewer:
        return self._viewers[pupil]

    def latest(self, pupil: str) -> Json:
        """Return the "layout" and the "view_state" that a pupil's device should draw."""
        return self._controller.latest(self._viewers[pupil])

    def handle(self, pupil: str, action: Json) -> None:
        """Carry out a pupil's action on the game, if it is one that they are allowed."""
        tick = self._controller.tick
        self._controller.handle(self._viewers[pupil], action)
        if self._controller.tick != tick:
            self._save()

    def play_again(self, seated: Sequence[str]) -> None:
        """Start a new game, with these pupils in its seats."""
        self.seated = list(seated)
        self._lay_table(None, (), self._controller.tick + 1)
        self._go_on()

    def change_seat(self, seat: int, pupil: str) -> None:
        """Give a seat, with its cards, to a pupil or for good to a BOT."""
        self.away.discard(self.seated[seat])
        self.seated[seat] = pupil
        self._go_on()

    def set_away(self, pupil: str, is_away: bool) -> None:
        """Have a bot play for a pupil, who keeps the seat, or let the pupil play again."""
        if is_away != (pupil in self.away):
            self.away ^= {pupil}
            self._go_on()

    def update_names(self) -> None:
        """Show the new name of any pupil who has been renamed."""
        names = self.table.names
        self._seat_players()
        if self.table.names != names:
            self._go_on()

    def _go_on(self) -> None:
        """Go on with the game, now that its players have changed."""
        self._seat_players()
        self._controller.send_layouts()
        self._controller.play_on()
        self._save()

    def _lay_table(self, seed: int | None, events: Sequence[Any], tick: int) -> None:
        table = self._hall.model.rematch()
        # With the usual nine digits, a pupil could try every seed against the dice so far.
        table.seed = secrets.randbits(128) if seed is None else seed
        for event in events:
            table.record(lists_to_tuples(event))
        self._controller = GameController(table, [], adviser=self._hall.adviser)
        self._controller.tick, self._is_recorded = tick, self.is_over
        self._seat_players()

    def _play_on_unseen(self) -> None:
        """Play up to the first pupil's move, before any device has the table to draw it on."""
        viewers, self._controller.viewers = self._controller.viewers, []
        self._controller.play_on()
        self._controller.viewers = viewers
        self._save()

    def _seat_players(self) -> None:
        hall, table = self._hall, self.table
        table.remote_seats = [self.seated.index(pupil) for pupil in self.pupils]
        self._viewers = {
            pupil: self._viewers.get(pupil) or Viewer(partial(hall.send, pupil))
            for pupil in self.pupils
        }
        for pupil, viewer in self._viewers.items():
            viewer.seat, viewer.has_coach = self.seated.index(pupil), hall.has_coach
        self._controller.viewers = list(self._viewers.values())
        players = [self._player_in(seat) for seat in range(len(self.seated))]
        table.seats = [player for player, _ in players]
        table.rename([name for _, name in players])

    def _player_in(self, seat: int) -> tuple[Any, str]:
        """Return who makes the moves in a seat, and the name that the seat has."""
        model, pupil = self._hall.model, self.seated[seat]
        bot = "random" if model.seats[seat] == HUMAN else model.seats[seat]
        name = model.chosen_names[seat]
        if pupil == BOT:
            return bot, name or default_name(bot, seat + 1)
        return bot if pupil in self.away else HUMAN, name or self._name_of(pupil)

    def _name_of(self, pupil: str) -> str:
        return self._hall.pupils[pupil].name if pupil in self._hall.pupils else ""

    def _save(self) -> None:
        table = self.table
        record = {"seated": list(self.seated), "away": sorted(self.away), "seed": table.seed}
        self._hall.save(self._key, record | {"events": table.events, "tick": self._controller.tick})
        # A game that a lesson defines for itself could not be rebuilt in a later activity.
        if self.is_over and not self._is_recorded and type(table.game) in GAMES.values():
            self._is_recorded = True
            players = tuple(BOT if pupil in self.away else pupil for pupil in self.seated)
            finished = FinishedGame(table.game, players, tuple(table.events))
            self._hall.save(f"{FINISHED}{secrets.token_hex(8)}", finished.to_data())
            self._hall.on_finished(finished)
