"""Keeps what was typed into a piece when its notebook's cell is run again."""

import contextlib
import sys
from collections import defaultdict
from typing import NamedTuple

from kidsgames.lessons.piece import Piece
from kidsgames.web.wishes import Json


class _Made(NamedTuple):
    run: int
    piece: Piece
    untouched: Json  # Its memory as the cell made it.


_MADE: defaultdict[tuple[str, type], list[_Made]] = defaultdict(list)  # By cell, in order.


def carry_over(new: Piece) -> None:
    """Give a piece the memory of the one that it replaces, if that had been typed in."""
    with contextlib.suppress(AttributeError, KeyError):  # No notebook, or its cells have no ids.
        shell = sys.modules["IPython"].get_ipython()
        made = _MADE[shell.kernel.get_parent()["metadata"]["cellId"], type(new)]
        made.append(_Made(shell.execution_count, new, new.memory()))
        if made[0].run != shell.execution_count:
            old = made.pop(0)
            if old.piece.memory() != old.untouched:
                new.recall(old.piece.memory())
