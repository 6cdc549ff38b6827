"""Times `kidsgames grade` on 30 and 300 submissions, beside plain nbval on 30 in a row."""

import contextlib
import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

SOLUTION = next((Path(__file__).parent.parent / "solutions").glob("06-*.ipynb"))


def measured(*arguments, folder, variables=None):
    """Seconds, and the peak memory of the process and all that it starts, in MB."""
    began, peak = time.monotonic(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([sys.executable, "-m", *arguments], cwd=folder, env=variables, **quiet)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with contextlib.suppress(psutil.TimeoutExpired):
            process.wait(0.25)
    assert process.returncode == 0
    return time.monotonic() - began, peak / 2**20


def hand_in(folder, students):
    (folder / "class").mkdir()
    for number in range(students):
        (folder / "class" / f"{number}.ipynb").write_bytes(SOLUTION.read_bytes())
    return sorted((folder / "class").iterdir())


def ours(students, variables=None):
    with tempfile.TemporaryDirectory() as name:
        hand_in(Path(name), students)
        figures = measured(
            "kidsgames", "grade", "class", "--out", "out", folder=name, variables=variables
        )
        with Path(name, "out", "grades.csv").open(encoding="utf-8-sig") as file:
            full = [row["points"] == row["max_points"] for row in csv.DictReader(file)]
    assert full == [True] * students
    return figures


def main():
    with tempfile.TemporaryDirectory() as name:
        notebooks = hand_in(Path(name), 30)
        peer = sum(measured("pytest", "--nbval-lax", path, folder=name)[0] for path in notebooks)
    seconds, memory = ours(30)
    print(f"30: {seconds:.0f} s, {memory:.0f} MB. nbval: {peer:.0f} s. Ratio {seconds / peer:.2f}.")
    longer, more = ours(300)
    print(f"300: {longer:.0f} s, {more:.0f} MB. That is {longer / seconds:.1f} times as long.")


if __name__ == "__main__":
    main()
