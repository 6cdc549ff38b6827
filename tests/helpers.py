"""What several test files share."""

import os
import subprocess
import sys
from pathlib import Path

import kidsgames as kg
from kidsgames.games.autofit import board as autofit_board
from kidsgames.games.boardfile import build_board
from kidsgames.games.looping import board as looping_board

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def looping(board, **options):
    """A game on a board that is given as the contents of its file."""
    return kg.Looping(build_board("looping", board, "test", looping_board.read_board), **options)


def autofit(board, **options):
    return kg.Autofit(build_board("autofit", board, "test", autofit_board.read_board), **options)


def follow(game, state, *events):
    """The state after some events, each of which must be possible when it comes."""
    for event in events:
        assert event in game.outcomes(state) + game.moves(state), (event, state)
        state = game.after(state, event)
    return state


def run_python(code, **variables):
    return subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        text=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **variables},
        timeout=300,
    )
