"""What a teacher can do to a markbook, from the page or a terminal. Each says what it did."""

from collections import Counter
from dataclasses import replace

from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload
from kidsgames.grading.markbook import Markbook
from kidsgames.grading.messages import Say
from kidsgames.grading.set_work import Solutions
from kidsgames.grading.submissions import PROSE, Submission
from kidsgames.grading.whose.attempts import matches
from kidsgames.grading.whose.matching import Matcher
from kidsgames.messages import Message
from kidsgames.registers.columns import columns, named_after
from kidsgames.registers.names import could_be, squashed
from kidsgames.registers.register import Register, registers_in
from kidsgames.wording import counted


def add_work(book: Markbook, work: list[Submission], solutions: Solutions) -> Message:
    """Add submissions. One that is there already keeps its marks, and what was decided of it."""
    counts = Counter(each.sheet for each in work if each.sheet)
    for name in counts:
        book.sheets.setdefault(name, {"title": solutions.title(name), "questions": []})
    if counts:
        book.settings["sheet"] = counts.most_common(1)[0][0]
    step, before = book.next_step(), list(book.submissions)
    keys, seen = {each.key for each in before}, set()
    for given in work:
        new = replace(given, came_with=book.settings.get("sheet", ""), added=step)
        new.key = f"{new.owner} | {new.file} {new.contents}"
        if (new.key, new.when) in seen:  # It was named twice.
            continue
        seen.add((new.key, new.when))
        if twin := next((old for old in before if _is_the_same(old, new)), None):
            before.remove(twin)
            _refresh(twin, new)
            continue
        for old in [
            old for old in before if (old.file, old.meant_for) == (new.file, new.meant_for)
        ]:
            if not old.sheet and new.sheet:  # It could not be read then, and now it can.
                before.remove(old)
                book.submissions.remove(old)
            elif old.owner == new.owner and new.is_personal:
                new.follows, new.assigned = old.follows or old.key, old.assigned
        while new.key in keys:
            new.key += "'"
        keys.add(new.key)
        book.submissions.append(new)
    return Say.ADDED(files=counted(len(work), "file"))


def _is_the_same(old: Submission, new: Submission) -> bool:
    places = [(each.owner, each.folder, each.file.rpartition("/")[2]) for each in (old, new)]
    if old.sheet != new.sheet:
        return False
    if not old.sheet:  # Nothing is known of what is in them.
        return old.file == new.file and (
            old.meant_for in ("", new.meant_for) or old.when == new.when
        )
    if old.file != new.file and places[0] != places[1]:
        return False
    if old.digest and new.digest:
        return old.digest == new.digest
    # Format 1 has no digest, and its text cells may seem new if the solution's have changed.
    ours, theirs = ([cell for cell in s.code if not cell.startswith(PROSE)] for s in (old, new))
    return old.code == new.code or (ours == theirs and (old.file, old.when) == (new.file, new.when))


def _refresh(old: Submission, new: Submission) -> None:
    """Take a second reading of whose a file is, which may know more than format 1 did."""
    old.when = max(old.when, new.when) if old.named_by == new.named_by else new.when
    old.came_with = old.came_with or new.came_with
    for name in ("student", "named_by", "lms_id", "typed", "login", "is_anonymous", "notes"):
        setattr(old, name, getattr(new, name))


def give_list(book: Markbook, kind: str, file: Upload) -> Message:
    """Take a "roster" or a "gradebook", in place of any before it."""
    registers_in(file)  # It is refused before anything is changed.
    content = file.content.decode("latin-1")
    is_new = book.settings.get(kind, [""])[-1] != content
    before = book.register("roster") if kind == "roster" else None
    book.settings[kind] = [file.name, content]
    if is_new:
        best = likeliest_tabs(book, book.tabs(kind))
        use_tab(book, kind, best[0].tab)
        if kind == "gradebook" and best[1:]:
            book.settings["rival_tabs"] = [each.tab for each in best]
    if before and (after := book.register("roster")):
        _follow_renamed(book, before, after)
    return Say.GAVE_LIST(file=file.name)


def _follow_renamed(book: Markbook, before: Register, after: Register) -> None:
    """Keep work with a student whose name the new roster only spells otherwise."""
    old, new = ({person.key: person for person in each.people} for each in (before, after))
    gone, come = ([a[key] for key in a.keys() - b.keys()] for a, b in ((old, new), (new, old)))
    pairs = [(a.key, b.key) for a in gone for b in come if could_be(a.name, b.name)]
    counts = Counter(key for pair in pairs for key in pair)
    renamed = {a: b for a, b in pairs if counts[a] == counts[b] == 1}
    found = matches(book.submissions, before) if renamed else {}
    for submission in book.submissions if renamed else []:
        keys = [person.key for person in found[submission.key].people]
        if renamed.keys() & keys:
            submission.assigned = [renamed.get(key, key) for key in keys]


def likeliest_tabs(book: Markbook, tabs: list[Register]) -> list[Register]:
    """The tabs that hold most of the class, and of those any that name the sheet or the class."""
    titles = book.titles(book.settings["sheet"]) if book.settings.get("sheet") else []

    def merit(tab: Register) -> tuple[int, bool, bool]:
        matcher, name = Matcher(tab), squashed(tab.tab)
        matched = sum(bool(matcher.match(each).people) for each in book.submissions)
        is_for_sheet = name in map(squashed, titles) or bool(named_after(columns(tab), titles))
        return matched, is_for_sheet, name == squashed(book.folder.name)

    merits = list(map(merit, tabs)) if tabs[1:] else [(0, False, False)]
    return [tab for tab, each in zip(tabs, merits, strict=True) if each == max(merits)]


def use_tab(book: Markbook, kind: str, tab: str) -> Message:
    book.settings.setdefault("tabs", {})[kind] = tab
    if kind == "gradebook":  # What was decided of another one's columns does not hold for this.
        book.settings |= {
            "columns": {},
            "cells": {},
            "rival_tabs": [],
            "gradebook_sheet": book.settings.get("sheet"),
        }
    return Say.CHOSE_TAB(tab=tab)


def drop_list(book: Markbook, kind: str) -> Message:
    name, _ = book.settings.pop(kind, ["", ""])
    return Say.DROPPED_LIST(file=name)


def assign(book: Markbook, key: str, people: list[str]) -> Message:
    """Say whose a submission is, by the keys of people in the class. It may be nobody's."""
    submission, register = book.submission(key), book.people()
    if not {person.key for person in (register.people if register else [])} >= set(people):
        raise KidsGamesError(Say.PERSON_GONE())
    submission.assigned = list(dict.fromkeys(people))
    return Say.ASSIGNED(file=submission.label)


def choose(book: Markbook, key: str) -> Message:
    """Have one of a student's attempts count, until another is handed in."""
    submission = book.submission(key)
    submission.chosen = book.next_step()
    return Say.CHOSE_ATTEMPT(file=submission.label)


def remove(book: Markbook, key: str, is_removed: bool) -> Message:
    """Set a submission aside, or put it back. It is never deleted."""
    submission = book.submission(key)
    submission.is_removed = is_removed
    return (Say.REMOVED if is_removed else Say.PUT_BACK)(file=submission.label)


def choose_column(book: Markbook, sheet: str, label: str) -> Message:
    """Say which column of the gradebook is a sheet's. With "", it gets none."""
    chosen = book.settings.get("columns", {})
    others = {name: each for name, each in chosen.items() if not each or each != label}
    book.settings |= {"columns": others | {sheet: label}, "rival_tabs": []}
    return Say.CHOSE_COLUMN(sheet=book.sheets[sheet]["title"])


def settle_cells(book: Markbook, sheet: str, cells: list[str], are_replaced: bool) -> Message:
    """Say whether these cells of the gradebook, which hold marks, are to have this sheet's."""
    decided = book.settings.setdefault("cells", {}).setdefault(sheet, {})
    decided |= dict.fromkeys(cells, are_replaced)
    return (Say.REPLACED_CELLS if are_replaced else Say.KEPT_CELLS)(
        cells=counted(len(cells), "cell")
    )


def show_answers(book: Markbook, are_shown: bool) -> Message:
    """Say whether the feedback has the model answers."""
    book.settings["show_answers"] = are_shown
    return Say.SET_ANSWERS()
