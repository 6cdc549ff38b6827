"""The Python side of a site's pages. python-worker.js runs it, and they talk in JSON."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any

from kidsgames.site.in_browser import failed_downloads
from kidsgames.site.messages import Say
from kidsgames.web.wishes import Json

Post = Callable[[Json], None]
Hear = Callable[[Json, Sequence[bytes]], None]


def open_host(kind: str, argument: str, send: Callable[[str], None]) -> Callable[..., None]:
    """Return the function that hears the page's wishes."""

    def post(message: Json) -> None:
        if failed_downloads:
            message = {"unloaded": Say.DID_NOT_ARRIVE(name=failed_downloads[0])}
        send(json.dumps(message))

    os.environ["TQDM_DISABLE"] = "1"
    opener = {"room": _room, "lesson": _lesson, "sheet": _sheet}[kind]
    hear = opener(json.loads(argument), post)
    return lambda wish, *files: hear(json.loads(wish), [file.to_bytes() for file in files])


# Each imports only what its page needs, as the browser compiles every module afresh.
def _room(game: Any, post: Post) -> Hear:
    from kidsgames.playing import saves
    from kidsgames.playing.host import Host
    from kidsgames.playing.rooms import first_table

    host = Host(first_table(game), post, is_room=True)

    def hear(wish: Json, buffers: Sequence[bytes]) -> None:
        host.hear(wish, buffers)
        if wish["do"] != "think":
            post({"remember": saves.saved(host.table)})

    return hear


def _lesson(sources: Any, post: Post) -> Hear:
    from kidsgames.pages.lesson_host import LessonHost

    return LessonHost(sources, post).hear


def _sheet(notebook: Any, post: Post) -> Hear:
    from kidsgames.pages.sheet_host import SheetHost

    return SheetHost(notebook, post).hear
