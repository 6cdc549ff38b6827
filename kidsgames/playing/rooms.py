"""A game room's first game, and its set-up panel."""

from typing import Any

from kidsgames.errors import KidsGamesError, unknown
from kidsgames.files import Upload
from kidsgames.games.board_files import BUILT_IN
from kidsgames.games.catalogue import GAMES
from kidsgames.playing.messages import Say
from kidsgames.playing.table import HUMAN, LONGEST_NAME, Table
from kidsgames.web.wishes import Json

OWN = "own"  # Stands for a board that is not built in.


def first_table(game: str) -> Table:
    """The game that a room opens with."""
    if str(game).lower() not in GAMES:
        raise KidsGamesError(unknown(Say.NO_SUCH_GAME, game, GAMES))
    rules = GAMES[game.lower()]
    return Table(rules(), [HUMAN, rules.default_strategy()])


def setup_form(table: Table) -> Json:
    """The panel's choices, and those that the game at this table was made with."""
    game: Any = table.game
    rules = type(game)
    boards = {name: rules(name, players=1).board for name in BUILT_IN}
    chosen = next((name for name, board in boards.items() if board == game.board), OWN)
    boards.setdefault(chosen, game.board)
    return {
        "boards": [[key, board.name] for key, board in boards.items()],
        "board": chosen,
        "most_players": rules.most_players,
        "longest_name": LONGEST_NAME,
        "kinds": [HUMAN, *game.strategies, "random", "optimal"],
        "seats": table.seats,
        "names": table.chosen_names,
        "rules": [
            {"option": option, "label": label, "value": getattr(game, option)}
            for option, label in table.story.house_rules.items()
        ],
    }


def table_from_form(form: Json, board_file: Upload | None, current: Table) -> Table:
    """The game that the set-up panel asks for."""
    game: Any = current.game
    board = board_file or (game.board if form["board"] == OWN else form["board"])
    if isinstance(board, str) and board not in BUILT_IN:
        raise KidsGamesError(Say.NO_BOARD_CHOSEN())
    options = {option: form["rules"][option] for option in current.story.house_rules}
    rules, players = type(game), len(form["seats"])
    if "optimal" in form["seats"] and players > 1:
        raise KidsGamesError(Say.OPTIMAL_PLAYS_ALONE())
    board = rules(board, players=1, **options).board
    for fewer in range(2, players + 1):
        try:
            rules(board, players=fewer)
        except KidsGamesError:
            raise KidsGamesError(
                Say.NO_ROOM(board=board.name, room=fewer - 1, players=players)
            ) from None
    return Table(rules(board, players=players, **options), form["seats"], form["names"])
