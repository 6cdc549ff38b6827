"""Turns what a user gave as the strategy into one policy for the whole table."""

import random
from collections.abc import Hashable, Iterable
from typing import Any

from kidsgames.analysis.messages import Say
from kidsgames.analysis.optimal import BestPlay
from kidsgames.analysis.unfolding import Policy
from kidsgames.errors import KidsGamesError
from kidsgames.games.choosing import Choice, ask, find_strategy, seated, strategy_name
from kidsgames.games.protocol import AnyGame, GameState, Moves, Strategy

REPEATS = 30


def make_policy(
    game: AnyGame,
    strategy: object,
    *,
    starts: Iterable[GameState],
    exact: bool,
    max_states: int,
    must_repeat: bool,
) -> Policy:
    """Return the function that picks the move of whichever seat is to decide.

    With `must_repeat`, a student's function has to answer the same question the same way.
    """
    entries = seated(game, strategy)
    if "optimal" in entries:
        return BestPlay(game, starts, exact, max_states).solved().move
    strategies = [find_strategy(game, entry, "optimal") for entry in entries]
    askers = [_Examiner().ask if must_repeat and callable(entry) else ask for entry in entries]
    view = game.view

    def quick(state: GameState, moves: Moves) -> Choice:
        """Ask a built-in strategy, and check further only if its answer is no move."""
        seat: int = state.seat
        answer: Any = strategies[seat](view(state, seat), moves)
        return answer if answer in moves else checking(state, moves)

    def checking(state: GameState, moves: Moves) -> Choice:
        seat: int = state.seat
        return askers[seat](strategies[seat], view(state, seat), moves, exact)

    is_ours = all(isinstance(entry, str) and entry in game.strategies for entry in entries)
    return quick if is_ours else checking


class _Examiner:
    """Catches a strategy that rolls its own dice, which would make an exact answer wrong.

    Every question is asked twice. The first of each kind is asked many times, while we watch
    whether Python's random generator moves.
    """

    def __init__(self) -> None:
        self._kinds: set[Hashable] = set()

    def ask(self, strategy: Strategy, view: Hashable, moves: Moves, exact: bool) -> Choice:
        kind = (moves, getattr(view, "square", None))
        is_new = kind not in self._kinds
        self._kinds.add(kind)
        repeats, generator = (REPEATS, random.getstate()) if is_new else (1, None)
        choice = ask(strategy, view, moves, exact)
        steady = all(ask(strategy, view, moves, exact) == choice for _ in range(repeats))
        if steady and (not is_new or random.getstate() == generator):
            return choice
        say = Say.STRATEGY_ROLLS_DICE if steady else Say.STRATEGY_WAVERS
        raise KidsGamesError(say(strategy=strategy_name(strategy), advice=Say.RETURN_CHANCES()))
