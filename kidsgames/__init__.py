"""A first course on Markov chains, built on two children's board games.

Everything public is named in `__all__`, and described in docs/reference.md.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from kidsgames.analysis.best_moves import best_move_by_square, move_values
from kidsgames.analysis.card_values import card_value, card_value_by_square, simulate_card
from kidsgames.analysis.exact import turn_chain, turns, win_chances
from kidsgames.analysis.simulation import simulate
from kidsgames.errors import KidsGamesError, TooBigError
from kidsgames.games.autofit import Autofit
from kidsgames.games.looping import Looping
from kidsgames.games.protocol import OVER, TURN, Game
from kidsgames.markov.chain import Chain
from kidsgames.wording import show

if TYPE_CHECKING:
    from kidsgames.bank.varying import vary
    from kidsgames.checking.answering.self_check import start_sheet
    from kidsgames.checking.checks import check
    from kidsgames.drawing.boards.tinting import show_board
    from kidsgames.drawing.charts.making import chart
    from kidsgames.drawing.diagrams import show_chain
    from kidsgames.drawing.trees import show_tree
    from kidsgames.drawing.workspaces import blank_grid, blank_tree
    from kidsgames.editor.live import edit_board
    from kidsgames.grading.page.widget import marking
    from kidsgames.leagues.organiser import league
    from kidsgames.lessons import pieces
    from kidsgames.lessons.asking.comparisons import compare
    from kidsgames.lessons.asking.guesses import guess
    from kidsgames.lessons.asking.pencils import pencil
    from kidsgames.lessons.asking.practising import practice
    from kidsgames.lessons.asking.quick_checks import quick_check
    from kidsgames.lessons.pooling import pool
    from kidsgames.lessons.rolling import roller
    from kidsgames.lessons.sliding import sliders
    from kidsgames.lessons.tournaments import tournament
    from kidsgames.playing.live import play, review, room

__all__ = [
    "OVER",
    "TURN",
    "Autofit",
    "Chain",
    "Game",
    "KidsGamesError",
    "Looping",
    "TooBigError",
    "best_move_by_square",
    "blank_grid",
    "blank_tree",
    "card_value",
    "card_value_by_square",
    "chart",
    "check",
    "compare",
    "edit_board",
    "guess",
    "league",
    "marking",
    "move_values",
    "pencil",
    "pieces",
    "play",
    "pool",
    "practice",
    "quick_check",
    "review",
    "roller",
    "room",
    "show",
    "show_board",
    "show_chain",
    "show_tree",
    "simulate",
    "simulate_card",
    "sliders",
    "start_sheet",
    "tournament",
    "turn_chain",
    "turns",
    "vary",
    "win_chances",
]

# These need widgets, matplotlib or the grader, so each is loaded when it is first used.
_LATER = {
    "blank_grid": "drawing.workspaces",
    "blank_tree": "drawing.workspaces",
    "chart": "drawing.charts.making",
    "check": "checking.checks",
    "compare": "lessons.asking.comparisons",
    "edit_board": "editor.live",
    "guess": "lessons.asking.guesses",
    "league": "leagues.organiser",
    "marking": "grading.page.widget",
    "pencil": "lessons.asking.pencils",
    "play": "playing.live",
    "pool": "lessons.pooling",
    "practice": "lessons.asking.practising",
    "quick_check": "lessons.asking.quick_checks",
    "review": "playing.live",
    "roller": "lessons.rolling",
    "room": "playing.live",
    "show_board": "drawing.boards.tinting",
    "show_chain": "drawing.diagrams",
    "show_tree": "drawing.trees",
    "sliders": "lessons.sliding",
    "start_sheet": "checking.answering.self_check",
    "tournament": "lessons.tournaments",
    "vary": "bank.varying",
}

if sys.platform == "emscripten":
    import_module("kidsgames.site.in_browser").fetch_libraries_when_needed()


def __getattr__(name: str) -> object:
    if name == "pieces":
        return import_module("kidsgames.lessons.pieces")
    if name in _LATER:
        return getattr(import_module(f"kidsgames.{_LATER[name]}"), name)
    raise AttributeError(f"module 'kidsgames' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
