"""One class and its activity: it passes actions in, stores the work, and sends the messages out."""

import json
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, Protocol

from kidsgames.classroom.activities.activity import PROJECTOR, SHARED, TEACHER, Participant
from kidsgames.classroom.live.activity_process import ActivityProcess
from kidsgames.classroom.live.attendance import Attendance
from kidsgames.classroom.live.messages import Say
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


class Classroom:
    """A projector's tab with its private view, and in a live class the pupils' devices as well.

    Args:
        name: The name of its section in the store.
        store: Where all its state is kept.
        shared_settings: What every activity is told, such as the folder of the "course".
        on_change: Is called whenever something has changed that the pages show around the activity.
    """

    def __init__(
        self, name: str, store: Store, shared_settings: Json, on_change: Callable[[], None]
    ) -> None:
        self.name, self._store = name, store
        self._shared_settings, self._on_change = shared_settings, on_change
        self.pages: defaultdict[str, set[Page]] = defaultdict(set)  # By viewer.
        self.activity: Json | None = store.read(name).get("activity")  # Its settings.
        self.attendance: Attendance | None = None  # Only a live class has pupils.
        self._process: ActivityProcess | None = None
        self._unfinished: dict[str, Unfinished] = {}  # By the action's id.
        self._last_done: dict[str, str] = {}  # The id of each viewer's latest action.
        self._crashes: list[float] = []

    @property
    def is_healthy(self) -> bool:
        """Whether the activity can be run, and has not been given up after crashing."""
        return len(self._crashes) < MOST_CRASHES

    def admit_pupils(self) -> Attendance:
        """Make this a live class, with any pupils that it had before a restart."""
        self.attendance = Attendance(self._store, f"{self.name}/pupils", self._on_pupil_changed)
        return self.attendance

    def work_in(self, kind: str, name: str) -> Json:
        """All that an activity has saved."""
        return self._store.read(self._section(kind, name))

    def open(self, settings: Json | None, afresh: bool = False) -> None:
        """Change to the activity with this "kind" and "name", or to none.

        It goes on from where the class left it, unless it is opened `afresh`.
        """
        self.stop()
        if settings:
            section = self._section(settings["kind"], settings["name"])
            if afresh:
                self._store.clear(section)
            # A page keeps what is being typed under this id, and names it in every action.
            about = self._store.read(f"{section}/about") or {"id": secrets.token_hex(6)}
            self._store.write(f"{section}/about", about)
            settings = settings | about
        self._store.write(self.name, {"activity": settings})
        self.activity, self._crashes = settings, []
        self.show_everyone()
        self._on_change()

    def stop(self) -> None:
        """Stop the activity's process. It is started again when someone next needs it."""
        if self._process:
            self._process.stop()
        self._process = None
        for action_id, (_, page) in self._unfinished.items():
            page.send_text(json.dumps({"done": action_id}))
        self._unfinished = {}

    def enter(self, viewer: str, page: Page) -> None:
        """Add a page that has just connected, and send it everything."""
        self.pages[viewer].add(page)
        self._on_pupil_changed(viewer)
        self.show(viewer)

    def leave(self, viewer: str, page: Page) -> None:
        self.pages[viewer].discard(page)
        self._on_pupil_changed(viewer)
        if not self.pages[viewer]:
            del self.pages[viewer]

    def show(self, viewer: str) -> None:
        """Have a viewer's pages start again from nothing."""
        about = self.activity and {key: self.activity[key] for key in ("id", "kind", "name")}
        self.send(viewer, {"activity": about})
        if self.activity and not self.is_healthy:
            if viewer in (PROJECTOR, TEACHER):
                self.send(viewer, {"problem": Say.ACTIVITY_KEEPS_STOPPING()})
        elif self.activity:
            self._running().send({"show": viewer})

    def show_everyone(self) -> None:
        for viewer in [viewer for viewer, pages in self.pages.items() if pages]:
            self.show(viewer)

    def send(self, viewer: str, message: Json) -> None:
        self._send_text(viewer, json.dumps(message))

    def act(self, sender: str, page: Page, request: Json) -> None:
        """Pass an action to the activity. The page is told when it is done, or has been dropped.

        A page sends an action again after a lost connection, and it is carried out only once.
        """
        action_id = f"{sender} {request['id']}"
        if not self._accepts(sender, request["activity"]):
            page.send_text(json.dumps({"done": action_id}))
            return
        process = self._running()
        is_new = action_id != self._last_done.get(sender) and action_id not in self._unfinished
        waiting = sum(each.sender == sender for each in self._unfinished.values())
        if is_new and (waiting < MOST_UNFINISHED or sender in (PROJECTOR, TEACHER)):
            process.send({"sender": sender, "action": request["action"], "id": action_id})
        elif action_id not in self._unfinished:
            page.send_text(json.dumps({"done": action_id}))
            return
        self._unfinished[action_id] = Unfinished(sender, page)

    def _accepts(self, sender: str, activity_id: object) -> bool:
        is_paused = self.attendance and self.attendance.register.is_paused
        if is_paused and sender not in (PROJECTOR, TEACHER):
            return False
        is_current = self.activity is not None and self.activity["id"] == activity_id
        return is_current and self.is_healthy

    def _running(self) -> ActivityProcess:
        assert self.activity
        if self._process is None:
            saved = self.work_in(self.activity["kind"], self.activity["name"])
            self._last_done = {
                key.removeprefix("done "): saved.pop(key)
                for key in list(saved)
                if key.startswith("done ")
            }
            saved |= self._store.read(f"{self.name}/shared")
            pupils = self.attendance.pupils if self.attendance else {}
            first = {
                "settings": self.activity | self._shared_settings,
                "saved": saved,
                "pupils": {pupil: self._participant(pupil) for pupil in pupils},
            }
            self._process = ActivityProcess(first, self._on_batch, self._on_crash)
        return self._process

    def _on_batch(self, batch: Json) -> None:
        assert self.activity
        done = {action_id: self._unfinished[action_id] for action_id in batch["done"]}
        latest = {each.sender: action_id for action_id, each in done.items()}
        if batch["save"]:
            # An action's id is stored with what it changed, so not even a restart repeats it.
            ids = {f"done {sender}": action_id for sender, action_id in latest.items()}
            section = self._section(self.activity["kind"], self.activity["name"])
            own = {key: each for key, each in batch["save"].items() if not key.startswith(SHARED)}
            shared = {key: each for key, each in batch["save"].items() if key not in own}
            self._store.write(f"{self.name}/shared", shared)
            self._store.write(section, own | ids)
        self._last_done |= latest
        for viewer, message in batch["send"]:
            self._send_text(viewer, f'{{"message": {message}}}')
        for action_id, (_, page) in done.items():
            del self._unfinished[action_id]
            page.send_text(json.dumps({"done": action_id}))

    def _on_crash(self) -> None:
        now = time.monotonic()
        self._crashes = [*(each for each in self._crashes if each > now - 60), now]
        self.stop()
        self.show_everyone()

    def _on_pupil_changed(self, viewer: str) -> None:
        if self._process and viewer not in (PROJECTOR, TEACHER, ""):
            self._process.send({"pupil": viewer, "now": self._participant(viewer)})
        self._on_change()

    def _participant(self, pupil_id: str) -> Participant | None:
        pupil = self.attendance and self.attendance.pupils.get(pupil_id)
        return Participant(pupil.name, bool(self.pages.get(pupil_id))) if pupil else None

    def _send_text(self, viewer: str, text: str) -> None:
        for page in list(self.pages.get(viewer, ())):
            page.send_text(text)

    def _section(self, kind: str, name: str) -> str:
        return f"{self.name}/{kind} {name}"
