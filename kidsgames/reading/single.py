"""Reads one entry: a number with its working, a letter or a word."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeVar

from kidsgames.errors import KidsGamesError, TooBigError
from kidsgames.reading.expressions import BRACKETS, Value, value_of
from kidsgames.reading.forms import FORMULA, LETTER, WHOLE, Form
from kidsgames.reading.messages import Say
from kidsgames.reading.spelling import QUOTES, as_arithmetic, bare, without_remark
from kidsgames.wording import decimal

LABEL = re.compile(r"[^\W\d][\w ']*([(\[].*[)\]])?")  # P(no balloon), E[T] or my answer.
STEPS = r"[=≈\n]|->|\b(?:so|or)\b"
LOOK_ALIKES = str.maketrans("АВСЕасеΑΒΕ", "ABCEaceABE")  # On a Cyrillic or Greek keyboard.
ONE_LETTER = re.compile(
    r"(?i)(?:(?:it is|it's|its|i think|i choose|the|answer|is|option|letter|choice|rule)[ :]+)*"
    r"[(\[]? *([a-z]) *[)\]]?!*((?:[.:)]| -| (?=\()|,? because) *(?!or\b|and\b)\S+ .+)?"
)
ANOTHER_LETTER = re.compile(r"\b(?:[B-HJ-Zb-hj-z]\b(?<!'.)|[Aa]\b(?! (?!is\b)\w))")
T = TypeVar("T")
Reading = Value | str
Variables = Mapping[str, Value]


def read_entry(text: str, form: Form, variables: Variables) -> Reading:
    """Read one number, letter or word."""
    if not form.is_words:
        return _worked_out(text, form, variables)
    text = bare(" ".join(text.split()))
    if form.entry != LETTER and text:
        return text
    found = ONE_LETTER.fullmatch(re.sub(f"[{QUOTES}](?![st] )", "", text).translate(LOOK_ALIKES))
    # A reason may follow the letter, but not a second thought.
    if not found or set(ANOTHER_LETTER.findall(found[2] or "")) - {found[1]}:
        raise KidsGamesError(Say.UNREADABLE())
    return found[1].upper()


def _worked_out(text: str, form: Form, variables: Variables) -> Value:
    """Read a number, or a line of working such as P(red) = 28/42 = 2/3 ≈ 0.67."""
    text = re.sub(r"\s*\n\s*(?=[-+*/÷^])|(?<=[-+*/÷^])\s*\n", " ", without_remark(text))
    if form.shape != FORMULA:  # In 4/6 (2/3), the brackets say it again.
        text = re.sub(r"(?<=[\d%]) \(([^()]*)\)\W*$", r" = \1", text)
    steps = split(text, STEPS)
    is_named = len(steps) > 1 and "=" in text and LABEL.fullmatch(steps[0])
    if is_named and (" " in steps[0] or not _is_read(steps[0], variables)):
        del steps[0]
    values = [_number(step, form, variables) for step in steps or [""]]
    # The last decimal may be a rounding of the rest, but it is never preferred to them.
    places = [len(max(re.findall(r"[.,](\d+)", step) or [""], key=len)) for step in steps]
    exact = values[places.index(min(places))]
    for step, value, decimals in zip(steps, values, places, strict=True):
        decimals += 2 if "%" in step else 0
        if value != exact and not _rounds_to(exact, value, decimals):
            raise KidsGamesError(Say.NOT_EQUAL(one=steps[values.index(exact)], other=step))
    return exact


def _rounds_to(exact: Value, value: Value, decimals: int) -> bool:
    if not decimals or math.inf in (abs(exact), abs(value)):
        return False
    return abs(Fraction(value) - Fraction(exact)) < Fraction(1, 10**decimals)


def _is_read(text: str, variables: Variables) -> bool:
    return bool(each_that_reads([lambda: _number(text, Form(), variables)]))


def _number(text: str, form: Form, variables: Variables) -> Value:
    """Try each convention, and take the one reading that suits the question."""
    text = as_arithmetic(text, variables)
    texts = _meanings(text, form)
    # Nobody puts a decimal under a fraction's line.
    commas = [False] if re.search(r"/ ?[1-9]\d{0,2},\d{3}(?!\d)", text) else [False, True]
    tries = [partial(value_of, each, variables, comma) for each in texts for comma in commas]
    readings = each_that_reads(tries) or [tries[-1]()]  # That raises, and says why.
    suitable = [value for value in readings if form.suits(value)] or readings
    if len(suitable) > 1:
        one, other = (_written(value, as_fraction=len(texts) == 2) for value in suitable[:2])
        raise KidsGamesError(Say.TWO_READINGS(one=one, other=other))
    return suitable[0]


def _meanings(text: str, form: Form) -> list[str]:
    """Each expression that the text could stand for."""
    if len(sides := text.split(":")) == 2:  # A division, or the odds for and against?
        return ["({})/({})".format(*sides), "({0})/(({0})+({1}))".format(*sides)]
    if text.endswith("!"):  # A factorial, or only delight?
        calm = text.rstrip("!")
        if "!" in calm:
            return [text]
        may_be_factorial = not re.search(r"(\d\d!|!!)$", text)
        return [calm, text] if may_be_factorial else [calm]
    share = re.fullmatch(r"(\d+) in (\d+)", text)
    if form.entry == WHOLE and share and int(share[1]) < int(share[2]):
        return [share[1]]  # To "how many?", 20 out of 180 says 20.
    return [text]


def each_that_reads(tries: Sequence[Callable[[], T]]) -> list[T]:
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


def split(text: str, separator: str) -> list[str]:
    """Split at a pattern, but not inside brackets. Empty parts are left out."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"(?i)(?P<separator>{separator})|[][(){{}}]", text):
        if found["separator"] is None:
            depth += 1 if found[0] in BRACKETS else -1
        elif depth <= 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in [*parts, text[start:]] if bare(part)]
