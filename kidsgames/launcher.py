"""What start.py does: keep the folder's own environment ready, and run things in it.

It runs before anything is installed, so it uses the standard library alone.
"""

import hashlib
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from kidsgames.errors import KidsGamesError

ROOT = Path(__file__).parent.parent
FIRST_PAGE = "notebooks/start.ipynb"
# The files in locks/ that a command needs, besides the course's.
EXTRA_LOCKS = {"site": ["site"], "test": ["site", "test"], "benchmark": ["site", "test", "peers"]}
LAB_DEFAULTS = {
    "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}
USAGE = """\
python start.py                 open the course in JupyterLab
python start.py --OPTION ...    the same, with options for JupyterLab, such as --port=8890
python start.py test [ARGS]     run every check and test, or only pytest with ARGS
python start.py benchmark [NAME ...]  time the library beside its peers
python start.py COMMAND ...     run `kidsgames COMMAND ...`; `python start.py help` lists them

The first start installs what the course needs into the folder .venv, beside start.py.
"""


class Environment:
    """The `.venv` of one copy of the course."""

    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, root / ".venv"
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")
        # It lists what is installed, and exists only while no install is under way.
        self.record = self.folder / "kidsgames-installed.json"

    def prepare(self, groups: Sequence[str]) -> None:
        """Make sure that the locked packages of each group are installed."""
        wanted = {group: self._fingerprint(group) for group in groups}
        with self._lock():
            installed = self._installed()
            missing = [group for group in groups if installed.get(group) != wanted[group]]
            if not missing:
                return
            print("Setting up. This needs the internet and takes a few minutes, once.", flush=True)
            self.record.unlink(missing_ok=True)
            if not installed:
                self._create()
            for group in missing:
                self._install("-r", str(self.root / "locks" / f"{group}.txt"))
            self._install("--no-build-isolation", "--editable", ".")
            self._set_defaults()
            draft = self.record.with_suffix(".tmp")
            draft.write_text(json.dumps(installed | wanted), encoding="utf-8")
            draft.replace(self.record)

    def variables(self) -> dict[str, str]:
        """The process's variables, as if this environment had been activated."""
        foreign = ("PYTHONHOME", "PYTHONPATH", "PIP_USER", "PIP_TARGET", "PIP_PREFIX")
        return {name: value for name, value in os.environ.items() if name not in foreign} | {
            "VIRTUAL_ENV": str(self.folder),
            "PATH": f"{self.programs}{os.pathsep}{os.environ.get('PATH', '')}",
            "JUPYTER_PREFER_ENV_PATH": "1",  # Our kernel, not one of the same name elsewhere.
        }

    def run(self, module: str, *arguments: str, folder: Path | None = None) -> int:
        command = [str(self.python), "-P", "-m", module, *arguments]
        return subprocess.call(command, cwd=folder, env=self.variables())

    def hand_over(self, module: str, *arguments: str) -> int:
        """Run a program in our place, so that Ctrl+C and other signals are its to handle."""
        sys.stdout.flush()
        if os.name == "posix":
            command = [str(self.python), "-P", "-m", module, *arguments]
            os.execve(self.python, command, self.variables())
        signal.signal(signal.SIGINT, lambda number, frame: None)
        return self.run(module, *arguments)

    def _set_defaults(self) -> None:
        """JupyterLab is to open the guides as pages, not as their source, and ask for no news."""
        settings = self.folder / "share" / "jupyter" / "lab" / "settings"
        settings.mkdir(parents=True, exist_ok=True)
        (settings / "overrides.json").write_text(json.dumps(LAB_DEFAULTS), encoding="utf-8")

    def _fingerprint(self, group: str) -> str:
        files = [self.root / "locks" / f"{group}.txt", self.root / "pyproject.toml"]
        return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()

    def _installed(self) -> dict[str, str]:
        """The record, if the environment still works and was made for this very folder."""
        probe = (
            "import importlib.util as u, os, sys;"
            "found = [u.find_spec(name) for name in ('kidsgames', 'jupyterlab', 'sympy', 'pip')];"
            "sys.exit(not (all(found) and os.path.samefile(found[0].origin, sys.argv[1])))"
        )
        command = [str(self.python), "-I", "-c", probe, str(self.root / "kidsgames/__init__.py")]
        try:
            record = dict(json.loads(self.record.read_text(encoding="utf-8")))
            subprocess.run(command, check=True, capture_output=True)
        except (OSError, ValueError, TypeError, subprocess.CalledProcessError):
            return {}
        return record

    def _create(self) -> None:
        if self.folder.is_symlink():
            raise KidsGamesError(f"{self.folder} links to another folder. Remove the link first.")
        # An interrupted install can leave half a package that pip takes for a whole one.
        for entry in self.folder.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            elif not entry.name.startswith("kidsgames-lock"):
                entry.unlink()
        python = getattr(sys, "_base_executable", sys.executable)  # Not the one just removed.
        if subprocess.call([python, "-m", "venv", self.folder]):
            raise KidsGamesError(
                "Python could not make an environment. On Debian or Ubuntu, run "
                "`sudo apt install python3-venv` and start again."
            )

    def _install(self, *what: str) -> None:
        options = ("--no-deps", "--compile", "--prefer-binary", "--disable-pip-version-check")
        if self.run("pip", "install", *options, *what, folder=self.root):
            raise KidsGamesError(
                "The install failed, for the reason given above. Check the internet connection "
                "and the free disk space (about 1 GB is needed), and start again."
            )

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """One set-up at a time. SQLite's lock works on every system, and dies with its holder."""
        self.folder.mkdir(exist_ok=True)
        with closing(sqlite3.connect(self.folder / "kidsgames-lock", timeout=1)) as lock:
            told = False
            while True:
                try:
                    lock.execute("BEGIN EXCLUSIVE")
                    break
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    if not told:
                        print("Waiting for the set-up in another window to finish.", flush=True)
                    told = True
            yield


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(USAGE, end="")
        return 0
    environment = Environment(ROOT)
    command = arguments[0] if arguments and not arguments[0].startswith("-") else ""
    try:
        environment.prepare(["course", *EXTRA_LOCKS.get(command, [])])
        if command == "test":
            return _test(environment, arguments[1:])
        if command == "benchmark":
            program = [str(environment.python), str(ROOT / "benchmarks"), *arguments[1:]]
            return subprocess.call(program, env=environment.variables())
        if command:
            return environment.hand_over("kidsgames", *arguments)
        return environment.hand_over("jupyterlab", *lab_options(arguments))
    except KidsGamesError as error:
        print(error, file=sys.stderr)
    except (OSError, sqlite3.Error) as error:
        print(
            f"Could not set up in {ROOT}: {error}.\nClose other windows of the course, or move "
            "the folder to a place of your own, such as Documents, and start again.",
            file=sys.stderr,
        )
    except KeyboardInterrupt:
        print("\nStopped. It is safe to start again.", file=sys.stderr)
        return 130
    return 1


def lab_options(given: list[str]) -> list[str]:
    """The user's options, and ours where they do not say otherwise."""
    ours = {
        ("root_dir", "notebook-dir", "notebook_dir"): f"--ServerApp.root_dir={ROOT}",
        ("default_url",): f"--LabApp.default_url=/lab/tree/{FIRST_PAGE}",
    }
    typed = " ".join(given)
    return [option for names, option in ours.items() if not any(n in typed for n in names)] + given


def _test(environment: Environment, arguments: list[str]) -> int:
    checks = [("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",)]
    everything = [*checks, ("pytest", "--nbval", "--numprocesses=2", "--dist=loadfile")]
    commands = [("pytest", "--nbval", *arguments)] if arguments else everything
    failed = [" ".join(words) for words in commands if environment.run(*words, folder=ROOT)]
    if failed:
        print(f"Failed: {'; '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0
