"""`kidsgames build`: writes the students' copies of a folder of solutions."""

import json
import sys
from pathlib import Path

from kidsgames.errors import KidsGamesError
from kidsgames.files import make_folder, read_bytes, write_whole
from kidsgames.kernels.runner import Runner
from kidsgames.progress import entry_point, progress
from kidsgames.sheets.leaks import check_for_leaks
from kidsgames.sheets.messages import Say
from kidsgames.sheets.notebooks import MAX_BYTES, read_notebook
from kidsgames.sheets.sheet import Sheet, find_sheets, fingerprint
from kidsgames.sheets.worksheets import worksheet


def _sheets_without_leaks(source: Path | None) -> list[Sheet]:
    sheets = find_sheets(source)
    for sheet in sheets:
        sheet.check_answers_are_blanked()
        for warning in check_for_leaks(sheet):
            print(warning, file=sys.stderr)
    return sheets


def student_copies(sheets: list[Sheet], checks: bool = True) -> dict[str, str]:
    """Run each solution, and return {file name: the student's notebook}."""
    with Runner() as runner:
        questions = runner.map(lambda sheet: sheet.questions(runner), sheets)
        pairs = zip(sheets, progress(questions, "Building sheets", len(sheets)), strict=True)
        copies = {sheet.path.name: sheet.student_copy(stated, checks) for sheet, stated in pairs}
    return {
        name: json.dumps(copy, indent=1, ensure_ascii=False, sort_keys=True) + "\n"
        for name, copy in copies.items()
    }


@entry_point
def build(source: Path | None, out: Path | None, checks: bool, force: bool) -> list[Path]:
    """Write the students' notebooks, and return their paths. Work in them is not replaced."""
    sheets = _sheets_without_leaks(source)
    solutions = sheets[0].path.resolve().parent
    out = out or solutions.parent / ("exercises" if checks else "assessed")
    if out.resolve() == solutions:
        raise KidsGamesError(Say.WOULD_REPLACE_SOLUTIONS())
    paths = [out / sheet.path.name for sheet in sheets]
    if not force and (worked_on := [path.name for path in paths if has_been_changed(path)]):
        raise KidsGamesError(Say.WOULD_LOSE_WORK(folder=out, sheets=", ".join(worked_on)))
    copies = student_copies(sheets, checks)
    make_folder(out)
    for path in paths:
        write_whole(path, copies[path.name])
    return paths


def build_for_paper(source: Path | None, out: Path | None) -> list[Path]:
    """Write a worksheet and a key for each sheet, and return their paths."""
    sheets = _sheets_without_leaks(source)
    out = out or sheets[0].path.resolve().parent.parent / "worksheets"
    make_folder(out)
    pages = {
        out / f"{sheet.name}{ending}.html": worksheet(sheet, key)
        for sheet in sheets
        for ending, key in (("", False), ("-key", True))
    }
    for path, page in pages.items():
        write_whole(path, page)
    return list(pages)


def has_been_changed(path: Path) -> bool:
    """Whether a sheet's cells are no longer those that were built."""
    if not path.exists():
        return False
    raw = read_bytes(path, MAX_BYTES)
    try:
        return fingerprint(read_notebook(raw).sources).encode() not in raw
    except KidsGamesError:
        return True
