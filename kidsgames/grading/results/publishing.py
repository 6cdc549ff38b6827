"""Makes every file of the results, and keeps a class's folder up to date with them."""

import hashlib
from itertools import count

from kidsgames.errors import KidsGamesError
from kidsgames.files import cannot_write, make_folder, write_or_raise
from kidsgames.grading.entries import Entry
from kidsgames.grading.filling import fillings
from kidsgames.grading.markbook import Markbook
from kidsgames.grading.messages import Say
from kidsgames.grading.results import spreadsheets
from kidsgames.grading.results.feedback import class_report, feedback_files
from kidsgames.grading.results.term import Term
from kidsgames.messages import Message


def result_files(book: Markbook, rows: list[Entry]) -> dict[str, bytes]:
    """The results for these entries, by the files' names. The gradebook is not among them."""
    term = Term(book, rows)
    totals, questions = spreadsheets.totals(term), spreadsheets.questions(term)
    grades = spreadsheets.grades(term)
    files = {
        "grades.csv": spreadsheets.as_csv(grades),
        "term.csv": spreadsheets.as_csv(totals),
        "questions.csv": spreadsheets.as_csv(questions),
        "term.xlsx": spreadsheets.as_workbook(totals, questions, grades),
        "report.html": class_report(term),
    }
    return files | feedback_files(term)


def filled_gradebook(book: Markbook, rows: list[Entry]) -> dict[str, bytes]:
    """The gradebook's copy, by its name, if there is any sheet that it can take."""
    if gradebook := book.register("gradebook"):
        ready = [each for each in fillings(book, gradebook, rows) if each.is_ready]
        cells = {place: mark for each in ready for place, mark in each.cells(gradebook).items()}
        if ready:
            return {f"gradebook{gradebook.grid.suffix}": gradebook.grid.patched(cells)}
    return {}


def publish(book: Markbook, rows: list[Entry]) -> list[Message]:
    """Write the results afresh, from all the entries. Return what the teacher should be told."""
    files = result_files(book, rows) | filled_gradebook(book, rows)
    remarks, in_use = list[Message](), list[str]()
    if gone := [name for name in book.written.keys() - files if name.startswith("gradebook.")]:
        remarks.append(Say.COPY_IS_GONE(name=gone[0]))
    make_folder(book.folder / "feedback")
    try:
        for name in sorted({*files, *book.written}):
            try:
                remarks += _replace(book, name, files.get(name))
            except PermissionError:  # As Windows says of a file that is open in another program.
                in_use.append(name)
            except OSError as error:
                raise cannot_write(book.folder / name, error) from None
        book.published = "" if in_use else book.version()
    finally:
        book.save()
    if in_use:
        raise KidsGamesError(Say.OPEN_ELSEWHERE(names=", ".join(in_use), folder=book.folder))
    return remarks


def _replace(book: Markbook, name: str, content: bytes | None) -> list[Message]:
    """Write or remove one of our files. If the teacher has changed it, it is set aside first."""
    path, remarks = book.folder / name, list[Message]()
    found = path.read_bytes() if path.is_file() else None
    if found not in (None, content) and _digest(found or b"") != book.written.get(name):
        spares = (path.with_stem(f"{path.stem}-your-copy-{number}") for number in count(1))
        spare = path.rename(next(spare for spare in spares if not spare.exists()))
        remarks.append(Say.CHANGED_BY_HAND(name=name, spare=spare.name))
    if content is None:
        path.unlink(missing_ok=True)
        book.written.pop(name, None)
        return remarks
    if found != content:
        write_or_raise(path, content)
    book.written[name] = _digest(content)
    return remarks


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
