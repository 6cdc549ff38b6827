"""What every game provides. Play, simulation and exact analysis use nothing else.

A state is an immutable value that is in one of three situations:

- it is over (`phase == OVER`), and `seat` is the winner;
- it waits for chance, and `outcomes` lists what may happen;
- it waits for `seat` to choose one of `moves`.

Either way, `after` gives the next state. Every turn begins in a state with `phase == TURN`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from inspect import signature
from types import MethodType
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from kidsgames.errors import KidsGamesError, quoted
from kidsgames.games.story import Story

TURN = "turn"
OVER = "over"

Event = str | int  # A move, or an outcome of chance.
Moves = tuple[str, ...]
Strategy = Callable[[Any, Moves], str | Mapping[str, Any]]


class GameState(Hashable, Protocol):
    @property
    def phase(self) -> str: ...
    @property
    def seat(self) -> int: ...


S = TypeVar("S", bound=GameState)


@dataclass(frozen=True, init=False, repr=False)
class Game(ABC, Generic[S]):
    """A game's options, as dataclass fields, and its rules, as methods."""

    players: int

    strategies: ClassVar[Mapping[str, Strategy]]  # The one to recommend comes first.
    longer_is_better: ClassVar[bool]  # The aim of solo play.
    most_players: ClassVar[int]

    @abstractmethod
    def start(self) -> S:
        """The state before anything has been dealt or rolled."""

    @abstractmethod
    def outcomes(self, state: S) -> tuple[Event, ...]:
        """Equally likely outcomes, where repeats add weight. Empty unless chance is next."""

    @abstractmethod
    def moves(self, state: S) -> Moves:
        """The distinct legal moves, in the rules' order. Empty unless a player is next."""

    @abstractmethod
    def after(self, state: S, event: Any) -> S:
        """The state after one of its outcomes or moves."""

    @abstractmethod
    def view(self, state: S, seat: int) -> Hashable:
        """What the player in `seat` may know."""

    @classmethod
    def default_strategy(cls) -> str:
        return next(iter(cls.strategies), "random")

    @property
    def higher_scores_better(self) -> bool:
        """A score is the chance to win if several play, and else the number of turns."""
        return self.players > 1 or self.longer_is_better

    def cards(self) -> list[str]:
        """The cards that `with_card` accepts."""
        return []

    def with_card(self, card: str) -> Self:
        """The same game, where seat 0 starts with `card`."""
        raise KidsGamesError(f"{type(self).__name__} has no cards.")

    def starts_by_square(self) -> dict[int, S]:
        """The start, with seat 0 moved to each square in turn."""
        raise KidsGamesError(f"{type(self).__name__} has no squares.")

    def imagine(self, view: Any, uniform: Callable[[], float]) -> S:
        """A state that fits the view of the player who is deciding, with hidden cards at random."""
        raise KidsGamesError(f"{type(self).__name__} has no coach.")

    def story(self, names: Sequence[str]) -> Story:
        """The words for playing this game at a table."""
        raise KidsGamesError(f"{type(self).__name__} cannot be played at a table.")

    def _set(self, **options: object) -> None:
        for name, value in options.items():
            object.__setattr__(self, name, value)

    def __getstate__(self) -> dict[str, Any]:
        """Without the caches, which cannot be pickled."""
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def __repr__(self) -> str:
        """The call that makes this game, without the options that are at their defaults."""
        defaults = signature(type(self)).parameters
        words: list[str] = []
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name == "board":
                words.insert(0, repr(value.source or value.contents()))
            elif field.name == "players" or value != defaults[field.name].default:
                words.append(f"{field.name}={value!r}")
        return f"{type(self).__name__}({', '.join(words)})"


def check_game(game: object) -> None:
    if not isinstance(game, Game):
        name = game.__name__ if isinstance(game, type) else quoted(game)
        raise KidsGamesError(
            f"{name} is not a game that is ready to play. Make one first, brackets and all: "
            'kg.Looping("small", players=1), for example.'
        )


T = TypeVar("T")


def maker(kind: type[T]) -> Callable[[tuple[Any, ...]], T]:
    """Makes a NamedTuple from a tuple of all its fields, in little over half the usual time."""
    return MethodType(tuple.__new__, kind)


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """A copy of `values` with one of them replaced."""
    copy = [*values]
    copy[index] = value
    return tuple(copy)
