"""Starts the server, and runs it until Ctrl+C."""

import asyncio
import contextlib
import hashlib
import secrets
import socket
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jupyter_core.paths import jupyter_runtime_dir
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from kidsgames.classroom.activities.activity import PROJECTOR
from kidsgames.classroom.live.activity_process import stop_all
from kidsgames.classroom.live.school import School
from kidsgames.classroom.live.store import Store
from kidsgames.classroom.server.addresses import LOOPBACK, TEACHERS_PATH, Network
from kidsgames.classroom.server.messages import Say
from kidsgames.classroom.server.pupils_port import PupilsPort
from kidsgames.classroom.server.teachers_port import teachers_application
from kidsgames.common.errors import KidsGamesError, unknown
from kidsgames.common.files import exclusive_lock
from kidsgames.questions.sheets.course import START, listed_lessons
from kidsgames.questions.templates.lesson_names import lesson_name, lesson_of_file

OPEN_FILES = 4096


class Options(NamedTuple):
    """What the command line says about a server."""

    course: Path
    markbooks: Path  # The folder that has a folder for each class.
    port: int  # The teacher's port to try first. With 0, it is any port, and nothing is stored.
    network: Network = Network()
    page: str = ""  # The page to open.
    is_live: bool = False  # Whether to start a live class at once.


class Running(NamedTuple):
    """A server that has been started."""

    school: School
    link: str  # The secret link, to which the name of any page may be added.
    application: Application  # The teacher's routes.


def lesson_page(course: Path, lesson: str) -> str:
    """The name of the projector's page for a lesson, which is given by its number or its file."""
    names = listed_lessons((course / START).read_bytes())
    wanted = lesson.lower().removesuffix(".ipynb")
    short = {str(lesson_of_file(name) or name): name for name in names}
    name = short.get(str(lesson_name(wanted)), wanted)
    if name not in names:
        raise KidsGamesError(unknown(Say.NO_SUCH_LESSON, lesson, short))
    return f"{quote(name)}.html"


def serve(options: Options, show: Callable[[str, list[str]], None]) -> None:
    """Serve until Ctrl+C. `show` is given the address of the first page, and some lines to print.

    If this server is running already, as after a second double click, it only shows its address.
    """
    _allow_many_connections()
    with _open_store(options) as (store, is_ours):
        if is_ours:
            asyncio.run(_serve(options, store, show))
        elif link := store.read("server").get("link"):
            show(link + options.page, [Say.ALREADY_RUNNING()])
        else:
            raise KidsGamesError(Say.STILL_STARTING())


async def _serve(options: Options, store: Store, show: Callable[[str, list[str]], None]) -> None:
    async with running(options, store) as (school, link, _):
        lines: list[str] = [Say.RUNNING()]
        if public := options.network.public_url:
            through_proxy = f"{public}{TEACHERS_PATH}{link.split('/')[-2]}/{options.page}?proxy"
            lines.append(Say.THROUGH_THE_PROXY(address=through_proxy))
        if school.live:
            code = school.attendance.register.code
            lines.append(Say.PUPILS_JOIN(address=school.door.describe(code)["address"], code=code))
        show(link + options.page, lines)
        await school.keep_time()


@contextlib.asynccontextmanager
async def running(options: Options, store: Store) -> AsyncIterator[Running]:
    """Run a server in this event loop, for the length of a `with` block."""
    sockets, saved = _bind(options), store.read("server")
    port = sockets[0].getsockname()[1]
    # The secret stays the same, so that open pages come back by themselves after a restart.
    secret = saved.get("secret") or secrets.token_urlsafe(24)
    link = f"http://{LOOPBACK}:{port}/{secret}/"
    store.write("server", {"secret": secret, "link": link})

    school = School(store, options.course, options.markbooks)
    school.door = pupils_port = PupilsPort(school, options.network)
    application = teachers_application(school, options.network, secret, port)
    server = HTTPServer(application)
    try:
        await school.reopen()
        if options.is_live:
            school.start_live(school.room_for(PROJECTOR, None))
        server.add_sockets(sockets)
        yield Running(school, link, application)
    finally:
        server.stop()
        pupils_port.stop_listening()
        school.stop()
        await stop_all()


def _allow_many_connections() -> None:
    """Each device needs an open file, and macOS lets a program have only 256 unless it asks."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if usual != resource.RLIM_INFINITY and usual < OPEN_FILES:
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _bind(options: Options) -> list[socket.socket]:
    try:
        return bind_sockets(options.port, LOOPBACK)
    except (OSError, OverflowError) as error:
        if options.network.public_url:  # A proxy could not follow us to another port.
            raise KidsGamesError(Say.PORT_IS_TAKEN(port=options.port, cause=error)) from None
        return bind_sockets(0, LOOPBACK)


@contextlib.contextmanager
def _open_store(options: Options) -> Iterator[tuple[Store, bool]]:
    """Yield the store of this folder's server on this port, and whether no other server has it.

    It is kept where Jupyter keeps its own secrets, and not in a folder that may be shared.
    """
    if not options.port:
        yield Store(None), True
        return
    folder = Path(jupyter_runtime_dir()) / "kidsgames"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    name = f"{hashlib.sha256(bytes(options.markbooks)).hexdigest()[:12]}-{options.port}"
    with (
        exclusive_lock(folder / f"{name}.lock", wait=0) as is_ours,
        contextlib.closing(Store(folder / f"{name}.sqlite")) as store,
    ):
        yield store, is_ours
