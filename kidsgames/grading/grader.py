"""`kidsgames grade`: from what a class handed in to a folder of results."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from kidsgames.checking.questions import WRITTEN, Question
from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload
from kidsgames.grading.checkpoint import Checkpoint
from kidsgames.grading.gradebooks import Register
from kidsgames.grading.markbook import SEVERAL, Markbook, opened
from kidsgames.grading.messages import Say
from kidsgames.grading.rerunning import mark
from kidsgames.grading.results import publish
from kidsgames.grading.submissions import Submission, gather
from kidsgames.kernels.confinement import LANDLOCK
from kidsgames.kernels.runner import TIMEOUT, Runner
from kidsgames.sheets.sheet import Sheet, find_sheets
from kidsgames.wording import counted

# It passes on one item for each submission that is graded, and is told how many will come.
Watcher = Callable[[Iterator[None], int], Iterable[None]]


def grade(
    paths: list[Path],
    out: Path,
    *,
    solutions: Path | None = None,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    roster: Upload | None = None,
    gradebook: Upload | None = None,
    column: str | None = None,
    show_answers: bool = False,
    regrade: bool = False,
    watch: Watcher = lambda items, total: items,
) -> list[str]:
    """Add these submissions to those already in `out`. Return what the teacher should be told.

    Those that have been graded keep their marks, unless `regrade` is set.
    """
    stored = Markbook(out)
    # Late work must meet the same solutions as the rest, even if nobody names them again.
    if solutions is None and "solutions" in stored.settings:
        solutions = Path(stored.settings["solutions"])
        if not solutions.exists():
            raise KidsGamesError(Say.SOLUTIONS_MOVED(path=solutions))
    sheets = {sheet.name: sheet for sheet in find_sheets(solutions)}
    new = gather(paths, list(sheets.values()), skip=out)
    if not new and not stored.submissions:
        raise KidsGamesError(Say.NOTHING_HANDED_IN(paths=", ".join(map(str, paths))))
    for file in filter(None, (roster, gradebook)):
        Register(file)  # Any fault in a list is found now, before the long wait.

    with opened(out) as book:
        book.add(new)
        book.settings["show_answers"] = show_answers
        if solutions is not None:
            book.settings["solutions"] = str(solutions.resolve())
        if roster:
            book.remember("roster", roster)
        if gradebook:
            book.remember("gradebook", gradebook)
            book.settings["column"] = column
            main = sheets.get(book.main_sheet())
            Register(gradebook).grade_column(column, [main.name, main.title] if main else [])
        counting = [each for _, each, _ in book.counting() if each.sheet in sheets]
        due = [each for each in counting if regrade or not each.marked_with]
        with Runner(timeout, jobs) as runner:
            _grade_all(book, due, sheets, runner, watch)
        remarks = _summary(book, len(due))
        if due:
            remarks.append((Say.BY_LANDLOCK if runner.confinement == LANDLOCK else Say.BY_AUDIT)())
        outdated = Counter(
            s.sheet for s in counting if s.marked_with != sheets[s.sheet].fingerprint
        )
        for name, count in outdated.items():
            submissions = counted(count, "submission")
            remarks.append(Say.SOLUTION_CHANGED(sheet=name, submissions=submissions))
        return remarks + publish(book)


def _grade_all(
    book: Markbook, due: list[Submission], sheets: dict[str, Sheet], runner: Runner, watch: Watcher
) -> None:
    """Give each submission its verdicts, and save the markbook."""
    before = [submission.verdicts for submission in due]
    needed = [sheets[name] for name in sorted({submission.sheet for submission in due})]
    stated = runner.map(lambda sheet: sheet.questions(runner), needed)
    questions = {sheet.name: each for sheet, each in zip(needed, stated, strict=True)}
    checkpoint = Checkpoint(book.folder, runner.timeout)

    def work(submission: Submission) -> None:
        sheet = sheets[submission.sheet]
        if not checkpoint.restore(submission, sheet):
            verdicts, submission.problems = mark(submission, sheet, questions[sheet.name], runner)
            submission.verdicts = {name: list(verdict) for name, verdict in verdicts.items()}
            checkpoint.keep(submission, sheet)
        submission.marked_with = sheet.fingerprint

    for _ in watch(runner.map(work, due), len(due)):
        pass
    for sheet in needed:
        book.describe(sheet.name, _described(sheet, questions[sheet.name]), sheet.fingerprint)
    book.save()
    for submission, verdicts in zip(due, before, strict=True):
        if verdicts:
            book.requote(submission, verdicts)
    checkpoint.remove()


def _described(sheet: Sheet, questions: list[Question]) -> dict[str, Any]:
    return {
        "title": sheet.title,
        "questions": [
            {
                "variable": question.variable,
                "label": f"q{number}",
                "heading": sheet.heading(question.variable),
                "prompt": sheet.prompt(question.variable),
                "model": sheet.model_answer(question.variable),
                "points": question.points,
                "is_written": question.kind == WRITTEN,
            }
            for number, question in enumerate(questions, 1)
        ],
    }


def _summary(book: Markbook, now: int) -> list[str]:
    rows = book.rows()
    lines = [f"{counted(now, 'submission')} graded."]
    if (earlier := sum(bool(row.marks) for row in rows) - now) > 0:
        lines.append(f"{earlier:,} more had been graded before.")
    if failed := [row.student for row in rows if row.submission and not row.marks]:
        lines.append(f"Could not be graded (see the notes): {'; '.join(failed)}.")
    if twice := [row.student for row in rows if any(map(SEVERAL.match, row.notes))]:
        lines.append(
            f"More than one submission (see the notes): {'; '.join(dict.fromkeys(twice))}."
        )
    if waiting := sum(mark.points is None for row in rows for mark in row.marks):
        lines.append(f"{counted(waiting, 'written answer')} to mark, on the marking page.")
    return lines
