"""A lesson's quick checks, and its table of guess, simulation and exact answer."""

from collections.abc import Mapping
from fractions import Fraction
from html import escape
from typing import Any

from kidsgames.calls import entry_point
from kidsgames.display.markup import Markup, table
from kidsgames.errors import KidsGamesError, quoted
from kidsgames.markov.notation import decimal, show
from kidsgames.markov.samples import Sample


def quick_check(question: str, choices: Mapping[Any, str], *, right: Any) -> Markup:
    """A multiple-choice question. `choices` maps each answer to what a click on it says.

    It needs no running kernel, and it never raises.
    """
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


@entry_point
def compare(guess: Any, simulated: Sample, exact: Any) -> Markup:
    """A guess, a simulation and the exact answer, side by side. A guess of `...` is blank."""
    truth = _number(getattr(exact, "mean", exact))
    if not isinstance(simulated, Sample) or truth is None:
        raise KidsGamesError("compare needs a guess, the result of simulate, and an exact number.")
    guessed = _number(guess)
    if guessed is not None:
        first = [decimal(guessed), f"{guessed - truth:+.3f}", ""]
    elif guess is ... or guess is None:
        first = ["none yet", "", "Put a number in place of ... above, and run both cells again."]
    else:
        first = [quoted(guess), "", "A guess must be one number, such as 2.5."]
    low, high = simulated.interval
    verdict = "holds the exact value" if low - 1e-9 <= truth <= high + 1e-9 else "misses"
    second = [
        f"{simulated.mean:.3f}",
        f"{simulated.mean - truth:+.3f}",
        f"Its 95% interval, {low:.3f} to {high:.3f}, {verdict}.",
    ]
    fraction = show(getattr(exact, "mean", exact)).partition(" ")[0]
    third = [f"{truth:.3f}", "", f"Rounded from {fraction}." if 3 < len(fraction) < 40 else ""]
    rows = [["Your guess", *first], ["Simulation", *second], ["Exact", *third]]
    return table(["", "Value", "Off by", ""], rows)


def _number(value: Any) -> float | None:
    try:
        return float(Fraction(value) if isinstance(value, str) else value)
    except (TypeError, ValueError, ZeroDivisionError, OverflowError):
        return None
