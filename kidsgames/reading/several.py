"""Reads an answer with several entries: a list, a set, a table or a matrix."""

import re
from functools import partial

from kidsgames.errors import KidsGamesError
from kidsgames.reading.expressions import BRACKETS
from kidsgames.reading.forms import LETTER, LIST, SET, Form
from kidsgames.reading.messages import Say
from kidsgames.reading.single import Reading, Variables, each_that_reads, read_entry, split
from kidsgames.reading.spelling import bare, without_remark

# What may stand before an entry of a list to say which it is: (a), a., a =, P(0) = or 0:
PART_LABEL = re.compile(
    r"(?i)(?<![\w./^])(?:\(?([a-f])(?:\)[:.]?|[.:](?= )| ?=)|P ?\((?:\w ?= ?)?(\d+)\) ?=|(\d+): )"
)


def read_list(text: str, form: Form, variables: Variables) -> list[Reading]:
    """Read entries with commas, spaces or words between them."""
    text = _unbracketed(text)
    if form.is_words:
        words = split(text, r"[,;\n<&]|->|\b(?:and|then)\b|(?<=\b\w)-(?=\w\b)")
        if form.entry == LETTER:
            letters = [part for word in words for part in re.sub(r"(?i)rules? ", "", word).split()]
            is_one_run = len(letters) == 1 and bare(letters[0]).isalpha()
            words = list(bare(letters[0])) if is_one_run else letters
        return [read_entry(word, form, variables) for word in words or [""]]

    text = re.sub(r"(?i)^(the )?[a-z]{3,}s:? (?=\d)", "", _in_order(without_remark(text)))
    if re.fullmatch(r"\d+( ?- ?\d+)+|\d+ to \d+", text) and (form.size or text.count("-") > 1):
        text = re.sub("-|to", ";", text)  # As in 2-4-6, or "3 to 14" for the least and the most.
    joining = "and|or" if form.shape == SET else "and"

    def entries(separators: str) -> list[Reading]:
        parts = split(text, rf"[;\n&]|\b(?:{joining})\b|{separators}")
        if form.shape == LIST and any(re.match(r"[^\W\d][^=]*=", part) for part in parts):
            raise KidsGamesError(Say.UNKNOWN_LABELS())  # They may not be in the order asked for.
        return [read_entry(part, form, variables) for part in parts or [""]]

    def suits(reading: list[Reading]) -> bool:
        numbers = [entry for entry in reading if not isinstance(entry, str)]
        return form.size in (0, len(reading)) and all(map(form.suits, numbers))

    # A comma between two digits may be a decimal's, and a space may be a mixed number's.
    comma, loose_comma, gap = ",", r",(?!\d)|(?<!\d),", r"(?<=[\d%)¼-¾⅐-⅞]) (?=[\d.(¼-¾⅐-⅞])"
    ways = [comma, loose_comma, f"{comma}|{gap}", f"{loose_comma}|{gap}"]
    if ";" in text:
        ways.insert(0, loose_comma)
    readings = each_that_reads([partial(entries, way) for way in ways]) or [entries(comma)]
    suitable = list(filter(suits, readings))
    if len(suitable) > 1 and form.size:
        raise KidsGamesError(Say.UNCLEAR_LIST())
    return (suitable or readings)[0]


def _in_order(text: str) -> str:
    """Sort entries by their labels, as in "(b) 1/6 (a) 2/7", and take the labels off."""
    labels = list(PART_LABEL.finditer(text))
    if not labels or text[: labels[0].start()].strip():
        return text
    ends = [label.start() for label in labels[1:]] + [len(text)]
    entries = {
        (label[1] or label[2] or label[3]).lower().zfill(9): text[label.end() : end]
        for label, end in zip(labels, ends, strict=True)
    }
    if len(entries) < len(labels):
        raise KidsGamesError(Say.UNKNOWN_LABELS())
    return ";".join(bare(entries[label]) for label in sorted(entries))


def read_table(text: str, form: Form, variables: Variables) -> object:
    """Read {key: number}, or only the numbers, in order."""
    if not re.search("[:=]|->", text):
        return read_list(text, form, variables)
    table: dict[object, Reading] = {}
    for line in split(_unbracketed(text), r"[;\n]|,(?=[^,]*(?:[:=]|->))"):
        typed, *rest = re.split("[:=]|->", line, maxsplit=1)
        key = int(name) if (name := bare(typed)).isdecimal() else name
        if not rest or key in table or not re.fullmatch(r"[\w -]+", name):
            raise KidsGamesError(Say.UNREADABLE())
        table[key] = read_entry(rest[0], form, variables)
    return table


def read_matrix(text: str, form: Form, variables: Variables) -> list[list[Reading]]:
    """Read rows that are in brackets, on lines of their own, or between semicolons."""
    rows = split(_unbracketed(text), r"[;\n]|(?<=[\])]) *,? *(?=[\[(])")
    return [read_list(row, form, variables) for row in rows or [""]]


def _unbracketed(text: str) -> str:
    """Take away one pair of brackets that holds everything else."""
    inside = bare(text)
    if BRACKETS.get(inside[:1]) != inside[-1:]:
        return text
    depth = 0
    for character in inside[:-1]:
        if character in BRACKETS:
            depth += 1
        elif character in BRACKETS.values():
            depth -= 1
        if depth == 0:
            return text
    return inside[1:-1]
