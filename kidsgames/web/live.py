"""What every live thing has in common, be it a game, the editor or a lesson's piece."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar

from kidsgames.web.wishes import Json

ON_A_PAGE = ContextVar("on a page", default=False)  # There is no Jupyter, and so no widget.
IN_PRINT = ContextVar("in print", default=False)  # A picture must photocopy, and spare the ink.
IN_A_PIECE = ContextVar("in a piece", default=False)  # A picture must be quick to redraw.


class Live(ABC):
    """Hears wishes, and posts the answers to its `listener`: a widget, or a page."""

    view: ClassVar[str]  # Which of the VIEWS in scripts.py draws it.

    def __init__(self) -> None:
        self.latest: Json = {}  # The last stage and scene, for a view that comes later.
        self.listener: Callable[[Json], None] = lambda message: None

    def post(self, message: Json) -> None:
        self.latest |= {part: message[part] for part in ("stage", "scene") if part in message}
        self.listener(message)

    @abstractmethod
    def hear(self, wish: Json, buffers: Sequence[bytes] = ()) -> None:
        """Carry out a wish, and post the answer. `buffers` holds a file that came with it."""

    @abstractmethod
    def still(self) -> dict[str, str]:
        """What to show where no Python runs, by its MIME type."""

    @abstractmethod
    def memory(self) -> Any:
        """What someone has done to it, as data that a page can keep until tomorrow."""

    @abstractmethod
    def recall(self, memory: Any) -> None:
        """Go back to a `memory`, and post the scene. It raises if the memory does not fit."""


@contextmanager
def being(place: ContextVar[bool]) -> Iterator[None]:
    token = place.set(True)
    try:
        yield
    finally:
        place.reset(token)
