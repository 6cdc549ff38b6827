"""The `kidsgames` command."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="kidsgames", description="A first course on Markov chains, built on two board games."
    )
    parser.add_argument("--version", action="version", version=f"kidsgames {version('kidsgames')}")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    commands.add_parser("help", help="show this list")
    parser.parse_args(arguments)
    parser.print_help()
    return 0
