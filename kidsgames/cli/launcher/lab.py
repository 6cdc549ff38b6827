"""Opens the course in JupyterLab, for start.py, `kidsgames start` and the teacher's home page.

The home page runs this module as a program, with a folder and then any options for JupyterLab.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

# These settings show the guides as formatted pages, and switch off JupyterLab's offer of news.
SETTINGS = Path(__file__).parent / "lab-settings"


def lab_options(folder: Path, given: list[str]) -> list[str]:
    """JupyterLab's options: those that the user has given, and ours for anything else."""
    defaults = {  # Each of our options, with the names by which the user could have set it.
        f"--LabApp.app_settings_dir={SETTINGS}": ["app_settings_dir"],
        f"--ServerApp.root_dir={folder}": ["root_dir", "notebook-dir", "notebook_dir"],
        "--LabApp.default_url=/lab/tree/notebooks/start.ipynb": ["default_url"],
    }
    typed = " ".join(given)
    ours = [option for option, names in defaults.items() if not any(n in typed for n in names)]
    return ours + given


def open_lab(folder: Path, given: list[str]) -> int:
    """Run this Python's JupyterLab on a folder, in place of this program."""
    command = [sys.executable, "-P", "-m", "jupyterlab", *lab_options(folder, given)]
    return replace_process(command, os.environ)


def replace_process(command: list[str], variables: Mapping[str, str]) -> int:
    """Run a program in place of this one, so that it receives Ctrl+C and other signals.

    Windows cannot do that, so there we ignore Ctrl+C, wait, and return the program's exit code.
    """
    sys.stdout.flush()
    if os.name == "posix":
        os.execve(command[0], command, variables)
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command, env=variables)


if __name__ == "__main__":
    sys.exit(open_lab(Path(sys.argv[1]), sys.argv[2:]))
