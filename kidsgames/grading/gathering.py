"""Finds who handed in what, in files, folders and zips."""

import contextlib
import io
import os
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from kidsgames.errors import KidsGamesError
from kidsgames.exams.record import KEYS_TO_PRINT, RECORD
from kidsgames.files import decode, read_bytes
from kidsgames.grading.messages import Say
from kidsgames.grading.set_work import Solutions
from kidsgames.grading.submissions import PROSE, Submission
from kidsgames.grading.whose.systems import ON_A_RECEIPT, RECEIPT, IsWork, is_notebook_name, owners
from kidsgames.sheets.copies import added_texts, questions_above
from kidsgames.sheets.notebooks import MAX_BYTES, Notebook, read_notebook, typed_name
from kidsgames.sheets.sheet import fingerprint

MAX_FILES = 5_000
MAX_UNPACKED = 2 * 10**9
TYPED_IN = re.compile(r"(_link|_text|onlinetext)\.html$")  # Into the system's own page.
CLUTTER = ("__macosx", "thumbs.db", "desktop.ini", "__pycache__", RECORD, KEYS_TO_PRINT)


class _File(NamedTuple):
    parts: tuple[str, ...]  # Its path, below the folder or zip that the teacher gave.
    when: float
    read: Callable[[], bytes]


class Wanted(NamedTuple):
    """The kind of work that was asked for."""

    is_work: IsWork
    fill_in: Callable[[Submission, bytes], None]  # It reads a file. Its errors are clauses.


def gather(paths: list[Path], solutions: Solutions, skip: Path) -> list[Submission]:
    """Read the sheets in `paths`, apart from the folder `skip`."""
    return gather_any(paths, Wanted(is_notebook_name, partial(_fill_in, solutions=solutions)), skip)


def gather_any(paths: list[Path], wanted: Wanted, skip: Path) -> list[Submission]:
    """Read everything in `paths`, apart from the folder `skip`."""
    found: list[Submission] = []
    loose: list[_File] = []
    for path in paths:
        if not path.exists():
            raise KidsGamesError(Say.NO_SUCH_PATH(path=path))
        if path.is_dir():
            files = _in_folder(path, skip)
            if len(paths) > 1 and sum(wanted.is_work(file.parts[-1]) for file in files) == 1:
                files = [file._replace(parts=(path.resolve().name, *file.parts)) for file in files]
                loose += files  # It is one student's own folder.
            else:
                found += _submissions(files, wanted)
        elif path.suffix.lower() == ".zip":
            with contextlib.ExitStack() as stack:
                try:
                    files = _in_zip(stack, path)
                except KidsGamesError as error:
                    raise KidsGamesError(Say.ABOUT_FILE(name=path.name, cause=error)) from None
                found += _submissions(files, wanted)
        else:
            loose.append(_on_disk(path, (path.name,)))
    return found + list(_submissions(loose, wanted))


def _on_disk(path: Path, parts: tuple[str, ...]) -> _File:
    return _File(parts, path.stat().st_mtime, partial(read_bytes, path, MAX_BYTES))


def _in_folder(folder: Path, skip: Path) -> list[_File]:
    files = []
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(
            f for f in folders if _matters(f) and Path(root, f).resolve() != skip.resolve()
        )
        for path in (Path(root, name) for name in sorted(names) if _matters(name)):
            if path.is_file():
                files.append(_on_disk(path, path.relative_to(folder).parts))
        if len(files) > MAX_FILES:
            raise KidsGamesError(Say.TOO_MANY_FILES(folder=folder, most=MAX_FILES))
    return files


def _in_zip(stack: contextlib.ExitStack, source: Path | io.BytesIO) -> list[_File]:
    """List a zip's files, without unpacking any to the disk. Its errors follow the zip's name."""
    try:
        archive = stack.enter_context(zipfile.ZipFile(source))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise KidsGamesError(Say.BROKEN_ZIP()) from None
    entries = archive.infolist()
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_UNPACKED:
        raise KidsGamesError(Say.ZIP_TOO_BIG(most=MAX_FILES))

    def read(entry: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(entry) as file:
                return file.read(MAX_BYTES + 1)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
            raise KidsGamesError(Say.LOCKED_IN_ZIP()) from None

    files = []
    for entry in entries:
        text = entry.filename
        if not entry.flag_bits & 0x800:  # A Mac writes UTF-8 without saying so.
            with contextlib.suppress(UnicodeError):
                text = text.encode("cp437").decode()
        path = PurePosixPath(text.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:/", str(path)):
            raise KidsGamesError(Say.PATH_LEAVES_ZIP(path=text))
        if not entry.is_dir() and path.parts and all(map(_matters, path.parts)):
            files.append(
                _File(path.parts, time.mktime((*entry.date_time, 0, 0, -1)), partial(read, entry))
            )
    return files


def _matters(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in CLUTTER


def _submissions(
    files: list[_File], wanted: Wanted, may_unzip: bool = True
) -> Iterator[Submission]:
    paths = ["/".join(map(_tidy, file.parts)) for file in files]
    whose = owners(paths, wanted.is_work)
    owned = [(f, path, o) for f, path, o in zip(files, paths, whose, strict=True) if o]
    receipts = {o.lms_id: _on_receipt(f) for f, path, o in owned if RECEIPT.fullmatch(path)}
    with_work = {o.lms_id for _, path, o in owned if not RECEIPT.fullmatch(path)}
    for file, path, owner in owned:
        if RECEIPT.fullmatch(path) and owner.lms_id in with_work:
            continue
        owner = owner._replace(**receipts.get(owner.lms_id, {}))
        when = file.when if owner.order is None else owner.order
        submission = Submission(owner.name, owner.named_by, owner.lms_id, path, when)
        submission.login, submission.is_anonymous = owner.login, owner.is_anonymous
        submission.folder = owner.name if owner.named_by == "folder" else ""
        if owner.is_late:
            submission.notes.append(Say.LATE())
        try:
            if may_unzip and path.lower().endswith(".zip"):
                yield from _unzipped(file, submission, wanted)
                continue
            if owner.lms_id and (RECEIPT.fullmatch(path) or TYPED_IN.search(path)):
                raise KidsGamesError(Say.NO_FILE())
            wanted.fill_in(submission, file.read())
        except KidsGamesError as error:
            name = Say.THE_FILE() if owner.is_anonymous else path.rpartition("/")[2]
            submission.notes.append(Say.NOT_GRADED(file=name, cause=error.args[0]))
        yield submission


def _on_receipt(file: _File) -> dict[str, Any]:
    """The name and login in a receipt's first line."""
    with contextlib.suppress(KidsGamesError):
        if found := ON_A_RECEIPT.match(decode(file.read(), MAX_BYTES)[:500]):
            return found.groupdict()
    return {}


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _unzipped(file: _File, outer: Submission, wanted: Wanted) -> Iterator[Submission]:
    """Read a zip among the files. It is one student's own, unless it is a whole class's."""
    with contextlib.ExitStack() as stack:
        inside = _in_zip(stack, io.BytesIO(file.read()))
        if not inside:
            raise KidsGamesError(Say.EMPTY_ZIP())
        is_class = outer.named_by == "file" and sum(wanted.is_work(f.parts[-1]) for f in inside) > 1
        for inner in _submissions(inside, wanted, may_unzip=False):
            if not is_class:
                if outer.lms_id or inner.named_by != "typed":
                    inner.student, inner.named_by = outer.student, outer.named_by
                inner.login, inner.is_anonymous = outer.login, outer.is_anonymous
                inner.typed = "" if outer.is_anonymous else inner.typed
                inner.lms_id, inner.folder, inner.when = outer.lms_id, outer.folder, outer.when
                inner.file, inner.notes = f"{outer.file}/{inner.file}", outer.notes + inner.notes
            yield inner


def take_typed_name(submission: Submission, notebook: Notebook) -> None:
    """Go by the name in the name cell, unless a system has said whose the file is."""
    submission.typed = "" if submission.is_anonymous else typed_name(notebook)
    if submission.typed and not submission.lms_id:
        submission.student, submission.named_by = submission.typed, "typed"


def _fill_in(submission: Submission, raw: bytes, solutions: Solutions) -> None:
    if raw.lstrip().startswith(b"<!doctype") and b'id="paper"' in raw:
        raise KidsGamesError(Say.THE_PAGE_ITSELF())
    notebook = read_notebook(raw)
    take_typed_name(submission, notebook)
    sheet = solutions.recognise(notebook)
    submission.set_sheet(sheet)
    if submission.named_by == "file":  # Classroom calls a copy "Ben Ode - the sheet".
        submission.student = submission.student.partition(f" - {sheet.name}")[0]
    submission.digest = fingerprint(notebook.cells)
    submission.under = questions_above(notebook.sources, sheet)
    for (kind, text), added in zip(notebook.cells, added_texts(notebook, sheet), strict=True):
        submission.code.append(text if kind == "code" else PROSE + added)
