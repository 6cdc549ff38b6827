"""A chain's state diagram."""

import math
from collections.abc import Callable

from kidsgames.drawing.colours import ABOVE, blend, ink_on
from kidsgames.drawing.messages import Say
from kidsgames.drawing.pictures import Picture
from kidsgames.drawing.shapes import (
    INK,
    NONE,
    Box,
    Circle,
    Group,
    Outline,
    Point,
    Shape,
    Text,
    fitted,
    heading,
    svg,
)
from kidsgames.errors import KidsGamesError
from kidsgames.markov.chain import Chain
from kidsgames.markov.graph import State
from kidsgames.progress import entry_point

MOST_STATES = 12
GREY = "#7b8496"


@entry_point
def show_chain(
    chain: Chain,
    after: int | None = None,
    *,
    name: Callable[[State], object] = str,
    title: str = "",
) -> Picture:
    """A chain's state diagram. With `after`, each state shows its chance after so many steps.

    `name` turns a state into its label. An absorbing state has a double ring.
    """
    if not isinstance(chain, Chain):
        raise KidsGamesError(Say.NOT_A_CHAIN(chain=chain))
    states = chain.states
    if len(states) > MOST_STATES:
        raise KidsGamesError(Say.TOO_MANY_STATES(most=MOST_STATES, states=len(states)))
    matrix, names = chain.matrix(), [str(name(state)) for state in states]
    chances = None if after is None else chain.after(after)
    angles, spots = _angles(len(states)), state_spots(len(states))
    title = title or (
        "State diagram" if after is None else f"The chance of each state after step {after}"
    )
    height = 2 * _rise(len(states)) + 262
    arrows: list[Shape] = [
        Box(0, 0, 900, height, "#ffffff", corner=12),
        fitted(450, 22, title, 19, 860),
    ]
    labels: list[Shape] = []
    told = []
    for i, (x, y) in enumerate(spots):
        for j in (j for j in range(len(states)) if matrix[i, j] != 0):
            text = f"{matrix[i, j]:.3g}" if isinstance(matrix[i, j], float) else str(matrix[i, j])
            arrow, middle = (
                _loop(spots[i], angles[i])
                if i == j
                else _arrow(spots[i], spots[j], matrix[j, i] != 0)
            )
            arrows += arrow
            labels += tag(middle, text)
            told.append(f"{names[i]} to {names[j]}: {text}")
        chance = 0 if chances is None else chances.get(states[i], 0)
        if getattr(chance, "free_symbols", None):
            raise KidsGamesError(Say.AFTER_NEEDS_NUMBERS())
        is_absorbing = matrix[i, i] == 1
        labels += _state(x, y, names[i], None if after is None else float(chance), is_absorbing)
        if after is not None:
            told.append(f"in {names[i]} now: {float(chance):.3f}")
    alt = f"{title}. {'; '.join(told)}."
    return Picture(svg(arrows + labels, (0, 0, 900, height), alt), alt)


def state_spots(count: int) -> list[Point]:
    """Where the states stand: round an oval, clockwise from the left."""
    wide, high = min(340, 110 + 40 * count), _rise(count)
    return [(450 + wide * math.cos(a), 150 + high * (1 + math.sin(a))) for a in _angles(count)]


def _angles(count: int) -> list[float]:
    return [math.pi * (1 + 2 * n / count) for n in range(count)]


def _rise(count: int) -> float:
    return 0 if count <= 2 else min(230, max(110, 25 * count))


def waypoint(start: Point, end: Point, two_way: bool) -> Point:
    """The point that an arrow bends towards, to keep clear of any that comes back."""
    bend = 44 / math.dist(start, end) if two_way else 0
    return (
        (start[0] + end[0]) / 2 + (end[1] - start[1]) * bend,
        (start[1] + end[1]) / 2 - (end[0] - start[0]) * bend,
    )


def _state(x: float, y: float, name: str, chance: float | None, is_absorbing: bool) -> list[Shape]:
    """A state's ring, with its name and any chance in it."""
    fill = blend("#f4f6fa", ABOVE, chance or 0)
    shapes: list[Shape] = [Circle(x, y, 38, fill, INK, 2.5)]
    if is_absorbing:
        shapes.append(Circle(x, y, 33, NONE, ink_on(fill), 1.5))
    lines = name.split(" ", 1) if len(name) > 6 else [name]
    top = y - 8 * (len(lines) - 1) - (0 if chance is None else 9)
    for n, line in enumerate(lines):
        shapes.append(fitted(x, top + 16 * n, line, 22 - 3 * len(lines), 60, fill=ink_on(fill)))
    if chance is not None:
        shapes.append(
            Text(x, y + 8 + 5 * len(lines), f"{chance:.3f}", 22 - 4 * len(lines), ink_on(fill))
        )
    return shapes


def tag(at: Point, text: str) -> list[Shape]:
    """A probability on a white ground, to stand on an arrow or a branch."""
    width = min(130, 13 * len(text) + 8)
    return [
        Box(at[0] - width / 2, at[1] - 13, width, 26, "#ffffff", corner=6),
        fitted(*at, text, 20, width),
    ]


def _head(tip: Point, angle: float) -> Shape:
    return Group([Outline("M0 0L-14-6L-14 6Z", GREY)], *tip, 1, angle)


def _arrow(start: Point, end: Point, two_way: bool) -> tuple[list[Shape], Point]:
    """An arrow, bent if there is one coming back, and the place for its label."""
    control = waypoint(start, end, two_way)

    def rim(point: Point) -> Point:
        share = 40 / math.dist(point, control)
        return point[0] + (control[0] - point[0]) * share, point[1] + (
            control[1] - point[1]
        ) * share

    (x0, y0), (x1, y1) = rim(start), rim(end)
    curve = Outline(
        f"M{x0:.0f} {y0:.0f}Q{control[0]:.0f} {control[1]:.0f} {x1:.0f} {y1:.0f}", NONE, GREY
    )
    t = 0.42  # Short of the middle, where arrows tend to cross.
    x, y = (
        (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
        for a, b, c in zip((x0, y0), control, (x1, y1), strict=True)
    )
    return [curve, _head((x1, y1), heading(control, end))], (x, y)


def _loop(at: Point, angle: float) -> tuple[list[Shape], Point]:
    loop = [Outline("M34-18C92-52 92 52 36 18", NONE, GREY), _head((35, 18), 208)]
    outside = (at[0] + 82 * math.cos(angle), at[1] + 82 * math.sin(angle))
    return [Group(loop, *at, 1, math.degrees(angle))], outside
