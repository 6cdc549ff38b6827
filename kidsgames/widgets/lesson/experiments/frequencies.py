"""The frequency table of an experiment, and the chart of a relative frequency settling down."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape
from itertools import accumulate
from typing import NamedTuple

from kidsgames.drawing.charts.plotting import chart
from kidsgames.drawing.html.markup import Markup, as_typed
from kidsgames.drawing.values import as_decimal, rounded
from kidsgames.widgets.lesson.experiments.messages import Say

PLACES = 3  # Decimals are rounded to three places, and percentages to one.
FIRST_POINTS, LATER_POINTS = 20, 150  # How many points of a long run the chart has.
SHORTEST_AXIS = 10


class Row(NamedTuple):
    label: str
    frequency: int
    probability: Fraction | None = None
    is_event: bool = False  # The row of the event is in bold.


def three_ways(count: int, total: int) -> str:
    """Write `count` out of `total` as a fraction, a decimal and a percentage.

    >>> three_ways(6, 20), three_ways(2, 3)
    ('6/20 = 0.3 = 30%', '2/3 ≈ 0.667 = 66.7%')
    """
    near = rounded(Fraction(count, total), PLACES)
    sign = "=" if near * total == count else "≈"
    return f"{count}/{total} {sign} {as_decimal(near)} = {as_decimal(100 * near)}%"


def frequency_table(heading: str, rows: Sequence[Row], trials: int) -> Markup:
    """Return a table of frequencies, with a column of probabilities if the rows have them."""
    has_probabilities = rows[0].probability is not None
    header = [heading, Say.FREQUENCY(), Say.RELATIVE_FREQUENCY()]
    header += [Say.PROBABILITY()] if has_probabilities else []
    lines, body = [header], ""
    for row in rows:
        cells = [row.label, str(row.frequency), three_ways(row.frequency, trials) if trials else ""]
        if row.probability is not None:
            cells.append(three_ways(*row.probability.as_integer_ratio()))
        lines.append(cells)
        body += _row_html(cells, ' class="kg-event"' if row.is_event else "")
    total = [Say.ALL_TRIALS(), str(trials), *[""] * (len(header) - 2)]
    head = "".join(f'<th scope="col">{escape(words)}</th>' for words in header)
    html = (
        f'<table class="kg-frequencies"><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody><tfoot>{_row_html(total)}</tfoot></table>"
    )
    return Markup(as_typed(html), "\n".join(" | ".join(line) for line in [*lines, total]))


def _row_html(cells: Sequence[str], attributes: str = "") -> str:
    # On a narrow screen, a line may break before an equals sign but not after it.
    label, *numbers = cells
    data = re.sub("([=≈]) ", r"\1&nbsp;", "".join(f"<td>{number}</td>" for number in numbers))
    return f'<tr{attributes}><th scope="row">{escape(label)}</th>{data}</tr>'


def running_frequencies(happened: Sequence[bool]) -> dict[int, float]:
    """Return the relative frequency after some of the trials, including the first and the last."""
    trials, so_far = len(happened), [0, *accumulate(happened)]
    step = max(1, math.ceil(trials / LATER_POINTS))
    chosen = {*range(1, min(trials, FIRST_POINTS) + 1), *range(trials, 0, -step)}
    return {n: so_far[n] / n for n in sorted(chosen)}


def settling_chart(
    event: str,
    happened: Sequence[bool],
    probability: Fraction | None,
    batches: Sequence[tuple[int, int]] = (),
) -> object:
    """Draw an event's relative frequency against the number of trials, and its probability.

    Each of the `batches` is the successes and the trials of one pupil, and adds one more point.
    """
    successes, trials = sum(happened), len(happened)
    points = running_frequencies(happened)
    for more_successes, more_trials in batches:
        successes, trials = successes + more_successes, trials + more_trials
        points[trials] = successes / trials
    # A point that is not a number is not drawn, but it makes room for the trials that are to come.
    points |= dict.fromkeys(range(trials + 1, SHORTEST_AXIS + 1), math.nan)
    title = Say.FREQUENCY_OF(event=event)
    if trials:
        title = Say.FREQUENCY_NOW(title=title, value=three_ways(successes, trials))
    return chart(
        points,
        title=title,
        x=Say.NUMBER_OF_TRIALS(),
        y=Say.RELATIVE_FREQUENCY(),
        alt=Say.SETTLING_CHART(title=title),
        y_range=(0, 1),
        levels=None if probability is None else {Say.PROBABILITY(): float(probability)},
    )
