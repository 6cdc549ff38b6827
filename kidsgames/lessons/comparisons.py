"""A lesson's table of guess, simulation and exact answer."""

import numbers
from fractions import Fraction

from kidsgames.errors import KidsGamesError
from kidsgames.lessons.messages import Say
from kidsgames.markov.duration import Duration
from kidsgames.markov.estimates import Sample
from kidsgames.markov.graph import Number
from kidsgames.messages import quoted
from kidsgames.progress import entry_point
from kidsgames.web.markup import Markup, html_table
from kidsgames.wording import decimal


@entry_point
def compare(guess: object, simulated: Sample, exact: Duration | Number) -> Markup:
    """A guess, a simulation and the exact answer, side by side. A guess of `...` is blank."""
    if not callable(mean := getattr(exact, "mean", exact)):  # A NumPy number's `mean` is a method.
        exact = mean
    truth = _number(exact)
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
    fraction = _unrounded(exact)
    third = [f"{truth:.3f}", "", f"Rounded from {fraction}." if 3 < len(fraction) < 40 else ""]
    rows = [["Your guess", *first], ["Simulation", *second], ["Exact", *third]]
    return html_table(["", "Value", "Off by", ""], rows)


def _number(value: Number) -> float | None:
    try:
        return float(Fraction(value) if isinstance(value, str) else value)
    except (TypeError, ValueError, ZeroDivisionError, OverflowError):
        return None


def _unrounded(value: Number) -> str:
    if not isinstance(value, numbers.Rational):
        return decimal(value) if isinstance(value, float) else str(value)
    is_short = max(abs(int(value.numerator)), int(value.denominator)) < 10**40
    return str(value) if is_short else ""
