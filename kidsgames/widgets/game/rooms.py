"""A game room's first game, and its set-up panel."""

from typing import Any

from kidsgames.common.errors import KidsGamesError, unknown
from kidsgames.common.files import Upload
from kidsgames.games.board_files import BUILT_IN
from kidsgames.games.catalogue import GAMES, BuiltInGame
from kidsgames.games.protocol import AnyGame
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.messages import Say
from kidsgames.widgets.game.table import HUMAN, LONGEST_NAME, Table

OWN_BOARD = "own"  # The key in the menu of a board that is not built in.


def first_table(game: str) -> Table:
    """Return the table that a room opens with: a human against a medium bot."""
    return Table(rules_called(game)(), [HUMAN, "clever"])


def rules_called(name: str) -> type[BuiltInGame]:
    """Return the class of the built-in game that has this name."""
    if str(name).lower() not in GAMES:
        raise KidsGamesError(unknown(Say.NO_SUCH_GAME, name, GAMES))
    return GAMES[name.lower()]


def bots_by_level(game: AnyGame) -> dict[str, str]:
    """Return the strategy of the bot at each level."""
    return {"easy": game.default_strategy(), "medium": "clever", "hard": "expert"}


def setup_form(table: Table) -> Json:
    """Return the options of the set-up panel, filled in with this table's settings."""
    game: Any = table.game
    rules = type(game)
    boards = {name: rules(name, players=1).board for name in BUILT_IN}
    chosen = next((name for name, board in boards.items() if board == game.board), OWN_BOARD)
    boards.setdefault(chosen, game.board)
    return {
        "boards": [[key, board.name] for key, board in boards.items()],
        "room": {key: _most_players_on(rules, board) for key, board in boards.items()},
        "board": chosen,
        "most_players": rules.most_players,
        "longest_name": LONGEST_NAME,
        "kinds": list(_player_kinds(game).items()),
        "usual_kind": "clever",
        "seats": ["expert" if seat == "optimal" else seat for seat in table.seats],
        "names": table.chosen_names,
        "rules": [
            {"option": option, "label": label, "value": getattr(game, option)}
            for option, label in table.narrator.house_rules.items()
        ],
    }


def _player_kinds(game: AnyGame) -> dict[str, str]:
    """Return a label for each kind of player. "optimal" is left out, as it suits few games."""
    levels = dict(zip(bots_by_level(game).values(), (Say.EASY, Say.MEDIUM, Say.HARD), strict=True))
    kinds = {HUMAN: Say.HUMAN} | levels
    kinds |= {name: Say.OTHER_BOT for name in [*game.strategies, "random"] if name not in levels}
    return {name: say(name=name) for name, say in kinds.items()}


def _most_players_on(rules: Any, board: object) -> int:
    for players in range(2, rules.most_players + 1):
        try:
            rules(board, players=players)
        except KidsGamesError:
            return players - 1
    return int(rules.most_players)


def table_from_form(form: Json, board_file: Upload | None, current: Table) -> Table:
    """Return a new table with the settings that the set-up panel sent."""
    game: Any = current.game
    board = board_file or (game.board if form["board"] == OWN_BOARD else form["board"])
    if isinstance(board, str) and board not in BUILT_IN:
        raise KidsGamesError(Say.NO_BOARD_CHOSEN())
    options = {
        name: value for name, value in form["rules"].items() if name in current.narrator.house_rules
    }
    rules, players = type(game), len(form["seats"])
    board = rules(board, players=1, **options).board
    if players > (most := _most_players_on(rules, board)):
        raise KidsGamesError(Say.NO_ROOM(board=board.name, room=most, players=players))
    return Table(rules(board, players=players, **options), form["seats"], form["names"])
