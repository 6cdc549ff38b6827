"""What start.py does: get the environment ready, and run the course or a command in it.

It runs before anything is installed, so it uses the standard library alone.
"""

import io
import os
import sqlite3
import subprocess
import sys
from pathlib import Path

from kidsgames.cli.launcher.environment import Environment
from kidsgames.cli.launcher.lab import lab_options
from kidsgames.cli.launcher.messages import Say
from kidsgames.common.errors import KidsGamesError

ROOT = Path(__file__).parents[3]
# The files in locks/ that a command needs, besides the course's.
EXTRA_LOCKS = {"site": ["site"], "test": ["site", "test"], "benchmark": ["site", "test", "peers"]}
# The two "Start on" files put this first. It opens the home page if this is a teacher's copy.
DOUBLE_CLICK = "--double-click"
# These are the markers in pyproject.toml.
QUICK = "not (browser or beyond_the_sample or kernel or install or slow)"
USAGE = """\
python start.py                    open the course in JupyterLab
python start.py --OPTION ...       the same, with options for JupyterLab, such as --port=8890
python start.py teach              open the teacher's home page
python start.py test [ARGS]        run the checks and tests, or only pytest with ARGS
python start.py test --quick       run the linter and the quick tests
python start.py test --all         also run the long tests, of which the default is a sample
python start.py benchmark [NAMES]  time the library beside its peers
python start.py COMMAND ...        run `kidsgames COMMAND ...`; `python start.py help` lists them

The first start installs what the course needs into the folder .venv, beside start.py.
"""


def main(arguments: list[str]) -> int:
    """Do what start.py was asked to, and return the exit code."""
    is_double_click = arguments[:1] == [DOUBLE_CLICK]
    arguments = arguments[1:] if is_double_click else arguments
    if arguments in (["-h"], ["--help"]):
        print(USAGE, end="")
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack the letters of a path.
    environment = Environment(ROOT)
    command = arguments[0] if arguments and not arguments[0].startswith("-") else ""
    if is_double_click and not command and (ROOT / "docs" / "teaching").is_dir():
        command, arguments = "teach", ["teach", *arguments]  # A handout has no teacher's guide.
    try:
        environment.prepare(["course", *EXTRA_LOCKS.get(command, [])])
        if command == "test":
            return _test(environment, arguments[1:])
        if command == "benchmark":
            program = [str(environment.python), str(ROOT / "benchmarks"), *arguments[1:]]
            return subprocess.call(program, env=environment.variables())
        if command:
            return environment.replace_process("kidsgames", *arguments)
        return environment.replace_process("jupyterlab", *lab_options(ROOT, arguments))
    except KidsGamesError as error:
        print(error, file=sys.stderr)
    except (OSError, sqlite3.Error) as error:
        print(Say.CANNOT_SET_UP(folder=ROOT, cause=error), file=sys.stderr)
    except KeyboardInterrupt:
        print(Say.STOPPED(), file=sys.stderr)
        return 130
    return 1


def _test(environment: Environment, arguments: list[str]) -> int:
    """Run every check, the quick ones, or only pytest with the given arguments."""
    os.environ["PYTHONUTF8"] = "1"  # Otherwise, on Windows, pytest's workers trip over some paths.
    # The tests start hundreds of processes, and each would have to compile the package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    linter = [("ruff", "check", "."), ("ruff", "format", "--check", ".")]
    pytest = ("pytest", "-q", "--numprocesses=2", "--dist=loadgroup", "--no-loadscope-reorder")
    if "--quick" in arguments:
        others = [argument for argument in arguments if argument != "--quick"]
        commands = [*linter, (*pytest, "-m", QUICK, *others)]
    elif arguments in ([], ["--all"]):
        commands = [*linter, ("mypy",), (*pytest, "--nbval", "tests", "notebooks", *arguments)]
    else:
        commands = [("pytest", "--nbval", *arguments)]
    failed = [" ".join(words) for words in commands if environment.run(*words, folder=ROOT)]
    if failed:
        print(f"Failed: {'; '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0
