"""Marks one submission: rebuilds it around the master's questions, runs it, and judges it."""

import ast
import json
import re
from pathlib import Path
from typing import Any

from kidsgames.checking.judging import BLANK, RIGHT, TO_MARK, WRONG, Verdict, judge
from kidsgames.checking.plain import LONGEST_TEXT
from kidsgames.checking.questions import TRIED, WRITTEN, Question
from kidsgames.kernels.runner import INSIDE, Cell, Runner
from kidsgames.messages import quoted
from kidsgames.sheets.notebooks import NAME, Notebook, defines, is_check, statements, without
from kidsgames.sheets.sheet import Sheet

PROSE = "#| "  # It begins a stored cell that was text, not code.
MOST_RESTARTS = 12
LARGEST_REPORT = 20_000_000


def recognise(notebook: Notebook, sheets: list[Sheet]) -> Sheet | None:
    """The sheet that a notebook is a copy of, going by its text and its answers' names."""
    lines, code = _lines(notebook.sources), "\n".join(notebook.of_kind("code"))

    def likeness(sheet: Sheet) -> float:
        own = _lines([source for kind, source in sheet.blanked if kind == "markdown"])
        named = sum(defines(code, variable) for variable in sheet.variables)
        return len(own & lines) / max(1, len(own)) + (named > 1) * named / len(sheet.variables)

    best = max(sheets, key=likeness)
    return best if likeness(best) >= 0.4 else None


def _lines(sources: list[str]) -> set[str]:
    return {line.strip() for source in sources for line in source.split("\n") if len(line) > 20}


def mark(
    notebook: Notebook, sheet: Sheet, questions: list[Question], runner: Runner
) -> tuple[dict[str, Verdict], list[str]]:
    """A verdict on each question, and notes on the cells that went wrong."""
    theirs = _their_cells(notebook, sheet)
    lost: dict[str, str] = {}
    with runner.folder() as folder:
        cells = _rebuilt(theirs, sheet, questions, folder)
        for _ in range(MOST_RESTARTS):
            # After a crash everything is run again, without the cell that caused it.
            left = [
                c for c in cells if not {c.id, c.again} & set(lost) and not (folder / c.id).exists()
            ]
            errors, fatal = runner.run(left, folder)
            if not fatal:
                break
            lost[fatal[0]] = fatal[1]
            if fatal[0].startswith("early"):
                lost[fatal[0].replace("early", "late")] = fatal[1]
            if not fatal[0]:
                break
        problems = {cell: f"raised {error}" for cell, error in errors.items()} | lost
        verdicts = {
            question.variable: _verdict(question, number, folder, problems, theirs)
            for number, question in enumerate(questions)
        }
    for question in questions:
        if question.kind == WRITTEN and verdicts[question.variable].status == BLANK:
            verdicts[question.variable] = _stray_prose(notebook, sheet, question.variable)
    notes = [f"{_called(cell)} {problems[cell.id]}" for cell in theirs if cell.id in problems]
    if fatal:
        notes.append(f"marking was given up, as the notebook {fatal[1]}: please look at it")
    return verdicts, notes


def _their_cells(notebook: Notebook, sheet: Sheet) -> list[Cell]:
    """The student's code, without checks, or untouched blanks that could undo an answer."""
    blanks = {
        ast.dump(node)
        for kind, source in sheet.blanked
        for node in (statements(source) if kind == "code" else [])
        if "..." in (text := ast.unparse(node))
        and any(defines(text, variable) for variable in sheet.variables)
    }
    cells = []
    for number, source in enumerate(notebook.sources, 1):
        if not statements(source):  # A name without quotes need not cost the cell's imports.
            source = re.sub(rf"(?m)^{NAME}\s*=.*", "", source)
        body = statements(source)
        unwanted = [node for node in body if is_check(node) or ast.dump(node) in blanks]
        if (
            source.strip()
            and not source.startswith(PROSE)
            and (not body or len(unwanted) < len(body))
        ):
            cells.append(Cell(f"cell-{number}", without(source, unwanted)))
    return cells


def _stray_prose(notebook: Notebook, sheet: Sheet, variable: str) -> Verdict:
    """Look for a written answer in a text cell or a comment, in place of its quotes."""
    ours = "\n".join(sheet.solution.sources)
    texts = [source.removeprefix(PROSE) for source in notebook.sources if source.startswith(PROSE)]
    for source in notebook.sources:
        if not source.startswith(PROSE) and (defines(source, variable) or not statements(source)):
            texts += [
                comment for comment in re.findall(r"(?m)#\s*(.*)", source) if comment not in ours
            ]
    if text := "\n".join(filter(str.strip, texts)).strip()[:LONGEST_TEXT]:
        return Verdict(
            TO_MARK, "The answer cell was blank, but this was elsewhere in the notebook.", text
        )
    return Verdict(BLANK)


def _rebuilt(
    theirs: list[Cell], sheet: Sheet, questions: list[Question], folder: Path
) -> list[Cell]:
    def report(when: str, number: int) -> Cell:
        question, name = questions[number], f"{when}-{number}"
        facts = (question.variable, question.kind, json.dumps(question.trials), str(folder / name))
        return Cell(name, f"{INSIDE}.report(globals(), *{facts!r})")

    given = [
        node for kind, source in sheet.blanked if kind == "code" for node in statements(source)
    ]
    imports = [ast.unparse(node) for node in given if isinstance(node, ast.Import | ast.ImportFrom)]
    cells = [Cell("imports", "\n".join(imports)), *theirs]
    for number, question in enumerate(questions):
        # A function is also tried where it was written, as a later cell may reuse a helper's name.
        places = [n for n, cell in enumerate(cells) if defines(cell.source, question.variable)]
        if question.kind in ("function", "strategy") and places:
            cells.insert(places[-1] + 1, report("early", number))
    # People run cells out of order, so a cell that lacked a name gets two more chances.
    cells.append(Cell("keep", f"{INSIDE}.keep(globals(), {sheet.variables!r})"))
    cells += [Cell(f"{cell.id}-{n}", cell.source, cell.id) for n in (1, 2) for cell in theirs]
    cells.append(Cell("restore", f"{INSIDE}.restore(globals())"))
    plain_first = sorted(range(len(questions)), key=lambda n: questions[n].kind in TRIED)
    return cells + [report("late", number) for number in plain_first]


def _verdict(
    question: Question, number: int, folder: Path, problems: dict[str, str], theirs: list[Cell]
) -> Verdict:
    own = [cell for cell in theirs if defines(cell.source, question.variable)]
    verdict = Verdict(
        WRONG, f"When it was tried, it {problems.get(f'late-{number}', 'gave no answer')}."
    )
    for when in ("early", "late"):
        if verdict.status != RIGHT and (report := _read(folder / f"{when}-{number}")):
            verdict = judge(question, report.get("answer"))
            if question.kind == "formula" and verdict.status != BLANK:
                verdict = verdict._replace(answer=str(report.get("text"))[:300])
    broken = [cell for cell in own if cell.id in problems]
    if broken and (verdict.status == BLANK or question.kind == WRITTEN) and not verdict.answer:
        cause = f"{_called(broken[-1])} {problems[broken[-1].id]}."
        if question.kind == WRITTEN:  # The teacher can read it all the same.
            return judge(question, broken[-1].source)._replace(hint=cause)
        return Verdict(WRONG, cause[0].upper() + cause[1:], "(its cell failed)")
    return verdict._replace(answer=verdict.answer.encode(errors="replace").decode())


def _read(path: Path) -> dict[str, Any] | None:
    try:
        if path.is_file() and path.stat().st_size <= LARGEST_REPORT:
            return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError, RecursionError):
        pass
    return None


def _called(cell: Cell) -> str:
    first = next((line for line in cell.source.split("\n") if line.strip() not in ("", "pass")), "")
    return f"{cell.id.replace('-', ' ')} ({quoted(first.strip()[:40])})"
