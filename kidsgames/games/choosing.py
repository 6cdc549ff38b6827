"""Asks a strategy for its move, checks the answer, and draws at random."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

from kidsgames.errors import KidsGamesError, crash_report, quoted, unknown
from kidsgames.games.protocol import Game, Moves, Strategy
from kidsgames.probabilities import whole_weights

Choice = str | dict[str, int]  # One move, or moves with whole-number weights.
Uniform = Callable[[], float]


def any_move(view: Hashable, moves: Moves) -> Mapping[str, Fraction]:
    """The `random` strategy of every game: each distinct legal move is equally likely."""
    return dict.fromkeys(moves, _one_in(len(moves)))


@cache
def _one_in(count: int) -> Fraction:
    return Fraction(1, count)


def seated(game: Game[Any], strategy: object) -> list[Any]:
    """One entry a seat, from one strategy for all or a list of them."""
    if not isinstance(strategy, list | tuple):
        return [strategy] * game.players
    if len(strategy) != game.players:
        raise KidsGamesError(
            f"This game has players={game.players}, but the list has {len(strategy)} in it. "
            f"List one for each seat, or make the game with players={len(strategy)}."
        )
    return list(strategy)


def check_against(game: Game[Any], against: object) -> None:
    if (game.players > 1) != (against is not None):
        raise KidsGamesError("Pass against= for a game of several players, and only then.")


def find_strategy(game: Game[Any], strategy: object, *also: str) -> Strategy:
    """A student's function or a built-in one. `also` are other names that the caller knows."""
    if callable(strategy):
        return strategy
    built_in = {**game.strategies, "random": any_move}
    if isinstance(strategy, str) and strategy in built_in:
        return built_in[strategy]
    message = unknown(f"{type(game).__name__} strategy", strategy, [*built_in, *also])
    raise KidsGamesError(f"{message} Or give a function (view, moves) of your own.")


def ask(strategy: Strategy, view: Hashable, moves: Moves, exact: bool = False) -> Choice:
    """A strategy's answer, once it is known to be legal."""
    try:
        answer = strategy(view, moves)
    except (Exception, SystemExit) as error:
        raise KidsGamesError(
            f"{strategy_name(strategy)} raised {crash_report(error)}\n"
            f"It is called as strategy(view, moves), and must return one of the moves. "
            f"It was given moves = {moves} and\nview = {view}"
        ) from None
    if isinstance(answer, str) and answer in moves:
        return answer
    if not isinstance(answer, Mapping):
        raise _illegal(strategy, answer, view, moves)
    try:
        weights = whole_weights(answer.items(), exact)
    except KidsGamesError as error:
        raise KidsGamesError(
            f"{strategy_name(strategy)} returned {quoted(answer)}, where {error}"
        ) from None
    for move in weights:
        if move not in moves:
            raise _illegal(strategy, move, view, moves)
    return {move: weights[move] for move in moves if move in weights}


def _illegal(strategy: Strategy, answer: object, view: Hashable, moves: Moves) -> KidsGamesError:
    hint = " Does every path through it end in `return`?" if answer is None else ""
    return KidsGamesError(
        f"{strategy_name(strategy)} returned {quoted(answer)}, which is not a legal move here."
        f"{hint} Return one of moves = {moves}. It was given\nview = {view}"
    )


def strategy_name(strategy: Strategy) -> str:
    name = getattr(strategy, "__name__", "")
    return f"The strategy {name}" if name.isidentifier() else "Your strategy"


def draw_move(choice: Choice, uniform: Uniform) -> str:
    if isinstance(choice, str):
        return choice
    *others, last = choice
    if others:
        point, total, passed = uniform(), sum(choice.values()), 0
        for move in others:
            passed += choice[move]
            if point < passed / total:
                return move
    return last


def stream(seed: int, label: object) -> Uniform:
    """Random numbers that depend on the seed and the label alone.

    Only `Random.random` is handed out: Python keeps it, unlike `choice`, the same in every version.
    """
    return Random(f"{seed}/{label}").random
