"""Runs the marking page for the teacher's server, with no notebook."""

import asyncio
from base64 import b64decode, b64encode
from pathlib import Path

from kidsgames.assessment.grading.page.controller import MarkingController
from kidsgames.classroom.activities.activity import (
    TEACHER,
    Activity,
    Outbox,
    Participant,
    run_slowly,
)
from kidsgames.widgets.component import Json


class MarkingActivity(Activity):
    """Passes the page's requests to a `MarkingController`, and each "answer" back.

    Its settings name the folder of the "markbooks", any folder of the teacher's own "solutions",
    and a "scratch" folder for uploads. The "files" of a request or an answer are in base64.
    """

    def __init__(
        self, settings: Json, saved: Json, pupils: dict[str, Participant], outbox: Outbox
    ) -> None:
        super().__init__(settings, saved, pupils, outbox)
        loop = asyncio.get_running_loop()

        def send_progress(progress: Json) -> None:
            loop.call_soon_threadsafe(self._send, progress, [])

        solutions = Path(settings["solutions"]) if settings["solutions"] else None
        self._controller = MarkingController(
            Path(settings["markbooks"]), solutions, send_progress, Path(settings["scratch"])
        )

    async def show(self, viewer: str) -> None:
        """Send nothing, since the page asks for each view that it wants."""

    async def handle(self, sender: str, action: Json) -> None:
        content = b"".join(b64decode(file) for file in action["files"])
        # In the background, so that the progress of grading reaches the page as it is made.
        self._send(*await run_slowly(lambda: self._controller.answer(action["request"], content)))

    def _send(self, answer: Json, files: list[bytes]) -> None:
        encoded = [b64encode(file).decode() for file in files]
        self.outbox.send(TEACHER, {"answer": answer, "files": encoded})
