"""The record of a game that pupils have played to its end, which a lesson's pieces can count."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from kidsgames.games.catalogue import GAMES, game_from_data, game_to_data
from kidsgames.games.protocol import OVER, TURN, AnyGame, Event
from kidsgames.widgets.component import Json


@dataclass(frozen=True)
class FinishedGame:
    """One finished game of Looping or Autofit.

    Attributes:
        game: The game that was played, with its board and its rules.
        pupils: The id of the pupil in each seat, or "" for a bot. It is never a name.
        events: Every roll, card and move, in order.
    """

    game: AnyGame
    pupils: tuple[str, ...]
    events: tuple[Event, ...]

    @cached_property
    def states(self) -> list[Any]:
        """The state at the start of each turn, and then the one in which the game is over."""
        every = accumulate(self.events, self.game.after, initial=self.game.start())
        return [state for state in every if state.phase in (TURN, OVER)]

    @property
    def turns(self) -> int:
        """The number of turns, counting every player's."""
        return len(self.states) - 1

    @property
    def starter(self) -> int:
        """The seat that had the first turn."""
        return int(self.states[0].seat)

    @property
    def winner(self) -> int:
        """The seat that won."""
        return int(self.states[-1].seat)

    @property
    def pupils_seats(self) -> list[int]:
        """The seats in which pupils sat."""
        return [seat for seat, pupil in enumerate(self.pupils) if pupil]

    def to_data(self) -> Json:
        """Return the record as data that JSON can store."""
        return {"game": game_to_data(self.game), "pupils": self.pupils, "events": self.events}

    @staticmethod
    def from_data(data: Json) -> "FinishedGame":
        """Return the record that `to_data` described."""
        game = _game_described_by(json.dumps(data["game"]))
        return FinishedGame(game, tuple(data["pupils"]), tuple(data["events"]))


def games_of(game: AnyGame | None, finished: Sequence[FinishedGame]) -> list[FinishedGame]:
    """Return the games that were played on the same board as `game`, and by the same rules."""
    return [each for each in finished if each.game == game]


@lru_cache(maxsize=32)  # A class plays a few games hundreds of times, and boards are slow to check.
def _game_described_by(text: str) -> AnyGame:
    data = json.loads(text)
    return game_from_data(GAMES[data["game"].lower()], data)
