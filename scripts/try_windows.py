"""Tries the course with Windows Python under Wine, from a path with a space and an accent.

    python scripts/try_windows.py FOLDER [STEP ...]

FOLDER keeps Wine's drive and Python for the next run, and takes about 3 GB. It needs the internet,
git, micromamba, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32. Wine is not Windows: it
has the same Python, paths, encodings and processes, but not the same file locks or virus scanner.
"""

import argparse
import csv
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, build_opener

ROOT = Path(__file__).parents[1]
HOME = "Zoë Łuk"  # Windows-1252 has the ë. It lacks the Ł, and one of its UTF-8 bytes.
BROWSER = build_opener(HTTPCookieProcessor())  # The teacher's link signs in with a cookie.
PYTHON = "python=3.11"  # Later ones call a function that Wine 8 lacks.
# Extensions that are written in Rust want this function, which Wine 8 also lacks.
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}
"""


class Windows:
    """Wine's drive C, with Python and a copy of the course on it."""

    def __init__(self, folder: Path) -> None:
        self.drive = folder / "drive_c"
        self.course = self.drive / "users" / HOME / "my course"
        self.work = self.course.with_name("my class")  # Commands are run here.
        kept = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "PIP_FIND_LINKS", "VIRTUAL_ENV", "DISPLAY", "LC_"))
        }
        self.variables = kept | {
            "LANG": "C.UTF-8",  # How Wine names files here. Its programs still get Windows-1252.
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",
            "WINEPATH": r"C:\Python;C:\Python\Library\bin",
        }

    def set_up(self) -> None:
        """Install Python, and the two libraries that Wine needs for it, unless that is done."""
        python, system = self.drive / "Python", self.drive / "windows" / "system32"
        last = system / "bcryptprimitives.dll"
        if (python / "python.exe").exists() and last.exists():
            return
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=self.variables, check=True)
        self.wait_for_wine()
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", python]
        create += ["--platform=win-64", "--override-channels", "--channel=conda-forge", PYTHON]
        subprocess.run(create, check=True)
        shutil.copyfile(python / "ucrtbase.dll", system / "ucrtbase.dll")  # For NumPy.
        compile_ = ["x86_64-w64-mingw32-gcc", "-shared", "-o", last, "-xc", "-", "-ladvapi32"]
        subprocess.run(compile_, input=RANDOM_BYTES, text=True, check=True)

    def copy_course(self) -> None:
        """Copy the project as it is now. Of an earlier copy, only `.venv` is kept."""
        for old in list(self.course.glob("*")):
            if old.name != ".venv":
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir(parents=True)
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (self.course / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(ROOT / name, self.course / name)

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        """Start the launcher. Python cannot write to a plain file under Wine, so it gets a pipe."""
        return subprocess.Popen(
            ["wine", "cmd", "/c", "call", r"..\my course\Start on Windows.bat", *arguments],
            cwd=self.work,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="cp1252",
            errors="replace",
        )

    def run(self, *arguments: str) -> None:
        with self.start(*arguments) as launcher:
            sys.stdout.writelines(launcher.stdout)
        assert launcher.returncode == 0, f"the launcher's exit code was {launcher.returncode}"

    @contextmanager
    def serving(self, *arguments: str) -> Iterator[str]:
        """Run a server, and give the address that it prints."""
        with self.start(*arguments, "--no-browser") as launcher:
            try:
                for line in launcher.stdout:
                    print(line, end="")
                    if address := re.search(r"http://(127\.0\.0\.1|localhost):\d+\S*", line):
                        yield address[0]
                        return
                raise AssertionError("it stopped without giving an address")
            finally:
                subprocess.run(["wineserver", "--kill"], env=self.variables)  # Only this drive's.

    def wait_for_wine(self) -> None:
        subprocess.run(["wineserver", "--wait"], env=self.variables, check=True)


def fetch(address: str, post: bytes | None = None) -> str:
    """A page. Jupyter prints its address a moment before it listens there."""
    for _ in range(60):
        with suppress(URLError), BROWSER.open(address, post, timeout=120) as reply:
            return reply.read().decode()
        time.sleep(1)
    raise AssertionError(f"{address} did not answer")


def launcher(windows: Windows) -> None:
    """A double click sets up, and the home page leads to JupyterLab. The second sets up nothing."""
    record, written = windows.course / ".venv" / "kidsgames-installed.json", set()
    for _ in range(2):
        with windows.serving() as address:
            assert "Start a live class" in fetch(address)
            lab = json.loads(fetch(urljoin(address, "../notebooks.html"), post=b""))["address"]
            start = re.sub(r"/lab.*\?", "/api/contents/notebooks/start.ipynb?", lab)
            assert json.loads(fetch(start))["content"]["cells"]
        written.add(record.stat().st_mtime)
    assert len(written) == 1, "the second start installed again"


def tests(windows: Windows) -> None:
    windows.run("test", "--quick")


def lesson(windows: Windows) -> None:
    windows.run("test", "-q", "notebooks/06-exactly-how-many-turns.ipynb")


def teach(windows: Windows) -> None:
    """A pupil joins a live class, answers a question and a sheet, and gets a mark."""
    sys.path.insert(0, str(ROOT / "tests" / "support"))
    from live_class import Device, TeachersPage
    from live_sheet import SHEET

    marking = windows.work / "marking"
    with windows.serving("teach", "--listen", "127.0.0.1:0", "--marking", "marking") as address:
        teacher = TeachersPage(address, lesson="02-how-long-is-a-game")
        assert teacher.direct("start_live", class_name="Zoë's", names="Łukasz Ode") is None
        device = Device(teacher.live["address"]).join(teacher.live["code"], "Łukasz O.")
        teacher.act("go", step=1)
        cell = list(device.expect("slide", lambda slide: slide["number"] == 1)["outputs"])[-1]
        answer = {"do": "check", "typed": {"answer": "2, 7"}}
        assert "✓ Right" in str(device.act("handle", cell=cell, action=answer))
        assert teacher.direct("open_sheet", name=SHEET) is None
        device.expect("sheet")
        device.request(
            {"texts": {"no_balloon": "4/6"}, "check": []}, activity=device.activity["id"]
        )
        teacher.direct("identify", students={teacher.id_of(device): teacher.live["students"][0][0]})
        assert teacher.direct("end_live") is None
        assert "1 pupil" in teacher.latest("class")["notices"][0]
    assert (marking / "Zoë's" / "markbook.sqlite").exists()


def print_kit(windows: Windows) -> None:
    windows.run("print", "looping", "--out", "Zoë's park.pdf")
    assert (windows.work / "Zoë's park.pdf").read_bytes().startswith(b"%PDF")


def exam(windows: Windows) -> None:
    """Set an exam and grade it. One student is right, and one is stuck in an endless loop."""
    (windows.work / "class.txt").write_text("Zoë Lee\nŁukasz Ode\n", encoding="utf-8")
    windows.run("exam", "--lessons", "1-2", "--roster", "class.txt", "--out", "exam", "--seed", "1")
    (handed_in := windows.work / "handed in").mkdir()
    for key in (windows.work / "exam" / "keys").glob("*.ipynb"):
        notebook = json.loads(key.read_text(encoding="utf-8"))
        answers = [cell for cell in notebook["cells"] if cell["metadata"].get("tags")][1:]
        if "Ode" in key.name:
            answers[0]["source"] = "while True:\n    pass"
        (handed_in / key.name).write_text(json.dumps(notebook), encoding="utf-8")
    windows.run("grade", "handed in", "--solutions", "exam", "--out", "marks", "--timeout", "10")
    with open(windows.work / "marks" / "grades.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    print(*(f"{name}: {row['points']}. {row['notes']}" for name, row in rows.items()), sep="\n")
    right, stuck = rows["Zoë Lee"], rows["Łukasz Ode"]
    assert 0 < float(stuck["points"]) < float(right["points"]) == float(right["max_points"])


STEPS = {step.__name__: step for step in (launcher, tests, lesson, teach, print_kit, exam)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"of {', '.join(STEPS)} (all)")
    options = parser.parse_args()
    if unknown := set(options.steps) - set(STEPS):
        parser.error(f"there is no step {min(unknown)}")
    sys.stdout.reconfigure(line_buffering=True)
    windows = Windows(options.folder.resolve())
    windows.set_up()
    windows.copy_course()
    failures = {}
    for name in options.steps or STEPS:
        began = time.monotonic()
        try:
            STEPS[name](windows)
        except (AssertionError, OSError) as error:
            failures[name] = repr(error)
        print(f"== {name}: {failures.get(name, 'passed')}, in {time.monotonic() - began:.0f} s")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
