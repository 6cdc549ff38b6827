"""Runs the cells behind one of the teacher's own pages, such as a game room."""

from base64 import b64decode
from functools import partial

from kidsgames.classroom.activities.activity import TEACHER, Activity, Outbox, Participant
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.cell_controller import CellController


class CellsActivity(Activity):
    """Does for a page what the site's web worker does. Its settings have the "cells", by name.

    An action has a "request" for the `CellController`, and any "files" in base64.
    """

    def __init__(
        self, settings: Json, saved: Json, pupils: dict[str, Participant], outbox: Outbox
    ) -> None:
        super().__init__(settings, saved, pupils, outbox)
        self._controller = CellController(settings["cells"], partial(outbox.send, TEACHER))

    async def show(self, viewer: str) -> None:
        """Send nothing, since the page keeps its own state and asks for each cell to be run."""

    async def handle(self, sender: str, action: Json) -> None:
        self._controller.handle(action["request"], [b64decode(file) for file in action["files"]])
