"""The widget in which a game is played in a notebook."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from kidsgames.files import Upload, read_bytes, write_whole
from kidsgames.games.protocol import AnyGame
from kidsgames.playing import rooms, saves, scenes
from kidsgames.playing.host import Host
from kidsgames.playing.memory import memory_file
from kidsgames.playing.scripts import GAME_SCRIPTS
from kidsgames.playing.table import HUMAN, Table
from kidsgames.progress import entry_point
from kidsgames.web.scripts import WIDGET_STYLES, static
from kidsgames.web.wishes import Json


class GameWidget(anywidget.AnyWidget):
    """A game to play. `turns` and `winners` list the games that have been finished in it."""

    _esm = static(*GAME_SCRIPTS)
    _css = static(WIDGET_STYLES)
    _stage: Any = traitlets.Dict().tag(sync=True)
    _scene: Any = traitlets.Dict().tag(sync=True)
    _speed = traitlets.Unicode("normal").tag(sync=True)

    def __init__(self, table: Table, coach: bool = False, is_room: bool = False) -> None:
        super().__init__()
        self._memory: Path | None = None
        self._host = Host(table, self._post, coach, is_room)
        self.on_msg(self._hear)

    @property
    def turns(self) -> list[int]:
        return [turns for turns, _ in self._host.finished.values()]

    @property
    def winners(self) -> list[int]:
        return [winner for _, winner in self._host.finished.values()]

    @entry_point
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game in progress to a JSON file."""
        write_whole(path, saves.saved(self._host.table))

    @entry_point
    def resume(self, path: str | os.PathLike[str]) -> None:
        """Go on with a saved game."""
        self._host.resume(Upload(os.fspath(path), read_bytes(path, saves.MAX_BYTES)))

    def _hear(self, _: object, wish: Json, buffers: list[bytes]) -> None:
        if wish["do"] == "hello":
            self._memory = memory_file(wish["token"])
            if self._memory and self._memory.exists():
                wish = wish | {"saved": self._memory.read_text(encoding="utf-8")}
        self._host.hear(wish, buffers)

    def _post(self, message: Json) -> None:
        if "stage" in message:
            self._stage = message["stage"]
        elif "scene" in message:
            self._scene = message["scene"]
            if self._memory:
                self.save(self._memory)
        else:
            self.send(message)

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json]:
        live, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return live | scenes.still(self._host.table)._repr_mimebundle_(), metadata


@entry_point
def play(
    game: AnyGame,
    seats: object = HUMAN,
    seed: int | None = None,
    *,
    names: Sequence[str] | None = None,
    open_hands: bool | None = None,
    coach: bool = False,
) -> GameWidget:
    """Play on a drawn board. End a cell with it.

    seats       "human", a strategy, or a list with one of these for each seat
    seed        the same seed gives the same dice
    open_hands  show everyone's cards; by default, only when no human plays
    coach       show what each move is worth
    """
    table = Table(game, seats, names, seed)
    if open_hands is not None:
        table.show_hands(open_hands)
    return GameWidget(table, coach=coach)


@entry_point
def room(game: str) -> GameWidget:
    """A game room, with a panel to set the game up: room("looping") or room("autofit")."""
    return GameWidget(rooms.first_table(game), is_room=True)
