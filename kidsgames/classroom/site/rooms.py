"""A game room's page. The site and the teacher's server differ only in where its Python runs."""

from kidsgames.drawing.boards.board_picture import show_board
from kidsgames.drawing.html.assets import static
from kidsgames.games.catalogue import GAMES
from kidsgames.widgets.component import BASE_STYLE, Json
from kidsgames.widgets.pages.rendering import render_page


def room_cells(game: str) -> dict[str, str]:
    """The code that Python runs for a room, by the name that static/room.js asks for."""
    return {"room": f"import kidsgames as kg\nkg.room({game!r})"}


def room_page(game: str, app: str, python: Json) -> str:
    """A room's HTML. `app` is the folder of its scripts, and `python` tells python.js its way."""
    title = GAMES[game].__name__
    return render_page("classroom/site/room.html", app=app, game=game, title=title, python=python)


def room_style() -> str:
    """The style sheet that a room loads as game.css."""
    return static(BASE_STYLE)


def room_picture(game: str) -> str:
    """A small board, as SVG. A room shows it until Python has dealt a game."""
    return show_board(GAMES[game]("small")).svg
