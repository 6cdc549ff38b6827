"""Writes what a teacher takes away: grades, feedback, the class report and the gradebook."""

import csv
import hashlib
import io
import re
import zipfile
from collections import Counter
from itertools import count
from pathlib import PurePosixPath

from kidsgames.errors import KidsGamesError
from kidsgames.files import make_folder, write_or_raise
from kidsgames.grading.feedback import class_report, feedback
from kidsgames.grading.gradebooks import Register, words
from kidsgames.grading.markbook import STRANGER, Entry, Markbook
from kidsgames.grading.messages import Say
from kidsgames.web.documents import page

COLUMNS = ["student", "sheet", "points", "max_points", "total", "max_total", "notes"]


def publish(book: Markbook) -> list[str]:
    """Write every file afresh from the markbook. Return what the teacher should be told."""
    rows = book.rows()
    remarks: list[str] = []
    files = {
        "grades.csv": _grades(book, rows),
        "report.html": class_report(rows, book.sheets).encode(),
    }
    files |= _feedback(book, rows)
    if gradebook := book.register("gradebook"):
        try:
            files["gradebook.csv"], remarks = _gradebook(book, gradebook, rows)
        except KidsGamesError as error:
            remarks = [f"The gradebook was not filled in. {error}"]
    if strangers := [row.student for row in rows if STRANGER in row.notes]:
        remarks.append(f"Not matched to the roster: {'; '.join(strangers)}.")

    make_folder(book.folder / "feedback")
    in_use = []
    try:
        for name in sorted({*files, *book.written}):
            try:
                remarks += _replace(book, name, files.get(name))
            except PermissionError:  # As Windows says of a file that is open in another program.
                in_use.append(name)
    finally:
        book.save()
    if in_use:
        raise KidsGamesError(Say.OPEN_ELSEWHERE(names=", ".join(in_use), folder=book.folder))
    return remarks


def _replace(book: Markbook, name: str, content: bytes | None) -> list[str]:
    """Write or remove one of our files. If the teacher has changed it, it is set aside first."""
    path, remarks = book.folder / name, list[str]()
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


def _grades(book: Markbook, rows: list[Entry]) -> bytes:
    width = max((len(row.marks) for row in rows), default=0)
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([*COLUMNS, *(f"q{number}" for number in range(1, width + 1))])
    for row in rows:
        questions = [mark.question for mark in row.marks]
        if row.sheet and not questions:
            questions = book.sheets[row.sheet]["questions"]
        most = [
            sum(q["points"] for q in questions if both or not q["is_written"])
            for both in (False, True)
        ]
        earned = [row.earned(written) if row.marks else None for written in (False, True)]
        figures = [earned[0], most[0] or None, earned[1], most[1] or None]
        each = [mark.points for mark in row.marks] + [None] * (width - len(row.marks))
        notes = _as_text("; ".join(row.notes))
        writer.writerow(
            [
                _as_text(row.student),
                _as_text(row.sheet),
                *map(_figure, figures),
                notes,
                *map(_figure, each),
            ]
        )
    return file.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to see UTF-8.


def _as_text(text: str) -> str:
    """Guard a cell with an apostrophe, if a spreadsheet would take it for a formula."""
    text = re.sub(r"[\x00-\x1f]", " ", text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text


def _figure(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


def _feedback(book: Markbook, rows: list[Entry]) -> dict[str, bytes]:
    by_student: dict[tuple[str, str], list[Entry]] = {}
    for row in rows:
        if row.submission:
            by_student.setdefault((row.student, row.submission.lms_id), []).append(row)
    files, everyone, archive, taken = {}, [], io.BytesIO(), Counter[str]()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as moodle:
        for (student, _), own in by_student.items():
            titles = [book.sheets[row.sheet]["title"] if row.sheet else "" for row in own]
            show = book.settings.get("show_answers", False)
            body = "".join(
                feedback(row, title, show) for row, title in zip(own, titles, strict=True)
            )
            everyone.append(body)
            stem = "-".join(words(student))[:50] or "student"
            taken[stem] += 1
            number = f".{taken[stem]}" if taken[stem] > 1 else ""
            name = f"{stem}{number}-feedback.html"
            content = files[f"feedback/{name}"] = page(student, body).encode(errors="replace")
            entry = zipfile.ZipInfo(_moodle_folder(book, own[0]) + name)
            moodle.writestr(entry, content, zipfile.ZIP_DEFLATED)
    to_print = page("Feedback", "".join(everyone)).encode(errors="replace")
    return files | {
        "feedback-to-print.html": to_print,
        "feedback-for-moodle.zip": archive.getvalue(),
    }


def _moodle_folder(book: Markbook, row: Entry) -> str:
    """The folder in which Moodle looks for a student's feedback, by the number in its name."""
    if row.submission is None or row.submission.named_by != "moodle":
        return ""
    name = PurePosixPath(row.submission.student.replace("_", " ")).name
    return f"{name}_{row.submission.lms_id}_assignsubmission_file_/"


def _gradebook(book: Markbook, gradebook: Register, rows: list[Entry]) -> tuple[bytes, list[str]]:
    sheet = book.sheets.get(name := book.main_sheet(), {"title": "", "questions": []})
    column = gradebook.grade_column(book.settings.get("column"), [name, sheet["title"]])
    found: dict[int | None, list[Entry]] = {}
    for row in rows:
        if row.submission and row.marks and row.sheet == name:
            found.setdefault(gradebook.find(row.student, row.submission.lms_id), []).append(row)
    totals = {
        at: own[0].earned(written=True)
        for at, own in found.items()
        if at is not None and len(own) == 1
    }
    left_out = {
        "In the gradebook without their written answers, which are still to be marked": [
            found[at][0] for at in totals if any(mark.points is None for mark in found[at][0].marks)
        ],
        "Not matched to the gradebook": found.get(None, []),
        "Left out of the gradebook, having two rows": [
            own[0] for at, own in found.items() if at is not None and at not in totals
        ],
        "Left out of the gradebook, having no graded copy of that sheet": [
            row for row in rows if row.submission and not (row.marks and row.sheet == name)
        ],
    }
    remarks = [f"Filled in {len(totals)} totals for {name}, under {gradebook.header[column]!r}."]
    remarks += [
        f"{why}: {'; '.join(row.student for row in who)}." for why, who in left_out.items() if who
    ]
    most = sum(question["points"] for question in sheet["questions"])
    if (theirs := gradebook.maximum(column)) not in (None, most):
        remarks.append(
            f"That column is out of {theirs:g}, and the sheet of {most:g}. Nothing was scaled."
        )
    return gradebook.filled(column, totals), remarks
