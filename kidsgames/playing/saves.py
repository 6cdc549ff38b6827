"""Saved games: JSON that holds the board, the options and the events, and never code."""

import json
from typing import Any

from kidsgames.errors import KidsGamesError, quoted, whole_number
from kidsgames.files import Upload, decode
from kidsgames.games.as_data import game_contents, game_from
from kidsgames.playing.table import HUMAN, Table, player_kind

FORMAT = 1
KIND = "kidsgames saved game"
MAX_BYTES = 1_000_000


def saved(table: Table) -> str:
    contents = {
        "kind": KIND,
        "format": FORMAT,
        **game_contents(table.game),
        "seats": [s if isinstance(s, str) else {"function": player_kind(s)} for s in table.seats],
        "names": table.names,
        "open_hands": table.open_hands,
        "seed": table.seed,
        "events": [step.event for step in table.steps[1:]],
    }
    return json.dumps(contents, ensure_ascii=False) + "\n"


def resumed(file: Upload, current: Table) -> tuple[Table, str]:
    """The saved game, and a remark if a seat had to change hands. `current` is left as it is."""
    try:
        return _resumed(_contents(file.content), current)
    except KidsGamesError as error:
        raise KidsGamesError(
            f"{file.name} cannot be resumed: {error} The game on the board is unchanged."
        ) from None


def _contents(raw: bytes) -> dict[str, Any]:
    try:
        contents = json.loads(decode(raw, MAX_BYTES))
    except (ValueError, RecursionError):
        raise KidsGamesError("it is damaged, or is not a saved game.") from None
    if not isinstance(contents, dict) or contents.get("kind") != KIND:
        raise KidsGamesError("it is not a game saved by kidsgames.")
    if whole_number("format", contents.get("format"), least=1) > FORMAT:
        raise KidsGamesError("it was saved by a newer version of kidsgames.")
    shapes = {"game": str, "board": dict, "options": dict, "seats": list, "names": list}
    for key, shape in (
        shapes | {"order": dict, "open_hands": bool, "seed": int, "events": list}
    ).items():
        if not isinstance(contents.get(key), shape):
            raise KidsGamesError(f"it is damaged: {key!r} is missing or wrong.")
    return contents


def _resumed(contents: dict[str, Any], current: Table) -> tuple[Table, str]:
    rules: Any = type(current.game)
    if contents["game"] != rules.__name__:
        raise KidsGamesError(f"it is a game of {quoted(contents['game'])}, not {rules.__name__}.")
    game = game_from(rules, contents)

    seats, remark = [], ""
    for number, seat in enumerate(contents["seats"]):
        if isinstance(seat, dict):  # Only a function that is at this table already can take over.
            here = current.seats[number : number + 1] + current.seats
            name = seat.get("function")
            seat = next((s for s in here if callable(s) and player_kind(s) == name), HUMAN)
            if seat == HUMAN:
                remark = (
                    f"The function {quoted(name)} is not at this table, so a human plays for it."
                )
        seats.append(seat)
    table = Table(game, seats, contents["names"], contents["seed"])
    table.show_hands(contents["open_hands"])
    for number, event in enumerate(contents["events"], 1):
        try:
            table.record(event)
        except KidsGamesError as error:
            raise KidsGamesError(f"it is damaged at event {number}: {error}") from None
    return table, remark
