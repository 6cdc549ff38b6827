"""The widget in which a game is played. The page sends wishes, and is sent scenes."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from kidsgames import saves
from kidsgames.analysis.coach import Coach
from kidsgames.calls import entry_point
from kidsgames.display import rooms, scenes
from kidsgames.display.boards.pictures import DRAWINGS
from kidsgames.errors import KidsGamesError, TooBigError, crash_report, unknown
from kidsgames.files import Upload, read_bytes, write_whole
from kidsgames.games.protocol import OVER, TURN, Game
from kidsgames.table import AUTOMATIC, HUMAN, MOVE, Table

STATIC = Path(__file__).parent / "static"
SCRIPTS = ("dom.js", "board.js", "panels.js", "setup.js", "game.js")
SLICE = 0.03  # Seconds that the coach may think before the page is heard again.
# These answer one scene. If the game has moved on, as after a double click, they are dropped.
TIMELY = {"move", "handover", "continue", "think", "take_over"}


class GameWidget(anywidget.AnyWidget):
    """A game to play. `turns` and `winners` list the games that have been finished in it."""

    _esm = "\n".join((STATIC / name).read_text(encoding="utf-8") for name in SCRIPTS)
    _css = (STATIC / "game.css").read_text(encoding="utf-8")
    _stage: Any = traitlets.Dict().tag(sync=True)
    _scene: Any = traitlets.Dict().tag(sync=True)
    _speed = traitlets.Unicode("normal").tag(sync=True)

    def __init__(self, table: Table, coach: bool = False, is_room: bool = False) -> None:
        super().__init__()
        self._is_room, self._coaching = is_room, coach
        self._coach: Coach | None = None
        self._finished: dict[Table, tuple[int, int]] = {}
        self._replaced: Table | None = None  # Undo brings it back, until the new game is begun.
        self._memory: Path | None = None
        self._frames: list[scenes.Json] = []
        self._table, self._tick, self._stalled = table, 0, False
        self._sit_at(table)
        self._publish()
        self.on_msg(self._hear)

    @property
    def turns(self) -> list[int]:
        return [turns for turns, _ in self._finished.values()]

    @property
    def winners(self) -> list[int]:
        return [winner for _, winner in self._finished.values()]

    @entry_point
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game in progress to a JSON file."""
        write_whole(path, saves.saved(self._table))

    @entry_point
    def resume(self, path: str | os.PathLike[str]) -> None:
        """Go on with a saved game."""
        self._publish(self._resume(Upload(os.fspath(path), read_bytes(path, saves.MAX_BYTES))))

    def _hear(self, _: object, wish: dict[str, Any], buffers: list[Any]) -> None:
        if wish["do"] in TIMELY and wish["tick"] != self._tick:
            return
        file = (
            Upload(wish["name"], bytes(buffers[0]) if buffers else b"") if "name" in wish else None
        )
        was_stalled = self._stalled
        try:
            message = self._grant(wish, file)
        except KidsGamesError as error:
            message = self._worded(error, wish["do"])
        except (Exception, KeyboardInterrupt) as error:  # Else nothing would reach the page.
            message = f"That did not work, and the game is as it was. {crash_report(error)}"
        if message and wish["do"] == "think":
            self._coaching = False
        # A message stays while bots play on, and for as long as one is stalled.
        if message == "" and (self._stalled or (wish["do"] == "continue" and not was_stalled)):
            message = self._scene["message"]
        if message is not None:
            self._publish(message, wish["do"])

    def _worded(self, error: KidsGamesError, wish: str) -> str:
        if wish == "setup" and isinstance(error, TooBigError):
            return (
                "This board is too big for the optimal bot. Choose a smaller one, or another bot."
            )
        if self._stalled and not self._table.is_open(self._table.state.seat):
            # What the bot was given would show its hand.
            return re.split(r" It was given| Return one of moves", str(error))[0]
        return str(error)

    def _grant(self, wish: dict[str, Any], file: Upload | None) -> str | None:
        """Return a message for the next scene, or None if the scene stays as it is."""
        table = self._table
        match wish["do"]:
            case "move":
                table.move(wish["move"])
                self._replaced = None
                self._frames.append(scenes.frame(table))
                self._advance(new_turn=False)
            case "take_over":
                table.seats[table.state.seat] = HUMAN
                self._stalled = False
            case "continue":
                self._advance(new_turn=True)
            case "handover":
                table.hand_over()
            case "undo":
                self._undo()
            case "new":
                self._replace(table.rematch())
            case "setup":
                self._replace(rooms.table_from_form(wish["form"], file, table))
            case "resume" if file:
                return self._resume(file)
            case "open_hands":
                table.show_hands(bool(wish["on"]))
            case "coach":
                self._coaching = bool(wish["on"])
            case "think":
                self._think()
                return None
            case "save":
                self.send({"save": saves.saved(table)})
                return None
            case "hello":
                self._recall(wish["token"])
        return ""

    def _advance(self, new_turn: bool) -> None:
        table = self._table
        if new_turn or table.state.phase != TURN:
            self._stalled = True  # If a bot raises, the page must not ask it again and again.
            for _ in table.advance():
                self._frames.append(scenes.frame(table))
        self._stalled = False
        if table.waiting_for == OVER:
            self._finished[table] = (table.turns, table.state.seat)

    def _undo(self) -> None:
        if self._replaced:
            self._sit_at(self._replaced)
            self._replaced = None
        elif self._table.can_undo:
            self._table.undo()
            self._finished.pop(self._table, None)
            self._stalled = False

    def _resume(self, file: Upload) -> str:
        table, remark = saves.resumed(file, self._table)
        self._replace(table)
        return remark

    def _recall(self, token: object) -> None:
        self._memory = rooms.memory_file(token) if self._is_room else None
        if self._memory and self._memory.exists():
            file = Upload("The last game", self._memory.read_bytes())
            self._sit_at(saves.resumed(file, self._table)[0])

    def _replace(self, table: Table) -> None:
        replaced = self._replaced or self._table
        self._sit_at(table)
        self._replaced = replaced

    def _sit_at(self, table: Table) -> None:
        table.begin()
        stage = scenes.stage(table) | {"setup": rooms.setup_form(table) if self._is_room else None}
        if table.game != self._table.game:
            self._coach = None
        self._table, self._stage, self._stalled = table, stage, False

    def _think(self) -> None:
        table = self._table
        if self._coaching and table.waiting_for == MOVE:
            self._coach = self._coach or Coach(table.game)
            view = table.game.view(table.state, table.state.seat)
            advice = self._coach.think(view, table.game.moves(table.state), SLICE)
            self.send({"advice": scenes.coaching(self._coach, advice), "tick": self._tick})

    def _publish(self, message: str = "", answers: str = "") -> None:
        table = self._table
        if self._frames:
            self.send({"frames": self._frames})
            self._frames = []
        self._tick += 1
        self._scene = scenes.scene(table) | {
            "tick": self._tick,
            "message": message,
            "answers": answers,
            "stalled": self._stalled and table.waiting_for == AUTOMATIC,
            "coach": self._coaching,
            "can_undo": table.can_undo or self._replaced is not None,
        }
        if self._memory:
            write_whole(self._memory, saves.saved(table))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        live, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return live | scenes.still(self._table)._repr_mimebundle_(), metadata


@entry_point
def play(
    game: Game[Any],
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
    games = {rules.__name__.lower(): rules for rules in DRAWINGS}
    if str(game).lower() not in games:
        raise KidsGamesError(unknown("game", game, games))
    rules: Any = games[game.lower()]
    return GameWidget(Table(rules(), [HUMAN, rules.default_strategy()]), is_room=True)
