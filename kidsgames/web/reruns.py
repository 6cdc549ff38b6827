"""Finds what a notebook's cell showed before it was run again, so that no work in it is lost."""

import contextlib
import sys
from collections import defaultdict
from typing import Any, NamedTuple

from kidsgames.web.live import Live


class Made(NamedTuple):
    run: int
    live: Any
    untouched: Any  # Its memory as the cell made it.


_MADE: defaultdict[tuple[str, type], list[Made]] = defaultdict(list)  # By cell, in order.


def replaced_by(new: Live) -> Made | None:
    """Record that the running cell made `new`, and return what it made in its place last time."""
    with contextlib.suppress(AttributeError, KeyError):  # No notebook, or its cells have no ids.
        shell = sys.modules["IPython"].get_ipython()
        made = _MADE[shell.kernel.get_parent()["metadata"]["cellId"], type(new)]
        made.append(Made(shell.execution_count, new, new.memory()))
        if made[0].run != shell.execution_count:
            return made.pop(0)
    return None


def carry_over(new: Live) -> None:
    """Give a piece the memory of the one that it replaces, if that had been typed in."""
    if (old := replaced_by(new)) and old.live.memory() != old.untouched:
        new.recall(old.live.memory())
