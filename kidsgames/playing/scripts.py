"""The scripts that draw a game, in the order in which they are joined."""

GAME_SCRIPTS = (
    "web/dom.js",
    "playing/board.js",
    "playing/panels.js",
    "playing/setup.js",
    "playing/game.js",
)
