"""The copies of a lesson's pieces that pupils use in a live class."""

import json

from helpers import ROOT
from learners import every_lesson
from piece_actions import flattened, view_state

from kidsgames.drawing.html.cells import run_cell
from kidsgames.drawing.html.context import ON_A_PAGE, switched_on
from kidsgames.widgets.lesson.piece import Piece
from kidsgames.widgets.pages.steps import read_lesson


def pieces_of(lesson):
    namespace = {}
    for cell in read_lesson((ROOT / "notebooks" / f"{lesson}.ipynb").read_bytes()).code:
        if isinstance(piece := run_cell(cell.source, namespace)[1], Piece):
            yield piece


def as_it_stands(piece):
    piece.redraw()
    return json.dumps([piece.save_state(), view_state(piece)["parts"]])


@every_lesson(default=("01b",))
def test_using_a_copy_changes_nothing_in_the_original(lesson, monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")
    for piece in pieces_of(lesson):
        with switched_on(ON_A_PAGE):
            before, own = as_it_stands(piece), piece.copy({})
            own.give_to("someone")
            parts = list(flattened(view_state(own)["parts"]))
            typed = {part["key"]: "3" for part in parts if part["kind"] == "box"}
            for key in [*(part["key"] for part in parts if part["kind"] != "group"), "skip"]:
                own.handle({"do": key, "value": 0, "typed": typed})
                json.dumps([own.save_state(), own.report(), own.latest_try()])
            assert as_it_stands(piece) == before
