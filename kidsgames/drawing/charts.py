"""Charts with a title, labelled axes, a text alternative and colour-blind-safe colours."""

import base64
import io
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from kidsgames.drawing.messages import Say
from kidsgames.errors import KidsGamesError, unknown
from kidsgames.progress import entry_point
from kidsgames.web.markup import image

# Okabe and Ito's palette. Each series also has its own marker or hatching.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "os^Dv*X"
HATCHES = ("", "///", "...", "xx", "\\\\", "oo", "--")
WIDTH = 720  # In pixels, on the page.

Series = dict[str, dict[Any, float]]


class Chart(Figure):
    """A matplotlib figure that shows itself, with its text alternative, at the end of a cell."""

    def __init__(self, alt: str) -> None:
        super().__init__(figsize=(7.2, 3.7), dpi=140, facecolor="white")
        self.alt = alt
        self.subplots_adjust(left=0.1, right=0.97, bottom=0.14, top=0.9)
        self.add_subplot()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        canvas, file = FigureCanvasAgg(self), io.BytesIO()
        pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
        # A palette makes the picture, and so a saved lesson, a third of the size.
        picture = Image.frombuffer("RGBA", size, pixels).convert("RGB")
        picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
            file, "png"
        )
        png = base64.b64encode(file.getvalue()).decode()
        html = image("png", file.getvalue(), self.alt, WIDTH)
        bundle = {"text/plain": repr(self), "text/html": html, "image/png": png}
        return bundle, {"image/png": {"width": WIDTH}}

    def __repr__(self) -> str:
        return f"<Chart: {self.alt}>"


@entry_point
def chart(
    data: Mapping[Any, Any], *, title: str, x: str, y: str, alt: str = "", kind: str = "line"
) -> Chart:
    """Draw {x: y}, or several as {name: {x: y}}, with kind="line" or "bar".

    `x` and `y` label the axes. `alt` describes the chart to someone who cannot see it.
    """
    if kind not in ("line", "bar"):
        raise KidsGamesError(unknown(Say.NO_SUCH_KIND, kind, ("line", "bar")))
    series = _series(data)
    figure = Chart(alt or _describe(series, title))
    ax = figure.axes[0]
    (_bars if kind == "bar" else _lines)(ax, series)
    _label(ax, title, x, y)
    if not any(y for ys in series.values() for y in ys.values()):
        ax.set_ylim(0, 1)
    if len(series) > 1:
        ax.legend(frameon=False, fontsize=9, loc="center left", bbox_to_anchor=(1, 0.5))
        figure.subplots_adjust(right=max(0.55, 0.9 - 0.0095 * max(map(len, series))))
    return figure


def duration_chart(
    chances: dict[int, float], mean: float, unit: str, y: str, ax: Axes | None
) -> Chart | Axes:
    """The distribution of a length, on a new chart or on the user's own axes."""
    likeliest = max(chances, key=chances.__getitem__)
    figure = Chart(f"Bar chart of the number of {unit}: mean {mean:.2f}, most often {likeliest}.")
    axes = ax or figure.axes[0]
    _bars(axes, {"": chances})
    if mean < float("inf"):
        axes.axvline(mean, color=COLOURS[1], linestyle="--", label=f"mean {mean:.2f}")
        axes.legend(frameon=False)
    _label(axes, f"How many {unit} does it take?", f"Number of {unit}", y)
    return ax or figure


def interval_chart(intervals: dict[str, tuple[float, float]], title: str, x: str) -> Chart:
    """One line for each name, from its low to its high value."""
    spans = [f"{name}: {low:.3g} to {high:.3g}" for name, (low, high) in intervals.items()]
    figure = Chart(f"{title}. {'; '.join(spans)}.")
    ax, places = figure.axes[0], range(0, -len(intervals), -1)
    middles = [(low + high) / 2 for low, high in intervals.values()]
    margins = [(high - low) / 2 for low, high in intervals.values()]
    ax.errorbar(middles, places, xerr=margins, fmt="o", capsize=5, color=COLOURS[0])
    ax.set_yticks(places, [name[:24] for name in intervals], parse_math=False)
    ax.margins(y=0.2)
    _label(ax, title, x, "Bot")
    figure.subplots_adjust(left=0.08 + 0.011 * min(24, max(map(len, intervals))))
    return figure


def _series(data: Any) -> Series:
    try:
        named = data if all(isinstance(value, Mapping) for value in data.values()) else {"": data}
        series = {str(name): {x: float(y) for x, y in ys.items()} for name, ys in named.items()}
    except (AttributeError, TypeError, ValueError):
        series = {}
    if not series or not all(series.values()):
        raise KidsGamesError(Say.NOT_NUMBERS(data=data))
    return series


def _describe(series: Series, title: str) -> str:
    spans = [
        f"{name or 'The values'}: from {min(ys.values()):.3g} to {max(ys.values()):.3g}."
        for name, ys in series.items()
    ]
    return " ".join([title if title.endswith("?") else f"{title}.", *spans])


def _places(ax: Axes, series: Series) -> dict[Any, float]:
    """Where each x goes. Numbers stand at their value, and names in the order given."""
    xs = list(dict.fromkeys(x for ys in series.values() for x in ys))
    if all(hasattr(x, "__float__") for x in xs):
        ticks = MaxNLocator(20 if len(xs) < 21 else 10, integer=True, steps=[1, 2, 5, 10])
        ax.xaxis.set_major_locator(ticks)
        return {x: float(x) for x in xs}
    ax.set_xticks(range(len(xs)), [str(x) for x in xs], parse_math=False)
    ax.tick_params(axis="x", labelsize=10 if len(xs) < 7 else 7.5)
    return {x: place for place, x in enumerate(xs)}


def _lines(ax: Axes, series: Series) -> None:
    places = _places(ax, series)
    for n, (name, ys) in enumerate(series.items()):
        marker = MARKERS[n % len(MARKERS)]
        style: dict[str, Any] = {"marker": marker, "markersize": 4, "markevery": len(ys) // 50 + 1}
        xs = sorted(ys, key=places.__getitem__)
        colour = COLOURS[n % len(COLOURS)]
        ax.plot([places[x] for x in xs], [ys[x] for x in xs], color=colour, label=name, **style)
    values = [y for ys in series.values() for y in ys.values()]
    if min(values) < 0.6 * max(values):  # Else the axis would squash a nearly level line.
        ax.axhline(0, color="#666666", linewidth=0.8)


def _bars(ax: Axes, series: Series) -> None:
    places = _places(ax, series)
    gap = min((b - a for a, b in pairwise(sorted(places.values()))), default=1)
    width = 0.8 * gap / len(series)
    ax.set_xlim(min(places.values()) - 0.7 * gap, max(places.values()) + 0.7 * gap)
    for n, (name, ys) in enumerate(series.items()):
        xs = [places[x] - 0.4 * gap + (n + 0.5) * width for x in ys]
        colour = COLOURS[n % len(COLOURS)]
        if len(ys) > 80:  # So many separate bars would be slow to draw, and too thin to see.
            ax.vlines(xs, 0, list(ys.values()), color=colour, label=name, linewidth=2)
        else:
            hatch = HATCHES[n % len(HATCHES)]
            style: dict[str, Any] = {"hatch": hatch, "edgecolor": "white", "linewidth": 0}
            ax.bar(xs, list(ys.values()), width, color=colour, label=name, **style)


def _label(ax: Axes, title: str, x: str, y: str) -> None:
    ax.set_title(title, loc="left", fontweight="bold", fontsize=11, y=1.02, parse_math=False)
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color="#e4e4e4")
    ax.set_axisbelow(True)
