"""Turns a sheet's Markdown into HTML that needs no script, with its formulas as MathML."""

import re
from functools import lru_cache
from html import escape
from typing import Any

import mistune
from latex2mathml.converter import convert


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str, display: str = "inline") -> str:
        try:
            return convert(text, display=display)
        except Exception:  # It has many kinds of error, and the formula is readable as typed.
            return f"<code>{escape(text)}</code>"

    def block_math(self, text: str) -> str:
        return self.inline_math(text, display="block")


_MARKDOWN: Any = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["math", "table"])


@lru_cache(maxsize=256)  # Every student's feedback has the same questions in it.
def typeset(markdown: str) -> str:
    """Turn Markdown into HTML. Any HTML in it is shown as text."""
    return str(_MARKDOWN(re.sub(r"(?s)\$\$\s*(.+?)\s*\$\$", r"\n$$\n\1\n$$\n", markdown)))
