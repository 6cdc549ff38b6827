"""One activity of a class: it passes actions to its process, and stores what comes back."""

import asyncio
import json
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from kidsgames.classroom.activities.activity import PROJECTOR, SHARED, TEACHER, Participant
from kidsgames.classroom.live.activity_process import ActivityProcess
from kidsgames.classroom.live.store import Store
from kidsgames.widgets.component import Json

MOST_UNFINISHED = 3  # How many of a pupil's actions may be waiting for the activity.
MOST_CRASHES = 3  # In a minute. After that, the activity is not started again by itself.


class Page(Protocol):
    """The connection to one open page."""

    def send_text(self, text: str) -> None: ...


class Unfinished(NamedTuple):
    """An action that the activity is still working on."""

    sender: str
    page: Page  # It is told when the action is done.
    action: object


def acknowledge(page: Page, action_id: str) -> None:
    page.send_text(json.dumps({"done": action_id}))


def section_of(room: str, kind: str, name: str) -> str:
    """The section of the store in which an activity's work is kept."""
    return f"{room}/{kind} {name}"


def shared_section(room: str) -> str:
    return f"{room}/shared"


class RunningActivity:
    """Its process is started when it is first needed, and again after a crash.

    Args:
        room: The name of its classroom.
        settings: What the activity is told, with its "kind" and its "name".
        store: Where its work is kept.
        pupils: Returns everyone who has joined, by id.
        send: Is called with a viewer and the text of a message for them.
        on_crash: Is called when its process has ended by itself.
    """

    def __init__(
        self,
        room: str,
        settings: Json,
        store: Store,
        pupils: Callable[[], dict[str, Participant]],
        send: Callable[[str, str], None],
        on_crash: Callable[[], None],
    ) -> None:
        self._section = section_of(room, settings["kind"], settings["name"])
        self._shared, self._settings, self._store = shared_section(room), settings, store
        self._pupils, self._send, self._on_crash = pupils, send, on_crash
        self._process: ActivityProcess | None = None
        self._unfinished: dict[str, Unfinished] = {}  # By the action's id.
        self._last_done: dict[str, str] = {}  # The id of each viewer's latest action.
        self._crashes: list[float] = []

    @property
    def is_healthy(self) -> bool:
        """Whether it can be run, and has not been given up after crashing."""
        return len(self._crashes) < MOST_CRASHES

    def try_again(self) -> None:
        self._crashes = []

    def show(self, viewer: str) -> None:
        self._running().send({"show": viewer})

    def tell_of_pupil(self, pupil: str, now: Participant | None) -> None:
        if self._process:
            self._process.send({"pupil": pupil, "now": now})

    def act(self, sender: str, page: Page, action_id: str, action: object) -> None:
        """Pass an action on, unless it has been sent before, as it is after a lost connection."""
        is_teacher = sender in (PROJECTOR, TEACHER)
        process = self._running() if self.is_healthy else None
        waiting = sum(each.sender == sender for each in self._unfinished.values())
        has_room = bool(process) if is_teacher else waiting < MOST_UNFINISHED
        if action_id not in self._unfinished:
            if action_id == self._last_done.get(sender) or not has_room:
                acknowledge(page, action_id)
                return
            if process:
                process.send({"sender": sender, "action": action, "id": action_id})
        self._unfinished[action_id] = Unfinished(sender, page, action)

    async def finish(self) -> None:
        """Wait until every action that has been passed on is saved."""
        while self._unfinished and self.is_healthy:
            self._running()
            await asyncio.sleep(0.02)

    def stop(self) -> None:
        """Stop the process. Any actions that it had not finished stay unacknowledged."""
        if self._process:
            self._process.stop()
        self._process = None

    def drop_actions(self, senders: tuple[str, ...] | None = None) -> None:
        """Give up the unfinished actions of these senders, or of all, so their pages can go on."""
        for action_id, each in list(self._unfinished.items()):
            if senders is None or each.sender in senders:
                acknowledge(self._unfinished.pop(action_id).page, action_id)

    def _running(self) -> ActivityProcess:
        if self._process is None:
            saved = self._store.read(self._section)
            ids = [key for key in saved if key.startswith("done ")]
            self._last_done = {key.removeprefix("done "): saved.pop(key) for key in ids}
            saved |= self._store.read(self._shared)
            first = {"settings": self._settings, "saved": saved, "pupils": self._pupils()}
            self._process = ActivityProcess(first, self._on_batch, self._recover)
            for action_id, (sender, _, action) in self._unfinished.items():
                self._process.send({"sender": sender, "action": action, "id": action_id})
        return self._process

    def _on_batch(self, batch: Json) -> None:
        done = {key: self._unfinished[key] for key in batch["done"] if key in self._unfinished}
        latest = {each.sender: action_id for action_id, each in done.items()}
        if batch["save"]:
            shared = {key: each for key, each in batch["save"].items() if key.startswith(SHARED)}
            own = {key: each for key, each in batch["save"].items() if key not in shared}
            # An action's id is stored with what it changed, so not even a restart repeats it.
            own |= {f"done {sender}": action_id for sender, action_id in latest.items()}
            self._store.write_sections({self._section: own, self._shared: shared})
        self._last_done |= latest
        for viewer, message in batch["send"]:
            self._send(viewer, f'{{"message": {message}}}')
        for action_id in done:
            acknowledge(self._unfinished.pop(action_id).page, action_id)

    def _recover(self) -> None:
        now = time.monotonic()
        self._crashes = [*(each for each in self._crashes if each > now - 60), now]
        self.stop()
        # The pupils' answers go to the next process. The teacher's action may be what ended this.
        self.drop_actions((PROJECTOR, TEACHER))
        self._on_crash()
