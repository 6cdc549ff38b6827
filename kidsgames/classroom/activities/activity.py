"""The base class of everything that the server runs in a process of its own."""

import asyncio
import contextvars
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, Protocol, TypeVar

from kidsgames.widgets.component import Json

T = TypeVar("T")

# A viewer is one of these two, or else the id of a pupil. The projector and the teacher's private
# view may both direct the class, but the whole class can see what the projector is sent.
PROJECTOR, TEACHER = "projector", "teacher"
# What is saved under a key that begins with this is also given to the class's later activities.
SHARED = "shared "
STUCK_AFTER = 2  # A pupil is stuck after this many different wrong tries at a question.

# One thread is enough. More would not be faster, and a cell's printing is captured globally.
_SLOW_WORK = ThreadPoolExecutor(max_workers=1)


class Participant(NamedTuple):
    """What an activity knows about a pupil."""

    name: str  # As it is shown to classmates.
    is_online: bool


class Outbox(Protocol):
    """Takes what an activity has to say. Use it only from the event loop's own thread.

    All that is saved and sent between two `await`s travels together. The server stores it before it
    passes any message on, so nobody is told of an answer that a crash could still lose.
    """

    def send(self, viewer: str, message: Json) -> None:
        """Send a message to one viewer. It is dropped if they are not connected."""

    def save(self, key: str, value: Any) -> None:
        """Store a value that can be written as JSON, or with None remove it."""


class Activity(ABC):
    """Something that a class is doing. It is made inside a running event loop.

    Args:
        settings: What the teacher chose, and the folder of the "course".
        saved: All that the activity has saved before, by key. It is empty the first time.
        pupils: Everyone who has joined the class, by id. It is kept up to date for the activity.
        outbox: Where to send messages and to save work.
    """

    def __init__(
        self, settings: Json, saved: Json, pupils: dict[str, Participant], outbox: Outbox
    ) -> None:
        self.pupils, self.outbox = pupils, outbox
        self._scheduled: set[Callable[[], object]] = set()

    @abstractmethod
    async def show(self, viewer: str) -> None:
        """Send all that a viewer needs, as their page has just been emptied."""

    @abstractmethod
    async def handle(self, sender: str, action: Json) -> None:
        """Carry out an action. A pupil's action may hold anything at all, and may raise."""

    def on_pupil_changed(self, pupil: str) -> None:  # noqa: B027
        """Take note that a pupil has joined, been renamed or removed, or gone on- or offline."""

    def soon(self, job: Callable[[], object], seconds: float) -> None:
        """Call a method after a pause. It is called once, however often it is asked for by then."""

        def run() -> None:
            self._scheduled.remove(job)
            job()

        if job not in self._scheduled:
            self._scheduled.add(job)
            asyncio.get_running_loop().call_later(seconds, run)


async def run_slowly(job: Callable[[], T]) -> T:
    """Do slow work in the background, after any other, while actions go on being answered."""
    context = contextvars.copy_context()
    return await asyncio.get_running_loop().run_in_executor(_SLOW_WORK, context.run, job)


_TASKS: set[asyncio.Task[Any]] = set()  # The event loop alone would not keep them alive.


def in_background(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start a coroutine without waiting for it."""
    task = asyncio.get_running_loop().create_task(work)
    _TASKS.add(task)
    task.add_done_callback(_TASKS.discard)
    return task
