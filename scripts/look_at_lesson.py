"""Work through a lesson, and save a picture of every step, several to a file.

python scripts/look_at_lesson.py NOTEBOOK FOLDER            on the projector, at 1024 × 768
python scripts/look_at_lesson.py NOTEBOOK FOLDER --phone    on the lesson's page, at 390 × 664
"""

import argparse
import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from learners import Learner
from lesson_pages import open_as_page
from live_class import CourseServer
from servers import QUIET, find_browser

from kidsgames.common.errors import KidsGamesError
from kidsgames.widgets.pages.steps import read_lesson

PROJECTOR, PHONE = {"width": 1024, "height": 768}, {"width": 390, "height": 664}
SHEET_WIDTH, MARGIN = 2064, 8


def save(shots, folder, name, columns):
    """Save the pictures in sheets of two rows."""
    folder.mkdir(parents=True, exist_ok=True)
    pictures = [Image.open(io.BytesIO(shot)) for shot in shots]
    for first in range(0, len(pictures), 2 * columns):
        width, height = (side + MARGIN for side in pictures[0].size)
        sheet = Image.new("RGB", (columns * width, 2 * height), "grey")
        for place, picture in enumerate(pictures[first : first + 2 * columns]):
            row, column = divmod(place, columns)
            sheet.paste(picture, (column * width, row * height))
        sheet.thumbnail((SHEET_WIDTH, SHEET_WIDTH))
        sheet.save(folder / f"{name}-{first + 1:02}.png")


def slides(learner):
    for number in learner.steps("#next"):
        if (zoom := learner.zoom()) < 0.8:
            print(
                f"Step {number} is shrunk to {zoom:.0%}." if zoom else f"Step {number} overflows."
            )
        yield learner.page.screenshot()


def phone_screens(learner):
    """Each step as it first appears, before the pupil has used it or scrolled."""
    page, onward = learner.page, learner.page.locator("#continue")
    for number in range(1, page.locator(".step").count() + 1):
        if number > 1:
            learner.press(onward)
        learner.settle()
        yield page.screenshot()
        bottom = learner.step.evaluate("step => step.getBoundingClientRect().bottom")
        if bottom > 1.25 * PHONE["height"]:
            print(f"Step {number} is {bottom / PHONE['height']:.1f} screens long.")
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            print(f"At step {number}, the page is wider than the screen.")
        learner.use_step()


def look(notebook, folder, on_phone):
    with CourseServer(folder) as projector, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        page = browser.new_page(viewport=PHONE if on_phone else PROJECTOR, reduced_motion="reduce")
        learner, shots = Learner(page), []
        if on_phone:
            response = open_as_page(page, projector, notebook)
        else:
            response = page.goto(f"{projector.url}{notebook.stem}.html")
        if not response.ok:
            sys.exit("Give the lesson a row in a table of notebooks/start.ipynb first.")
        try:
            for shot in phone_screens(learner) if on_phone else slides(learner):
                shots.append(shot)
        except Exception:
            shots.append(page.screenshot())
            raise
        finally:
            name = notebook.stem.split("-")[0] if notebook.stem[0].isdigit() else notebook.stem
            save(shots, folder, f"{name}-phone" if on_phone else name, 5 if on_phone else 3)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--phone", action="store_true")
    arguments = parser.parse_args()
    try:
        read_lesson(arguments.notebook.read_bytes())
    except KidsGamesError as error:
        sys.exit(str(error))
    look(arguments.notebook, arguments.folder, arguments.phone)
