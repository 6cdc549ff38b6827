"""The Python behind a lesson's page: it runs the cells, and passes wishes to their pieces."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

from kidsgames.web.live import ON_A_PAGE, Live, being
from kidsgames.web.running import run_cell
from kidsgames.web.wishes import Json


class LessonHost:
    """Every wish and answer names its cell. A page can run no code but the lesson's own."""

    def __init__(self, sources: dict[str, str], post: Callable[[Json], None]) -> None:
        self._sources, self._post = sources, post
        self._namespace: dict[str, Any] = {"__name__": "__main__"}
        self._live: dict[str, Live] = {}

    def hear(self, wish: Json, buffers: Sequence[bytes] = ()) -> None:
        cell = wish["cell"]
        with being(ON_A_PAGE):
            if wish["do"] == "run":
                self._run(cell, wish.get("memory"))
            elif wish["do"] == "recall" and cell in self._live:
                _recall(self._live[cell], wish["memory"])
            elif live := self._live.get(cell):
                before = live.memory()
                live.hear(wish["wish"], buffers)
                if (memory := live.memory()) != before:
                    self._post({"cell": cell, "memory": memory})

    def _run(self, cell: str, memory: Any) -> None:
        if old := self._live.pop(cell, None):
            old.listener = lambda message: None
        html, live = run_cell(self._sources[cell], self._namespace)
        if live is None:
            self._post({"cell": cell, "html": html})
            return
        if memory is not None:
            _recall(live, memory)
        self._live[cell] = live
        live.listener = lambda message: self._post({"cell": cell, "message": message})
        self._post({"cell": cell, "html": html, "view": live.view, "latest": live.latest})


def _recall(live: Live, memory: Any) -> None:
    with contextlib.suppress(Exception):  # The lesson has been changed since, so it starts afresh.
        live.recall(memory)
