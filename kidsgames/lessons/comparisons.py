"""A lesson's table of guess, simulation and exact answer."""

from fractions import Fraction
from typing import Any

from kidsgames.errors import KidsGamesError
from kidsgames.lessons.messages import Say
from kidsgames.markov.estimates import Sample
from kidsgames.messages import quoted
from kidsgames.progress import entry_point
from kidsgames.web.markup import Markup, html_table
from kidsgames.wording import decimal, show


@entry_point
def compare(guess: Any, simulated: Sample, exact: Any) -> Markup:
    """A guess, a simulation and the exact answer, side by side. A guess of `...` is blank."""
    truth = _number(getattr(exact, "mean", exact))
    if not isinstance(simulated, Sample) or truth is None:
        raise KidsGamesError(Say.NOTHING_TO_COMPARE())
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
    return html_table(["", "Value", "Off by", ""], rows)


def _number(value: Any) -> float | None:
    try:
        return float(Fraction(value) if isinstance(value, str) else value)
    except (TypeError, ValueError, ZeroDivisionError, OverflowError):
        return None
