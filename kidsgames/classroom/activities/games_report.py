"""Sums up a class's games for the projector and the teacher. Nothing here has a hand or a name."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean
from typing import Any

from kidsgames.classroom.activities.messages import Say
from kidsgames.common.formatting import counted
from kidsgames.drawing.charts.plotting import chart
from kidsgames.drawing.html.context import IN_A_PIECE, switched_on
from kidsgames.drawing.html.markup import as_html
from kidsgames.games.protocol import OVER
from kidsgames.widgets.component import Json
from kidsgames.widgets.game.finished import FinishedGame
from kidsgames.widgets.game.table import Table

MOST_BARS = 8
SHORTEST_AXIS = 5  # A shorter one would be marked in fractions of a game.
PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def title(table: Table) -> str:
    """Return the names of the game and of its board."""
    game: Any = table.game
    return f"{type(game).__name__}: {game.board.name}"


def progress(table: Table) -> Json:
    """Return how far a game has gone. The "seat" is the one to move, or else the winner."""
    return {"turns": table.turns, "is_over": table.waiting_for == OVER, "seat": table.state.seat}


def results(games: Sequence[FinishedGame]) -> Json:
    """Return a "summary" of some finished games of one kind, and their "charts" as HTML."""
    if not games:
        return {"summary": Say.NO_GAMES_YET(), "charts": []}
    turns = [game.turns for game in games]
    summary = [Say.GAMES_FINISHED(games=counted(len(games), "game"), mean=mean(turns))]
    if against_bots := [game for game in games if not all(game.pupils)]:
        won = sum(game.winner in game.pupils_seats for game in against_bots)
        summary.append(Say.AGAINST_BOTS(won=won, games=counted(len(against_bots), "game")))
    with switched_on(IN_A_PIECE):  # They are then drawn as SVG, which is too quick to delay a move.
        charts = [_lengths_chart(turns)]
        if games[0].game.players > 1:
            charts.append(_wins_chart(games))
        return {"summary": " ".join(summary), "charts": [as_html(each) for each in charts]}


def _lengths_chart(turns: list[int]) -> object:
    width = (max(turns) - min(turns)) // MOST_BARS + 1
    counts = Counter(length - length % width for length in turns)
    bars = {
        f"{low}–{low + width - 1}" if width > 1 else str(low): counts[low]
        for low in range(min(counts), max(counts) + 1, width)
    }
    return _chart_of_games(bars, Say.HOW_LONG(), Say.TURNS_AXIS())


def _wins_chart(games: Sequence[FinishedGame]) -> object:
    players = games[0].game.players
    wins = Counter((game.winner - game.starter) % players for game in games)
    bars = {PLACES[place]: wins[place] for place in range(players)}
    return _chart_of_games(bars, Say.WHO_WON(), Say.PLACE_AXIS())


def _chart_of_games(bars: dict[str, int], title: str, x: str) -> object:
    heights = 0, max(SHORTEST_AXIS, *bars.values())
    return chart(bars, kind="bar", title=title, x=x, y=Say.GAMES_AXIS(), y_range=heights)
