"""Starts an activity in a process of its own. activities/process.py is the other end."""

import asyncio
import contextlib
import json
import sys
import traceback
from collections.abc import Callable
from subprocess import PIPE

from kidsgames.classroom.activities.activity import in_background
from kidsgames.widgets.component import Json

COMMAND = [sys.executable, "-P", "-m", "kidsgames.classroom.activities.process"]
LONGEST_LINE = 1_000_000_000  # In bytes. A download from the marking page comes as one line.
LAST_SECONDS = 3  # How long a server that is stopping waits for its processes.


class ActivityProcess:
    """One running activity.

    Args:
        first: The first line to send it, which has its "settings".
        on_batch: Is called with each line that it answers.
        on_crash: Is called if it ends without having been stopped.
    """

    def __init__(
        self, first: Json, on_batch: Callable[[Json], None], on_crash: Callable[[], None]
    ) -> None:
        self._on_batch, self._on_crash = on_batch, on_crash
        self._process: asyncio.subprocess.Process | None = None
        self._unsent: list[Json] = [first]
        self._is_stopped = False
        self.ended = in_background(self._run())
        _RUNNING.add(self)
        self.ended.add_done_callback(lambda _: _RUNNING.discard(self))

    def send(self, request: Json) -> None:
        if self._process is None:
            self._unsent.append(request)
        elif self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(json.dumps(request).encode() + b"\n")

    def stop(self) -> None:
        """End the process. Nothing that it says from now on is passed on."""
        self._is_stopped = True
        if self._process and self._process.stdin:
            self._process.stdin.close()

    async def _run(self) -> None:
        try:
            # In a session of its own, it does not get the Ctrl+C that is meant for the server.
            process = self._process = await asyncio.create_subprocess_exec(
                *COMMAND, stdin=PIPE, stdout=PIPE, limit=LONGEST_LINE, start_new_session=True
            )
        except OSError:
            traceback.print_exc()
            if not self._is_stopped:
                self._on_crash()
            return
        assert process.stdout
        try:
            while self._unsent:
                self.send(self._unsent.pop(0))
            while not self._is_stopped and (line := await process.stdout.readline()):
                if not self._is_stopped and line.endswith(b"\n"):
                    self._on_batch(json.loads(line))
        finally:
            # If it has ended by itself, killing it would make asyncio print a warning.
            if not process.stdout.at_eof():
                with contextlib.suppress(ProcessLookupError):
                    process.kill()
            if not self._is_stopped:
                self._on_crash()
            await process.wait()


_RUNNING: set[ActivityProcess] = set()


async def stop_all() -> None:
    """Stop the processes that this event loop has started, and wait until they have ended."""
    ours = [each for each in list(_RUNNING) if each.ended.get_loop() is asyncio.get_running_loop()]
    for process in ours:
        process.stop()
    if ours:
        await asyncio.wait([process.ended for process in ours], timeout=LAST_SECONDS)
