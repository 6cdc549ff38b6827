"""The teacher's server for tests of the home page, and a client that signs in like a browser."""

import asyncio
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from helpers import ROOT

from kidsgames.classroom.live.store import Store
from kidsgames.classroom.server.addresses import LOOPBACK, Network
from kidsgames.classroom.server.serving import Options, running


class SignedIn:
    """Follows a secret link, and keeps its cookie. `url` is the address at which it arrived."""

    def __init__(self, link):
        self.link, self.opener = link, build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        with self.opener.open(link) as reply:
            self.url = reply.url

    def fetch(self, address, fields=None, **headers):
        """Return the status and the body. With `fields`, the request is a POST."""
        body = None if fields is None else urlencode(fields).encode()
        try:
            with self.opener.open(Request(urljoin(self.url, address), body, headers)) as reply:
                return reply.status, reply.read()
        except HTTPError as refusal:
            return refusal.code, refusal.read()

    def text(self, address="", fields=None):
        status, body = self.fetch(address, fields)
        assert status == 200, (address, status)
        return body.decode()


@contextmanager
def home_server(markbooks, course=ROOT, public_url=""):
    """Run a server in a thread, and give a client that has signed in to it."""
    options = Options(course, markbooks, 0, Network(LOOPBACK, 0, public_url))
    link, is_over = Future(), threading.Event()

    async def serve():
        try:
            async with running(options, Store(None)) as server:
                link.set_result(server.link)
                await asyncio.to_thread(is_over.wait)
        except Exception as error:
            link.set_exception(error)

    (thread := threading.Thread(target=asyncio.run, args=[serve()])).start()
    try:
        yield SignedIn(link.result())
    finally:
        is_over.set()
        thread.join()


def wait_until(condition):
    """Return the first true value of `condition`. The test's own time limit ends a hang."""
    while not (value := condition()):
        time.sleep(0.05)
    return value


def printed_link(server):
    """The secret link that a `Server` prints as its first line."""
    wait_until(lambda: "\n" in server.log.read_text())
    return server.log.read_text().splitlines()[0]
