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

from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload, read_bytes

GAMES = ("looping", "autofit")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if "run" not in options:
        parser.print_help()
        return 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that we clear up then too.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack the letters of a name.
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

    about = "write the students' copies of exercise sheets"
    build = commands.add_parser("build", help=about, description=about)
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
    build.set_defaults(run=_build)

    about = "grade a class. This runs the students' code, with your rights"
    grade = commands.add_parser("grade", help=about, description=about)
    grade.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="notebooks, folders or zips"
    )
    grade.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        required=True,
        help="the folder for the results; what is in it already is added to",
    )
    grade.add_argument("--solutions", type=Path, metavar="DIR", help="your own sheets' solutions")
    grade.add_argument(
        "--timeout",
        type=_positive,
        default=30,
        metavar="SECONDS",
        help="the limit for one cell (30)",
    )
    grade.add_argument(
        "--jobs",
        type=lambda text: math.ceil(_positive(text)),
        metavar="N",
        help="how many to grade at once (one a core)",
    )
    grade.add_argument("--roster", metavar="FILE", help="the class list, as CSV or one name a line")
    grade.add_argument("--gradebook", metavar="FILE", help="an exported CSV, to fill in a copy of")
    grade.add_argument("--column", metavar="NAME", help="the gradebook's column, if it has several")
    grade.add_argument(
        "--show-answers", action="store_true", help="put model answers in the feedback"
    )
    grade.set_defaults(run=_grade)

    commands.add_parser("help", help="show this list")
    return parser


def _positive(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _build(options: argparse.Namespace) -> None:
    from kidsgames.course.building import build, build_for_paper

    if options.paper:
        paths = build_for_paper(options.solutions, options.out)
    else:
        paths = build(options.solutions, options.out, not options.no_checks, options.force)
    print(*(f"Wrote {path}" for path in paths), sep="\n")


def _grade(options: argparse.Namespace) -> None:
    from tqdm import tqdm

    from kidsgames.course.grading import grade
    from kidsgames.course.registers import MAX_BYTES

    def upload(path: str | None) -> Upload | None:
        return Upload(Path(path).name, read_bytes(path, MAX_BYTES)) if path else None

    remarks = grade(
        options.paths,
        options.out,
        solutions=options.solutions,
        timeout=options.timeout,
        jobs=options.jobs,
        roster=upload(options.roster),
        gradebook=upload(options.gradebook),
        column=options.column,
        show_answers=options.show_answers,
        watch=lambda items, total: tqdm(items, "Grading", total, unit=" notebooks"),
    )
    print(*remarks, f"The results are in {options.out}: start with grades.csv.", sep="\n")


def _play(options: argparse.Namespace) -> None:
    from kidsgames.display.serving import serve

    print("Starting the game. Keep this window open, and press Ctrl+C in it to stop.", flush=True)
    code = f"import kidsgames as kg\nkg.room({options.game!r})"
    serve(options.game.title(), code, options.port, not options.no_browser)
