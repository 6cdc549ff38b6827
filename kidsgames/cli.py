"""The `kidsgames` command."""

import argparse
import contextlib
import io
import math
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from kidsgames import commands
from kidsgames.analysis.survey import SURVEY_GAMES
from kidsgames.errors import KidsGamesError
from kidsgames.games.catalogue import GAMES
from kidsgames.messages import Say


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. Try `{self.prog} --help`.\n")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code."""
    parser = _parser()
    options, options_for_lab = parser.parse_known_args(arguments)
    if options_for_lab and "no_open" not in options:
        parser.error(f"unrecognized arguments: {' '.join(options_for_lab)}")
    options.for_lab = options_for_lab
    if "run" not in options:
        parser.print_help()
        return 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that we clear up then too.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack the letters of a name.
    try:
        options.run(options)
    except KidsGamesError as error:
        print("kidsgames:", *str(error).split(), file=sys.stderr)
        return 1
    except OSError as error:
        print(f"kidsgames: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(Say.STOPPED(), file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="kidsgames", description="A first course on Markov chains, built on two board games."
    )
    parser.add_argument("--version", action="version", version=f"kidsgames {version('kidsgames')}")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND")

    about = "play a game in the browser, on this computer only"
    play = choices.add_parser("play", help=about, description=about)
    play.add_argument("game", type=str.lower, choices=GAMES)
    play.add_argument("--port", type=int, default=8866, help="the port to try first (8866)")
    play.add_argument("--no-browser", action="store_true", help="only print the address")
    play.set_defaults(run=commands.play)

    about = "show a lesson on a projector, from this computer and with no internet"
    teach = choices.add_parser("teach", help=about, description=about)
    teach.add_argument(
        "lesson", nargs="?", default="", metavar="N", help="its number, or its file's name"
    )
    teach.add_argument("--port", type=int, default=8867, help="the port to try first (8867)")
    teach.add_argument("--no-browser", action="store_true", help="only print the address")
    teach.set_defaults(run=commands.teach)

    about = "copy the lessons and sheets to a folder, keeping any work there, and open them"
    start = choices.add_parser(
        "start", help=about, description=about, epilog="Other options go to JupyterLab."
    )
    start.add_argument("folder", type=Path, metavar="DIR")
    start.add_argument("--no-open", action="store_true", help="only copy")
    start.set_defaults(run=commands.start)

    about = "give a game's length, win chances and card values"
    analyse = choices.add_parser("analyse", aliases=["analyze"], help=about, description=about)
    _add_board(analyse)
    analyse.add_argument("--players", type=int, default=2, metavar="N", help="how many play (2)")
    analyse.add_argument(
        "--strategy",
        metavar="S",
        help="one for all, or one a seat with commas (hoarder, or simple)",
    )
    analyse.add_argument(
        "--first", type=int, metavar="SEAT", help="who starts, from 0 (as the rules say)"
    )
    analyse.add_argument(
        "--games",
        type=int,
        default=SURVEY_GAMES,
        metavar="N",
        help=f"how many to simulate, if it is too big to solve quickly ({SURVEY_GAMES})",
    )
    analyse.add_argument("--seed", type=int, default=1, help="for the simulation (1)")
    analyse.add_argument("--json", action="store_true", help="print JSON, with exact fractions")
    analyse.add_argument("--plots", type=Path, metavar="DIR", help="save plots in this folder")
    analyse.set_defaults(run=commands.analyse)

    about = "write a board, cards, rules and a tally sheet to print"
    kit = choices.add_parser("print", help=about, description=about)
    _add_board(kit)
    kit.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="(a4)")
    kit.add_argument("--out", type=Path, metavar="FILE.pdf", required=True, help="where to write")
    kit.set_defaults(run=commands.print_kit)

    about = "pack a student's copy of the course, with no solutions (in a clone)"
    handout = choices.add_parser("handout", help=about, description=about)
    handout.add_argument("file", type=Path, metavar="FILE.zip")
    handout.set_defaults(run=commands.handout)

    about = "build a web site on which the course runs with nothing to install"
    site = choices.add_parser("site", help=about, description=about)
    site.add_argument("folder", type=Path, metavar="DIR")
    site.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help="a Pyodide folder or archive to put in the site, which then needs no internet",
    )
    site.set_defaults(run=commands.site)

    about = "write the students' copies of exercise sheets, and try out templates"
    build = choices.add_parser("build", help=about, description=about)
    build.add_argument(
        "solutions", nargs="?", type=Path, help="a solution, or a folder of them (the course's)"
    )
    build.add_argument(
        "--out", type=Path, metavar="DIR", help="where to write (exercises, beside the solutions)"
    )
    build.add_argument(
        "--no-checks", action="store_true", help="leave out the self-checks, and write to assessed"
    )
    build.add_argument(
        "--force", action="store_true", help="replace sheets that someone has worked on"
    )
    build.add_argument("--paper", action="store_true", help="write worksheets and keys to print")
    build.set_defaults(run=commands.build)

    about = "make an exam in which each student has their own numbers, or add students to one"
    exam = choices.add_parser("exam", help=about, description=about)
    exam.add_argument("--lessons", metavar="N", help="ranges and lists, as in 1-4 or 5-9,11")
    exam.add_argument(
        "--roster", metavar="FILE", help="the class list: .xlsx, CSV or one name a line"
    )
    exam.add_argument("--out", type=Path, metavar="DIR", required=True, help="the exam's folder")
    exam.add_argument("--seed", type=int, metavar="N", help="to get the same papers (a secret one)")
    exam.add_argument("--points", type=int, metavar="N", help="how long a paper is (up to 20)")
    exam.add_argument(
        "--level", type=str.lower, default="", metavar="L", help="support, core or stretch (a mix)"
    )
    exam.add_argument("--spare", type=int, default=0, metavar="N", help="papers with no name (0)")
    exam.add_argument(
        "--title", default="", metavar="TEXT", help="(Exam on lessons 1-4, and so on)"
    )
    exam.add_argument(
        "--bank",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="your own templates to choose from too: a notebook, or a folder of them",
    )
    exam.set_defaults(run=commands.exam)

    about = "grade a class. This runs the students' code, with your rights"
    grade = choices.add_parser("grade", help=about, description=about)
    grade.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="notebooks, folders or zips"
    )
    grade.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        required=True,
        help="the folder for the results; what is in it already is added to",
    )
    grade.add_argument(
        "--solutions",
        type=Path,
        metavar="DIR",
        help="an exam's folder, or your own sheets' solutions",
    )
    grade.add_argument(
        "--timeout",
        type=_positive,
        default=30,
        metavar="SECONDS",
        help="the processor time that one cell may use (30)",
    )
    grade.add_argument(
        "--jobs",
        type=lambda text: math.ceil(_positive(text)),
        metavar="N",
        help="how many to grade at once (one a core, if memory allows)",
    )
    grade.add_argument(
        "--roster", metavar="FILE", help="the class list: .xlsx, CSV or one name a line"
    )
    grade.add_argument("--gradebook", metavar="FILE", help="a CSV or .xlsx, to fill in a copy of")
    grade.add_argument(
        "--column",
        metavar="NAME",
        help="the gradebook's column for this sheet: its header or letter",
    )
    grade.add_argument(
        "--replace", action="store_true", help="write over marks that are in that column"
    )
    grade.add_argument(
        "--show-answers", action="store_true", help="put model answers in the feedback"
    )
    grade.add_argument(
        "--regrade",
        action="store_true",
        help="grade what is in the folder again, keeping your own marks",
    )
    grade.set_defaults(run=commands.grade)

    about = "play handed-in bots against each other. This runs the students' code, confined"
    league = choices.add_parser("league", help=about, description=about)
    league.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help=".py files, notebooks, folders or zips"
    )
    league.add_argument(
        "--out", type=Path, metavar="DIR", required=True, help="for league.html and league.csv"
    )
    league.add_argument(
        "--function", default="bot", metavar="NAME", help="the function to take from each (bot)"
    )
    _add_board(league, "--game", default="looping", help="(looping)")
    league.add_argument(
        "--games", type=int, default=1_000, metavar="N", help="how many each bot plays (1000)"
    )
    league.add_argument("--seed", type=int, help="to play the same games again (a fresh one)")
    league.add_argument(
        "--jobs", type=int, metavar="N", help="how many bots may think at once (one a core)"
    )
    league.add_argument(
        "--with",
        dest="built_in",
        action="append",
        default=[],
        metavar="BOTS",
        help="built-in bots to enter too, with commas, such as hoarder,random",
    )
    league.set_defaults(run=commands.league)

    choices.add_parser("help", help="show this list")
    return parser


def _add_board(command: argparse.ArgumentParser, game: str = "game", **about_game: Any) -> None:
    command.add_argument(game, type=str.lower, choices=GAMES, **about_game)
    command.add_argument(
        "--board",
        default="classic",
        metavar="B",
        help="tiny, small, classic (the default) or a board file",
    )


def _positive(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(Say.NOT_POSITIVE(text=text))
