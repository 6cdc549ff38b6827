"""The JavaScript and CSS in static/, which need no build step."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
GAME_SCRIPTS = ("dom.js", "board.js", "panels.js", "setup.js", "game.js")


def static(*names: str) -> str:
    """These scripts or style sheets, as one."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)
