"""Reads a whole answer: a number with its working, a letter, a list, a table or a matrix."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeVar

from kidsgames.errors import KidsGamesError, TooBigError
from kidsgames.reading.expressions import BRACKETS, Value, value_of
from kidsgames.reading.forms import FORMULA, LETTER, LIST, MATRIX, SET, TABLE, Form
from kidsgames.reading.messages import Say
from kidsgames.reading.spelling import QUOTES, as_arithmetic, bare, plain_signs
from kidsgames.wording import decimal

LONGEST = 2_000  # Characters.
LABEL = re.compile(r"[^\W\d][\w ']*([(\[].*[)\]])?")  # P(no balloon), E[T] or my answer.
PART_LABEL = re.compile(r"(?<!\w)\(?[a-f]\)[:.]?")  # The (a) and (b) of a question in parts.
ONE_LETTER = re.compile(
    r"(?i)(?:(?:it is|it's|i think|i choose|the|answer|is|option|letter|choice)[ :]+)*"
    r"[(\[]? *([a-z]) *[)\]]?(?:(?:[.:)]| -|,? because) +(?!or\b|and\b)\S+ .+)?"
)

T = TypeVar("T")
Entry = Value | str
Variables = Mapping[str, Value]


def read(text: str, form: Form, variables: Variables | None = None) -> object:
    """Return what `text` says, as a Fraction, a word, a list or a dict.

    >>> read("2 out of 3", Form()), read("3 1/2", Form()), read("2 4 and 6", Form("list", "whole"))
    (Fraction(2, 3), Fraction(7, 2), [Fraction(2, 1), Fraction(4, 1), Fraction(6, 1)])
    """
    if len(text) > LONGEST:
        raise TooBigError(Say.TOO_LONG(most=LONGEST))
    text, variables = plain_signs(text), variables or {}
    try:
        if form.shape == TABLE:
            return _table(text, form, variables)
        if form.shape == MATRIX:
            return _matrix(text, form, variables)
        if form.shape in (LIST, SET):
            return _list(text, form, variables)
        return _entry(text, form, variables)
    except KidsGamesError as error:
        if error.code is Say.UNKNOWN_NAME and form.shape == FORMULA:
            message = Say.STRANGE_SYMBOL(allowed=", ".join(variables), **error.facts)
        elif error.code in (Say.UNREADABLE, Say.UNKNOWN_NAME):
            message = Say.COULD_NOT_READ(example=form.example())
        else:
            raise
        raise KidsGamesError(message) from None


def _entry(text: str, form: Form, variables: Variables) -> Entry:
    if not form.is_words:
        return _worked_out(text, form, variables)
    text = bare(" ".join(text.split()))
    if form.entry == LETTER:
        unquoted = re.sub(f"[{QUOTES}](?!s )", "", text)
        if found := ONE_LETTER.fullmatch(unquoted):
            return found[1].upper()
    elif text:
        return text
    raise KidsGamesError(Say.UNREADABLE())


def _worked_out(text: str, form: Form, variables: Variables) -> Value:
    """Read a number, or a line of working such as P(red) = 28/42 = 2/3 ≈ 0.67."""
    steps = _split(text, "[=≈]")
    if len(steps) > 1 and LABEL.fullmatch(steps[0]) and not _is_read(steps[0], variables):
        del steps[0]
    values = [_number(step, form, variables) for step in steps or [""]]
    # The last decimal may be a rounding of the rest, but it is never preferred to them.
    places = [len(max(re.findall(r"[.,](\d+)", step) or [""], key=len)) for step in steps]
    exact = values[places.index(min(places))]
    for step, value, decimals in zip(steps, values, places, strict=True):
        decimals += 2 if "%" in step else 0
        is_rounding = decimals and abs(Fraction(value) - Fraction(exact)) < Fraction(
            1, 10**decimals
        )
        if value != exact and not is_rounding:
            raise KidsGamesError(Say.NOT_EQUAL(one=steps[values.index(exact)], other=step))
    return exact


def _is_read(text: str, variables: Variables) -> bool:
    return bool(_each_that_reads([lambda: _number(text, Form(), variables)]))


def _number(text: str, form: Form, variables: Variables) -> Value:
    """Try each convention, and take the one reading that suits the question."""
    text = as_arithmetic(text, variables)
    texts = [text]
    if len(sides := text.split(":")) == 2:  # A division, or the odds for and against?
        texts = ["({})/({})".format(*sides), "({0})/(({0})+({1}))".format(*sides)]
    # Nobody puts a decimal under a fraction's line.
    commas = [False] if re.search(r"/ ?[1-9]\d{0,2},\d{3}(?!\d)", text) else [False, True]
    tries = [partial(value_of, each, variables, comma) for each in texts for comma in commas]
    readings = _each_that_reads(tries) or [tries[-1]()]  # That raises, and says why.
    suitable = [value for value in readings if form.suits(value)] or readings
    if len(suitable) > 1:
        one, other = (_written(value, as_fraction=len(sides) == 2) for value in suitable[:2])
        raise KidsGamesError(Say.TWO_READINGS(one=one, other=other))
    return suitable[0]


def _each_that_reads(tries: Sequence[Callable[[], T]]) -> list[T]:
    """The different readings that some tries give."""
    readings: list[T] = []
    for attempt in tries:
        try:
            reading = attempt()
        except TooBigError:
            raise
        except KidsGamesError:
            continue
        if reading not in readings:
            readings.append(reading)
    return readings


def _written(value: Value, as_fraction: bool) -> str:
    is_short = isinstance(value, Fraction) and abs(value.numerator) + value.denominator < 10**12
    return str(value) if is_short and (as_fraction or value % 1 == 0) else decimal(value, 12)


def _list(text: str, form: Form, variables: Variables) -> list[Entry]:
    text = _unbracketed(text)
    if form.is_words:
        words = _split(text, r"[,;\n<→&]|->|\b(?:and|then)\b")
        if form.entry == LETTER:
            letters = [part for word in words for part in word.split()]
            is_one_run = len(letters) == 1 and bare(letters[0]).isalpha()
            words = list(bare(letters[0])) if is_one_run else letters
        return [_entry(word, form, variables) for word in words or [""]]

    def entries(separators: str) -> list[Entry]:
        parts = _split(PART_LABEL.sub(";", text), rf"[;\n&]|\band\b|{separators}")
        return [_entry(part, form, variables) for part in parts or [""]]

    def suits(reading: list[Entry]) -> bool:
        numbers = [entry for entry in reading if not isinstance(entry, str)]
        return form.size in (0, len(reading)) and all(map(form.suits, numbers))

    # A comma between two digits may be a decimal's, and a space may be a mixed number's.
    comma, loose_comma, gap = ",", r",(?!\d)|(?<!\d),", r"(?<=[\d%)¼-¾⅐-⅞]) (?=[\d.¼-¾⅐-⅞])"
    ways = [comma, loose_comma, f"{comma}|{gap}", f"{loose_comma}|{gap}"]
    if ";" in text:
        ways.insert(0, loose_comma)
    readings = _each_that_reads([partial(entries, way) for way in ways]) or [entries(comma)]
    suitable = list(filter(suits, readings))
    if len(suitable) > 1 and form.size:
        raise KidsGamesError(Say.UNCLEAR_LIST())
    return (suitable or readings)[0]


def _table(text: str, form: Form, variables: Variables) -> object:
    """Read {key: number}, or only the numbers, in order."""
    if not re.search("[:=→]|->", text):
        return _list(text, form, variables)
    table: dict[object, Entry] = {}
    for line in _split(_unbracketed(text), r"[;\n]|,(?=[^,]*(?:[:=→]|->))"):
        typed, *rest = re.split("[:=→]|->", line, maxsplit=1)
        key = int(name) if (name := bare(typed)).isdecimal() else name
        if not rest or key in table or not re.fullmatch(r"[\w -]+", name):
            raise KidsGamesError(Say.UNREADABLE())
        table[key] = _entry(rest[0], form, variables)
    return table


def _matrix(text: str, form: Form, variables: Variables) -> list[list[Entry]]:
    """Read rows that are in brackets, on lines of their own, or between semicolons."""
    rows = _split(_unbracketed(text), r"[;\n]|(?<=[\])]) *,? *(?=[\[(])")
    return [_list(row, form, variables) for row in rows or [""]]


def _split(text: str, separator: str) -> list[str]:
    """Split at a pattern, but not inside brackets. Empty parts are left out."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"(?i)(?P<separator>{separator})|[][(){{}}]", text):
        if found["separator"] is None:
            depth += 1 if found[0] in BRACKETS else -1
        elif depth <= 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in [*parts, text[start:]] if bare(part)]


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
