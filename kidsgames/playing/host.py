"""Hosts a game for a page, which sends wishes and is sent scenes. It needs no widgets."""

import re
from collections.abc import Callable
from typing import Any

from kidsgames.analysis.coach import Coach
from kidsgames.errors import KidsGamesError, TooBigError, crash_report
from kidsgames.files import Upload
from kidsgames.games.protocol import OVER, TURN
from kidsgames.playing import rooms, saves, scenes
from kidsgames.playing.table import AUTOMATIC, HUMAN, MOVE, Table

SLICE = 0.03  # Seconds that the coach may think before the page is heard again.
# These answer one scene. If the game has moved on, as after a double click, they are dropped.
TIMELY = {"move", "handover", "continue", "think", "take_over"}


class Host:
    """`post` takes each message to the page: a stage, a scene, frames, advice or a save."""

    def __init__(
        self, table: Table, post: Callable[[scenes.Json], None], coach: bool, is_room: bool
    ) -> None:
        self.table = table
        self.finished: dict[Table, tuple[int, int]] = {}  # The turns, and the winner.
        self._post, self._is_room, self._coaching = post, is_room, coach
        self._coach: Coach | None = None
        self._replaced: Table | None = None  # Undo brings it back, until the new game is begun.
        self._frames: list[scenes.Json] = []
        self._tick, self._stalled, self._message = 0, False, ""
        self._sit_at(table)
        self._publish()

    def resume(self, file: Upload) -> None:
        self._publish(self._resume(file))

    def hear(self, wish: dict[str, Any], buffers: list[Any]) -> None:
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
            message = self._message
        if message is not None:
            self._publish(message, wish["do"])

    def _worded(self, error: KidsGamesError, wish: str) -> str:
        if wish == "setup" and isinstance(error, TooBigError):
            return (
                "This board is too big for the optimal bot. Choose a smaller one, or another bot."
            )
        if self._stalled and not self.table.is_open(self.table.state.seat):
            # What the bot was given would show its hand.
            return re.split(r" It was given| Return one of moves", str(error))[0]
        return str(error)

    def _grant(self, wish: dict[str, Any], file: Upload | None) -> str | None:
        """Return a message for the next scene, or None if the scene stays as it is."""
        table = self.table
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
                self._post({"save": saves.saved(table)})
                return None
            case "hello" if wish.get("saved"):
                self._sit_at(
                    saves.resumed(Upload("The last game", wish["saved"].encode()), table)[0]
                )
        return ""

    def _advance(self, new_turn: bool) -> None:
        table = self.table
        if new_turn or table.state.phase != TURN:
            self._stalled = True  # If a bot raises, the page must not ask it again and again.
            for _ in table.advance():
                self._frames.append(scenes.frame(table))
        self._stalled = False
        if table.waiting_for == OVER:
            self.finished[table] = (table.turns, table.state.seat)

    def _undo(self) -> None:
        if self._replaced:
            self._sit_at(self._replaced)
            self._replaced = None
        elif self.table.can_undo:
            self.table.undo()
            self.finished.pop(self.table, None)
            self._stalled = False

    def _resume(self, file: Upload) -> str:
        table, remark = saves.resumed(file, self.table)
        self._replace(table)
        return remark

    def _replace(self, table: Table) -> None:
        replaced = self._replaced or self.table
        self._sit_at(table)
        self._replaced = replaced

    def _sit_at(self, table: Table) -> None:
        table.begin()
        stage = scenes.stage(table) | {"setup": rooms.setup_form(table) if self._is_room else None}
        if table.game != self.table.game:
            self._coach = None
        self.table, self._stalled = table, False
        self._post({"stage": stage})

    def _think(self) -> None:
        table = self.table
        if self._coaching and table.waiting_for == MOVE:
            self._coach = self._coach or Coach(table.game)
            view = table.game.view(table.state, table.state.seat)
            advice = self._coach.think(view, table.game.moves(table.state), SLICE)
            self._post({"advice": scenes.coaching(self._coach, advice), "tick": self._tick})

    def _publish(self, message: str = "", answers: str = "") -> None:
        table = self.table
        if self._frames:
            self._post({"frames": self._frames})
            self._frames = []
        self._tick, self._message = self._tick + 1, message
        scene = scenes.scene(table) | {
            "tick": self._tick,
            "message": message,
            "answers": answers,
            "stalled": self._stalled and table.waiting_for == AUTOMATIC,
            "coach": self._coaching,
            "can_undo": table.can_undo or self._replaced is not None,
        }
        self._post({"scene": scene})
