"""Saved games: JSON that holds the board, the options and the events, and never code."""

import json
from typing import Any

from kidsgames.errors import KidsGamesError, whole_number
from kidsgames.files import Upload, decode
from kidsgames.games.as_data import game_contents, game_from
from kidsgames.playing.messages import Say
from kidsgames.playing.table import HUMAN, Table, player_kind
from kidsgames.web.wishes import Json

FORMAT = 1
KIND = "kidsgames saved game"
MAX_BYTES = 1_000_000


def saved(table: Table) -> str:
    """The text of a table's saved game."""
    contents = {
        "kind": KIND,
        "format": FORMAT,
        **game_contents(table.game),
        "seats": [s if isinstance(s, str) else {"function": player_kind(s)} for s in table.seats],
        "names": table.names,
        "open_hands": table.open_hands,
        "seed": table.seed,
        "events": [moment.event for moment in table.moments[1:]],
    }
    return json.dumps(contents, ensure_ascii=False) + "\n"


def resumed(file: Upload, current: Table) -> tuple[Table, str]:
    """The saved game, and a remark if a seat had to change hands. `current` is left as it is."""
    try:
        return _resumed(_contents(file.content), current)
    except KidsGamesError as error:
        raise KidsGamesError(Say.CANNOT_RESUME(name=file.name, cause=error)) from None


def _contents(raw: bytes) -> Json:
    try:
        contents = json.loads(decode(raw, MAX_BYTES))
    except (ValueError, RecursionError):
        raise KidsGamesError(Say.UNREADABLE_SAVE()) from None
    if not isinstance(contents, dict) or contents.get("kind") != KIND:
        raise KidsGamesError(Say.FOREIGN_SAVE())
    if whole_number("format", contents.get("format"), least=1) > FORMAT:
        raise KidsGamesError(Say.NEWER_SAVE())
    shapes = {"game": str, "board": dict, "options": dict, "seats": list, "names": list}
    for key, shape in (
        shapes | {"order": dict, "open_hands": bool, "seed": int, "events": list}
    ).items():
        if not isinstance(contents.get(key), shape):
            raise KidsGamesError(Say.SAVE_LACKS_KEY(key=key))
    return contents


def _resumed(contents: Json, current: Table) -> tuple[Table, str]:
    rules: Any = type(current.game)
    if contents["game"] != rules.__name__:
        raise KidsGamesError(Say.OTHER_GAMES_SAVE(saved=contents["game"], game=rules.__name__))
    game = game_from(rules, contents)

    seats, remark = [], ""
    for number, seat in enumerate(contents["seats"]):
        if isinstance(seat, dict):  # Only a function that is at this table already can take over.
            here = current.seats[number : number + 1] + current.seats
            name = seat.get("function")
            seat = next((s for s in here if callable(s) and player_kind(s) == name), HUMAN)
            if seat == HUMAN:
                remark = Say.FUNCTION_NOT_HERE(name=name)
        seats.append(seat)
    table = Table(game, seats, contents["names"], contents["seed"])
    table.show_hands(contents["open_hands"])
    for number, event in enumerate(contents["events"], 1):
        try:
            table.record(event)
        except KidsGamesError as error:
            raise KidsGamesError(Say.IMPOSSIBLE_SAVE(number=number, cause=error)) from None
    return table, remark
