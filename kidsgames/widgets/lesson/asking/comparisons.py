"""`kg.compare`: a guess, a simulation and the exact answer, side by side."""

import numbers
from abc import abstractmethod
from statistics import fmean, median
from typing import Any

from kidsgames.common.errors import KidsGamesError, unknown
from kidsgames.common.formatting import decimal
from kidsgames.common.messages import quoted
from kidsgames.common.progress import entry_point
from kidsgames.drawing.charts.frame import format_number
from kidsgames.drawing.charts.number_lines import DotRow, NumberLine
from kidsgames.drawing.charts.plotting import chart
from kidsgames.drawing.html.markup import Markup, as_html, html_table
from kidsgames.drawing.values import number_of
from kidsgames.markov.duration import Duration
from kidsgames.markov.estimates import Sample
from kidsgames.markov.graph import Number
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.asking.guesses import Guess, NumberGuess, Vote
from kidsgames.widgets.lesson.crowds.pawns import Crowd
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.piece import Piece
from kidsgames.widgets.notebook import for_display

Simulated = Sample | Crowd | Number


class Comparison(Piece):
    """The piece that `kg.compare` returns. It hides the answer until its guess is closed."""

    def __init__(self, guess: Guess) -> None:
        self._guess = guess
        super().__init__()
        guess.on_redraw.append(self.redraw)

    @abstractmethod
    def revealed_parts(self) -> list[Json]:
        """Return the parts to show once the guess is closed."""

    def on_action(self, key: str, value: Any) -> None:
        """A comparison has nothing to click."""

    def parts(self) -> list[Json]:
        return self.revealed_parts() if self._guess.is_closed else [parts.reply(Say.ANSWER_FIRST())]

    def still(self) -> dict[str, str]:
        picture = self.still_picture()
        summary = f"<summary>{Say.FOLDED_ANSWER()}</summary>"
        html = f"<details>{summary}{as_html(picture, is_still=True)}</details>"
        return {"text/plain": str(picture), "text/html": html}


class NumberComparison(Comparison):
    """A number line with the guesses, the simulation and the exact value."""

    _guess: NumberGuess

    def __init__(self, guess: NumberGuess, simulated: Simulated, exact: Number) -> None:
        self._simulated, self._exact = simulated, exact
        super().__init__(guess)
        if isinstance(simulated, Crowd):
            simulated.on_redraw.append(self.redraw)

    def revealed_parts(self) -> list[Json]:
        return [parts.text("asked", self._guess.question), parts.picture(self.still_picture())]

    def still_picture(self) -> NumberLine:
        rows, run, answer = [], self._simulated, _as_float(self._exact)
        if guesses := [("", float(number)) for number in self._guess.numbers]:
            say = Say.YOUR_GUESS if len(guesses) == 1 else Say.MIDDLE_GUESS
            middle = median(number for _, number in guesses)
            rows.append(DotRow(say(guess=format_number(middle)), guesses))
        if isinstance(run, Crowd):
            rows.append(_row_of_crowds(run.all_counts))
        elif isinstance(run, Sample) and len(run.turns) > 1:
            margin = format_number(run.interval[1] - run.mean, 2)
            heading = Say.SIMULATION_WITH_MARGIN(mean=format_number(run.mean), margin=margin)
            rows.append(DotRow(heading, [("", run.mean)], run.interval))
        elif (mean := _as_float(run.mean if isinstance(run, Sample) else run)) is not None:
            rows.append(DotRow(Say.SIMULATION(mean=format_number(mean)), [("", mean)]))
        if answer is None:
            return NumberLine(rows, "")
        fraction, value = _unrounded(self._exact), format_number(answer)
        if "/" in fraction and len(fraction) < 14:
            sign = "=" if float(f"{answer:.4g}") == answer else "≈"
            value = f"{fraction} {sign} {value}"
        # Without a guess, the axis would zoom in until a good simulation looked far off.
        span = None if guesses else self._guess.between
        return NumberLine(rows, "", (Say.EXACT(value=value), answer), span=span)


def _row_of_crowds(counts: list[int]) -> DotRow:
    """Return a row with a dot for each crowd's count."""
    if len(counts) > 1:
        heading = Say.MANY_CROWDS(crowds=len(counts), mean=format_number(fmean(counts), 3))
    else:
        heading = Say.ONE_CROWD(count=counts[0]) if counts else Say.NO_CROWD()
    return DotRow(heading, [("", count) for count in counts])


class VoteComparison(Comparison):
    """The right answer to a vote, with what the student or the class chose."""

    _guess: Vote

    def __init__(self, vote: Vote, right: object) -> None:
        self._right = right
        super().__init__(vote)

    def still_picture(self) -> str:
        return Say.THE_ANSWER(answer=str(self._right).rstrip("."), wrote="").strip()

    def revealed_parts(self) -> list[Json]:
        vote, answer = self._guess, self.still_picture()
        if any(vote.counts):
            names = [f"✓ {each}" if each == self._right else str(each) for each in vote.choices]
            hands = dict(zip(names, vote.counts, strict=True))
            return [parts.picture(chart(hands, kind="bar", title=answer, x="", y=Say.HANDS()))]
        if vote.chosen is None:
            return [parts.reply(answer)]
        said = str(vote.value).rstrip(".")
        if vote.value == self._right:
            return [parts.reply(Say.VOTED_RIGHT(said=said), parts.GOOD)]
        return [parts.reply(Say.VOTED_WRONG(said=said, answer=answer), parts.BAD)]


@entry_point
def compare(
    guess: object, simulated: Simulated = None, exact: Duration | Number = None
) -> Comparison | Markup:
    """Show a guess beside the result of a simulation and the exact answer.

    Args:
        guess: What `kg.guess` returned. The comparison stays hidden until that guess is locked in
            or skipped, and one of the other two arguments may be left out. The guess may instead
            be a plain number, or `...` for no guess yet, and then both the others are needed.
        simulated: The result of `kg.simulate`, whose mean is shown with its 95% confidence
            interval. With a guess from `kg.guess`, it may also be a number, or what
            `kg.pieces.crowd` returned, which gets a dot for each crowd. A vote does not use it.
        exact: The exact answer. It is a number, or the result of `kg.turns`, whose mean is used.
            For a vote, it is the right one of the choices. With a crowd, it is the expected
            frequency unless you give another number.

    Returns:
        A piece for a guess from `kg.guess`, or a table for a plain number.

    Example:
        game = kg.Looping("tiny", players=1, draws=False)
        kg.compare(3, kg.simulate(game, "never", games=500, seed=1), kg.turns(game, "never"))
    """
    piece = getattr(guess, "component", guess)  # In a notebook, a widget holds the piece.
    if isinstance(piece, Vote):
        if exact not in piece.choices:
            raise KidsGamesError(unknown(Say.NO_SUCH_CHOICE, exact, map(str, piece.choices)))
        return for_display(VoteComparison(piece, exact))
    if not callable(mean := getattr(exact, "mean", exact)):  # A NumPy number's `mean` is a method.
        exact = mean
    if not isinstance(piece, NumberGuess):
        return _comparison_table(guess, simulated, exact)
    simulated = getattr(simulated, "component", simulated)
    given = [each for each in (simulated, exact) if each is not None]
    if not given or not all(isinstance(each, Sample | Crowd) or _is_finite(each) for each in given):
        raise KidsGamesError(Say.NOTHING_TO_COMPARE())
    if isinstance(simulated, Crowd) and exact is None:
        exact = simulated.expected
    return for_display(NumberComparison(piece, simulated, exact))


def _comparison_table(guess: object, simulated: object, exact: Number) -> Markup:
    answer = _as_float(exact)
    if not isinstance(simulated, Sample) or answer is None:
        raise KidsGamesError(Say.NOTHING_TO_COMPARE())
    guessed = _as_float(guess)
    if guessed is not None:
        guess_row = [decimal(guessed), f"{guessed - answer:+.3f}", ""]
    elif guess is ... or guess is None:
        guess_row = [
            "none yet",
            "",
            "Put a number in place of ... above, and run both cells again.",
        ]
    else:
        guess_row = [quoted(guess), "", "A guess must be one number, such as 2.5."]
    low, high = simulated.interval
    verdict = "holds the exact value" if low - 1e-9 <= answer <= high + 1e-9 else "misses"
    simulation_row = [
        f"{simulated.mean:.3f}",
        f"{simulated.mean - answer:+.3f}",
        f"Its 95% interval, {low:.3f} to {high:.3f}, {verdict}.",
    ]
    fraction = _unrounded(exact)
    exact_row = [
        f"{answer:.3f}",
        "",
        f"Rounded from {fraction}." if 3 < len(fraction) < 40 else "",
    ]
    rows = [["Your guess", *guess_row], ["Simulation", *simulation_row], ["Exact", *exact_row]]
    return html_table(["", "Value", "Off by", ""], rows)


def _is_finite(value: Number) -> bool:
    number = _as_float(value)
    return number is not None and abs(number) < float("inf")


def _as_float(value: Number) -> float | None:
    number: Any = number_of(value) if isinstance(value, str) else value
    try:
        return float(number)
    except (TypeError, ValueError, OverflowError):
        return None


def _unrounded(value: Number) -> str:
    """Write a value in full, or return "" for a fraction that is too long to show."""
    if not isinstance(value, numbers.Rational):
        return decimal(value) if isinstance(value, float) else str(value)
    is_short = max(abs(int(value.numerator)), int(value.denominator)) < 10**40
    return str(value) if is_short else ""
