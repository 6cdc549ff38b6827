"""What CSV files and workbooks have in common."""

import unicodedata
from collections.abc import Mapping
from typing import Protocol

from kidsgames.messages import Message

MAX_BYTES = 5_000_000
MOST_ROWS, MOST_COLUMNS = 5_000, 1_000

Place = tuple[int, int]  # A row and a column, each counted from 0.


class Grid(Protocol):
    """A file's cells."""

    suffix: str  # Of a copy's name.
    rows: list[list[str]]

    def why_locked(self, place: Place) -> Message | None:
        """Why no mark may be written in a cell, as a clause, or None if one may."""

    def patched(self, marks: Mapping[Place, float]) -> bytes:
        """The file again, with these cells changed and nothing else."""


def tidy(text: str) -> str:
    """A cell's text, without what cannot be seen."""
    text = unicodedata.normalize("NFKC", text)
    return " ".join("".join(c for c in text if c not in "\u200b\u200e\u200f\ufeff").split())
