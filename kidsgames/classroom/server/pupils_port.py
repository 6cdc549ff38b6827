"""The pupils' port. It serves one page with its script and style, and one socket, and no more."""

import re
import socket
from base64 import b64encode
from functools import cache
from hashlib import sha256

import segno
from tornado import web
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from kidsgames.classroom.activities.activity import in_background
from kidsgames.classroom.live.school import School
from kidsgames.classroom.server.addresses import EVERYWHERE, PUPILS_PORT, Network, own_addresses
from kidsgames.classroom.server.handlers import SETTINGS, Handler, NotFound
from kidsgames.classroom.server.messages import Say
from kidsgames.classroom.server.pupil_socket import MOST_SOCKETS, PupilSocket
from kidsgames.common.errors import KidsGamesError
from kidsgames.drawing.charts.frame import ARROW_KEYS
from kidsgames.drawing.html.assets import static
from kidsgames.drawing.html.documents import render
from kidsgames.drawing.html.scripts import bundle
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.rendering import PAGE_STYLES

MOST_BYTES = 64_000  # In one message.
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
            idle_connection_timeout=10,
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
        self.set_header("Connection", "close")  # Windows can watch only 512 connections at a time.
        self.send_file(name or "index.html", pupils_files()[name or "index.html"])
