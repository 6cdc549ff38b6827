"""What several test files share."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SHEETS = sorted((ROOT / "exercises").glob("*.ipynb"))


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


def text_of(outputs):
    """What a cell printed or ended with, as plain text."""
    parts = [o.get("text") or o.get("data", {}).get("text/plain") or "" for o in outputs]
    return "".join("".join(part) for part in parts)
