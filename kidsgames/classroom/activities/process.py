"""The program that runs one activity. live/activity_process.py starts it, and is the other end.

They exchange lines of JSON. The first line that arrives has the activity's "settings", what it has
"saved", and the "pupils". Each later line is one of these:

    {"show": VIEWER}
    {"sender": VIEWER, "action": {...}, "id": ...}
    {"pupil": ID, "now": [NAME, IS_ONLINE]}, where "now" is null for a pupil who has been removed

Each line that goes back has values to "save", then messages to "send", and last the ids of the
actions that are "done". The program ends when its input does, so it never outlives the server.
"""

import asyncio
import json
import os
import sys
import threading
import traceback
from pkgutil import resolve_name
from typing import Any, BinaryIO

from kidsgames.classroom.activities.activity import (
    PROJECTOR,
    TEACHER,
    Activity,
    Participant,
    in_background,
)
from kidsgames.common.errors import describe_error
from kidsgames.widgets.component import Json

# Only the one that is wanted is imported, as some of them need large libraries.
KINDS = {
    "lesson": "lesson:LessonActivity",
    "sheet": "sheet:SheetActivity",
    "games": "games:GamesActivity",
    "cells": "cells:CellsActivity",
    "marking": "marking:MarkingActivity",
}


class PipeOutbox:
    """Gathers what is saved and sent until the event loop is next free, and writes it as a line."""

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._batch: Json | None = None

    def send(self, viewer: str, message: Json) -> None:
        self._current()["send"].append([viewer, json.dumps(message)])

    def save(self, key: str, value: Any) -> None:
        self._current()["save"][key] = value

    def finish(self, action_id: str) -> None:
        self._current()["done"].append(action_id)

    def _current(self) -> Json:
        if self._batch is None:
            self._batch = {"save": {}, "send": [], "done": []}
            asyncio.get_running_loop().call_soon(self._write)
        return self._batch

    def _write(self) -> None:
        batch, self._batch = self._batch, None
        self._pipe.write(json.dumps(batch).encode() + b"\n")
        self._pipe.flush()


async def serve(source: BinaryIO, outbox: PipeOutbox) -> None:
    """Make the activity, and then pass it each line that arrives."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read_lines() -> None:
        for line in source:
            loop.call_soon_threadsafe(lines.put_nowait, line)
        os._exit(0)  # At once, even in the middle of a slow cell.

    threading.Thread(target=read_lines, daemon=True).start()
    first = json.loads(await lines.get())
    pupils = {pupil: Participant(*about) for pupil, about in first["pupils"].items()}
    try:
        make = resolve_name(f"kidsgames.classroom.activities.{KINDS[first['settings']['kind']]}")
        activity = make(first["settings"], first["saved"], pupils, outbox)
    except Exception as error:  # Such as a lesson with a tag that names no cell.
        activity = _Broken(describe_error(error), outbox)
    while True:
        in_background(_carry_out(activity, json.loads(await lines.get()), outbox))


async def _carry_out(activity: Activity, request: Json, outbox: PipeOutbox) -> None:
    try:
        if "show" in request:
            await activity.show(request["show"])
        elif "action" in request:
            await activity.handle(request["sender"], request["action"])
        else:
            if request["now"]:
                activity.pupils[request["pupil"]] = Participant(*request["now"])
            else:
                activity.pupils.pop(request["pupil"], None)
            activity.on_pupil_changed(request["pupil"])
    except Exception as error:
        # A pupil who sends nonsense must not be able to fill the teacher's window with it.
        if request.get("sender", TEACHER) in (PROJECTOR, TEACHER):
            traceback.print_exc()
        if request.get("sender") in (PROJECTOR, TEACHER):
            outbox.send(request["sender"], {"problem": describe_error(error)})
    if "id" in request:
        outbox.finish(request["id"])


class _Broken(Activity):
    """Stands in for an activity that could not be made, and tells the teacher why."""

    def __init__(self, problem: str, outbox: PipeOutbox) -> None:
        super().__init__({}, {}, {}, outbox)
        self._problem = problem

    async def show(self, viewer: str) -> None:
        if viewer in (PROJECTOR, TEACHER):
            self.outbox.send(viewer, {"problem": self._problem})

    async def handle(self, sender: str, action: Json) -> None:
        await self.show(sender)


def main() -> None:
    # The pipes get descriptors of their own, so that no cell or child process can use them.
    source, pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    os.environ["TQDM_DISABLE"] = "1"
    sys.setswitchinterval(0.001)  # An answer then waits less for its turn beside a slow cell.
    asyncio.run(serve(source, PipeOutbox(pipe)))


if __name__ == "__main__":
    main()
