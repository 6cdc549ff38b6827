"""One class: its open pages, what it is doing, and where each page's actions go."""

import asyncio
import json
import secrets
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from kidsgames.classroom.activities.activity import PROJECTOR, TEACHER, Participant
from kidsgames.classroom.live.attendance import Attendance
from kidsgames.classroom.live.messages import Say
from kidsgames.classroom.live.running_activity import (
    Page,
    RunningActivity,
    acknowledge,
    section_of,
    shared_section,
)
from kidsgames.classroom.live.store import Store
from kidsgames.widgets.component import Json

LAST_KEYSTROKES = 0.4  # For how many seconds devices may still be sending what was typed.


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
        saved = store.read(name)
        self.activity: Json | None = saved.get("activity")  # Its settings.
        # The settings of each sheet that has been set, by its id. A device that has been offline
        # may bring answers to one long after the class has gone on.
        self._sheets: dict[str, Json] = saved.get("sheets", {})
        self.attendance: Attendance | None = None  # Only a live class has pupils.
        # While a live class is being ended, first the teacher and then the pupils can do no more.
        self.is_being_closed = self.refuses_answers = False
        self._running: dict[str, RunningActivity] = {}  # By the activity's id.
        self._held: dict[str, tuple[Page, Json]] = {}  # Each pupil's action that has to wait.

    @property
    def is_healthy(self) -> bool:
        """Whether the activity can be run, and has not been given up after crashing."""
        return self.activity is None or self._run(self.activity).is_healthy

    def admit_pupils(self) -> Attendance:
        """Make this a live class, with any pupils that it had before a restart."""
        self.attendance = Attendance(self._store, f"{self.name}/pupils", self._on_pupil_changed)
        return self.attendance

    def work_in(self, kind: str, name: str) -> Json:
        """All that an activity has saved."""
        return self._store.read(section_of(self.name, kind, name))

    def forget_games(self) -> None:
        """Delete what the activities share, which is the games that the class has finished."""
        self._store.clear(shared_section(self.name))

    def open(self, settings: Json | None, afresh: bool = False) -> None:
        """Change to the activity with this "kind" and "name", or to none.

        It goes on from where the class left it, unless it is opened `afresh`.
        """
        for key in self._running.keys() - self._sheets.keys():
            (old := self._running.pop(key)).stop()
            old.drop_actions()
        if settings:
            section = section_of(self.name, settings["kind"], settings["name"])
            if afresh:
                self._store.clear(section)
            # A page keeps what is being typed under this id, and names it in every action.
            about = self._store.read(f"{section}/about") or {"id": secrets.token_hex(6)}
            self._store.write(f"{section}/about", about)
            settings = settings | about
            if settings["kind"] == "sheet":
                self._sheets[settings["id"]] = settings
            self._run(settings).try_again()
        self._store.write(self.name, {"activity": settings, "sheets": self._sheets})
        self.activity = settings
        self._show_everyone()
        self.release_actions()
        self._on_change()

    async def finish_sheets(self) -> None:
        """Wait until all that has been typed on the sheets is saved, and stop those not in use."""
        if self._sheets and not self.refuses_answers:
            await asyncio.sleep(LAST_KEYSTROKES)
        for key in self._sheets.keys() & self._running.keys():
            await self._running[key].finish()
            if not self.activity or self.activity["id"] != key:
                self._running[key].stop()

    def stop(self) -> None:
        """Stop the activities' processes. One is started again when someone next needs it."""
        for running in self._running.values():
            running.stop()

    def clear(self) -> None:
        """Let go of the sheets of a live class that has ended, as the pages may stay open."""
        self.stop()
        self._running, self._sheets, self._held = {}, {}, {}

    def enter(self, viewer: str, page: Page) -> None:
        """Add a page that has just connected, and send it everything."""
        self.pages[viewer].add(page)
        self._on_pupil_changed(viewer)
        self._show(viewer)

    def leave(self, viewer: str, page: Page) -> None:
        self.pages[viewer].discard(page)
        self._on_pupil_changed(viewer)
        if not self.pages[viewer]:
            del self.pages[viewer]

    def act(self, sender: str, page: Page, request: Json) -> None:
        """Pass an action to its activity. The page is told when it is done, or is out of date."""
        action_id, named = f"{sender} {request['id']}", request["activity"]
        is_current = self.activity is not None and self.activity["id"] == named
        settings = self.activity if is_current else self._sheets.get(named)
        is_paused = self.attendance and self.attendance.register.is_paused
        # During a pause, a sheet still saves what was typed before it.
        must_wait = self.refuses_answers or (is_paused and named not in self._sheets)
        if settings is None:
            acknowledge(page, action_id)
        elif must_wait and sender not in (PROJECTOR, TEACHER):
            self._held[sender] = page, request
        else:
            self._run(settings).act(sender, page, action_id, request["action"])

    def release_actions(self) -> None:
        """Try again with the actions that have had to wait, as they do during a pause."""
        held, self._held = self._held, {}
        for sender, (page, request) in held.items():
            if sender in self._pupils():
                self.act(sender, page, request)

    def _run(self, settings: Json) -> RunningActivity:
        if (key := settings["id"]) not in self._running:
            arguments = self._pupils, partial(self._send_for, key), self._show_everyone
            told = settings | self._shared_settings
            self._running[key] = RunningActivity(self.name, told, self._store, *arguments)
        return self._running[key]

    def _show(self, viewer: str) -> None:
        """Have a viewer's pages start again from nothing."""
        about = self.activity and {key: self.activity[key] for key in ("id", "kind", "name")}
        self._send(viewer, json.dumps({"activity": about}))
        if self.activity and self.is_healthy:
            self._run(self.activity).show(viewer)
        elif self.activity and viewer in (PROJECTOR, TEACHER):
            self._send(viewer, json.dumps({"problem": Say.ACTIVITY_KEEPS_STOPPING()}))

    def _show_everyone(self) -> None:
        for viewer in [viewer for viewer, pages in self.pages.items() if pages]:
            self._show(viewer)

    def _on_pupil_changed(self, viewer: str) -> None:
        if viewer not in (PROJECTOR, TEACHER, ""):
            for running in self._running.values():
                running.tell_of_pupil(viewer, self._pupils().get(viewer))
        self._on_change()

    def _pupils(self) -> dict[str, Participant]:
        pupils = self.attendance.pupils.values() if self.attendance else ()
        return {each.id: Participant(each.name, bool(self.pages.get(each.id))) for each in pupils}

    def _send_for(self, activity_id: str, viewer: str, text: str) -> None:
        if self.activity and self.activity["id"] == activity_id:
            self._send(viewer, text)

    def _send(self, viewer: str, text: str) -> None:
        for page in list(self.pages.get(viewer, ())):
            page.send_text(text)
