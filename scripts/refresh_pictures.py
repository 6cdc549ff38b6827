"""Take the README's picture of a lesson, and those of the marking page with an invented class.

python scripts/refresh_pictures.py
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests" / "support"))

from classroom import zipped  # noqa: E402
from learners import Learner  # noqa: E402
from servers import QUIET, Lab, Projector, find_browser  # noqa: E402
from teachers import Teacher  # noqa: E402

WRITTEN = {
    "Ann Lee": "1 + 6 can also be 6 + 1, but 3 + 3 has only one order. So 5/36 and 6/36.",
    "Ben Ode": "7 is more likely because it is in the middle.",
    "Cy Park": "The order matters.",
    "Dee Roy": "The dice are different, so there are 5 ways to make 6 and 6 ways to make 7.",
    "Zoë Åberg": "My friend is right.",
}
NAMES = list(WRITTEN)


def handed_in(number, name, chance):
    """A copy of a solution, with some wrong answers and a written one of the student's own."""
    notebook = nbformat.read(next((ROOT / "solutions").glob(f"0{number}-*.ipynb")), 4)
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith("**Solution")]
    for cell in notebook.cells:
        if cell.cell_type == "code" and "# SOLUTION" in cell.source:
            variable = cell.source.split()[0]
            if '"""' in cell.source:
                cell.source = f"{variable} = {WRITTEN.get(name, WRITTEN[NAMES[0]])!r}"
            elif chance.random() < 0.25:
                cell.source = f"{variable} = 1/9"
    notebook.cells.insert(1, nbformat.v4.new_code_cell(f"student_name = {name!r}"))
    return nbformat.writes(notebook)


def save(shown, name):
    shown.screenshot(path=(path := ROOT / "docs" / "images" / f"{name}.png"))
    Image.open(path).convert("RGB").quantize(128).save(path, optimize=True)


def picture(teacher, name):
    teacher.page.mouse.move(0, 0)
    save(teacher.root, f"marking-{name}")


def picture_a_lesson(page):
    """The first step of lesson 2 at which a guess meets the truth."""
    with Projector() as projector:
        page.goto(f"{projector.url}02-how-long-is-a-game.html")
        learner = Learner(page)
        for _ in learner.steps("#next"):
            if "comparison" in learner.used:
                break
        learner.zoom()
        save(page, "lesson")


def main():
    chance = random.Random(1)
    with TemporaryDirectory() as name, sync_playwright() as playwright, Lab(Path(name)) as lab:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        picture_a_lesson(browser.new_page(viewport={"width": 960, "height": 600}))
        teacher = Teacher(browser.new_page(viewport={"width": 1330, "height": 2000}))
        marks = Path(name, "9A marks.csv")
        marks.write_text("\n".join(["Name,Sheet 1,Sheet 2,Sheet 3", *NAMES]), encoding="utf-8")
        lab.run_cells(teacher.page, "import kidsgames as kg\nkg.marking()")
        teacher.make_class("9A", marks)
        for number in (1, 2, 3):
            present = [each for each in NAMES if each != NAMES[number + 1]]
            files = {f"{each}.ipynb": handed_in(number, each, chance) for each in present[1:]}
            files["homework.ipynb"] = handed_in(number, "Ann" if number == 1 else NAMES[0], chance)
            teacher.give("Zip or notebooks", zipped(Path(name, "work.zip"), files))
            if number == 1:
                teacher.give("Gradebook to fill in", marks)
                picture(teacher, "work")
                teacher.choose("Whose is homework.ipynb", "Perhaps Ann Lee")
                teacher.press("Assign homework.ipynb")
            teacher.press("Mark this work")
            if number < 3:
                teacher.press("Mark them")
                teacher.root.get_by_label("Mark for").first.click()
                teacher.page.keyboard.type("2\n1\n2\n0\n", delay=100)
                teacher.sees("saved")
                if number == 1:
                    picture(teacher, "marks")
                teacher.press("Work")
        teacher.press("Term")
        picture(teacher, "term")


if __name__ == "__main__":
    main()
