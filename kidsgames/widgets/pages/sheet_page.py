"""Writes the HTML of a sheet's page."""

import json
import re
from collections import Counter
from typing import Any

from kidsgames.drawing.html.cells import run_cell
from kidsgames.questions.answers.forms import PROSE
from kidsgames.questions.checking.answering.cell_parsing import STUDENT_NAME
from kidsgames.questions.sheets.notebooks import variables_checked_in
from kidsgames.questions.sheets.parts import part_letter, part_name
from kidsgames.questions.sheets.pictures import SheetPicture, is_picture
from kidsgames.questions.sheets.sections import PLAIN, section_begun_by
from kidsgames.questions.sheets.sheet import headings_in, without_computer_notes
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.blanks import KEY, NAME_BLANK, BlankSheet
from kidsgames.widgets.pages.rendering import Links, page_text, render_page
from kidsgames.widgets.pages.rough_work import rough_work_html, with_boxes_in_tables
from kidsgames.widgets.pages.sheet_controller import given_code

POINTS = re.compile(r"\(([\d.]+|no) points?\)(?=</(p|h\d)>)")  # It should stay on one line.


def sheet_page(content: bytes, links: Links, **values: object) -> str:
    """The HTML of the sheet whose notebook has this content. `values` are as for a lesson."""
    layout = SheetLayout(BlankSheet(json.loads(content)), links)
    return render_page("widgets/pages/sheet.html", layout=layout, name=STUDENT_NAME, **values)


class SheetLayout:
    """Turns a sheet's cells into its `title`, the HTML `about` it, and its `sections`.

    Each section has a "kind" and "blocks".
    A block has the "html" of a text or a picture, or the "boxes" of one answer cell.
    """

    def __init__(self, sheet: BlankSheet, links: Links) -> None:
        paragraphs = sheet.cells[0][1].split("\n\n")  # After the second, they are about Jupyter.
        self.title, self.about = sheet.title, page_text("".join(paragraphs[1:2]), links)
        self.sections: list[Json] = [{"kind": PLAIN, "blocks": []}]
        self._sheet, self._links = sheet, links
        self._heading = self._letter = ""
        self._last_boxes: Json = {}
        self._blanks_above = Counter[str]()  # How many tables and trees come before each answer.
        given, variables = given_code(sheet), dict[str, Any]()
        for number, (kind, source) in enumerate(sheet.cells[1:], 1):
            if picture := SheetPicture.of_cell(sheet.notebook["cells"][number]):
                self._add_picture(picture, number)
            elif kind == "markdown":
                self._add_text(source, number)
            elif names := sheet.names_in(source):
                self._add_boxes(names)
            elif checked := variables_checked_in(source):
                self._last_boxes["variables"] += checked
            elif KEY.sub("", source) in given and not NAME_BLANK.match(source):
                self._add({"html": run_cell(KEY.sub("", source), variables)[0]})

    def _add(self, block: Json) -> None:
        self.sections[-1]["blocks"].append(block)

    def _add_text(self, text: str, number: int) -> None:
        if kind := section_begun_by(text):
            self.sections.append({"kind": kind, "blocks": []})
        if headings := headings_in(text):
            self._heading, self._letter = headings[-1], ""
        self._letter = part_letter(text) or self._letter
        # A tip on typing still holds if it is about one box for mathematics.
        following = next((source for source in self._after(number) if not is_picture(source)), "")
        shapes = [self._sheet.forms[name].shape for name in self._sheet.names_in(following)]
        if len(shapes) != 1 or shapes == [PROSE]:
            text = without_computer_notes(text)
        html = page_text(text.replace("On the computer:", "Tip:"), self._links)
        if "<table>" in html:
            html = with_boxes_in_tables(html, self._storage_key(number))
        self._add({"html": POINTS.sub(r'<span class="unbroken">\g<0></span>', html)})

    def _add_picture(self, picture: SheetPicture, number: int) -> None:
        if picture.blank:
            self._add({"html": rough_work_html(picture, self._storage_key(number))})
        else:
            self._add({"html": picture.html})

    def _storage_key(self, number: int) -> str:
        """Rough working is saved under the name of the next answer, which survives rewording."""
        names = (name for source in self._after(number) for name in self._sheet.names_in(source))
        answer = next(names, "")
        self._blanks_above[answer] += 1
        return f"{answer} {self._blanks_above[answer]}"

    def _add_boxes(self, names: list[str]) -> None:
        self._last_boxes = {
            "boxes": {name: self._sheet.forms[name].shape == PROSE for name in names},
            "heading": part_name(self._heading, self._letter) if self._letter else self._heading,
            "variables": [],
        }
        self._add(self._last_boxes)

    def _after(self, number: int) -> list[str]:
        return [source for _, source in self._sheet.cells[number + 1 :]]
