"""Carries out the teacher's actions on a class, and describes the class for the teacher's pages."""

import asyncio
from collections.abc import Awaitable, Callable

from kidsgames.classroom.activities.activity import TEACHER
from kidsgames.classroom.live import markbooks
from kidsgames.classroom.live.classroom import Classroom
from kidsgames.classroom.live.messages import Say
from kidsgames.classroom.live.school import School
from kidsgames.common.errors import KidsGamesError, describe_error
from kidsgames.questions.sheets.course import START, lesson_groups
from kidsgames.widgets.component import Json


class Director:
    """The teacher's actions on one classroom. Each is a method, whose arguments are its details."""

    def __init__(self, school: School, room: Classroom) -> None:
        self._school, self._room = school, room

    async def carry_out(self, action: Json) -> Json | None:
        """Do an action such as {"do": "pause", "is_on": true}, and return any answer to it."""
        if self._room.is_being_closed:
            raise KidsGamesError(Say.ENDING())
        name, details = action["do"], {key: each for key, each in action.items() if key != "do"}
        method: Callable[..., Awaitable[Json | None]] = getattr(self, f"do_{name}")
        return await method(**details)

    async def do_list_choices(self) -> Json:
        school = self._school
        return {
            "choices": {
                "lessons": list(self._lessons().items()),
                "sheets": list(
                    (await asyncio.to_thread(markbooks.sheets_for_devices, school.course)).items()
                ),
                "classes": await asyncio.to_thread(markbooks.class_names, school.markbooks),
            }
        }

    async def do_open_lesson(self, name: str) -> None:
        if name not in self._lessons():
            raise KidsGamesError(Say.NO_SUCH_LESSON(name=name))
        await self._open({"kind": "lesson", "name": name})

    async def do_open_sheet(self, name: str) -> None:
        attendance = self._school.attendance
        if not attendance.register.class_name:
            raise KidsGamesError(Say.SHEET_NEEDS_A_CLASS())
        if name not in await asyncio.to_thread(markbooks.sheets_for_devices, self._school.course):
            raise KidsGamesError(Say.NO_SUCH_SHEET(name=name))
        attendance.change_register(sheets=sorted({*attendance.register.sheets, name}))
        await self._open({"kind": "sheet", "name": name})

    async def do_open_games(self, setup: Json) -> None:
        if not self._school.live:
            raise KidsGamesError(Say.NOT_LIVE())
        settings = {"kind": "games", "name": "", "setup": setup}
        await self._open(settings, afresh=True)

    async def do_start_again(self) -> None:
        if self._room.activity and self._room.activity["kind"] == "lesson":
            self._room.forget_games()
            self._room.open(self._room.activity, afresh=True)

    async def do_start_live(self, class_name: str = "", names: str | None = None) -> None:
        """Start a live class. With `names`, a class of that name is first made from them."""
        listed = await self._class_list(class_name, names)
        # The private view may have been opened before the lesson that is now on the projector.
        projected = None if self._room.activity else self._school.projected_room()
        self._school.start_live(projected or self._room)
        self._school.notices, self._school.marks = {}, {}  # They were about the last class.
        if class_name:
            self._use_class(*listed)

    async def do_choose_class(self, class_name: str, names: str | None = None) -> None:
        register = self._school.attendance.register
        if register.sheets and (class_name != register.class_name or names is not None):
            raise KidsGamesError(Say.CLASS_HAS_WORK(name=register.class_name))
        self._use_class(*await self._class_list(class_name, names))

    async def do_end_live(self) -> None:
        await self._school.end_live()

    async def do_hand_in(self) -> None:
        await self._school.hand_in(self._room)

    async def do_pause(self, is_on: bool) -> None:
        self._school.attendance.change_register(is_paused=bool(is_on))
        self._room.release_actions()

    async def do_lock(self, is_on: bool) -> None:
        self._school.attendance.change_register(is_locked=bool(is_on))

    async def do_rename(self, pupil: str, name: str) -> None:
        self._school.attendance.rename(pupil, name)

    async def do_remove(self, pupil: str) -> None:
        self._school.attendance.remove(pupil)

    async def do_identify(self, students: dict[str, str]) -> None:
        """Confirm who some pupils are. It gives the id of a student for each pupil's id."""
        for pupil, student in students.items():
            self._school.attendance.identify(pupil, student)
        if not self._room.activity or self._room.activity["kind"] != "sheet":
            await self._hand_in_or_say_why_not()  # Their marks may have been waiting for this.

    async def do_answer_move(self, number: int, is_allowed: bool) -> None:
        self._school.attendance.answer_move(number, is_allowed)

    async def do_show_address(self, address: str) -> None:
        self._school.door.show_address(address)
        self._school.announce_change()

    async def _open(self, settings: Json, afresh: bool = False) -> None:
        before = self._room.activity
        is_open_already = before and before | settings == before
        if is_open_already and not afresh and self._room.is_healthy:
            return
        self._room.open(settings, afresh)
        if before and before["kind"] == "sheet":
            await self._hand_in_or_say_why_not()

    async def _hand_in_or_say_why_not(self) -> None:
        try:
            await self._school.hand_in(self._room)
        except Exception as error:
            self._school.tell_teacher("not stored", Say.NOT_HANDED_IN(cause=describe_error(error)))

    async def _class_list(self, name: str, names: str | None) -> tuple[str, dict[str, list[str]]]:
        folder = self._school.markbooks
        if names is not None:
            name = await asyncio.to_thread(markbooks.create_class, folder, name, names)
        return name, await asyncio.to_thread(markbooks.students_of, folder, name) if name else {}

    def _use_class(self, name: str, students: dict[str, list[str]]) -> None:
        attendance = self._school.attendance
        attendance.change_register(class_name=name, students=students)
        for pupil in list(attendance.pupils.values()):
            if pupil.student not in ("", *students):
                attendance.identify(pupil.id, "")

    def _lessons(self) -> dict[str, str]:
        groups = lesson_groups((self._school.course / START).read_bytes())
        rows = [row for group in groups for row in group.rows if row.lesson]
        return {row.lesson: row.links[0].words for row in rows}


def describe_class(school: School, room: Classroom, viewer: str) -> Json:
    """What a teacher's page shows around the activity. The projector is told no pupil's name."""
    about: Json = {"room": room.name, "live": None}
    if viewer == TEACHER:
        about |= {"notices": list(school.notices.values()), "marks": school.marks}
    if room is not school.live or (attendance := room.attendance) is None:
        return about
    register = attendance.register
    about["live"] = school.door.describe(register.code) | {
        "code": register.code,
        "joined": len(attendance.pupils),
        "is_locked": register.is_locked,
        "is_paused": register.is_paused,
        "moves_waiting": len(attendance.moves),
    }
    if viewer == TEACHER:
        about["live"] |= {
            "class_name": register.class_name,
            "students": [[key, full] for key, (full, _) in register.students.items()],
            "has_sheets": bool(register.sheets),
            "moves": [vars(move) for move in attendance.moves.values()],
            "pupils": [
                {
                    "id": pupil.id,
                    "name": pupil.name,
                    "student": pupil.student,
                    "is_confirmed": pupil.is_confirmed,
                    "is_online": bool(room.pages.get(pupil.id)),
                }
                for pupil in attendance.pupils.values()
            ],
        }
    return about
