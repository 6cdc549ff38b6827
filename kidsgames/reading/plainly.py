"""Patterns for the plain ways to write an answer, for a page that has no Python.

Whatever fits one can be read. Much that does not can be read too, so a page may only warn.
They mean the same in Python and in JavaScript, and must fit the whole of the trimmed text.
"""

from kidsgames.reading.forms import LETTER, LIST, MATRIX, ONE, SET, TABLE, Form

NUMBER = r"(?:[0-9]{1,15}(?:\.[0-9]{1,15})?|\.[0-9]{1,15})"
NOT_ZERO = rf"(?=[0-9.]*[1-9]){NUMBER}"
FRACTION = r"[1-9][0-9]{0,3}/[1-9][0-9]{0,3}"
POWER = r"(?:\^[0-9]{1,2}|[²³])?"


def _sum_of(bracket: str) -> str:
    """Numbers and brackets, with signs between them. Only numbers divide, and never by zero."""
    factor = rf"(?:{NUMBER}{bracket}){POWER}(?: */ *{NOT_ZERO}{POWER})?"
    return rf"[-−]?{factor}(?: *[-−+*×] *{factor}){{0,20}}"


SUM = _sum_of(rf"|\({_sum_of('')}\)")
IN_WORDS = rf"{NUMBER} (?:in|out of) {NOT_ZERO}|{NUMBER} ?%|[0-9]{{1,6}} [1-9]/[1-9][0-9]{{1,5}}"


def plain_pattern(form: Form) -> str:
    """It is "" for a form that has no pattern, and so cannot be checked."""
    if form.shape == ONE and not form.is_words:
        return rf"{SUM}|{IN_WORDS}|[0-9]{{1,6}} (?:1/[2-9]|2/[3-9]|3/[4-9])|0,[0-9]{{1,9}}"
    if form.shape == TABLE and not form.is_words:
        pair = rf"(?:[0-9]{{1,6}}|[A-Za-z]{{1,30}}): *{SUM}"
        return rf"{pair}(?:, +{pair}){{0,30}}|\{{{pair}(?:, +{pair}){{0,30}}\}}"
    if form.shape == MATRIX and not form.is_words:
        row = rf"\[{SUM}(?:, +{SUM}){{0,30}}\]"
        return rf"\[{row}(?:, *{row}){{1,30}}\]"
    if form.shape not in (ONE, LIST, SET) or (form.is_words and form.entry != LETTER):
        return ""
    entry = "[A-Za-z]" if form.is_words else SUM
    if form.shape == ONE:
        return entry
    entries = rf"{entry}(?:(?:[,;] +| and ){entry}){{0,30}}|{FRACTION}(?:,{FRACTION}){{1,30}}"
    return rf"{entries}|\[(?:{entries})\]|\{{(?:{entries})\}}|[1-9](?:,[1-9]){{2,30}}"
