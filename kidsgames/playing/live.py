"""A game to play in a notebook, or on a lesson's page."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kidsgames.analysis.coaching.coach import Coach
from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload, read_bytes, write_whole
from kidsgames.games.protocol import AnyGame
from kidsgames.playing import rooms, saves, scenes
from kidsgames.playing.findings import reckoning_of
from kidsgames.playing.host import Host
from kidsgames.playing.memory import memory_file
from kidsgames.playing.messages import Say
from kidsgames.playing.reviews import Review
from kidsgames.playing.table import HUMAN, Table
from kidsgames.progress import entry_point, progress
from kidsgames.web.live import Live
from kidsgames.web.presenting import presented
from kidsgames.web.wishes import Json


class LiveGame(Live):
    """A game to play. `turns` and `winners` list the games that have been finished in it."""

    view = "game"

    def __init__(self, table: Table, coach: bool = False, is_room: bool = False) -> None:
        super().__init__()
        self._file: Path | None = None
        self._earlier: list[tuple[int, int]] = []  # Finished before the page was reloaded.
        self._host = Host(table, self.post, coach, is_room)

    @property
    def table(self) -> Table:
        return self._host.table

    @property
    def turns(self) -> list[int]:
        return [turns for turns, _ in [*self._earlier, *self._host.finished.values()]]

    @property
    def winners(self) -> list[int]:
        return [winner for _, winner in [*self._earlier, *self._host.finished.values()]]

    @entry_point
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game in progress to a JSON file."""
        write_whole(path, saves.saved(self._host.table))

    @entry_point
    def resume(self, path: str | os.PathLike[str]) -> None:
        """Go on with a saved game."""
        self._host.resume(Upload(os.fspath(path), read_bytes(path, saves.MAX_BYTES)))

    def hear(self, wish: Json, buffers: Sequence[bytes] = ()) -> None:
        if wish["do"] == "hello":
            self._file = memory_file(wish["token"])
            if self._file and self._file.exists():
                wish = wish | {"saved": self._file.read_text(encoding="utf-8")}
        self._host.hear(wish, buffers)

    def post(self, message: Json) -> None:
        super().post(message)
        if "scene" in message and self._file:
            self.save(self._file)

    def still(self) -> dict[str, str]:
        return scenes.still(self._host.table)

    def memory(self) -> Json:
        now = self._host.table
        others = [result for table, result in self._host.finished.items() if table is not now]
        return {"saved": saves.saved(now), "earlier": [*self._earlier, *others]}

    def recall(self, memory: Json) -> None:
        self._earlier = [(int(turns), int(winner)) for turns, winner in memory["earlier"]]
        self._host.finished.clear()
        self._host.hear({"do": "hello", "saved": memory["saved"]})


@entry_point
def play(
    game: AnyGame,
    seats: object = HUMAN,
    seed: int | None = None,
    *,
    names: Sequence[str] | None = None,
    open_hands: bool | None = None,
    coach: bool = False,
) -> LiveGame:
    """Play on a drawn board. End a cell with it.

    seats       "human", a strategy, or a list with one of these for each seat
    seed        the same seed gives the same dice
    open_hands  show everyone's cards; by default, only when no human plays
    coach       show what each move is worth
    """
    table = Table(game, seats, names, seed)
    if open_hands is not None:
        table.show_hands(open_hands)
    return presented(LiveGame(table, coach=coach))


@entry_point
def room(game: str) -> LiveGame:
    """A game room, with a panel to set the game up: room("looping") or room("autofit")."""
    return presented(LiveGame(rooms.first_table(game), is_room=True))


@entry_point
def review(played: object, seat: int = 0) -> Review:
    """Was it luck? Go through a game from `play` or `room`, or a saved one, for one seat."""
    table: Any
    if isinstance(played, str | os.PathLike):
        table = saves.opened(Upload(os.fspath(played), read_bytes(played, saves.MAX_BYTES)))
    elif not isinstance(table := getattr(played, "table", None), Table):
        raise KidsGamesError(Say.NOT_A_PLAYED_GAME(given=played))
    reckoning = reckoning_of(table, seat, Coach(table.game))
    for _ in progress(reckoning.work, "Going through the game"):
        pass
    return Review(table, seat, reckoning)
