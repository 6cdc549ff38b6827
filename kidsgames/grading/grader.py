"""`kidsgames grade`: from what a class handed in to a folder of results."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload
from kidsgames.grading import changes
from kidsgames.grading.checkpoint import Checkpoint
from kidsgames.grading.entries import entries, sheets_of
from kidsgames.grading.filling import fillings
from kidsgames.grading.gathering import gather
from kidsgames.grading.markbook import Markbook, locked
from kidsgames.grading.messages import Say
from kidsgames.grading.rerunning import mark
from kidsgames.grading.results.publishing import publish
from kidsgames.grading.results.summary import summary
from kidsgames.grading.set_work import Solutions, described, own_wording
from kidsgames.grading.submissions import ON_PAPER, Submission
from kidsgames.kernels.confinement import LANDLOCK
from kidsgames.kernels.runner import TIMEOUT, Runner
from kidsgames.messages import Message
from kidsgames.registers.columns import Column, called, named_after
from kidsgames.sheets.sheet import Sheet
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
    replace: bool = False,
    show_answers: bool = False,
    regrade: bool = False,
    watch: Watcher = lambda items, total: items,
) -> list[Message]:
    """Add these submissions to those already in `out`. Return what the teacher should be told.

    Those that have been graded keep their marks, unless `regrade` is set.
    """
    trial = Markbook(out)
    known = solutions_for(trial, solutions)
    work = gather(paths, known, skip=out)
    if not work and not trial.submissions and (paths or not known.new_exam):
        raise KidsGamesError(Say.NOTHING_HANDED_IN(paths=", ".join(map(str, paths))))

    def take_in(book: Markbook) -> list[Message]:
        book.settings |= {"solutions": str(known.source)} if known.source else {}
        changes.add_work(book, work, known)
        book.settings["show_answers"] = show_answers
        for kind, file in (("roster", roster), ("gradebook", gradebook)):
            if file:
                changes.give_list(book, kind, file)
        return _take_column(book, column, work, replace) if column else []

    take_in(trial)  # Any fault in a list is found now, before a folder is made.
    with locked(out):
        book = Markbook(out)
        doubts = take_in(book)
        known.keep()
        remarks = grade_what_is_due(book, known, Runner(timeout, jobs), watch, regrade)
        if replace:
            _replace_cells(book)
        settle(book, Say.RAN_GRADE(files=counted(len(work), "file")))
        rows = entries(book)
        return [*remarks, *summary(book, rows), *publish(book, rows), *doubts]


def solutions_for(book: Markbook, given: Path | None) -> Solutions:
    """The class remembers where its sheets' solutions are."""
    solutions = Solutions(book.folder, given, book.settings.get("solutions"))
    if solutions.source:
        book.settings["solutions"] = str(solutions.source)
    return solutions


def _take_column(
    book: Markbook, wanted: str, work: list[Submission], replace: bool
) -> list[Message]:
    """Give the column to the sheet that it names, or else to the one that has just come in."""
    sheet = book.settings.get("sheet")
    if "gradebook" not in book.settings or not sheet:
        return []
    if (column := _find_column(book, wanted)) is None:
        return []
    counts = [n for _, n in Counter(each.sheet for each in work if each.sheet).most_common(2)]
    named = [name for name in sheets_of(book) if named_after([column], book.titles(name))]
    taken = [name for name, label in book.settings["columns"].items() if label == column.label]
    is_a_tie = len(counts) == 2 and counts[0] == counts[1]
    if named and sheet not in named:
        sheet = named[0]
    elif not named and is_a_tie:
        return [Say.WHOSE_COLUMN(column=column.label)]
    elif taken and taken != [sheet] and not replace:
        return [Say.COLUMN_IS_TAKEN(column=column.label, sheet=taken[0])]
    changes.choose_column(book, sheet, column.label)
    return []


def _find_column(book: Markbook, wanted: str) -> Column | None:
    """The column that is meant, with its tab put in use. It is None if several tabs have it."""
    tabs, in_use = book.tabs("gradebook"), book.register("gradebook")
    tab, _, rest = wanted.partition("!")  # As a spreadsheet would name it.
    if named := [each for each in tabs if rest and each.tab.casefold() == tab.casefold()]:
        tabs, wanted = named, rest
    found = {}
    for each in tabs:
        with suppress(KidsGamesError):
            found[each] = called(each, wanted)
    if not found:
        return called(in_use if in_use and not named else tabs[0], wanted)  # It says what is wrong.
    if in_use and in_use in found and not book.settings.get("rival_tabs"):
        return found[in_use]
    best = changes.likeliest_tabs(book, list(found))
    changes.use_tab(book, "gradebook", best[0].tab)
    book.settings["rival_tabs"] = [each.tab for each in best] if best[1:] else []
    return None if best[1:] else found[best[0]]


def _replace_cells(book: Markbook) -> None:
    """Say yes for the latest sheet. Earlier ones' marks may have been changed on purpose."""
    if gradebook := book.register("gradebook"):
        for filling in fillings(book, gradebook, entries(book, book.settings.get("sheet"))):
            cells = [clash.cell for clash in filling.clashes]
            changes.settle_cells(book, filling.sheet, cells, are_replaced=True)


def counting_work(book: Markbook) -> list[Submission]:
    """The submissions that count for someone, and can be graded."""
    found = (entry.submission for entry in entries(book))
    return list(dict.fromkeys(each for each in found if each and each.sheet))


def grade_what_is_due(
    book: Markbook, solutions: Solutions, runner: Runner, watch: Watcher, regrade: bool
) -> list[Message]:
    """Give verdicts to each submission that counts and has none. Return what to say of it."""
    files = [each for each in counting_work(book) if each.named_by != ON_PAPER]
    counting = {s: sheet for s in files if (sheet := solutions.find(s.sheet, s.paper))}
    due = {each: sheet for each, sheet in counting.items() if regrade or not each.marked_with}
    with runner:
        _grade_all(book, due, runner, watch)
    remarks = [Say.GRADED(submissions=counted(len(due), "submission"))]
    if earlier := len(counting) - len(due):
        remarks.append(Say.GRADED_BEFORE(count=earlier))
    if due:
        remarks.append((Say.BY_LANDLOCK if runner.confinement == LANDLOCK else Say.BY_AUDIT)())
    outdated = Counter(
        s.sheet for s, sheet in counting.items() if s.marked_with != sheet.fingerprint
    )
    for name, count in outdated.items():
        remarks.append(Say.SOLUTION_CHANGED(sheet=name, submissions=counted(count, "submission")))
    return remarks


def settle(book: Markbook, change: Message) -> None:
    """Save a markbook that has been graded. What an interrupted run would need can then go."""
    book.save(change)
    Checkpoint.remove(book.folder)


def _grade_all(
    book: Markbook, due: dict[Submission, Sheet], runner: Runner, watch: Watcher
) -> None:
    before = [(submission, submission.verdicts) for submission in due if submission.verdicts]
    needed = sorted(dict.fromkeys(due.values()), key=lambda sheet: sheet.name)
    stated = runner.map(lambda sheet: sheet.questions(runner), needed)
    questions = dict(zip(needed, stated, strict=True))
    checkpoint = Checkpoint(book.folder, runner.timeout)

    def work(submission: Submission) -> None:
        sheet = due[submission]
        if not checkpoint.restore(submission, sheet):
            verdicts, submission.problems = mark(submission, sheet, questions[sheet], runner)
            submission.verdicts = {name: list(verdict) for name, verdict in verdicts.items()}
            checkpoint.keep(submission, sheet)
        submission.marked_with, submission.wording = sheet.fingerprint, own_wording(sheet)

    for _ in watch(runner.map(work, due), len(due)):
        pass
    for sheet in {sheet.name: sheet for sheet in needed}.values():
        book.describe(sheet.name, described(sheet, questions[sheet]), sheet.fingerprint)
    book.requote(before)
