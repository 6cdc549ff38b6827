"""The pupils' port. It serves one page with its script and style, and one socket, and no more."""

import json
import re
import socket
import time
from base64 import b64encode
from functools import cache
from hashlib import sha256

import segno
from tornado import web
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from kidsgames.classroom.activities.activity import in_background
from kidsgames.classroom.live.attendance import device_of
from kidsgames.classroom.live.classroom import Classroom
from kidsgames.classroom.live.school import School
from kidsgames.classroom.server.addresses import EVERYWHERE, PUPILS_PORT, Network, own_addresses
from kidsgames.classroom.server.handlers import SETTINGS, Handler, NotFound, Socket
from kidsgames.classroom.server.messages import Say
from kidsgames.common.errors import KidsGamesError
from kidsgames.drawing.charts.frame import ARROW_KEYS
from kidsgames.drawing.html.assets import static
from kidsgames.drawing.html.documents import render
from kidsgames.drawing.html.scripts import bundle
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.rendering import PAGE_STYLES

MOST_BYTES = 64_000  # In one message.
MOST_SOCKETS = 500
MESSAGES_PER_SECOND, BURST = 30, 90  # A device that sends more is disconnected.
LIVE_STYLES = (
    "classroom/live/live.css",
    *(f"classroom/activities/{kind}.css" for kind in ("lesson", "sheet", "games")),
)
# Even if a pupil's text did get into a page as markup, it could not run. The only script that may
# stand in the markup is the one that lets the arrow keys move along a chart.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self' ws: wss:; script-src 'self' 'unsafe-hashes' "
    f"'sha256-{b64encode(sha256(ARROW_KEYS.encode()).digest()).decode()}'"
)


@cache
def pupils_files() -> dict[str, str]:
    """Everything that a pupil's device can fetch. Three files load sooner than thirty modules."""
    return {
        "index.html": render("classroom/live/pupil.html"),
        "pupil.js": bundle("classroom/live/pupil.js"),
        "pupil.css": static(*PAGE_STYLES, *LIVE_STYLES),
    }


class PupilsPort:
    """Opens and closes the port, and knows its address."""

    def __init__(self, school: School, network: Network) -> None:
        self._school, self._network = school, network
        self._server: HTTPServer | None = None
        self._chosen_address = ""
        self.port = 0
        self.sockets: set[PupilSocket] = set()
        self.was_reached = False  # Whether any device has fetched the page.

    def open(self) -> None:
        sockets = self._bind()
        self.port, self.was_reached = sockets[0].getsockname()[1], False
        self._school.store.write("server", {"pupils_port": self.port})
        prefix = f"(?:{re.escape(self._network.prefix)}|/)"  # A proxy may take it off, or not.
        application = web.Application(
            [(f"{prefix}socket", PupilSocket), (rf"{prefix}(|pupil\.js|pupil\.css)", PupilFile)],
            default_handler_class=NotFound,
            websocket_max_message_size=MOST_BYTES,
            school=self._school,
            network=self._network,
            port=self,
            **SETTINGS,
        )
        # Only a proxy is believed about where a request came from. That is used for no more than
        # counting wrong codes.
        self._server = HTTPServer(
            application,
            xheaders=bool(self._network.public_url),
            max_body_size=1,
            max_header_size=16_000,
            idle_connection_timeout=30,
        )
        self._server.add_sockets(sockets)

    def close(self) -> None:
        """Tell the devices that the class has ended, so that they stop trying to come back."""
        for each in self.sockets:
            each.send({"screen": "ended"})
        self.stop_listening()

    def stop_listening(self) -> None:
        if self._server:
            self._server.stop()
            in_background(self._server.close_all_connections())  # Browsers keep idle ones open.
        self._server = None
        for each in list(self.sockets):
            each.disconnect()

    def describe(self, code: str) -> Json:
        addresses = self._addresses()
        address = self._chosen_address if self._chosen_address in addresses else addresses[0]
        return {
            "address": address,
            "addresses": addresses,
            "qr": _qr_code(f"{address}#{code}"),
            "was_reached": self.was_reached,
            "is_behind_a_proxy": bool(self._network.public_url),
        }

    def show_address(self, address: str) -> None:
        self._chosen_address = address

    def _bind(self) -> list[socket.socket]:
        """Listen on the port that was asked for, or else on the last one, where devices return."""
        host, wanted = self._network.host, self._network.port
        last = self._school.store.read("server").get("pupils_port", PUPILS_PORT)
        is_resuming = any(each["is_live"] for each in self._school.store.read("rooms").values())
        cause = None
        for port in [last if is_resuming else PUPILS_PORT, 0] if wanted is None else [wanted]:
            try:
                return bind_sockets(port, host, backlog=MOST_SOCKETS)
            except OSError as error:
                cause = error.strerror
        address = host if wanted is None else f"{host}:{wanted}"
        raise KidsGamesError(Say.CANNOT_LISTEN(address=address, cause=cause))

    def _addresses(self) -> list[str]:
        if self._network.public_url:
            return [self._network.public_url]
        host = self._network.host
        hosts = own_addresses() if host in (EVERYWHERE, "::") else [host]
        reachable = [each for each in hosts if not each.startswith("127.")] or hosts
        return [f"http://{f'[{h}]' if ':' in h else h}:{self.port}/" for h in reachable]


@cache
def _qr_code(address: str) -> str:
    return str(segno.make_qr(address, error="m").svg_inline(omitsize=True, light="#fff"))


class PupilFile(Handler):
    def get(self, name: str) -> None:
        port: PupilsPort = self.settings["port"]
        if not port.was_reached:
            port.was_reached = True
            self.school.announce_change()
        self.set_header("Content-Security-Policy", POLICY)
        self.send_file(name or "index.html", pupils_files()[name or "index.html"])


class PupilSocket(Socket):
    """One device. Until it has joined, it may only give the code and choose a name.

    It is sent the "screen" that it should show whenever that changes.
    """

    _device = ""  # It comes with the first message.
    _pupil = ""  # The id of the pupil whose device this is, while it is in the classroom.
    _room: Classroom | None = None
    _knows_code = _has_asked_to_move = False
    _screen: Json | None = None

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        self._allowance, self._counted_at = float(BURST), time.monotonic()
        self._others: set[PupilSocket] = self.settings["port"].sockets
        # When there is no room, a device that has not given the code makes way for a new one.
        if len(self._others) >= MOST_SOCKETS:
            strangers = [each for each in self._others if not (each._pupil or each._knows_code)]
            min(strangers, key=lambda each: each._counted_at, default=self).disconnect()
        if self.ws_connection:
            self._others.add(self)
            self.school.watchers.add(self._update)

    def on_close(self) -> None:
        self._others.discard(self)
        self.school.watchers.discard(self._update)
        self._leave_classroom()

    def disconnect(self) -> None:
        self.on_close()
        self.close()

    def on_message(self, message: str | bytes) -> None:
        if self not in self._others:
            return
        try:
            self._count_message()
            self._receive(json.loads(message))
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            self.disconnect()  # Our own page never sends such a thing.

    def _count_message(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance, self._counted_at = min(BURST, self._allowance + earned) - 1, now
        if self._allowance < 0:
            raise ValueError

    def _receive(self, request: Json) -> None:
        if "ping" in request:
            self.send({"pong": True})
        elif "hello" in request and not self._device:
            self._greet(request["hello"])
        elif not self._device or not re.fullmatch(r"[\w-]{1,50}", request["id"]):
            raise ValueError
        elif "activity" in request and self._room and self._is_still_the_pupils_device():
            self._room.act(self._pupil, self, request)
        else:
            if "activity" not in request:
                self._try(request["action"])
            self.send({"done": request["id"]})

    def _greet(self, hello: Json) -> None:
        self._device = device_of(hello["token"])
        for other in list(self._others):
            if other is not self and other._device == self._device:
                other.send({"screen": "elsewhere"})
                other.disconnect()
        if self.school.live and not self.school.attendance.owner_of(self._device):
            for action in hello.get("so_far", [])[:2]:  # The code, and any request to move.
                self._try(action)
        self._update()

    def _try(self, action: Json) -> None:
        """Carry out a step of joining or leaving, or say why that cannot be done."""
        try:
            attendance = self.school.attendance
            match action["do"]:
                case "code":
                    attendance.check_code(action["code"], self.request.remote_ip or "")
                    self._knows_code = True
                case "join" if self._knows_code:
                    attendance.join(self._device, action["student"])
                case "move" if self._knows_code and not self._pupil:
                    waiting = attendance.moves.get(self._device)
                    if not waiting or waiting.pupil != action["pupil"]:
                        attendance.ask_to_move(self._device, action["pupil"])
                    self._has_asked_to_move = bool(action["pupil"])
                case "leave" if self._is_still_the_pupils_device():
                    if attendance.pupil(self._pupil).is_confirmed:
                        raise KidsGamesError(Say.NOT_THIS_PUPIL())
                    attendance.remove(self._pupil)
                    self._leave_classroom()
                    self._knows_code = True
        except KidsGamesError as error:
            self.send({"problem": str(error), "about": action["do"]})
        self._update()

    def _is_still_the_pupils_device(self) -> bool:
        pupil = (
            self._room and self._room.attendance and self._room.attendance.pupils.get(self._pupil)
        )
        return bool(pupil and pupil.device == self._device)

    def _update(self) -> None:
        """Send the screen if it has changed, and enter or leave the classroom to match."""
        room = self.school.live
        if not (self._device and room and room.attendance):
            return
        if self._pupil and not self._is_still_the_pupils_device():
            self._leave_classroom()
            self._knows_code = False
            self.send({"is_signed_out": True})
        attendance = room.attendance
        pupil = attendance.pupils.get(self._pupil) or attendance.owner_of(self._device)
        move = attendance.moves.get(self._device)
        if self._has_asked_to_move and not move:
            self._has_asked_to_move = False
            if not pupil:
                self.send({"problem": Say.MOVE_REFUSED(), "about": "move"})
        screen: Json = {"screen": "code"}
        if pupil:
            screen = {"screen": "class", "name": pupil.name, "is_confirmed": pupil.is_confirmed}
            screen["is_paused"] = attendance.register.is_paused
        elif move and self._knows_code:
            name = attendance.pupils[move.pupil].name
            screen = {"screen": "moving", "name": name, "number": move.number}
        elif self._knows_code:
            screen = {
                "screen": "names",
                "has_list": bool(attendance.register.students),
                "free": list(attendance.free_names().items()),
                "taken": [[each.id, each.name] for each in attendance.pupils.values()],
            }
        if screen != self._screen:
            self._screen = screen
            self.send(screen)
        if pupil and not self._pupil:
            self._room, self._pupil = room, pupil.id
            room.enter(pupil.id, self)

    def _leave_classroom(self) -> None:
        if self._room:
            self._room.leave(self._pupil, self)
        self._room, self._pupil = None, ""
