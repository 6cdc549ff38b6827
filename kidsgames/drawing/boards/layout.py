"""What a game's drawing provides, and how numbers tint it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from kidsgames.drawing.shapes import Point, Shape


class Tint(NamedTuple):
    colour: str
    text: str


class Drawing(ABC):
    """The layout of one board. The same shapes serve the widget and the still pictures."""

    view: tuple[float, float, float, float]  # Left, top, width and height.
    spots: list[Point]  # The centre of each square.

    def __init__(self, board: Any) -> None:
        self.board = board

    @abstractmethod
    def shapes(self, tints: Mapping[int, Tint] | None = None) -> list[Shape]:
        """The whole board, without pieces."""

    @abstractmethod
    def description(self) -> str:
        """The board in words, for someone who cannot see it."""

    @abstractmethod
    def seat_colours(self) -> list[str]: ...

    @abstractmethod
    def piece(self, seat: int) -> list[Shape]: ...

    @abstractmethod
    def cards(self) -> Mapping[str, list[Shape]]:
        """The symbol on each card."""

    @abstractmethod
    def backs(self) -> Mapping[str, tuple[str, str]]:
        """The colour and the mark on the back of each deck or pile."""

    def spot(self, seat: int, square: int) -> Point:
        return self.spots[square]

    def square_name(self, square: int) -> str:
        return str(square)
