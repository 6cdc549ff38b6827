"""Builds the parts of a piece, as the dicts that static/piece.js draws.

A part's "kind" names the entry of PARTS in piece.js that draws it. Its key tells it apart from the
parts beside it, and is what `Piece.on_action` gets when the part is used. A style is some words,
each of which gives the part a CSS class: "main" gives kg-is-main.
"""

from collections.abc import Iterable, Mapping, Sequence

from kidsgames.drawing.boards.layout import Drawing, Tint
from kidsgames.drawing.html.markup import as_html
from kidsgames.drawing.shapes import svg
from kidsgames.widgets.component import Json

# The styles of a right and a wrong reply. Colour is not enough, so the words must say it too.
GOOD, BAD = "good", "bad"


def text(key: str, words: str, style: str = "") -> Json:
    """Some plain text."""
    return {"kind": "words", "key": key, "text": words, "look": style}


def question(words: str) -> Json:
    """The question that a piece asks."""
    return text("question", words, "asked")


def reply(words: str, style: str = "", key: str = "reply") -> Json:
    """Text that a screen reader reads out whenever it changes."""
    return {"kind": "reply", "key": key, "text": words, "look": style}


def button(
    key: str,
    label: str,
    style: str = "",
    *,
    pressed: bool | None = None,
    disabled: bool | None = None,
    repeats: bool | None = None,
    spoken_label: str | None = None,
) -> Json:
    """A button. With `pressed`, it is a switch that is on or off.

    A double click counts as one click, unless the button `repeats`, as one that rolls a die does.
    """
    options = _given(pressed=pressed, is_off=disabled, repeats=repeats, name=spoken_label)
    return {"kind": "press", "key": key, "label": label, "look": style, **options}


def text_box(
    key: str,
    label: str,
    content: str,
    *,
    on_enter: str | None = None,
    on_enter_when_projected: str | None = None,
    reset_id: object = None,
    lines: int | None = None,
    placeholder: str | None = None,
    slider_range: Sequence[float] | None = None,
    hides_addresses: bool | None = None,
) -> Json:
    """A box to type in. Its text comes with every action, and is found in `Piece.typed`.

    Args:
        key: The name of the box.
        label: The words beside it.
        content: The text that it starts with.
        on_enter: The key of the action that Enter sends.
        on_enter_when_projected: The action that Enter sends instead on the projector.
        reset_id: The page keeps what has been typed until this changes, and then shows `content`.
        lines: The height of a box with several lines, which sends an action at every keystroke.
        placeholder: An example to show while the box is empty.
        slider_range: The lowest value, the highest value and the step of a slider beside the box.
        hides_addresses: Whether to replace each email address with a stand-in as it is entered.
    """
    options = _given(
        on_enter=on_enter,
        when_projected=on_enter_when_projected,
        edition=reset_id,
        lines=lines,
        example=placeholder,
        between=slider_range,
        hides_addresses=hides_addresses,
    )
    return {"kind": "box", "key": key, "label": label, "text": content, **options}


def menu(key: str, label: str, choices: Sequence[str], index: int) -> Json:
    """A drop-down menu. Its action's value is the index of the choice."""
    return {"kind": "menu", "key": key, "label": label, "choices": choices, "index": index}


def slider(key: str, label: str, choices: Sequence[str], index: int) -> Json:
    """A slider with a stop for each choice. Its action's value is the index of the choice."""
    return menu(key, label, choices, index) | {"kind": "slider"}


def counter(key: str, label: str, count: int, share: float, fixed: int = 0) -> Json:
    """A number with − and + buttons, and a bar of length `share`. Only the projector shows it.

    Its action's value leaves out the `fixed` part of the count, which came from somewhere else.
    """
    numbers = {"count": count, "share": share, "fixed": fixed}
    return {"kind": "counter", "key": key, "label": label, **numbers}


def picture(content: object, key: str = "picture") -> Json:
    """Anything that a cell could end with, such as a chart or a table."""
    return {"kind": "picture", "key": key, "html": as_html(content)}


def picture_with_dots(image: str, dots: list[list[int]], steps: int) -> Json:
    """An SVG image with dots on it, which move whenever `steps` changes.

    Each dot is the x and y of a point to pass through, and then those of the point to stop at.
    """
    return {"kind": "crowd", "key": "crowd", "html": image, "dots": dots, "steps": steps}


def picture_with_buttons(
    image: str, buttons: Mapping[int, tuple[str, float, float]], style: str = ""
) -> Json:
    """An SVG image with numbered buttons on it, each with a name and an x and y from 0 to 1.

    A click sends the action "square", whose value is the button's number.
    """
    squares = [{"square": n, "name": name, "x": x, "y": y} for n, (name, x, y) in buttons.items()]
    return {"kind": "board", "key": "square", "html": image, "squares": squares, "look": style}


def board(drawing: Drawing, tints: Mapping[int, Tint], names: Mapping[int, str]) -> Json:
    """A game's board, on which the squares in `names` are buttons."""
    left, top, width, height = drawing.view
    buttons = {}
    for square, name in names.items():
        x, y = drawing.spots[square]
        buttons[square] = (name, (x - left) / width, (y - top) / height)
    image = svg(drawing.shapes(tints), drawing.view, drawing.description())
    return picture_with_buttons(image, buttons)


def group(key: str, parts: Iterable[Json], style: str = "row", columns: int = 0) -> Json:
    """Several parts together. With `columns` they form a grid, in which the arrow keys move."""
    return {"kind": "group", "key": key, "parts": list(parts), "look": style, "columns": columns}


def _given(**options: object) -> Json:
    return {name: value for name, value in options.items() if value is not None}
