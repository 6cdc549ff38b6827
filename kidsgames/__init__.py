"""A first course on Markov chains, built on two children's board games.

Everything public is named in `__all__`, and described in docs/reference.md.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from kidsgames.analysis.advice import best_move_by_square, move_values
from kidsgames.analysis.exact import turn_chain, turns, win_chances
from kidsgames.analysis.simulation import simulate
from kidsgames.analysis.worth import card_value, card_value_by_square
from kidsgames.errors import KidsGamesError, TooBigError
from kidsgames.games.autofit import Autofit
from kidsgames.games.looping import Looping
from kidsgames.markov.chain import Chain
from kidsgames.markov.notation import show

if TYPE_CHECKING:
    from kidsgames.course.checks import check
    from kidsgames.course.marking_page import marking
    from kidsgames.display.boards.pictures import show_board
    from kidsgames.display.charts import chart
    from kidsgames.display.comparisons import compare
    from kidsgames.display.diagrams import show_chain, show_tree
    from kidsgames.display.editor.widget import edit_board
    from kidsgames.display.experiments import pool, roller
    from kidsgames.display.game_widget import play, room
    from kidsgames.display.live import sliders
    from kidsgames.display.quick_checks import quick_check
    from kidsgames.display.tournaments import tournament

__all__ = [
    "Autofit",
    "Chain",
    "KidsGamesError",
    "Looping",
    "TooBigError",
    "best_move_by_square",
    "card_value",
    "card_value_by_square",
    "chart",
    "check",
    "compare",
    "edit_board",
    "marking",
    "move_values",
    "play",
    "pool",
    "quick_check",
    "roller",
    "room",
    "show",
    "show_board",
    "show_chain",
    "show_tree",
    "simulate",
    "sliders",
    "tournament",
    "turn_chain",
    "turns",
    "win_chances",
]

# These need widgets, matplotlib or the grader, so each is loaded when it is first used.
_LATER = {
    "chart": "display.charts",
    "check": "course.checks",
    "compare": "display.comparisons",
    "edit_board": "display.editor.widget",
    "marking": "course.marking_page",
    "play": "display.game_widget",
    "pool": "display.experiments",
    "quick_check": "display.quick_checks",
    "roller": "display.experiments",
    "room": "display.game_widget",
    "show_board": "display.boards.pictures",
    "show_chain": "display.diagrams",
    "show_tree": "display.diagrams",
    "sliders": "display.live",
    "tournament": "display.tournaments",
}

if sys.platform == "emscripten":
    import_module("kidsgames.in_browser").fetch_libraries_when_needed()


def __getattr__(name: str) -> Any:
    if name in _LATER:
        return getattr(import_module(f"kidsgames.{_LATER[name]}"), name)
    raise AttributeError(f"module 'kidsgames' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
