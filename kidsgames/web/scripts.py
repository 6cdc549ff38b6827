"""The JavaScript and CSS in each package's static/ folder, which need no build step."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
WIDGET_STYLES = "web/widgets.css"
STYLES = (WIDGET_STYLES, "editor/editor.css", "lessons/pieces.css")
# The scripts that draw each kind of live thing, in the order in which they are joined.
VIEWS = {
    "game": (
        "web/dom.js",
        "playing/board.js",
        "playing/panels.js",
        "playing/setup.js",
        "playing/game.js",
    ),
    "editor": ("web/dom.js", "editor/fields.js", "editor/editor.js"),
    "piece": ("web/dom.js", "lessons/crowd.js", "lessons/piece.js"),
}


def static(*names: str) -> str:
    """Join these scripts or style sheets into one. "web/dom.js" is web/static/dom.js."""
    paths = [PACKAGE / name.replace("/", "/static/") for name in names]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
