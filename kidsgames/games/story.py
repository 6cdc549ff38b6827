"""What a game must be able to say, in plain words, to be played at a table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar


class Telling(NamedTuple):
    """One event, as the onlookers see it."""

    line: str = ""
    path: Sequence[int] = ()  # The squares that the acting seat's piece passes over.
    die: int | None = None


class Pile(NamedTuple):
    """Some face-down cards."""

    name: str
    size: int


S = TypeVar("S")  # The game's state,
V = TypeVar("V")  # and its view.


class Story(ABC, Generic[S, V]):
    """The words of one game, between players with these names."""

    house_rules: ClassVar[Mapping[str, str]]  # Each option's label in the set-up panel.

    @abstractmethod
    def rules(self) -> list[str]:
        """A summary, in a few short paragraphs."""

    @abstractmethod
    def setting_up(self) -> str:
        """How to lay the game out on a real table."""

    @abstractmethod
    def fine_print(self) -> list[str]:
        """The rules that the screen applies by itself, and players on paper have to know."""

    @abstractmethod
    def card_text(self, card: str) -> str:
        """A few words to print on a card."""

    @abstractmethod
    def tell(self, before: S, event: Any, after: S, openly: bool) -> Telling:
        """Describe one event. Unless `openly`, the words must not depend on a hidden card."""

    @abstractmethod
    def question(self, view: V) -> str:
        """What the player is being asked."""

    @abstractmethod
    def label(self, view: V, move: str) -> str:
        """A move's button."""

    @abstractmethod
    def standing(self, view: V) -> str:
        """What everyone can see of the player whose view this is."""

    @abstractmethod
    def piles(self, view: V) -> list[Pile]:
        """The face-down cards."""

    @abstractmethod
    def solo_result(self, turns: str) -> str:
        """The last line of a solo game, which ends with `turns`."""

    def card_name(self, card: str) -> str:
        return card[:1].upper() + card[1:]
