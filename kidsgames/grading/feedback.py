"""Feedback pages and the class report. Whatever a student typed is only ever text here."""

import re
from collections import Counter
from html import escape
from typing import Any

from kidsgames.checking.judging import BLANK, PARTLY, RIGHT, TO_MARK, WRONG
from kidsgames.grading.markbook import EARLIER, TO_BE_MARKED, Entry, Mark
from kidsgames.sheets.sheet import off_screen
from kidsgames.web.documents import page
from kidsgames.web.typesetting import typeset
from kidsgames.wording import counted

SIGNS = {
    RIGHT: "✓ Right.",
    PARTLY: "◐ Partly right.",
    WRONG: "✗ Not right.",
    BLANK: "Not answered.",
    TO_MARK: "",
}


def feedback(row: Entry, title: str, show_answers: bool) -> str:
    """One submission's part of a page."""
    submission = row.submission
    remarks = [*submission.notes, *submission.problems] if submission else row.notes
    parts = [f"<h1>{escape(row.student)}</h1><p>{escape(title)}</p>"]
    if row.marks:
        most = sum(mark.question["points"] for mark in row.marks)
        waiting = sum(mark.question["points"] for mark in row.marks if mark.points is None)
        later = f" ({waiting:g} still to be marked)" if waiting else ""
        parts.append(f"<h2>{row.earned(written=True):g} out of {most:g}{later}</h2>")
        head = "<tr><th>Question<th>What you wrote<th>Result<th>Points"
        parts.append(f"<table>{head}{''.join(_line(m, show_answers) for m in row.marks)}</table>")
    if remarks:
        parts.append(f"<ul>{''.join(f'<li>{escape(remark)}' for remark in remarks)}</ul>")
    return f"<article>{''.join(parts)}</article>"


def _line(mark: Mark, show_answers: bool) -> str:
    question, verdict = mark.question, mark.verdict
    said = [SIGNS[verdict.status], verdict.hint, verdict.secret if show_answers else ""]
    if mark.by_teacher:  # The hint still helps, unless the teacher has accepted the answer.
        said = ["Marked by your teacher.", *(said[1:] if mark.points != question["points"] else [])]
    result = " ".join(filter(None, [*said, mark.comment]))
    points = "–" if mark.points is None else f"{mark.points:g}"
    asked = typeset(re.sub(r"(?m)^#+ .*", "", off_screen(question["prompt"]), count=1))
    line = (
        f'<tr><td class="asked"><b>{_title(question)}</b>{asked}'
        f'<td class="text">{escape(verdict.answer)}'
        f'<td class="text">{escape(result)}<td class="number">{points} / {question["points"]:g}'
    )
    if not show_answers:
        return line
    model = [
        f"<pre>{escape(text)}</pre>" if kind == "code" else typeset(text)
        for kind, text in question["model"]
    ]
    return f'{line}<tr class="model"><td>Model answer<td colspan="3">{"".join(model)}'


def _title(question: dict[str, Any]) -> str:
    return escape(re.sub(r"\s*\([^()]*points?\)", "", question["heading"]))


def class_report(rows: list[Entry], sheets: dict[str, dict[str, Any]]) -> str:
    """The teacher's page on a whole class: what was missed, and what to look at."""
    parts = ["<h1>Class report</h1>"]
    for name, sheet in sorted(sheets.items()):
        if graded := [row for row in rows if row.sheet == name and row.marks]:
            parts += _sheet_report(sheet, graded)
    if noted := [row for row in rows if any(not note.endswith(TO_BE_MARKED) for note in row.notes)]:
        lines = [
            f"<tr><td>{escape(row.student)}<td>{escape('; '.join(row.notes))}" for row in noted
        ]
        parts.append(f"<h2>To look at</h2><table><tr><th>Student<th>Notes{''.join(lines)}</table>")
    return page("Class report", "".join(parts))


def _sheet_report(sheet: dict[str, Any], rows: list[Entry]) -> list[str]:
    totals, most = (
        [row.earned(written=True) for row in rows],
        sum(q["points"] for q in sheet["questions"]),
    )
    chart, essays, is_mixed = [], [], any(EARLIER in row.notes for row in rows)
    for question in sheet["questions"]:
        # Someone who was graded with an earlier solution may not have had this question.
        pairs = [
            (r, m) for r in rows for m in r.marks if m.question["variable"] == question["variable"]
        ]
        marks = [mark for _, mark in pairs]
        if question["is_written"]:
            cards = [
                f"<div><b>{escape(row.student)}</b>"
                f'<p class="text">{escape(mark.verdict.answer)}</p></div>'
                for row, mark in pairs
                if mark.verdict.answer
            ]
            essays.append(
                typeset(question["prompt"])
                + f'<div class="cards">{"".join(cards) or "None."}</div>'
            )
        elif marks:
            chart.append(_missed(question, marks))
    return [
        f"<h2>{escape(sheet['title'])}</h2>",
        f"<p>{len(rows)} graded. The mean is {sum(totals) / len(totals):.1f} out of {most:g}, "
        f"from {min(totals):g} to {max(totals):g}.</p>",
        *(["<p>Some were graded with an earlier solution. See below.</p>"] if is_mixed else []),
        "<h3>Which questions were missed</h3><table><tr><th>Question"
        "<th>Wrong (solid) and not answered (striped)<th>Commonest wrong answers",
        *chart,
        "</table>",
        *essays,
    ]


def _missed(question: dict[str, Any], marks: list[Mark]) -> str:
    short = [mark.verdict for mark in marks if mark.points != mark.question["points"]]
    missed = [verdict for verdict in short if verdict.status != RIGHT]  # The teacher may dock one.
    wrong = [verdict.value or verdict.answer for verdict in missed if verdict.status != BLANK]
    counts = {"wrong": len(wrong), "blank": len(missed) - len(wrong)}
    bars = "".join(
        f'<span class="{kind}" style="width:{n / len(marks):.1%}"></span>'
        for kind, n in counts.items()
    )
    words = f"{counts['wrong']} wrong, {counts['blank']} not answered"
    common = "\n".join(
        f"{answer} ({counted(n, 'student')})"
        for answer, n in Counter(filter(None, wrong)).most_common(3)
    )
    return (
        f"<tr><td>{_title(question)}"
        f'<td><div class="bar" role="img" aria-label="{words}">{bars}</div>'
        f'{words}<td class="text">{escape(common)}'
    )
