"""Feedback for each student, in the forms that it is handed back in, and the class report."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

from kidsgames.files import zip_of
from kidsgames.grading.entries import Entry
from kidsgames.grading.messages import Say
from kidsgames.grading.results.term import Line, Term, title_of
from kidsgames.grading.whose.systems import hand_back
from kidsgames.registers.names import words
from kidsgames.sheets.sheet import off_screen
from kidsgames.web.documents import page, render
from kidsgames.web.typesetting import typeset
from kidsgames.wording import counted


def class_report(term: Term) -> bytes:
    noted = [row for row in term.rows if any(not _is_routine(note) for note in row.notes)]
    helpers = {"title_of": title_of, "typeset": typeset, "counted": counted}
    report = render(
        "grading/report.html",
        title=f"Class report: {term.book.folder.name}",
        term=term,
        noted=noted,
        **helpers,
    )
    return _encoded(report)


def _is_routine(note: Any) -> bool:
    return note.code in (Say.STILL_TO_MARK, Say.GROUP_WORK)


def feedback_files(term: Term) -> dict[str, bytes]:
    """A page for each student, all of it to print, and zips that Moodle and Canvas take back."""
    files, everyone, taken = {}, [], Counter[str]()
    zips: dict[str, dict[str, str]] = {"moodle": {}}
    for line in term.lines:
        own = [row for row in line.entries if row.submission]
        if not own:
            continue
        articles = [_article(term, row, row.student) for row in own]
        everyone += articles
        stem = "-".join(words(line.student))[:50] or "student"
        taken[stem] += 1
        name = f"{stem}{f'.{taken[stem]}' if taken[stem] > 1 else ''}-feedback.html"
        files[f"feedback/{name}"] = _encoded(student_page(term, line, articles))
        for row, article in zip(own, articles, strict=True):
            system, path = _way_back(row, name)
            bodies = zips.setdefault(system, {})
            if row.submission and row.match.is_group:  # It goes back once, to the whole group.
                bodies[path] = _article(term, row, row.submission.student)
            else:
                bodies[path] = bodies.get(path, "") + article
    files["feedback-to-print.html"] = _encoded(page("Feedback", "".join(everyone)))
    for system, bodies in zips.items():
        pages = {path: _encoded(page("Feedback", body)) for path, body in bodies.items()}
        files[f"feedback-for-{system}.zip"] = zip_of(pages)
    return files


def _way_back(row: Entry, name: str) -> tuple[str, str]:
    """Which zip an entry's feedback goes in, and as what. Without a system, it is in Moodle's."""
    for each in (row.submission, *reversed(row.bundle.attempts)):
        if each and each.lms_id and (start := hand_back(each.file)):
            is_own = start.endswith("/") and not row.match.is_group
            return each.named_by, start + (name if is_own else "feedback.html")
    return "moodle", name


def student_page(term: Term, line: Line, articles: list[str] | None = None) -> str:
    """One student's term, with the feedback on each sheet."""
    if articles is None:
        articles = [_article(term, row, row.student) for row in line.entries if row.submission]
    facts = {"line": line, "headings": term.headings, "body": "".join(articles)}
    return render("grading/student.html", title=line.student, **facts)


def _article(term: Term, row: Entry, student: str) -> str:
    assert row.submission
    return render(
        "grading/feedback.html",
        student=student,
        entry=row,
        title=term.book.sheets[row.sheet]["title"] if row.sheet else "",
        waiting=sum(mark.question["points"] for mark in row.marks if mark.points is None),
        remarks=[*row.submission.notes, *row.submission.problems],
        show_answers=term.book.settings.get("show_answers", False),
        title_of=title_of,
        asked=_asked,
        model_answer=model_answer,
    )


@lru_cache(maxsize=256)
def _asked(prompt: str) -> str:
    return typeset(re.sub(r"(?m)^#+ .*", "", off_screen(prompt), count=1))


def model_answer(question: dict[str, Any]) -> str:
    """A question's solution, as HTML."""
    texts = [f"````\n{text}\n````" if kind == "code" else text for kind, text in question["model"]]
    return typeset("\n\n".join(texts))


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")  # A notebook can hold half of a character.
