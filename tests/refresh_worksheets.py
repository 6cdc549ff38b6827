"""Print the first four sheets and their keys to PDF: python tests/refresh_worksheets.py"""

import re

from helpers import ROOT
from servers import QUIET, find_browser

from kidsgames.course.sheets import find_sheets, fingerprint
from kidsgames.course.worksheets import worksheet


def worksheets():
    """Each PDF's path, its HTML, and a stamp of its source for the title."""
    for sheet in find_sheets(None)[:4]:
        for key in (False, True):
            path = ROOT / "docs" / "worksheets" / f"{sheet.name}{'-key' * key}.pdf"
            stamp = f"{path.stem}-{fingerprint(sheet.solution.of_kind('markdown'))}"
            yield path, re.sub("<title>.*?<", f"<title>{stamp}<", worksheet(sheet, key)), stamp


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser(), args=QUIET).new_page()
        for path, html, _ in worksheets():
            page.set_content(html)
            page.pdf(
                path=path,
                format="A4",
                margin=dict.fromkeys(("top", "bottom", "left", "right"), "14mm"),
            )
