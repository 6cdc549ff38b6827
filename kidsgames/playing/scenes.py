"""What the page is told about a game. A hidden hand never leaves this file."""

from typing import Any

from kidsgames.analysis.coach import Advice, Coach
from kidsgames.drawing.boards.catalogue import drawing_of
from kidsgames.drawing.colours import ink_on
from kidsgames.drawing.pictures import Picture
from kidsgames.drawing.shapes import Group, markup, svg
from kidsgames.games.protocol import OVER
from kidsgames.playing.table import HANDOVER, MOVE, Table
from kidsgames.web.wishes import Json
from kidsgames.wording import show

ICON = (-22, -22, 44, 44)
LOG_LINES = 150


def stage(table: Table) -> Json:
    """What stays the same for a whole game."""
    drawing, seats = drawing_of(table.game), range(table.game.players)
    colours = drawing.seat_colours()
    pieces = [drawing.piece(seat) for seat in seats]
    return {
        "title": type(table.game).__name__,
        **drawing.for_a_page(),
        "spots": [[round(x), round(y)] for x, y in drawing.spots],
        "players": [
            {
                "name": table.names[seat],
                "colour": colours[seat],
                "home": drawing.spot(seat, 0),
                "piece": markup(pieces[seat]),
                "badge": svg(pieces[seat], (-32, -32, 64, 64)),
            }
            for seat in seats
        ],
        "cards": {
            card: {"name": table.story.card_name(card), "symbol": svg(symbol, ICON)}
            for card, symbol in drawing.cards().items()
        },
        "backs": {
            name: {"colour": colour, "ink": ink_on(colour), "mark": mark}
            for name, (colour, mark) in drawing.backs().items()
        },
        "rules": table.story.rules(),
    }


def position(table: Table, holder: int | None) -> Json:
    """Where the pieces and the cards are, for a screen that `holder` is looking at."""
    views: list[Any] = [table.game.view(table.state, seat) for seat in range(table.game.players)]
    return {
        "active": table.state.seat,
        "squares": views[0].squares,
        "players": [
            {
                "standing": table.story.standing(view),
                "count": len(view.hand),
                "hand": view.hand if table.is_open(view.seat) or view.seat == holder else None,
            }
            for view in views
        ],
        "piles": table.story.piles(views[0]),
        "played": getattr(views[0], "played", ()),
    }


def frame(table: Table) -> Json:
    """The latest event, for the page to act out."""
    line, path, die = table.telling(len(table.moments) - 1)
    mover = table.moments[-2].state.seat
    event = {"line": line, "path": list(path), "die": die, "mover": mover}
    return event | position(table, table.holder)  # Whoever has the device sees what they drew.


def scene(table: Table) -> Json:
    """The game at rest, and what it is waiting for."""
    waiting, name = table.waiting_for, table.names[table.state.seat]
    question, moves = "", []
    if waiting == MOVE:
        view = table.game.view(table.state, table.state.seat)
        question = f"{name}, {table.story.question(view)}"
        legal = table.game.moves(table.state)
        moves = [{"move": move, "label": table.story.label(view, move)} for move in legal]
    elif waiting == HANDOVER:
        question = f"Pass the device to {name}."
    recent = range(len(table.moments) - 1, max(0, len(table.moments) - 40), -1)
    return {
        **position(table, table.holder if waiting == MOVE else None),
        "waiting": waiting,
        "question": question,
        "moves": moves,
        "result": table.result() if waiting == OVER else "",
        "die": next(filter(None, (table.telling(moment).die for moment in recent)), None),
        "log": table.log(LOG_LINES),
        "turns": table.turns,
        "open_hands": table.open_hands,
    }


def coaching(coach: Coach, advice: Advice | None) -> Json:
    """The coach's advice, in words for each move's button."""
    if advice is None:
        return {"note": "The coach is thinking…", "worths": {}, "final": False}
    solo, exact = coach.game.players == 1, advice.margins is None
    what = "turns to come, with this one" if solo else "your chance to win"
    if exact:
        note = f"Exact: the expected {what}, if you play your best from here on."
    else:
        note = (
            f"Estimate: {what}, with a 95% margin. Each move was played out {advice.games:,} "
            f"times, with every player following “{coach.strategy}”."
        )
    mark = "best" if exact or len(advice.best) == 1 else "maybe best"
    worths = {}
    for move, worth in advice.worths.items():
        if advice.margins is None:
            text = f"{float(worth):.3f} turns"
        elif solo:
            text = f"{worth:.1f} ± {advice.margins[move]:.1f} turns"
        else:
            text = f"{100 * worth:.0f} ± {100 * advice.margins[move]:.0f}%"
        best = mark if move in advice.best else ""
        worths[move] = {"text": text, "best": best, "detail": str(show(worth)) if exact else ""}
    return {"note": note, "worths": worths, "final": advice.final}


def still(table: Table) -> Picture:
    """The board and its pieces, for where no kernel runs."""
    drawing, squares = drawing_of(table.game), table.state.squares
    shapes = drawing.shapes()
    spots = [drawing.spot(seat, square) for seat, square in enumerate(squares)]
    for seat, (x, y) in enumerate(spots):
        aside = 24 * (spots[:seat].count((x, y)) - (spots.count((x, y)) - 1) / 2)
        shapes.append(Group(drawing.piece(seat), x + aside, y))
    alt = f"A game of {type(table.game).__name__}. Run this cell to play it."
    return Picture(svg(shapes, drawing.view, alt), alt)
