"""The `kidsgames` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version

from kidsgames.errors import KidsGamesError

GAMES = ("looping", "autofit")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if "run" not in options:
        parser.print_help()
        return 0
    try:
        options.run(options)
    except KidsGamesError as error:
        print(f"kidsgames: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kidsgames", description="A first course on Markov chains, built on two board games."
    )
    parser.add_argument("--version", action="version", version=f"kidsgames {version('kidsgames')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    about = "play a game in the browser, on this computer only"
    play = commands.add_parser("play", help=about, description=about)
    play.add_argument("game", type=str.lower, choices=GAMES)
    play.add_argument("--port", type=int, default=8866, help="the port to try first (8866)")
    play.add_argument("--no-browser", action="store_true", help="only print the address")
    play.set_defaults(run=_play)

    commands.add_parser("help", help="show this list")
    return parser


def _play(options: argparse.Namespace) -> None:
    from kidsgames.display.serving import serve

    print("Starting the game. Keep this window open, and press Ctrl+C in it to stop.", flush=True)
    code = f"import kidsgames as kg\nkg.room({options.game!r})"
    serve(options.game.title(), code, options.port, not options.no_browser)
