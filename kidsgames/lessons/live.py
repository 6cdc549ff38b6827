"""Controls with a picture below them that is redrawn as they change."""

from collections.abc import Callable, Collection
from inspect import signature

import ipywidgets

from kidsgames.errors import KidsGamesError
from kidsgames.lessons.messages import Say
from kidsgames.progress import entry_point
from kidsgames.web.markup import as_html, problem

MOST_CHOICES = 1_000


class Live(ipywidgets.VBox):  # type: ignore[misc]
    """A row of controls, above whatever `_content` gives."""

    def __init__(self, controls: list[ipywidgets.Widget]) -> None:
        self._picture = ipywidgets.HTML()
        row = ipywidgets.Box(controls, layout={"flex_flow": "row wrap"})
        super().__init__([row, self._picture])
        self._redraw()

    def _content(self) -> object:
        raise NotImplementedError

    def _caption(self) -> str:
        return "A still picture. Run this cell to use it."

    def _redraw(self, change: object = None) -> None:
        try:
            self._picture.value = as_html(self._content())
        except Exception as error:
            self._picture.value = problem(error)

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        """The live widget, and a still picture for where no kernel runs."""
        note = self._caption()
        still = {"text/plain": note, "text/html": as_html(note) + self._picture.value}
        return {**super()._repr_mimebundle_(**options), **still}


class Sliders(Live):
    """Shows what a user's function draws for the controls' values."""

    def __init__(self, draw: Callable[..., object], controls: dict[str, ipywidgets.Widget]) -> None:
        self._draw, self._controls = draw, controls
        for control in controls.values():
            control.observe(self._redraw, "value")
        super().__init__(list(controls.values()))

    def _content(self) -> object:
        return self._draw(**{name: control.value for name, control in self._controls.items()})

    def _caption(self) -> str:
        settings = ", ".join(f"{name} = {c.label}" for name, c in self._controls.items())
        return f"A still picture, with {settings}. Run this cell to change it."


@entry_point
def sliders(draw: Callable[..., object], /, **choices: Collection[object]) -> Sliders:
    """Show `draw(**values)`, with a control for each argument: sliders(f, n=range(1, 9)).

    Numbers get a slider, and anything else a menu. Each starts at the argument's default, if
    that is among its choices.
    """
    if not callable(draw):
        raise KidsGamesError(Say.NOT_A_FUNCTION())
    parameters = signature(draw).parameters
    controls = {}
    for name, values in choices.items():
        default = parameters[name].default if name in parameters else None
        controls[name] = _control(name, values, default)
    return Sliders(draw, controls)


def _control(name: str, values: Collection[object], default: object) -> ipywidgets.Widget:
    if not hasattr(values, "__len__") or not 0 < len(values) <= MOST_CHOICES:
        raise KidsGamesError(Say.BAD_CHOICES(name=name, most=MOST_CHOICES, values=values))
    values = list(values)
    numeric = all(hasattr(value, "__float__") and not isinstance(value, bool) for value in values)
    return (ipywidgets.SelectionSlider if numeric else ipywidgets.Dropdown)(
        options=[(str(value), value) for value in values],
        index=values.index(default) if default in values else 0,
        description=name.replace("_", " "),
        style={"description_width": "initial"},
        layout={"width": "340px" if numeric else "auto", "margin": "2px 20px 2px 2px"},
    )
