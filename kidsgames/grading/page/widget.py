"""The marking page as a widget: it passes wishes to the office, and answers back."""

import os
from pathlib import Path

import anywidget

from kidsgames.errors import KidsGamesError, crash_report
from kidsgames.grading.markbook.store import NeedsRestoringError
from kidsgames.grading.messages import Say
from kidsgames.grading.page.office import Office
from kidsgames.progress import entry_point
from kidsgames.web.scripts import WIDGET_STYLES, static
from kidsgames.web.wishes import Json

SCRIPTS = ("parts", "classes", "work", "marks", "term", "exams", "marking")


class MarkingPage(anywidget.AnyWidget):
    """The widget of the marking page."""

    _esm = static("web/dom.js", *(f"grading/{name}.js" for name in SCRIPTS))
    _css = static(WIDGET_STYLES, "grading/marking.css")

    def __init__(self, folder: Path, solutions: Path | None) -> None:
        super().__init__()
        self._office = Office(folder, solutions, self.send)
        self.on_msg(self._hear)

    def __repr__(self) -> str:
        return "The marking page. Run this cell to use it."

    def _hear(self, _: object, wish: Json, buffers: list[bytes]) -> None:
        """Give a wish its one answer, which the page waits for."""
        try:
            answer = self._office.hear(wish, b"".join(buffers))
        except NeedsRestoringError:
            answer = {"error": Say.NOT_UNTIL_RESTORED(), "needs_restoring": True}
        except KidsGamesError as error:
            answer = {"error": str(error)}
        except (Exception, KeyboardInterrupt) as error:  # Else nothing would reach the page.
            answer = {"error": Say.PAGE_FAILED(cause=crash_report(error))}
        files = [answer.pop("content")] if "content" in answer else []
        self.send({"id": wish["id"], **answer}, files)


@entry_point
def marking(
    folder: str | os.PathLike[str] = "marking", solutions: str | os.PathLike[str] | None = None
) -> MarkingPage:
    """The marking page. Each class's results are kept in a folder of their own, inside `folder`."""
    return MarkingPage(
        Path(folder).resolve(), None if solutions is None else Path(solutions).resolve()
    )
