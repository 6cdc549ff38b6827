"""Finds who handed in what, in files, folders and zips from Canvas, Moodle or Classroom."""

import contextlib
import io
import os
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from kidsgames.course.notebooks import MAX_BYTES, read_notebook, typed_name
from kidsgames.course.rerunning import recognise
from kidsgames.course.sheets import Sheet
from kidsgames.errors import KidsGamesError
from kidsgames.files import read_bytes

MAX_FILES = 5_000
MAX_UNPACKED = 2 * 10**9
CANVAS = re.compile(r"([^_]*)(_LATE)?_(\d+)_(\d+)_(.+)", re.IGNORECASE)
MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)")
CLUTTER = ("__macosx", "thumbs.db", "desktop.ini", "__pycache__")


@dataclass
class Submission:
    """One file that was handed in, and in time what became of it. It is stored as JSON."""

    student: str
    named_by: str  # "canvas", "moodle", "typed", "folder" or "file".
    lms_id: str
    file: str
    when: float  # Later is greater. Canvas gives an order, and the others a time.
    sheet: str = ""  # Empty if it could not be graded.
    code: list[str] = field(default_factory=list)  # Every cell. Those with no code are empty.
    notes: list[str] = field(default_factory=list)
    marked_with: str = ""  # The fingerprint of the solution.
    verdicts: dict[str, list[str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class _File(NamedTuple):
    parts: tuple[str, ...]  # Its path, below the folder or zip that the teacher gave.
    when: float
    read: Callable[[], bytes]


def gather(paths: list[Path], sheets: list[Sheet], skip: Path) -> list[Submission]:
    """Read everything in `paths`, apart from the folder `skip`."""
    found: list[Submission] = []
    for path in paths:
        if not path.exists():
            raise KidsGamesError(f"There is no file or folder called {path}.")
        with contextlib.ExitStack() as stack:
            files = _in_folder(path, skip) if path.is_dir() else [_on_disk(path, (path.name,))]
            if path.is_dir() and len(files) == 1 and len(paths) > 1:  # One student's own folder.
                files = [files[0]._replace(parts=(path.resolve().name, *files[0].parts))]
            elif path.is_file() and path.suffix.lower() == ".zip" and not CANVAS.match(path.name):
                files = _in_zip(stack, path, path.name)
            for file in _without_wrapper(files):
                found += _submissions(file, sheets, may_unzip=True)
    return found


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
            raise KidsGamesError(
                f"{folder} holds more than {MAX_FILES:,} files. Is it the right one?"
            )
    return files


def _in_zip(stack: contextlib.ExitStack, source: Path | io.BytesIO, name: str) -> list[_File]:
    """Nothing is unpacked to the disk."""
    try:
        archive = stack.enter_context(zipfile.ZipFile(source))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise KidsGamesError(f"{name} is not a zip, or is cut short. Download it again.") from None
    entries = archive.infolist()
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_UNPACKED:
        raise KidsGamesError(
            f"{name} is refused: a zip may hold {MAX_FILES:,} files and 2 GB at most."
        )

    def read(entry: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(entry) as file:
                return file.read(MAX_BYTES + 1)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
            raise KidsGamesError("is damaged or locked inside the zip") from None

    files = []
    for entry in entries:
        text = entry.filename
        if not entry.flag_bits & 0x800:  # A Mac writes UTF-8 without saying so.
            with contextlib.suppress(UnicodeError):
                text = text.encode("cp437").decode()
        path = PurePosixPath(text.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:/", str(path)):
            raise KidsGamesError(f"{name} is refused: the path {text!r} leads outside it.")
        if not entry.is_dir() and path.parts and all(map(_matters, path.parts)):
            files.append(
                _File(path.parts, time.mktime((*entry.date_time, 0, 0, -1)), partial(read, entry))
            )
    return files


def _matters(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in CLUTTER


def _without_wrapper(files: list[_File]) -> list[_File]:
    """A folder that holds everything is the assignment's, not a student's."""
    while len(files) > 1 and len({file.parts[0] for file in files}) == 1:
        if min(len(file.parts) for file in files) < 2 or MOODLE.match(files[0].parts[0]):
            break
        files = [file._replace(parts=file.parts[1:]) for file in files]
    return files


def _submissions(file: _File, sheets: list[Sheet], may_unzip: bool) -> Iterator[Submission]:
    parts = tuple(
        unicodedata.normalize("NFC", part.encode(errors="replace").decode()) for part in file.parts
    )
    submission = _named(parts, file.when)
    try:
        raw = file.read()
        if may_unzip and parts[-1].lower().endswith(".zip"):
            with contextlib.ExitStack() as stack:
                inner = _without_wrapper(_in_zip(stack, io.BytesIO(raw), "it"))
                # It is one student's own zip, unless it is a whole class's in a folder.
                is_class = submission.named_by == "file" and len(inner) > 1
                for each in inner:
                    inside = each.parts if is_class else (*parts, *each.parts)
                    yield from _submissions(each._replace(parts=inside), sheets, may_unzip=False)
            if inner:
                return
        notebook = read_notebook(raw)
    except KidsGamesError as error:
        submission.notes.append(f"not graded: {parts[-1]} {str(error).removeprefix('it ')}")
        yield submission
        return
    if not submission.lms_id and (name := typed_name(notebook)):
        submission.student, submission.named_by = name, "typed"
    if sheet := recognise(notebook, sheets):
        submission.sheet = sheet.name
        submission.code = [text * (kind == "code") for kind, text in zip(*notebook, strict=True)]
    else:
        submission.notes.append(f"not graded: {parts[-1]} is not one of the sheets")
    yield submission


def _named(parts: tuple[str, ...], when: float) -> Submission:
    file = "/".join(parts)
    for part in parts:
        if moodle := MOODLE.match(part):
            return Submission(moodle[1], "moodle", moodle[2], file, when)
    for part in parts:
        canvas = CANVAS.match(part)
        # A name such as work_2026_12_25.ipynb is a date, not two of Canvas's ids.
        if canvas and not re.match(r"[^_]*_((19|20)\d\d_\d\d?|\d\d?_\d\d?)_\d+\b", part):
            late = ["handed in late"] if canvas[2] else []
            return Submission(
                canvas[1] or canvas[3], "canvas", canvas[3], file, int(canvas[4]), notes=late
            )
    if len(parts) > 1:
        return Submission(re.sub(r"(?i)\.zip$", "", parts[0]), "folder", "", file, when)
    return Submission(re.sub(r"(?i)(\.ipynb)?\.\w{1,5}$", "", parts[0]), "file", "", file, when)
