"""The base classes of every page and socket, on either port. They check Host and Origin."""

import contextlib
import json
from html import escape
from typing import Any
from urllib.parse import urlsplit

from tornado import web, websocket

from kidsgames.classroom.live.school import School
from kidsgames.classroom.server.addresses import Network, is_own_name
from kidsgames.classroom.server.messages import Say
from kidsgames.drawing.html.documents import page
from kidsgames.widgets.component import Json

# The module mimetypes would ask Windows's registry, where other programs may have changed these.
CONTENT_TYPES = {"js": "text/javascript", "css": "text/css", "html": "text/html"}
SETTINGS: Json = {
    "compress_response": True,
    "log_function": lambda handler: None,  # A teacher has no use for a list of requests.
    # A device that has gone to sleep is noticed, and a proxy does not take us to be idle.
    "websocket_ping_interval": 15,
}


class Refusal(web.HTTPError):
    """An error whose words are shown to the visitor."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(status)
        self.words = words


class Handler(web.RequestHandler):
    """Refuses a request that names another host."""

    @property
    def school(self) -> School:
        school: School = self.settings["school"]
        return school

    @property
    def network(self) -> Network:
        network: Network = self.settings["network"]
        return network

    def set_default_headers(self) -> None:
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "SAMEORIGIN")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        if not is_own_name(self.request.host_name, self.network):
            raise Refusal(403, Say.WRONG_HOST())

    def is_own_origin(self, origin: str) -> bool:
        """Whether a request comes from one of our own pages, and not from some other site's."""
        public = urlsplit(self.network.public_url)
        is_public = bool(public.netloc) and origin == f"{public.scheme}://{public.netloc}".lower()
        return is_public or urlsplit(origin).netloc.lower() == self.request.host.lower()

    def send_file(self, name: str, text: str) -> None:
        """Answer with a page, a script or a style sheet."""
        self.set_header("Content-Type", f"{CONTENT_TYPES[name.rpartition('.')[2]]}; charset=utf-8")
        self.finish(text.encode(errors="replace"))

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", [None, None])[1]
        usual = Say.SERVER_FAULT() if status_code >= 500 else Say.NOT_FOUND()
        words = error.words if isinstance(error, Refusal) else usual
        self.send_file("error.html", page("kidsgames", f"<p>{escape(words)}</p>"))


class NotFound(Handler):
    def prepare(self) -> None:
        raise Refusal(404, Say.NOT_FOUND())


class Socket(Handler, websocket.WebSocketHandler):
    """A WebSocket that carries JSON. live/static/connection.js is the other end."""

    def check_origin(self, origin: str) -> bool:
        return self.is_own_origin(origin)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)  # Otherwise a second small message can wait for 40 ms.

    def send(self, message: Json) -> None:
        self.send_text(json.dumps(message))

    def send_text(self, text: str) -> None:
        with contextlib.suppress(websocket.WebSocketClosedError):
            # If the page has gone meanwhile, it is sent everything when it comes back.
            self.write_message(text).add_done_callback(
                lambda sent: sent.cancelled() or sent.exception()
            )
