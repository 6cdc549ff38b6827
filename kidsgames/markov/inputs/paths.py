"""Estimates a chain from paths, by counting their steps."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any

from kidsgames.errors import KidsGamesError, TooBigError
from kidsgames.markov.graph import State
from kidsgames.markov.inputs.exploring import Pairs
from kidsgames.markov.inputs.matrices import Table
from kidsgames.markov.inputs.naming import check_hashable
from kidsgames.markov.messages import Say
from kidsgames.markov.walking import MAX_PATH, OnePath


def counted_steps(paths: Any) -> tuple[Pairs, Table, Counter[State]]:
    """The paths' starting distribution, their table of steps, and how many stop in each state."""
    starts, stops, steps = Counter[State](), Counter[State](), Counter[tuple[State, State]]()
    for path in _each_path(paths):
        try:
            starts.update(path[:1])
            stops.update(path[-1:])
            steps.update(pairwise(path))
        except TypeError:
            for state in path:
                check_hashable(state)
            raise KidsGamesError(Say.GAP_IN_PATH(path=path)) from None
    if not steps:
        raise KidsGamesError(Say.NO_STEPS(given=paths))
    onward: dict[State, Counter[State]] = {state: Counter() for state in starts}
    for (state, following), times in steps.items():
        onward.setdefault(state, Counter())[following] = times
        onward.setdefault(following, Counter())
    if gaps := [state for state in onward if _is_missing(state)]:
        raise KidsGamesError(Say.GAP_IN_PATH(path=gaps))
    return _shares(starts), {state: _shares(counts) for state, counts in onward.items()}, stops


def _is_missing(state: object) -> bool:
    is_pandas = type(state).__name__ in ("NAType", "NaTType")
    return is_pandas or (isinstance(state, float) and math.isnan(state))


def _shares(counts: Counter[State]) -> Pairs:
    total = counts.total()
    return [(state, Fraction(times, total)) for state, times in counts.items()]


def _each_path(paths: Any) -> list[list[State]]:
    """The paths, as lists. A flat list of numbers or words is one path."""
    items = _listed(paths)
    is_one_text = len(items) == 1 and isinstance(items[0], str)  # Its letters are the states.
    if isinstance(paths, OnePath) or (all(map(_is_a_state, items)) and not is_one_text):
        return [items]
    return list(map(_listed, items))


def _is_a_state(item: object) -> bool:
    return isinstance(item, str) or not isinstance(item, Iterable) or hasattr(item, "_fields")


def _listed(things: Any) -> list[Any]:
    has_no_order = isinstance(things, Set | Mapping) or hasattr(things, "columns")
    if has_no_order or not isinstance(things, Iterable):
        raise KidsGamesError(Say.NOT_PATHS(given=things))
    items = list(islice(things.tolist() if hasattr(things, "tolist") else things, MAX_PATH + 2))
    if len(items) > MAX_PATH + 1:
        raise TooBigError(Say.PATH_TOO_LONG(most=MAX_PATH))
    return items
