"""Runs the teacher's server on loopback, and stands in for the pages that connect to it.

with CourseServer(tmp_path) as server:
    teacher = server.teacher()
    teacher.direct("start_live")
    device = server.device().join(teacher.live["code"])
"""

import asyncio
import json
import secrets
import threading
from contextlib import ExitStack
from http.cookiejar import CookieJar
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import websocket
from helpers import ROOT

from kidsgames.classroom.live.store import Store
from kidsgames.classroom.server.addresses import LOOPBACK, Network
from kidsgames.classroom.server.serving import Options, running

PATIENCE = 120  # In seconds. Only a failing test waits it out.


class Client:
    """A page's socket. `received` has every message that it has read."""

    def __init__(self, address, hello, **options):
        address = f"{address.replace('http', 'ws', 1)}socket"
        self.socket = websocket.create_connection(
            address, timeout=PATIENCE, http_no_proxy=["*"], skip_utf8_validation=True, **options
        )
        self.received, self.activity, self._unread = [], None, 0
        self.send({"hello": hello})

    def send(self, message):
        self.socket.send(json.dumps(message))

    def read(self):
        if not (text := self.socket.recv()):
            raise ConnectionError("The server has closed the connection.")
        self.received.append(message := json.loads(text))
        self.activity = message.get("activity", self.activity)
        return message

    def until(self, is_so):
        """Read messages until `is_so()`."""
        while not is_so():
            self.read()

    def expect(self, key, where=lambda value: True):
        """The value under this key in the activity's next such message, since the last one."""
        while True:
            self.until(lambda: self._unread < len(self.received))
            message = self.received[self._unread].get("message", {})
            self._unread += 1
            if key in message and where(message[key]):
                return message[key]

    def latest(self, key):
        """The value under this key in the latest message that has one, or else None."""
        both = (each for m in reversed(self.received) for each in (m, m.get("message", {})))
        return next((message[key] for message in both if key in message), None)

    def request(self, action, **more):
        """Send an action, and return what arrives until it is acknowledged."""
        first, request = len(self.received), {"id": secrets.token_hex(8), "action": action, **more}
        self.send(request)
        while not self.read().get("done", "").endswith(request["id"]):
            pass
        return self.received[first:]

    def act(self, do, **details):
        """Send an action to the activity."""
        self.until(lambda: self.activity)
        return self.request({"do": do, **details}, activity=self.activity["id"])

    def direct(self, do, **details):
        """Send an action on the class. Return the problem with it, or None."""
        answers = self.request({"do": do, **details})
        return next((each["problem"] for each in answers if "problem" in each), None)

    def catch_up(self):
        """Read all that the server has sent so far."""
        self.send({"ping": True})
        while "pong" not in self.read():
            pass

    def forget(self):
        """Empty `received`, which would otherwise grow through a long run."""
        self.received, self._unread = [], 0

    def close(self):
        self.socket.shutdown()


class TeachersPage(Client):
    """The private view, or the projector. `link` is the secret link."""

    def __init__(self, link, is_private=True, lesson="", room=None):
        cookies = CookieJar()
        build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies)).open(f"{link}page.css").close()
        cookie = "; ".join(f"{each.name}={each.value}" for each in cookies)
        hello = {"is_private": is_private, "room": room, "lesson": lesson}
        super().__init__(f"http://{urlsplit(link).netloc}/", hello, cookie=cookie)
        self.until(lambda: self.latest("class"))

    @property
    def live(self):
        return self.latest("class")["live"]

    def id_of(self, device):
        def find():
            return next((p["id"] for p in self.live["pupils"] if p["name"] == device.name), None)

        self.until(find)
        return find()


class Device(Client):
    """A pupil's page."""

    def __init__(self, address, token=None, **options):
        self.token = token or secrets.token_hex(16)
        super().__init__(address, {"token": self.token}, **options)
        self.until(lambda: self.latest("screen"))

    @property
    def name(self):
        return next(each["name"] for each in reversed(self.received) if "is_paused" in each)

    def join(self, code, student=""):
        """Join under a friendly name, or as the student who has this id or short name."""
        assert self.direct("code", code=code) is None
        ids = {short: key for key, short in self.latest("free")}
        assert self.direct("join", student=ids.get(student, student)) is None
        return self


class CourseServer:
    """The server, in a thread of this process. `url` is its secret link."""

    def __init__(self, folder, course=ROOT, network=None):
        self.course, self.markbooks = course, folder / "marking"
        self._options = Options(course, self.markbooks, 0, network or Network(LOOPBACK, 0))
        self._clients = ExitStack()

    def __enter__(self):
        started = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(started)])
        self._thread.start()
        assert started.wait(PATIENCE)
        return self

    def __exit__(self, *error):
        self._clients.close()
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    async def _serve(self, started):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        async with running(self._options, Store(None)) as server:
            self.school, self.url, self.application = server
            started.set()
            await self._stop.wait()

    def call(self, function):
        """Call a function in the server's own thread, and return its result."""

        async def in_the_loop():
            return function()

        return asyncio.run_coroutine_threadsafe(in_the_loop(), self._loop).result()

    @property
    def root(self):
        return f"http://{urlsplit(self.url).netloc}/"

    @property
    def pupils_url(self):
        return f"http://{LOOPBACK}:{self.school.door.port}/"

    def teacher(self, **options):
        return self._closed_later(TeachersPage(self.url, **options))

    def projector(self, lesson=""):
        return self.teacher(is_private=False, lesson=lesson)

    def device(self, token=None, **options):
        return self._closed_later(Device(self.pupils_url, token, **options))

    def _closed_later(self, client):
        self._clients.callback(client.close)
        return client
