"""A lesson's multiple-choice questions."""

import contextlib
from collections.abc import Mapping
from html import escape
from typing import Any

from kidsgames.errors import KidsGamesError
from kidsgames.sealing import unseal
from kidsgames.web.markup import Markup

FORMAT = 1


def quick_check(
    question: str = "",
    choices: Mapping[Any, str] | None = None,
    *,
    right: object = None,
    sealed: str = "",
) -> Markup:
    """A multiple-choice question. `choices` maps each answer to what a click on it says.

    It needs no running kernel, and it never raises. `sealed` is all three arguments, scrambled.
    """
    if sealed:
        with contextlib.suppress(KidsGamesError, TypeError, ValueError):
            question, pairs, right = unseal(sealed, FORMAT)
            choices = dict(pairs)
    if not isinstance(choices, Mapping) or right not in list(choices):
        mistake = "This quick check needs {answer: feedback}, with right= one of those answers."
        return Markup(f"<p>{escape(mistake)}</p>", mistake)
    box = "max-width:44em;margin:6px 0;padding:6px 12px;border:1px solid #888;border-radius:6px"
    parts = [f'<p style="max-width:46em"><b>Quick check.</b> {escape(str(question))}</p>']
    for choice, feedback in choices.items():
        verdict = "✓ Right." if choice == right else "✗ Not quite."
        parts.append(
            f'<details style="{box}">'
            f'<summary style="cursor:pointer">{escape(str(choice))}</summary>'
            f'<p style="margin:6px 0"><b>{verdict}</b> {escape(str(feedback))}</p></details>'
        )
    text = "\n".join([f"Quick check. {question}", *(f"  - {choice}" for choice in choices)])
    return Markup(f"<div>{''.join(parts)}</div>", text)
