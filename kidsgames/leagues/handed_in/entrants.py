"""One entrant for each student who handed something in, named as in grading."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from kidsgames.errors import KidsGamesError
from kidsgames.files import decode
from kidsgames.grading.gathering import Wanted, gather_any, take_typed_name
from kidsgames.grading.messages import Say as GradingSay
from kidsgames.grading.submissions import Submission
from kidsgames.grading.whose.attempts import bundles, counting, matches
from kidsgames.grading.whose.systems import is_notebook_name
from kidsgames.leagues.bots.asking import Program, one_line
from kidsgames.leagues.handed_in.programs import Cells, program_in
from kidsgames.leagues.messages import Say
from kidsgames.leagues.organiser import Entrant
from kidsgames.messages import Message
from kidsgames.sheets.notebooks import MAX_SOURCE, Notebook, read_notebook

PYTHON_FILE = re.compile(r"(?i)\.py(\.txt)?$")  # Notepad may add its own ending.


def handed_in(
    paths: list[Path], function: str, skip: Path, ignored: Collection[str] = ()
) -> list[Entrant]:
    """The entrants in `paths`, apart from the folder `skip` and files with `ignored` names."""
    programs: dict[Submission, tuple[Program, list[Message]]] = {}

    def fill_in(submission: Submission, raw: bytes) -> None:
        notebook, cells = _read(submission.file, raw)
        take_typed_name(submission, notebook)
        programs[submission] = program_in(cells, function)
        submission.sheet, submission.code = function, list(cells.values())

    files = gather_any(paths, Wanted(_is_code, fill_in), skip)
    files = [each for each in files if each.file not in ignored]
    for number, each in enumerate(files):
        each.key, each.came_with = str(number), function
    with_a_bot = {each.owner for each in programs}
    entrants = []
    for bundle in bundles(files, matches(files, None)):
        bots = [each for each in bundle.attempts if each in programs]
        if not bots:
            first = bundle.attempts[0]
            is_beside_a_bot = first.named_by == "folder" and first.owner in with_a_bot
            if not is_beside_a_bot:
                entrants.append(_without_a_bot(bundle.attempts))
            continue
        # A file of helpers may have a function of two arguments too.
        bots = [each for each in bots if programs[each][0].function == function] or bots
        *_, latest = counting(bundle._replace(attempts=bots))[0]
        program, notes = programs[latest]
        if len({each.contents for each in bots}) > 1:
            notes = [Say.SEVERAL_FILES(count=len(bots), file=_file_name(latest)), *notes]
        source = Say.TAKEN_FROM(function=program.function, file=latest.label)
        entrants.append(Entrant(one_line(latest.student), program, notes, source))
    return entrants


def distinct(entrants: list[Entrant]) -> list[Entrant]:
    """Number those who have the same name, as "Ann Lee" and "Ann Lee (2)"."""
    by_name, seen = dict[str, Entrant](), Counter[str]()
    for entrant in entrants:
        name = entrant.name
        while name in by_name:
            seen[entrant.name] += 1
            name = f"{entrant.name} ({seen[entrant.name] + 1})"
        by_name[name] = entrant._replace(name=name)
    return list(by_name.values())


def _is_code(name: str) -> bool:
    return is_notebook_name(name) or bool(PYTHON_FILE.search(name))


def _read(name: str, raw: bytes) -> tuple[Notebook, Cells]:
    """A file as a notebook, and its code."""
    if PYTHON_FILE.search(name):
        try:
            text = decode(raw, MAX_SOURCE)
        except KidsGamesError as error:
            raise KidsGamesError(Say.UNREADABLE(cause=error.args[0])) from None
        if not re.match(r'\s*\{\s*"', text):  # Or it is a notebook that was only renamed.
            return Notebook(["code"], [text], [set()]), {Say.THE_FILE(): text}
    elif not _is_code(name) and not raw.lstrip().startswith(b"{"):
        raise KidsGamesError(Say.NOT_CODE())
    notebook = read_notebook(raw)
    numbered = enumerate(notebook.cells, 1)
    return notebook, {Say.CELL(number=n): text for n, (kind, text) in numbered if kind == "code"}


def _without_a_bot(attempts: list[Submission]) -> Entrant:
    """A student who cannot play, with what is wrong with their likeliest file."""
    file = max(attempts, key=lambda each: (_is_code(each.file), each.when))
    notes = [
        Say.NO_BOT(file=_file_name(file), cause=note.facts["cause"])
        for note in file.notes
        if isinstance(note, Message) and note.code is GradingSay.NOT_GRADED
    ]
    return Entrant(one_line(file.student), None, notes, file.label)


def _file_name(submission: Submission) -> str:
    return one_line(submission.label.rpartition("/")[2])
