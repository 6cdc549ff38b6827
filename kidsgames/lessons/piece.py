"""A live piece: a few parts, and what a click on each does."""

from abc import abstractmethod
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, ClassVar

from kidsgames.errors import explained
from kidsgames.lessons.messages import Say
from kidsgames.lessons.parts import press
from kidsgames.web.live import IN_A_PIECE, Live, being
from kidsgames.web.markup import as_html
from kidsgames.web.wishes import Json


class Piece(Live):
    """A subclass sets itself up, and then calls this `__init__`, which draws it."""

    view = "piece"
    kept: ClassVar[tuple[str, ...]] = ()  # The attributes that are its memory.

    def __init__(self) -> None:
        super().__init__()
        self._tick = 0
        self.typed: dict[str, str] = {}  # What was in each box at the last wish.
        self.show()

    @abstractmethod
    def parts(self) -> list[Json]:
        """The scene."""

    @abstractmethod
    def act(self, key: str, value: Any) -> None:
        """Do what the part with this key is for. A page may also send "skip" to any piece."""

    def still_picture(self) -> object:
        return ""

    def caption(self) -> str:
        return Say.STILL()

    @property
    def is_waiting(self) -> bool:
        return False

    def skip_button(self) -> list[Json]:
        """The button that shows the answer, for as long as the piece is waiting."""
        return [press("skip", Say.SHOW_ME(), "quiet")] if self.is_waiting else []

    def hear(self, wish: Json, buffers: Sequence[bytes] = ()) -> None:
        self.typed = wish.get("typed", {})
        try:
            self.act(wish["do"], wish.get("value"))
        except (Exception, KeyboardInterrupt) as error:  # Else nothing would reach the page.
            self.show(explained(error))
        else:
            self.show()

    def show(self, problem: str = "") -> None:
        self._tick += 1
        with being(IN_A_PIECE):
            parts = self.parts()
        scene = {"parts": parts, "problem": problem, "is_waiting": self.is_waiting}
        self.post({"scene": scene | {"tick": self._tick}})

    def still(self) -> dict[str, str]:
        with being(IN_A_PIECE):
            picture = as_html(self.still_picture(), is_still=True)
        return {"text/plain": self.caption(), "text/html": as_html(self.caption()) + picture}

    def memory(self) -> Json:
        return {name: deepcopy(getattr(self, name)) for name in self.kept}

    def recall(self, memory: Json) -> None:
        before = self.memory()
        try:
            vars(self).update({name: memory[name] for name in self.kept})
            self.show()
        except Exception:
            vars(self).update(before)
            raise
