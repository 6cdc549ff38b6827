"""The widget that shows any live thing in a notebook."""

from typing import Any

import anywidget
import traitlets

from kidsgames.web.live import Live
from kidsgames.web.scripts import STYLES, VIEWS, static
from kidsgames.web.wishes import Json


class LiveWidget(anywidget.AnyWidget):
    """It has all the attributes of the thing that it shows, such as a game's `turns`."""

    _css = static(*STYLES)
    _stage: Any = traitlets.Dict().tag(sync=True)
    _scene: Any = traitlets.Dict().tag(sync=True)
    _speed = traitlets.Unicode("normal").tag(sync=True)

    def __init__(self, live: Live) -> None:
        self.live, self._esm = live, static(*VIEWS[live.view])
        super().__init__(**{f"_{part}": content for part, content in live.latest.items()})
        live.listener = self._pass_on
        self.on_msg(lambda _, wish, buffers: live.hear(wish, buffers))

    def __getattr__(self, name: str) -> Any:
        if name == "live":
            raise AttributeError(name)
        return getattr(self.live, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *dir(type(self.live))]

    def __repr__(self) -> str:
        return self.live.still()["text/plain"]

    def _pass_on(self, message: Json) -> None:
        if "stage" in message:
            self._stage = message["stage"]
        elif "scene" in message:
            self._scene = message["scene"]
        else:
            self.send(message)

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json]:
        widget, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return widget | self.live.still(), metadata
