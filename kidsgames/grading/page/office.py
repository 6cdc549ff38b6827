"""Carries out the marking page's wishes. Each says which class, sheet and view it is about."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload, cannot_write, read_bytes, zip_of
from kidsgames.grading import changes
from kidsgames.grading.entries import entries
from kidsgames.grading.gathering import gather
from kidsgames.grading.grader import counting_work, grade_what_is_due, settle, solutions_for
from kidsgames.grading.markbook import RESULTS, Markbook, locked
from kidsgames.grading.messages import Say
from kidsgames.grading.page import exam_desk
from kidsgames.grading.page.scenes import scene
from kidsgames.grading.results.feedback import student_page
from kidsgames.grading.results.publishing import filled_gradebook, publish, result_files
from kidsgames.grading.results.term import Term
from kidsgames.kernels.runner import Runner
from kidsgames.messages import Message
from kidsgames.registers.grids import MAX_BYTES
from kidsgames.web.wishes import Json

CLASS_NAME = re.compile(r'(?!\.)[^/\\:*?"<>|\x00-\x1f]{1,80}(?<!\.)')
DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\..*)?")  # No folder, on Windows.
Change = Callable[[Markbook], Message]
# The wishes that are simply changes. Their details are the functions' arguments.
CHANGES: dict[str, Callable[..., Message]] = {
    "assign": changes.assign,
    "choose": changes.choose,
    "remove": changes.remove,
    "column": changes.choose_column,
    "cells": changes.settle_cells,
    "tab": changes.use_tab,
    "drop": changes.drop_list,
    "answers": changes.show_answers,
}
AT_THE_EXAM_DESK: dict[str, Callable[..., Message | None]] = {
    "make_exam": exam_desk.make_exam,
    "add_papers": exam_desk.add_papers,
    "type_mark": exam_desk.type_mark,
}


class Office:
    """The classes in one folder."""

    def __init__(self, folder: Path, solutions: Path | None, tell: Callable[[Json], None]) -> None:
        self._folder, self._solutions = folder, solutions
        self._tell = tell  # It sends the page word of how far grading has got.
        self._inbox = tempfile.TemporaryDirectory(prefix="kidsgames-", ignore_cleanup_errors=True)
        self._drafts: dict[str, list[Change]] = {}  # By class.
        self._last_read: tuple[object, Markbook] | None = None

    def hear(self, wish: Json, content: bytes = b"") -> Json:
        """Answer with a scene, or with a file's `name` and `content`."""
        do, details, name = wish["do"], wish.get("details", {}), wish.get("class", "")
        remarks: list[Message] = []
        if do == "upload":
            return self._receive(content, **details)
        if do in ("create", "rename"):
            name = self._create(**details) if do == "create" else self._rename(name, **details)
        elif not name or name not in self._classes():
            if do != "show":
                raise KidsGamesError(Say.CLASS_GONE(name=name))
            return {"classes": self._classes(), "class": ""}
        elif do in ("download", "student"):
            return (self._download if do == "download" else self._student)(name, **details)
        elif do == "sample":
            return exam_desk.sample(**details)
        elif do == "exam_file":
            return exam_desk.exam_file(self._stored(name), **details)
        elif do in AT_THE_EXAM_DESK:
            with locked(self._folder / name):
                remark = AT_THE_EXAM_DESK[do](Markbook(self._folder / name), **details)
            if remark is None:  # A mark is saved in place, so that the teacher can type on.
                return {}
            remarks = [remark]
        elif do == "publish":
            return {"remarks": self._publish(name)}
        elif do != "show":
            remarks = self._carry_out(name, do, details)
        return self._scene(name, wish, remarks)

    def _scene(self, name: str, wish: Json, remarks: list[Message]) -> Json:
        """What to show of a class after a wish. While there is a draft, that is its work."""
        book, steps = self._book(name), len(self._drafts.get(name, []))
        sheet = book.settings.get("sheet") if wish["do"] == "add" else wish.get("sheet")
        facts: Json = {"classes": self._classes(), "class": name, "remarks": remarks}
        facts |= {"is_draft": bool(steps), "is_stale": not steps and self._is_stale(name)}
        facts["undo"] = Say.LAST_STEP() if steps else book.can_undo and book.last_change
        view = "work" if steps else wish.get("view", "work")
        if view == "exams":
            facts |= exam_desk.exams_scene(book, self._solutions, wish.get("exam"))
        return facts | scene(book, view, sheet, wish.get("question"))

    def _carry_out(self, name: str, do: str, details: Json) -> list[Message]:
        draft = self._drafts.setdefault(name, [])
        if do == "set":
            with locked(self._folder / name):
                book, seen = self._stored(name), details.pop("seen")
                book.check_unchanged(details["key"], details["variable"], seen)
                book.set_mark(**details)
        elif do in ("commit", "regrade"):
            remarks = self._commit(name, draft, regrade=do == "regrade")
            draft.clear()
            return remarks
        elif do == "cancel":
            draft.clear()
        elif do == "undo" and draft:
            draft.pop()
        elif do == "undo":
            with locked(self._folder / name):
                book = Markbook(self._folder / name)
                if book.last_change != details["change"]:
                    raise KidsGamesError(Say.CHANGED_ELSEWHERE())
                book.undo()
            return [Say.UNDONE(change=details["change"])]
        else:
            change = self._change(name, do, details)
            is_looked_over = do == "add" or (do == "list" and self._stored(name).submissions)
            if not draft and not is_looked_over:
                return self._commit(name, [change])
            change(self._with(name, draft))  # One that fails is left out of the draft.
            draft.append(change)
        return []

    def _change(self, name: str, do: str, details: Json) -> Change:
        if do == "list":
            return partial(
                changes.give_list, kind=details["kind"], file=self._list(details["file"])
            )
        if do != "add":
            return partial(CHANGES[do], **details)
        solutions = solutions_for(Markbook(self._folder / name), self._solutions)
        work = gather(list(map(self._received, details["files"])), solutions, self._folder)
        if not work:
            raise KidsGamesError(Say.NOTHING_HANDED_IN(paths=details["files"][0]["name"]))
        return partial(changes.add_work, work=work, solutions=solutions)

    def _commit(self, name: str, steps: list[Change], regrade: bool = False) -> list[Message]:
        """Make these changes for good, as one that can be undone, and grade what then counts."""

        def watch(items: Iterator[None], total: int) -> Iterator[None]:
            for done, item in enumerate(items, 1):
                self._tell({"done": done, "total": total})
                yield item

        with locked(self._folder / name):
            book, remarks = Markbook(self._folder / name), []
            said = [change(book) for change in steps]
            is_new = any(each.code is Say.ADDED for each in said)
            if regrade or is_new or not all(each.marked_with for each in counting_work(book)):
                solutions = solutions_for(book, self._solutions)
                solutions.keep()
                remarks = grade_what_is_due(book, solutions, Runner(), watch, regrade)
            settle(book, said[0] if said else Say.REGRADED())
        return remarks

    def _classes(self) -> list[str]:
        return sorted(path.parent.name for path in self._folder.glob(f"*/{RESULTS}"))

    def _free_name(self, name: str) -> str:
        if not CLASS_NAME.fullmatch(name := " ".join(name.split())):
            raise KidsGamesError(Say.BAD_CLASS_NAME())
        if DEVICE.fullmatch(name):
            raise KidsGamesError(Say.RESERVED_NAME(name=name))
        if name.casefold() in map(str.casefold, self._classes()):
            raise KidsGamesError(Say.CLASS_EXISTS(name=name))
        return name

    def _create(self, name: str, roster: Json | None) -> str:
        book = Markbook(self._folder / self._free_name(name))
        if roster:
            changes.give_list(book, "roster", self._list(roster))
        with locked(book.folder):
            self._free_name(name)  # Another window may have been quicker.
            book.save()
        return book.folder.name

    def _rename(self, old: str, name: str) -> str:
        if old not in self._classes():
            raise KidsGamesError(Say.CLASS_GONE(name=old))
        with locked(self._folder / old):  # Windows cannot rename it while we hold the lock.
            name = self._free_name(name)
        try:
            (self._folder / old).rename(self._folder / name)
        except OSError as error:
            raise cannot_write(self._folder / name, error) from None
        self._drafts[name] = self._drafts.pop(old, [])
        return name

    def _book(self, name: str) -> Markbook:
        """A class as the page is to show it: with its draft, if it has one."""
        draft = self._drafts.get(name)
        return self._with(name, draft) if draft else self._stored(name)

    def _with(self, name: str, draft: list[Change]) -> Markbook:
        book = Markbook(self._folder / name)
        for change in draft:
            change(book)
        return book

    def _stored(self, name: str) -> Markbook:
        """A class as it is on the disk, to be read. A large one is slow to load, so it is kept."""
        about = (self._folder / name / RESULTS).stat()
        version = (name, about.st_mtime_ns, about.st_size, about.st_ino)
        if self._last_read is None or self._last_read[0] != version:
            self._last_read = version, Markbook(self._folder / name)
        return self._last_read[1]

    def _is_stale(self, name: str) -> bool:
        """Whether the folder's results are behind. The page asks for them when it is idle."""
        book = self._stored(name)
        return bool(book.submissions or book.written) and book.published != book.version()

    def _publish(self, name: str) -> list[Message]:
        with locked(self._folder / name):
            book = Markbook(self._folder / name)
            return publish(book, entries(book))

    def _download(self, name: str, what: str, sheet: str | None = None) -> Json:
        """One file of the results, or a zip of them all. With a sheet, they are for that alone."""
        book = self._stored(name)
        # The gradebook always has every sheet, as the teacher may save it over their own.
        files = filled_gradebook(book, entries(book)) if what in ("all", "gradebook") else {}
        if what != "gradebook":
            files |= result_files(book, entries(book, sheet))
        start = " ".join(filter(None, (name, sheet)))
        if what == "all":
            return {"name": f"{start} results.zip", "content": zip_of(files)}
        found = next((each for each in files if each.startswith(what)), None)
        if found is None:
            raise KidsGamesError(Say.CHANGED_ELSEWHERE())
        return {"name": f"{start} {found}", "content": files[found]}

    def _student(self, name: str, who: str) -> Json:
        book = self._book(name)
        term = Term(book, entries(book))
        line = next((each for each in term.lines if each.who == who), None)
        if line is None:
            raise KidsGamesError(Say.CHANGED_ELSEWHERE())
        page = student_page(term, line).encode(errors="replace")
        return {"name": f"{line.student}.html", "content": page}

    def _receive(self, piece: bytes, file: Json, offset: int) -> Json:
        """Take a file in pieces, as a message to the kernel has a size limit."""
        path = self._received(file)
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("ab" if offset else "wb") as opened:
                opened.write(piece)
        except OSError as error:
            raise cannot_write(path, error) from None
        os.utime(path, (file["when"],) * 2)
        return {}

    def _received(self, file: Json) -> Path:
        return Path(self._inbox.name) / str(int(file["number"])) / Path(file["name"]).name

    def _list(self, file: Json) -> Upload:
        return Upload(file["name"], read_bytes(self._received(file), MAX_BYTES))
