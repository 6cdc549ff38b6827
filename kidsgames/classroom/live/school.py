"""All the classrooms of one server, of which at most one is live."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from kidsgames.classroom.activities.activity import PROJECTOR, TEACHER
from kidsgames.classroom.live import markbooks
from kidsgames.classroom.live.attendance import Attendance
from kidsgames.classroom.live.classroom import Classroom
from kidsgames.classroom.live.messages import Say
from kidsgames.classroom.live.store import Store
from kidsgames.common.errors import KidsGamesError, describe_error
from kidsgames.widgets.component import Json

RESUME_WITHIN = 30 * 60  # A live class goes on if the server is back within this many seconds.
FORGET_AFTER = 24 * 60 * 60  # A projector's tab keeps its answers for this long after it is closed.
TICK = 5  # In seconds.
MOST_IDLE = 2  # How many activities with no open page keep their process, in case of a reload.


class Door(Protocol):
    """The pupils' port, which is open only during a live class."""

    def open(self) -> None: ...

    def close(self) -> None: ...

    def describe(self, code: str) -> Json:
        """The "address" to show, its "qr" code, and other "addresses" that might work."""

    def show_address(self, address: str) -> None: ...


class School:
    """Holds a classroom for each tab that has been used as a projector, and runs the live class.

    Args:
        store: Where their state is kept.
        course: The folder that has the lessons.
        markbooks: The folder that has a folder for each class's marks.
    """

    door: Door  # The server sets it.

    def __init__(self, store: Store, course: Path, markbooks: Path) -> None:
        self.store, self.course, self.markbooks = store, course, markbooks
        self.live: Classroom | None = None
        self.notices: dict[str, str] = {}  # For the private view: the latest on each subject.
        self.marks: Json = {}  # The "class" and the "sheet" whose marks were last stored.
        self.watchers: set[Callable[[], None]] = set()  # They are called soon after any change.
        self._rooms: dict[str, Classroom] = {}  # The latest to be entered comes last.
        # The ids of the teacher's latest actions, which a page sends again after a lost connection.
        self.recent_actions: deque[str] = deque(maxlen=50)
        self._is_change_announced = False
        self._markbook_lock = asyncio.Lock()

    @property
    def attendance(self) -> Attendance:
        """The pupils of the live class. It raises if there is none."""
        if self.live is None or self.live.attendance is None:
            raise KidsGamesError(Say.NOT_LIVE())
        return self.live.attendance

    async def reopen(self) -> None:
        """Go on with a live class that a restart has interrupted, and tidy away any older ones."""
        for name, about in self.store.read("rooms").items():
            age = time.time() - about["seen"]
            if about["is_live"] and age < RESUME_WITHIN:
                self.start_live(self._room(name))
            elif about["is_live"]:
                room = self._room(name)
                room.admit_pupils()
                try:
                    await self._close(room)
                except Exception as error:
                    self.tell_teacher("left over", Say.LEFT_OVER(cause=describe_error(error)))
                del self._rooms[name]
            elif age > FORGET_AFTER:
                self._forget(name)

    def room_for(self, viewer: str, name: object) -> Classroom:
        """The classroom for a teacher's page, which gives the `name` of the one that it had."""
        if self.live:
            return self.live
        known = self.store.read("rooms")
        if isinstance(name, str) and name in known and not known[name]["is_live"]:
            return self._room(name)
        projected = self.projected_room() if viewer == TEACHER else None
        return projected or self._room(secrets.token_hex(8))

    def projected_room(self) -> Classroom | None:
        """The classroom of the projector's page that was opened last, if any is open."""
        return next((r for r in reversed(self._rooms.values()) if r.pages.get(PROJECTOR)), None)

    def start_live(self, room: Classroom) -> None:
        """Open the pupils' port, and let them join this classroom."""
        if self.live is None:
            self.door.open()
            self.live = room
            room.admit_pupils()
            self._note_use(room)
            self.announce_change()

    async def end_live(self) -> None:
        """Put the pupils' work in the markbook, close their port, and forget the class."""
        if room := self.live:
            try:
                await self._close(room)
            except KidsGamesError as error:
                raise KidsGamesError(Say.CANNOT_END(cause=error)) from None
            self.live = None
            self.door.close()
            self._note_use(room)
            self.announce_change()

    async def hand_in(self, room: Classroom) -> None:
        """Put the work on each sheet that has been set in the markbook, and say what was done."""
        if not (room.attendance and room.attendance.register.sheets):
            return
        async with self._markbook_lock:
            await room.finish_sheets()
            register = room.attendance.register
            name = await asyncio.to_thread(
                markbooks.present_name, self.markbooks, register.class_name, register.students
            )
            for sheet in list(register.sheets):
                pupils, work = list(room.attendance.pupils.values()), room.work_in("sheet", sheet)
                folder = self.markbooks / name
                arguments = folder, self.course, sheet, work, pupils
                if notice := await asyncio.to_thread(markbooks.hand_in, *arguments):
                    self.marks = {"class": name, "sheet": sheet}
                    self.tell_teacher(f"sheet {sheet}", notice)
            self.notices.pop("not stored", None)

    def tell_teacher(self, subject: str, notice: str) -> None:
        self.notices[subject] = notice
        self.announce_change()

    def announce_change(self) -> None:
        """Tell the watchers in a moment. When 200 pupils join at once, that is a few times only."""

        def announce() -> None:
            self._is_change_announced = False
            for watcher in self.watchers:  # One by one, so that a fault in one stops no other.
                asyncio.get_running_loop().call_soon(call, watcher)

        def call(watcher: Callable[[], None]) -> None:
            if watcher in self.watchers:
                watcher()

        if not self._is_change_announced:
            self._is_change_announced = True
            asyncio.get_running_loop().call_later(0.05, announce)

    async def keep_time(self) -> None:
        """Run for ever, and end a live class that the computer has slept through.

        Its port would otherwise still be open on the next network that the computer joins.
        """
        while True:
            before = time.time()
            await asyncio.sleep(TICK)
            if self.live and time.time() - before > RESUME_WITHIN:
                await self._end_after_sleep()
            self._keep_alive()

    async def _end_after_sleep(self) -> None:
        try:
            await self.end_live()
        except Exception as error:
            self.attendance.change_register(is_locked=True)
            self.tell_teacher("not stored", describe_error(error))

    def _keep_alive(self) -> None:
        """Record that the classrooms with open pages are in use."""
        for room in list(self._rooms.values()):
            if room is self.live or room.pages:
                self._note_use(room)

    def stop(self) -> None:
        self._keep_alive()
        for room in self._rooms.values():
            room.stop()

    async def _close(self, room: Classroom) -> None:
        activity = room.activity
        room.is_being_closed = True
        try:
            room.open(None)
            await room.finish_sheets()
            room.refuses_answers = True  # No answer can now come too late for the markbook.
            await self.hand_in(room)
        except Exception:
            room.refuses_answers = False
            room.open(activity)
            raise
        finally:
            room.is_being_closed = room.refuses_answers = False
        room.attendance = None
        room.clear()
        self._forget(room.name)

    def _room(self, name: str) -> Classroom:
        settings = {"course": str(self.course)}
        room = self._rooms.pop(name, None)
        room = room or Classroom(name, self.store, settings, self.announce_change)
        idle = [each for each in self._rooms.values() if each is not self.live and not each.pages]
        for old in idle[:-MOST_IDLE]:
            self._rooms.pop(old.name).stop()
        self._rooms[name] = room
        if not self.store.read("rooms").get(name, {}).get("is_live"):
            self._note_use(room)
        return room

    def _note_use(self, room: Classroom) -> None:
        self.store.write("rooms", {room.name: {"seen": time.time(), "is_live": room is self.live}})

    def _forget(self, name: str) -> None:
        self.store.write("rooms", {name: None})
        self.store.clear(name)
