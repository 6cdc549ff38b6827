"""The teacher's page: choose a zip, press Mark, mark the written answers, download the results."""

import io
import os
import re
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from kidsgames.errors import KidsGamesError, crash_report
from kidsgames.files import Upload
from kidsgames.grading.grader import grade
from kidsgames.grading.markbook import RESULTS, Markbook, opened
from kidsgames.grading.messages import Say
from kidsgames.grading.results import publish
from kidsgames.progress import entry_point
from kidsgames.web.scripts import WIDGET_STYLES, static
from kidsgames.web.typesetting import typeset
from kidsgames.web.wishes import Json


class MarkingPage(anywidget.AnyWidget):
    """The widget of the marking page."""

    _esm = static("web/dom.js", "grading/marking.js")
    _css = static(WIDGET_STYLES, "grading/marking.css")
    _classes: Any = traitlets.List().tag(sync=True)

    def __init__(self, folder: Path, solutions: Path | None) -> None:
        super().__init__()
        self._folder, self._solutions = folder, solutions
        self._inbox = tempfile.TemporaryDirectory(prefix="kidsgames-")
        self._list_classes()
        self.on_msg(self._hear)

    def __repr__(self) -> str:
        return "The marking page. Run this cell to use it."

    def _list_classes(self) -> None:
        self._classes = sorted(path.parent.name for path in self._folder.glob(f"*/{RESULTS}"))

    def _hear(self, _: object, wish: Json, buffers: list[bytes]) -> None:
        """Give a wish its one answer, which the page waits for."""
        files: list[bytes] = []
        try:
            answer = self._carry_out(wish, buffers, files)
        except KidsGamesError as error:
            asks_for_a_flag = error.code is Say.WHICH_COLUMN
            answer = {
                "error": Say.WHICH_COLUMN_HERE(**error.facts) if asks_for_a_flag else str(error)
            }
        except (Exception, KeyboardInterrupt) as error:  # Else nothing would reach the page.
            answer = {"error": Say.PAGE_FAILED(cause=crash_report(error))}
        self.send({"id": wish["id"], **answer}, files)

    def _carry_out(self, wish: Json, buffers: list[bytes], files: list[bytes]) -> Json:
        if wish["do"] == "upload":  # In pieces, as a message to the kernel has a size limit.
            path = self._received(wish["file"])
            path.parent.mkdir(exist_ok=True)
            with path.open("ab" if wish["offset"] else "wb") as file:
                file.write(buffers[0] if buffers else b"")
            os.utime(path, (wish["file"]["when"],) * 2)
            return {}
        out, remarks = self._out(wish["name"]), []
        if wish["do"] == "mark":
            remarks = self._mark(wish, out)
        if wish["do"] in ("mark", "open"):
            return {"remarks": remarks, **_contents(Markbook(out))}
        with opened(out) as book:
            if wish["do"] == "set":
                where = (wish["key"], wish["sheet"], wish["variable"])
                book.set_mark(*where, wish["points"], wish["comment"])
            if wish["do"] == "download":
                book.settings["show_answers"] = wish["show_answers"]
            remarks = publish(book)
            if wish["do"] == "download":
                files.append(_zipped(book))
            return {"remarks": remarks, **_contents(book)}

    def _out(self, name: str) -> Path:
        if not re.fullmatch(r'[^./\\:*?"<>|\x00-\x1f][^/\\:*?"<>|\x00-\x1f]{0,79}', name.strip()):
            raise KidsGamesError(Say.BAD_CLASS_NAME())
        return self._folder / name.strip()

    def _received(self, file: Json) -> Path:
        return Path(self._inbox.name) / str(int(file["number"])) / Path(file["name"]).name

    def _mark(self, wish: Json, out: Path) -> list[str]:
        def watch(items: Iterator[None], total: int) -> Iterator[None]:
            for done, item in enumerate(items, 1):
                self.send({"done": done, "total": total})
                yield item

        def register(kind: str) -> Upload | None:
            file = wish[kind]
            return Upload(file["name"], self._received(file).read_bytes()) if file else None

        if not wish["work"] and not (out / RESULTS).exists():
            raise KidsGamesError(Say.NO_WORK_CHOSEN())
        remarks = grade(
            list(map(self._received, wish["work"])),
            out,
            solutions=self._solutions,
            roster=register("roster"),
            gradebook=register("gradebook"),
            column=wish["column"] or None,
            show_answers=wish["show_answers"],
            regrade=wish["regrade"],
            watch=watch,
        )
        self._list_classes()
        return remarks


def _contents(book: Markbook) -> Json:
    questions = [
        question
        | {
            "sheet": name,
            "prompt": typeset(question["prompt"]),
            "model": typeset(
                "\n\n".join(f"```\n{t}\n```" if k == "code" else t for k, t in question["model"])
            ),
        }
        for name, sheet in sorted(book.sheets.items())
        for question in sheet["questions"]
    ]
    rows = [
        {
            "key": row.key,
            "student": row.student,
            "sheet": row.sheet,
            "total": row.earned(written=True) if row.marks else None,
            "most": sum(mark.question["points"] for mark in row.marks),
            "notes": "; ".join(row.notes),
            "marks": {
                mark.question["variable"]: mark.verdict._asdict()
                | {"points": mark.points, "by_teacher": mark.by_teacher, "comment": mark.comment}
                for mark in row.marks
            },
        }
        for row in book.rows()
    ]
    return {"questions": questions, "rows": rows, "show_answers": book.settings.get("show_answers")}


def _zipped(book: Markbook) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in book.written:
            archive.write(book.folder / name, name)
    return file.getvalue()


@entry_point
def marking(
    folder: str | os.PathLike[str] = "marking", solutions: str | os.PathLike[str] | None = None
) -> MarkingPage:
    """The marking page. Each class's results are kept in a folder of their own, inside `folder`."""
    return MarkingPage(
        Path(folder).resolve(), None if solutions is None else Path(solutions).resolve()
    )
