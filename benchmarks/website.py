"""Measures a first visit to the built site: what is downloaded, and the wait for the first move.

The peer is JupyterLite alone: the wait until a notebook's Python can run anything at all.
"""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from servers import QUIET, Site, find_browser, find_pyodide

VISITS = 3
NOTEBOOK = "course/notebooks/index.html?path=notebooks/"
RUN_ALL = "jupyterapp.commands.execute('notebook:run-all-cells')"


def front_page(site, page):
    page.goto(site.url)


def room(site, page):
    page.goto(f"{site.url}looping.html")
    page.get_by_role("button", name="New game").wait_for()


def lesson_text(site, page):
    """Its download includes whatever of Python has come meanwhile."""
    page.goto(f"{site.url}lessons/01-where-will-i-land.html")
    page.locator(".step img").first.wait_for()


def first_click_in_a_lesson(site, page):
    lesson_text(site, page)
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Skip").click()
    page.get_by_text("Skipped.").wait_for()


def python_in_a_notebook(site, page):
    page.goto(f"{site.url}{NOTEBOOK}play-looping.ipynb")
    site.wait_for_python(page)


def game_in_a_notebook(site, page):
    python_in_a_notebook(site, page)
    page.evaluate(RUN_ALL)
    page.get_by_role("button", name="New game").wait_for()


def exact_answer_in_a_notebook(site, page):
    page.goto(f"{site.url}{NOTEBOOK}start.ipynb")
    site.wait_for_python(page)
    page.evaluate(RUN_ALL)


def main():
    with tempfile.TemporaryDirectory() as name, Site(Path(name)) as site, sync_playwright() as p:
        site.build("--pyodide", find_pyodide(Path(name)))
        browser = p.chromium.launch(executable_path=find_browser(), args=QUIET)
        peer = None
        visits = [python_in_a_notebook, game_in_a_notebook, exact_answer_in_a_notebook]
        for visit in [*visits, room, first_click_in_a_lesson, lesson_text, front_page]:
            times = []
            for _ in range(VISITS):
                site.sent.clear()
                with browser.new_context() as context:
                    page, began = context.new_page(), time.perf_counter()
                    visit(site, page)
                    times.append(time.perf_counter() - began)
            files = [Path(file).read_bytes() for file in set(site.sent) if file]
            plain, packed = sum(map(len, files)), sum(len(gzip.compress(f, 6)) for f in files)
            wait = statistics.median(times)
            peer = peer or wait
            print(
                f"{visit.__name__}: {wait:.1f} s, ratio {wait / peer:.2f}, "
                f"{plain / 1e6:.2f} MB, or {packed / 1e6:.2f} MB with gzip"
            )


if __name__ == "__main__":
    main()
