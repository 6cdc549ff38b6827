"""Turns LaTeX into MathML, which a browser typesets with no script."""

import re
from html import escape

from latex2mathml.converter import convert

# The converter would space out the comma in 4{,}374.
THOUSANDS = re.compile(r"\d+(\{,\}\d{3})+")
ROW_SPACING = re.compile(r"(?<=\\\\)\[\d+pt\]")  # It would print this.


def _as_text(number: re.Match[str]) -> str:
    return rf"\text{{{number[0].replace('{,}', ',')}}}"


def mathml(latex: str, display: str = "inline") -> str:
    try:
        return convert(THOUSANDS.sub(_as_text, ROW_SPACING.sub("", latex)), display=display)
    except Exception:  # It has many kinds of error, and the formula is readable as typed.
        return f"<code>{escape(latex)}</code>"
