"""Turns LaTeX into MathML, which a browser typesets with no script."""

from html import escape

from latex2mathml.converter import convert


def mathml(latex: str, display: str = "inline") -> str:
    try:
        return convert(latex, display=display)
    except Exception:  # It has many kinds of error, and the formula is readable as typed.
        return f"<code>{escape(latex)}</code>"
