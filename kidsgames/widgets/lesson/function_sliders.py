"""`kg.sliders`: a slider or a menu for each argument of a function, with its result below them."""

from collections.abc import Callable, Collection
from inspect import signature
from itertools import islice
from typing import Any, NamedTuple

from kidsgames.common.errors import KidsGamesError
from kidsgames.common.progress import entry_point
from kidsgames.drawing.html.context import IN_A_PIECE, switched_on
from kidsgames.drawing.html.markup import Markup, as_html, error_html
from kidsgames.widgets.component import Json
from kidsgames.widgets.lesson import parts
from kidsgames.widgets.lesson.messages import Say
from kidsgames.widgets.lesson.piece import Piece
from kidsgames.widgets.notebook import for_display

MOST_CHOICES = 1_000


class Argument(NamedTuple):
    """One argument of the function, and the values that it can be given."""

    name: str
    values: list[object]
    start: int  # The index of the value that it has at first.

    def as_part(self, index: int) -> Json:
        """Return a slider at this index if the values are numbers, and otherwise a menu."""
        are_numbers = all(
            hasattr(each, "__float__") and not isinstance(each, bool) for each in self.values
        )
        make = parts.slider if are_numbers else parts.menu
        return make(self.name, self.name.replace("_", " "), list(map(str, self.values)), index)


class Sliders(Piece):
    """The piece that `kg.sliders` returns."""

    saved_attributes = ("indexes",)
    is_slow = True

    def __init__(self, draw: Callable[..., object], arguments: list[Argument]) -> None:
        self._draw, self._arguments = draw, arguments
        self.indexes = {argument.name: argument.start for argument in arguments}
        super().__init__()

    def on_action(self, key: str, value: Any) -> None:
        if key in self.indexes:
            self.indexes[key] = int(value)

    def parts(self) -> list[Json]:
        inputs = [argument.as_part(self.indexes[argument.name]) for argument in self._arguments]
        return [parts.group("controls", inputs), parts.picture(self._result())]

    def still_picture(self) -> Markup:
        return self._result(is_still=True)

    def caption(self) -> str:
        settings = ", ".join(f"{name} = {value}" for name, value in self._values().items())
        return Say.STILL_SLIDERS(settings=settings)

    def _values(self) -> dict[str, object]:
        return {name: values[self.indexes[name]] for name, values, _ in self._arguments}

    def _result(self, is_still: bool = False) -> Markup:
        """Call the function, and return its result or its error as HTML."""
        values = self._values()
        try:
            with switched_on(IN_A_PIECE):
                return Markup(as_html(self._draw(**values), is_still), "")
        except Exception as error:
            return Markup(error_html(error), "")


@entry_point
def sliders(draw: Callable[..., object], /, **choices: Collection[object]) -> Sliders:
    """Show a function's result, with a slider or a menu for each of its arguments.

    The function is called again whenever a slider moves. If it raises an error, the error is shown
    in place of the result.

    Args:
        draw: The function, named without its brackets. It may return a number, some text, a
            picture, any matplotlib figure, or a tuple of a picture and more to show below it.
        choices: For each argument of `draw`, a list or range of up to 1,000 values. Numbers get a
            slider, and anything else gets a menu. Each starts at the argument's default if that
            is among the values, and otherwise at the first value.

    Example:
        def chance_of_a_six(rolls=4):
            return 1 - (5 / 6) ** rolls

        kg.sliders(chance_of_a_six, rolls=range(1, 21))
    """
    if not callable(draw):
        raise KidsGamesError(Say.NOT_A_FUNCTION())
    parameters, arguments = signature(draw).parameters, []
    for name, given in choices.items():
        values = list(islice(given, MOST_CHOICES + 1)) if hasattr(given, "__len__") else []
        if not 0 < len(values) <= MOST_CHOICES:
            raise KidsGamesError(Say.BAD_CHOICES(name=name, most=MOST_CHOICES, values=given))
        default = parameters[name].default if name in parameters else None
        arguments.append(Argument(name, values, values.index(default) if default in values else 0))
    return for_display(Sliders(draw, arguments))
