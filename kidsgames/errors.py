"""The errors that a user can meet, and helpers that word them."""

import difflib
import operator
import reprlib
import traceback
from collections.abc import Iterable
from typing import Any

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 80


class KidsGamesError(Exception):
    """Something a user asked for cannot be done. The message says why, and what to try."""

    def _render_traceback_(self) -> list[str]:
        # Jupyter shows this in place of a traceback.
        return [f"{type(self).__name__}: {self}"]


class TooBigError(KidsGamesError):
    """A game or chain is past a size limit."""


def quoted(value: object) -> str:
    """`repr`, cut to a length that fits in a message."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "a huge number"


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is not one of the `known` names, and suggest the nearest."""
    names = list(known)
    near = difflib.get_close_matches(str(name).lower(), names, n=1, cutoff=0.5)
    guess = f" Did you mean {near[0]!r}?" if near else ""
    choices = f"Choose from: {', '.join(names)}." if names else "There are none to choose from."
    return f"There is no {kind} called {quoted(name)}.{guess} {choices}"


def whole_number(name: str, value: Any, least: int | None = 0, most: int | None = None) -> int:
    """`value` as an int, or an error that says what `name` may be."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number = operator.index(value)
        if (least is None or number >= least) and (most is None or number <= most):
            return number
    span = "" if least is None else f" from {least:,} " + ("up" if most is None else f"to {most:,}")
    raise KidsGamesError(f"{name} must be a whole number{span}, not {quoted(value)}.")


def crash_report(error: BaseException) -> str:
    """Describe an exception caught from a user's function, with the line that raised it."""
    report = f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)[1:]  # The first frame is the catcher's.
    if not frames:
        return report
    own = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{report}\n    line {own.lineno} of {own.name}: {own.line or ''}".rstrip(": ")
