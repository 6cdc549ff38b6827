"""Says how a workbook's number formats would show a mark."""

import re
import unicodedata
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE

from kidsgames.messages import Message
from kidsgames.registers.messages import Say

# Excel has these date formats built in for East Asian and Thai users, and openpyxl lacks them.
LOCAL_DATES = (*range(27, 37), *range(50, 59), *range(71, 82))
# Text that a format shows as it is, and its settings in brackets, such as a colour.
LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
PADDING = re.compile(r"[_*].")
PLAIN_NUMBER = re.compile(r"(?i)general|@|[#0?]+(?:,[#0?]+)*(?:\.[#0?]*)?|\.[#0?]+")


def code_of(book: Any, style: int) -> str:
    """The number format of one of an openpyxl workbook's styles, such as "0.0%"."""
    number = book._cell_styles[style].numFmtId if style < len(book._cell_styles) else 0
    if number >= BUILTIN_FORMATS_MAX_SIZE:
        own = book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE :]
        return str(own[0]) if own else "General"
    return "yyyy-mm-dd" if number in LOCAL_DATES else BUILTIN_FORMATS.get(number, "General")


def why_unfit(code: str) -> Message | None:
    """Why a mark in this format would not look like that mark, or None if it would.

    >>> why_unfit("0.0%"), why_unfit('0.0 "points"')
    ('the cell is formatted as a percentage', None)
    """
    digits = _sections(code)[0]
    if not code or PLAIN_NUMBER.fullmatch(digits):
        shown = re.sub(r"\[\$?-[^\]]*\]", "", code)  # Without a language's code, such as [$-409].
        if "%" not in shown and not _has_currency(shown):
            return None
    if "%" in code:
        return Say.SHOWN_AS_PERCENTAGE()
    if re.search(r"(?i)[dmyhs]", digits) or re.search(r"(?i)\[[hms]+\]", code):
        return Say.SHOWN_AS_DATE()
    return Say.SHOWN_AS_MONEY() if _has_currency(code) else Say.SHOWN_OTHERWISE()


def _has_currency(code: str) -> bool:
    return any(unicodedata.category(sign) == "Sc" for sign in PADDING.sub("", code))


def _sections(code: str) -> list[str]:
    """The digits that a format has for positive numbers, for negative ones and for zero."""
    return [part.strip(" ()+") for part in PADDING.sub("", LITERAL.sub("", code)).split(";")]
