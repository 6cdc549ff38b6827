"""Makes the project's own `.venv`, keeps it up to date, and runs programs in it."""

import hashlib
import itertools
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kidsgames.cli.launcher.installing import Pip
from kidsgames.cli.launcher.lab import replace_process
from kidsgames.cli.launcher.messages import Say
from kidsgames.common.errors import KidsGamesError
from kidsgames.common.files import exclusive_lock, write_atomically

SITE_PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
REDIRECT = '''\
"""Written by start.py. This gives way to the real package, in the course's folder."""

import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location("kidsgames", {source!a})
sys.modules["kidsgames"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["kidsgames"])
'''


class Environment:
    """The `.venv` of one copy of the course."""

    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, root / ".venv"
        self.source = root / "kidsgames" / "__init__.py"
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")
        # This file lists what is installed. It is removed for as long as an install is under way.
        self.record = self.folder / "kidsgames-installed.json"

    def prepare(self, groups: Sequence[str]) -> None:
        """Make sure that the locked packages of each group are installed."""
        wanted = {group: self._fingerprint(group) for group in groups}
        with self._lock():
            installed = self._installed()
            missing = [group for group in groups if installed.get(group) != wanted[group]]
            if not missing:
                return
            print(Say.SETTING_UP(), flush=True)
            self.record.unlink(missing_ok=True)
            if not installed:
                self._create()
            try:
                for group in missing:
                    self._install("-r", str(self.root / "locks" / f"{group}.txt"))
            except KidsGamesError:
                # Asking for an extra with no internet must not cost a teacher the course itself.
                if "course" not in missing:
                    self._write_record(installed)
                raise
            self._install("--no-build-isolation", "--editable", ".")
            self._redirect_imports()
            self._build_font_cache()
            self._write_record(installed | wanted)

    def variables(self) -> dict[str, str]:
        """Our environment variables, as they would be if this `.venv` had been activated."""
        foreign = ("PYTHONHOME", "PYTHONPATH", "PIP_USER", "PIP_TARGET", "PIP_PREFIX")
        return {name: value for name, value in os.environ.items() if name not in foreign} | {
            "VIRTUAL_ENV": str(self.folder),
            "PATH": f"{self.programs}{os.pathsep}{os.environ.get('PATH', '')}",
            "JUPYTER_PREFER_ENV_PATH": "1",  # Use our kernel, and not another of the same name.
        }

    def run(self, module: str, *arguments: str, folder: Path | None = None) -> int:
        """Run a module in this environment, and return its exit code."""
        command = [str(self.python), "-P", "-m", module, *arguments]
        return subprocess.call(command, cwd=folder, env=self.variables())

    def replace_process(self, module: str, *arguments: str) -> int:
        """Run a module in this environment, in place of the current process."""
        command = [str(self.python), "-P", "-m", module, *arguments]
        return replace_process(command, self.variables())

    def _fingerprint(self, group: str) -> str:
        files = [self.root / "locks" / f"{group}.txt", self.root / "pyproject.toml"]
        return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()

    def _write_record(self, fingerprints: dict[str, str]) -> None:
        draft = self.record.with_suffix(".tmp")
        draft.write_text(json.dumps(fingerprints), encoding="utf-8")
        draft.replace(self.record)

    def _installed(self) -> dict[str, str]:
        """Read the record, or return {} if the environment is broken or the folder has moved."""
        probe = (
            "import importlib.util, kidsgames, os, sys;"
            "found = map(importlib.util.find_spec, ('jupyterlab', 'sympy', 'pip'));"
            "sys.exit(not (all(found) and os.path.samefile(kidsgames.__file__, sys.argv[1])))"
        )
        command = [str(self.python), "-I", "-c", probe, str(self.source)]
        try:
            record = dict(json.loads(self.record.read_text(encoding="utf-8")))
            subprocess.run(command, check=True, capture_output=True)
        except (OSError, ValueError, TypeError, subprocess.CalledProcessError):
            return {}
        return record

    def _create(self) -> None:
        if self.folder.is_symlink():
            raise KidsGamesError(Say.LINKED_ENVIRONMENT(folder=self.folder))
        # An interrupted install can leave half a package that pip takes for a whole one.
        for entry in self.folder.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            elif not entry.name.startswith("kidsgames-lock"):
                entry.unlink()
        python = getattr(sys, "_base_executable", sys.executable)  # Ours may have been in .venv.
        if subprocess.call([python, "-m", "venv", self.folder]):
            raise KidsGamesError(Say.NO_VENV())

    def _install(self, *what: str) -> None:
        Pip(self.python, self.root, self.variables()).install(*what)

    def _redirect_imports(self) -> None:
        """Replace pip's `.pth` file with a package that leads `import kidsgames` to our source.

        Python skips a hidden `.pth` file, and iCloud hides all that is in `.venv`. On Windows it
        may also misread an accent in one, or refuse to start.
        """
        (packages,) = self.folder.glob(SITE_PACKAGES)
        for file in packages.glob("*kidsgames*.pth"):
            file.unlink()
        (packages / "kidsgames").mkdir(exist_ok=True)
        write_atomically(
            packages / "kidsgames" / "__init__.py", REDIRECT.format(source=str(self.source))
        )

    def _build_font_cache(self) -> None:
        """Have matplotlib do its slow first start now, and not under a lesson's first chart."""
        command = [str(self.python), "-P", "-c", "import matplotlib.font_manager"]
        subprocess.run(command, env=self.variables(), capture_output=True)

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """Hold the lock on `.venv`, after waiting for any other window that is setting up."""
        self.folder.mkdir(exist_ok=True)
        for tries in itertools.count():
            with exclusive_lock(self.folder / "kidsgames-lock", wait=1) as is_ours:
                if is_ours:
                    yield
                    return
            if tries == 0:
                print(Say.WAITING(), flush=True)
