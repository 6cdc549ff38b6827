"""A probability tree, and a chain's state diagram."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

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
    through,
)
from kidsgames.errors import KidsGamesError, whole_number
from kidsgames.markov.chain import Chain
from kidsgames.progress import entry_point

MOST_LEAVES = 32
MOST_STATES = 12
GREY = "#7b8496"


@entry_point
def show_tree(
    cards: Mapping[str, int], draws: int = 2, *, replace: bool = False, wanted: str | None = None
) -> Picture:
    """The tree of drawing from a pile, {card: copies}, with or without putting each card back.

    The paths with at least one `wanted` card are picked out, and added up.
    """
    if not isinstance(cards, Mapping) or (wanted is not None and wanted not in cards):
        raise KidsGamesError(Say.BAD_PILE())
    pile = {
        str(card): whole_number(Say.COPIES_OF(card=card), copies) for card, copies in cards.items()
    }
    size = sum(pile.values())
    draws = whole_number("draws", draws, 1, 5)
    if size < (1 if replace else draws):
        raise KidsGamesError(Say.PILE_TOO_SMALL(size=size, draws=draws))
    if len(pile) ** draws > MOST_LEAVES:
        raise KidsGamesError(Say.TOO_MANY_PATHS(most=MOST_LEAVES))
    column, lines = 570 / draws, list[Shape]()
    labels: list[Shape] = []
    paths: dict[tuple[str, ...], Fraction] = {}

    def grow(path: tuple[str, ...], fractions: list[tuple[int, int]]) -> Point:
        """Draw what follows a path, and return where the path ends."""
        x, left = (
            30 + column * len(path),
            {c: n - path.count(c) * (not replace) for c, n in pile.items()},
        )
        if len(path) == draws:
            y = 66.0 + 46 * len(paths)
            paths[path] = math.prod((Fraction(*part) for part in fractions), start=Fraction(1))
            product = " × ".join(f"{above}/{below}" for above, below in fractions)
            text = (
                f"{'★ ' * (wanted in path)}{product} = {paths[path]}"
                if draws > 1
                else f"{'★ ' * (wanted in path)}{paths[path]}"
            )
            labels.append(
                fitted(
                    x + 52, y, text, 16, 245, fill=ABOVE if wanted in path else INK, anchor="start"
                )
            )
        else:
            total = sum(left.values())
            ends = {c: grow((*path, c), [*fractions, (n, total)]) for c, n in left.items() if n}
            y = sum(end[1] for end in ends.values()) / len(ends)
            for card, end in ends.items():
                lines.append(
                    Outline(through([(x + 40 * bool(path), y), (end[0] - 40, end[1])]), NONE, GREY)
                )
                middle = ((x + end[0]) / 2 + 4, y + (end[1] - y) * 0.55)
                labels.extend(_tag(middle, f"{left[card]}/{total}"))
        if path:
            fill = ABOVE if path[-1] == wanted else "#eef1f6"
            labels.append(Box(x - 40, y - 15, 80, 30, fill, INK, 1.5, 8))
            labels.append(fitted(x, y, path[-1], 15, 74, fill=ink_on(fill)))
        return x, y

    labels.append(Circle(*grow((), []), 7, INK))
    contents = ", ".join(f"{copies} {card}" for card, copies in pile.items())
    title = f"Drawing {draws} from {contents}, {'with' if replace else 'without'} replacement"
    chance = sum(chance for path, chance in paths.items() if wanted in path)
    summary = f"★ P(at least one {wanted}) = {chance} ≈ {float(chance):.3f}" if wanted else ""
    height = 90 + 46 * len(paths)
    frame: list[Shape] = [
        Box(0, 0, 900, height, "#ffffff", corner=12),
        fitted(450, 24, title, 19, 860),
    ]
    frame.append(fitted(450, height - 26, summary, 19, 860, fill=ABOVE))
    listed = "; ".join(f"{' then '.join(path)}: {chance}" for path, chance in paths.items())
    alt = f"{title}. {listed}. {summary}".strip()
    return Picture(svg([*frame, *lines, *labels], (0, 0, 900, height), alt), alt)


@entry_point
def show_chain(
    chain: Chain, after: int | None = None, *, name: Callable[[Any], object] = str, title: str = ""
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
    high = 0 if len(states) <= 2 else min(230, 60 + 22 * len(states))
    wide, centre = min(340, 110 + 40 * len(states)), (450, high + 150)
    angles = [math.pi * (1 + 2 * n / len(states)) for n in range(len(states))]
    spots = [(centre[0] + wide * math.cos(a), centre[1] + high * math.sin(a)) for a in angles]
    title = title or (
        "State diagram" if after is None else f"The chance of each state after step {after}"
    )
    height = 2 * high + 262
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
            labels += _tag(middle, text)
            told.append(f"{names[i]} to {names[j]}: {text}")
        chance = 0 if chances is None else chances.get(states[i], 0)
        if getattr(chance, "free_symbols", None):
            raise KidsGamesError(Say.AFTER_NEEDS_NUMBERS())
        fill = blend("#f4f6fa", ABOVE, float(chance))
        labels.append(Circle(x, y, 38, fill, INK, 2.5))
        labels += [Circle(x, y, 33, NONE, ink_on(fill), 1.5)] * bool(matrix[i, i] == 1)
        lines = names[i].split(" ", 1) if len(names[i]) > 6 else [names[i]]
        for n, line in enumerate(lines):
            down = 16 * n - 8 * (len(lines) - 1) - 9 * (after is not None)
            labels.append(fitted(x, y + down, line, 22 - 3 * len(lines), 60, fill=ink_on(fill)))
        if after is not None:
            labels.append(Text(x, y + 8 + 5 * len(lines), f"{float(chance):.3f}", 15, ink_on(fill)))
            told.append(f"in {names[i]} now: {float(chance):.3f}")
    alt = f"{title}. {'; '.join(told)}."
    return Picture(svg(arrows + labels, (0, 0, 900, height), alt), alt)


def _tag(at: Point, text: str) -> list[Shape]:
    width = min(130, 10 * len(text) + 8)
    return [
        Box(at[0] - width / 2, at[1] - 11, width, 22, "#ffffff", corner=6),
        fitted(*at, text, 15, width),
    ]


def _head(tip: Point, angle: float) -> Shape:
    return Group([Outline("M0 0L-14-6L-14 6Z", GREY)], *tip, 1, angle)


def _arrow(start: Point, end: Point, two_way: bool) -> tuple[list[Shape], Point]:
    """An arrow, bent if there is one coming back, and the place for its label."""
    length = math.dist(start, end)
    bend = 44 * two_way / length
    control = (
        (start[0] + end[0]) / 2 + (end[1] - start[1]) * bend,
        (start[1] + end[1]) / 2 - (end[0] - start[0]) * bend,
    )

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
