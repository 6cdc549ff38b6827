"""Saved games: JSON that holds the board, the options and the events, and never code."""

import json
from typing import Any

from kidsgames.common.errors import KidsGamesError, whole_number
from kidsgames.common.files import Upload, decode
from kidsgames.games.catalogue import GAMES, game_from_data, game_to_data, lists_to_tuples
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.messages import Say
from kidsgames.widgets.game.table import HUMAN, Table, player_kind

FORMAT = 1
KIND = "kidsgames saved game"
MAX_BYTES = 1_000_000
KEYS = {  # Each key that a save must have, with the type of its value.
    "game": str,
    "board": dict,
    "options": dict,
    "seats": list,
    "names": list,
    "order": dict,
    "open_hands": bool,
    "seed": int,
    "events": list,
}


def to_json(table: Table) -> str:
    """Return the text of a table's saved game."""
    contents = {
        "kind": KIND,
        "format": FORMAT,
        **game_to_data(table.game),
        "seats": [s if isinstance(s, str) else {"function": player_kind(s)} for s in table.seats],
        "names": table.names,
        "open_hands": table.open_hands,
        "seed": table.seed,
        "events": table.events,
    }
    try:
        return json.dumps(contents, ensure_ascii=False) + "\n"
    except TypeError:
        raise KidsGamesError(Say.UNSAVEABLE()) from None


def load_for_resuming(file: Upload, current: Table) -> tuple[Table, str]:
    """Return the saved game as a new table, and a notice if a human has to play for a function.

    The save must be of the same game as the `current` table, which is not changed.
    """
    try:
        return _replay(_parse(file.content), type(current.game), current.seats)
    except KidsGamesError as error:
        raise KidsGamesError(Say.CANNOT_RESUME(name=file.name, cause=error)) from None


def load_for_review(file: Upload) -> Table:
    """Return a saved game of Looping or Autofit, with cheap stand-ins for its bots."""
    try:
        contents = _parse(file.content)
        if contents["game"].lower() not in GAMES:
            raise KidsGamesError(Say.OWN_GAMES_SAVE(saved=contents["game"]))
        contents["seats"] = [seat if seat == HUMAN else "random" for seat in contents["seats"]]
        return _replay(contents, GAMES[contents["game"].lower()], [])[0]
    except KidsGamesError as error:
        raise KidsGamesError(Say.CANNOT_REVIEW(name=file.name, cause=error)) from None


def _parse(raw: bytes) -> Json:
    try:
        contents = json.loads(decode(raw, MAX_BYTES))
    except (ValueError, RecursionError):
        raise KidsGamesError(Say.UNREADABLE_SAVE()) from None
    if not isinstance(contents, dict) or contents.get("kind") != KIND:
        raise KidsGamesError(Say.FOREIGN_SAVE())
    if whole_number("format", contents.get("format"), least=1) > FORMAT:
        raise KidsGamesError(Say.NEWER_SAVE())
    for key, kind in KEYS.items():
        if not isinstance(contents.get(key), kind):
            raise KidsGamesError(Say.SAVE_LACKS_KEY(key=key))
    return contents


def _replay(contents: Json, rules: Any, current_seats: list[Any]) -> tuple[Table, str]:
    """Set up a table from a save's contents, and play its events by the rules."""
    if contents["game"] != rules.__name__:
        raise KidsGamesError(Say.OTHER_GAMES_SAVE(saved=contents["game"], game=rules.__name__))
    game = game_from_data(rules, contents)

    seats, notice = [], ""
    for number, seat in enumerate(contents["seats"]):
        if isinstance(seat, dict):  # A save holds no code, so look for the function at this table.
            here = current_seats[number : number + 1] + current_seats
            name = seat.get("function")
            seat = next((s for s in here if callable(s) and player_kind(s) == name), HUMAN)
            if seat == HUMAN:
                notice = Say.FUNCTION_NOT_HERE(name=name)
        seats.append(seat)
    table = Table(game, seats, contents["names"], contents["seed"])
    table.show_hands(contents["open_hands"])
    for number, event in enumerate(contents["events"], 1):
        try:
            table.record(lists_to_tuples(event))
        except KidsGamesError as error:
            raise KidsGamesError(Say.IMPOSSIBLE_SAVE(number=number, cause=error)) from None
    return table, notice
