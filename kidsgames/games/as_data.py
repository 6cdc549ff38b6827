"""A game's board and options as plain data, for saved games and strategy questions."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar, cast

from kidsgames.errors import KidsGamesError
from kidsgames.games.messages import Say
from kidsgames.games.protocol import AnyGame

G = TypeVar("G", bound=AnyGame)


def game_contents(game: AnyGame) -> dict[str, Any]:
    """A game as plain data."""
    options = {field.name: getattr(game, field.name) for field in fields(game)}
    board = options.pop("board").contents()
    # The order of seats, decks and products matters, and some programs sort JSON's keys.
    order = {key: list(table) for key, table in board.items() if isinstance(table, dict)}
    return {"game": type(game).__name__, "board": board, "order": order, "options": options}


def game_from(rules: Callable[..., G], contents: dict[str, Any]) -> G:
    """Make a game again from `game_contents`. Its errors are clauses."""
    if contents["options"].keys() != {field.name for field in fields(cast(type[G], rules))} - {
        "board"
    }:
        raise KidsGamesError(Say.WRONG_OPTIONS(game=rules.__name__))
    board = dict(contents["board"])
    try:
        for key, names in contents["order"].items():
            board[key] = {name: board[key][name] for name in names} | board[key]
    except (KeyError, TypeError):
        raise KidsGamesError(Say.WRONG_ORDER()) from None
    return rules(board, **contents["options"])
