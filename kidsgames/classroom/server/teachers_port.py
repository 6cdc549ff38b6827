"""The teacher's port: the projector's page, the private view, and the socket behind them both."""

import json
import re
from functools import cache

from tornado import web

from kidsgames.classroom.activities.activity import PROJECTOR, TEACHER, in_background
from kidsgames.classroom.live.classroom import Classroom
from kidsgames.classroom.live.directing import Director, describe_class
from kidsgames.classroom.live.school import School
from kidsgames.classroom.server import home
from kidsgames.classroom.server.addresses import TEACHERS_PATH, Network
from kidsgames.classroom.server.handlers import SETTINGS, NotFound, Refusal
from kidsgames.classroom.server.messages import Say
from kidsgames.classroom.server.pupils_port import LIVE_STYLES
from kidsgames.classroom.server.signing_in import SignIn, TeacherHandler, TeacherSocket
from kidsgames.common.errors import describe_error
from kidsgames.drawing.html.assets import static
from kidsgames.drawing.html.scripts import served_scripts
from kidsgames.questions.sheets.course import START, listed_lessons
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.rendering import PAGE_STYLES, render_page

MOST_BYTES = 8_000_000  # In one message. The marking page sends a file in pieces of 2 MB.


def teachers_application(
    school: School, network: Network, secret: str, port: int
) -> web.Application:
    """All the teacher's routes. Every page is in one folder, and its links are relative."""
    routes = [
        (r"([\w-]{32})/([^/]*)", SignIn),
        ("socket", ClassSocket),
        (r"(page\.css|scripts-\w+/.*\.js)", SharedFile),
        (r"(class|friends-\w+)\.html", PrivatePage),
        *home.ROUTES,
        (r"([^/]+)\.html", ProjectorPage),
    ]
    # A proxy may take the prefix off, or not.
    prefix = f"(?:{re.escape(network.prefix + TEACHERS_PATH)}|/)" if network.public_url else "/"
    return web.Application(
        [(f"{prefix}(?:{pattern})", handler) for pattern, handler in routes],
        default_handler_class=NotFound,
        websocket_max_message_size=MOST_BYTES,
        school=school,
        network=network,
        secret=secret,
        port=port,
        **SETTINGS,
    )


@cache
def _shared_files() -> dict[str, str]:
    style = static(*PAGE_STYLES, *LIVE_STYLES, *home.STYLES)
    return served_scripts("widgets", "assessment", "classroom") | {"page.css": style}


class SharedFile(TeacherHandler):
    def get(self, name: str) -> None:
        if name not in _shared_files():
            raise Refusal(404, Say.NOT_FOUND())
        if name.endswith(".js"):  # Its folder's name changes whenever any script does.
            self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        self.send_file(name, _shared_files()[name])


class ProjectorPage(TeacherHandler):
    """projector.html shows whatever the class is doing. A lesson's own address opens it."""

    def get(self, name: str) -> None:
        if name not in ("projector", *listed_lessons((self.school.course / START).read_bytes())):
            raise Refusal(404, Say.NOT_FOUND())
        lesson = "" if name == "projector" else name
        html = render_page("classroom/live/projector.html", assets=".", lesson_name=lesson)
        self.send_file(".html", html)


class PrivatePage(TeacherHandler):
    """class.html is the teacher's private view. friends-GAME.html is a simpler one for home."""

    def get(self, name: str) -> None:
        game = name.partition("-")[2]
        template = f"classroom/live/{'friends' if game else 'class'}.html"
        self.send_file(".html", render_page(template, assets=".", game=game))


class ClassSocket(TeacherSocket):
    """The projector's page, or the private view. It says which in its first message."""

    _room: Classroom | None = None
    _viewer = PROJECTOR
    _described: Json | None = None

    def on_message(self, message: str | bytes) -> None:
        request = json.loads(message)
        if "ping" in request:
            self.send({"pong": True})
        elif "hello" in request:
            self._viewer = TEACHER if request["hello"]["is_private"] else PROJECTOR
            room = self.school.room_for(self._viewer, request["hello"]["room"])
            in_background(self._greet(room, request["hello"].get("lesson")))
        elif self._room and "activity" in request:
            self._room.act(self._viewer, self, request)
        elif self._room:
            in_background(self._direct(self._room, request))

    def on_close(self) -> None:
        self.school.watchers.discard(self._update)
        if self._room:
            self._room.leave(self._viewer, self)

    async def _greet(self, room: Classroom, lesson: str | None) -> None:
        # A teacher who opens another lesson in a new tab may not mean to move a whole class.
        now = room.activity and (room.activity["kind"], room.activity["name"])
        is_busy = (
            room.attendance and room.attendance.pupils and now not in (None, ("lesson", lesson))
        )
        if lesson and not is_busy:
            await self._try(room, {"do": "open_lesson", "name": lesson})
        self._enter(room)
        if lesson and is_busy:
            self.send({"would_move_class_to": lesson})

    def _enter(self, room: Classroom) -> None:
        self.on_close()
        if self.ws_connection:
            self._room = room
            self.school.watchers.add(self._update)
            room.enter(self._viewer, self)
            self._update()

    async def _direct(self, room: Classroom, request: Json) -> None:
        if request["id"] not in self.school.recent_actions:
            self.school.recent_actions.append(request["id"])
            await self._try(room, request["action"])
        self._update()
        self.send({"done": request["id"]})

    async def _try(self, room: Classroom, action: Json) -> None:
        try:
            if answer := await Director(self.school, room).carry_out(action):
                self.send(answer)
        except Exception as error:
            self.send({"problem": describe_error(error)})

    def _update(self) -> None:
        """Describe the class if it has changed. When one goes live, every page joins that one."""
        assert self._room
        if self.school.live and self._room is not self.school.live:
            self._enter(self.school.live)
        elif (about := describe_class(self.school, self._room, self._viewer)) != self._described:
            self._described = about
            self.send({"class": about})
