"""The marking page as a widget: it passes actions to the controller, and its answers back."""

import os
from pathlib import Path

import anywidget

from kidsgames.assessment.grading.page.controller import MarkingController
from kidsgames.common.progress import entry_point
from kidsgames.drawing.html.assets import static
from kidsgames.drawing.html.scripts import bundle
from kidsgames.widgets.component import BASE_STYLE, Json


class MarkingPage(anywidget.AnyWidget):
    """The widget of the marking page."""

    _esm = bundle("assessment/grading/marking.js")
    _css = static(BASE_STYLE, "assessment/grading/marking.css")

    def __init__(self, folder: Path, solutions: Path | None) -> None:
        super().__init__()
        self._controller = MarkingController(folder, solutions, self.send)
        self.on_msg(self._handle)

    def __repr__(self) -> str:
        return "The marking page. Run this cell to use it."

    def _handle(self, _: object, action: Json, buffers: list[bytes]) -> None:
        self.send(*self._controller.answer(action, b"".join(buffers)))


@entry_point
def marking(
    folder: str | os.PathLike[str] = "marking", solutions: str | os.PathLike[str] | None = None
) -> MarkingPage:
    """Open the marking page, on which a teacher grades work, marks it and makes exams.

    End a notebook's cell with it, as in `kg.marking()`.

    Args:
        folder: Where the results are stored. Each class has a folder of its own inside it.
        solutions: A folder with the solutions of your own sheets, if you have written any.
    """
    return MarkingPage(
        Path(folder).resolve(), None if solutions is None else Path(solutions).resolve()
    )
