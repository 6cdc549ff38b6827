"""Times making 30 and 300 exam papers, and marking 30 beside 30 copies of one sheet."""

import csv
import tempfile
from itertools import product
from pathlib import Path
from string import ascii_lowercase

from grading import measured

SHEET = next((Path(__file__).parent.parent / "solutions").glob("01-*.ipynb"))


def made(folder, students):
    names = ["".join(letters).title() for letters in product(ascii_lowercase, repeat=2)]
    Path(folder, "class.txt").write_text("".join(f"Pupil {n}ton\n" for n in names[:students]))
    options = ["--lessons", "1-16", "--points", "30", "--roster", "class.txt", "--seed", "1"]
    return measured("kidsgames", "exam", *options, "--out", str(students), folder=folder)[0]


def marked(folder, work, *options):
    out = Path(folder, f"{Path(work).name}-marked")
    seconds, _ = measured("kidsgames", "grade", work, "--out", out, *options, folder=folder)
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        assert [row["points"] == row["max_points"] for row in csv.DictReader(file)] == [True] * 30
    return seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        few, many = made(folder, 30), made(folder, 300)
        print(f"Making 30: {few:.1f} s. 300: {many:.1f} s, {many / few:.1f} times as long.")
        Path(folder, "copies").mkdir()
        for number in range(30):
            Path(folder, "copies", f"{number}.ipynb").write_bytes(SHEET.read_bytes())
        ours, peer = marked(folder, "30/keys", "--solutions", "30"), marked(folder, "copies")
        print(f"Marking 30: {ours:.0f} s. Sheet 1: {peer:.0f} s. Ratio {ours / peer:.2f}.")
