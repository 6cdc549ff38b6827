"""The Python side of a site's game room. room-worker.js runs it, and they talk in JSON."""

import json
from collections.abc import Callable
from typing import Any

from kidsgames.playing import saves
from kidsgames.playing.host import Host
from kidsgames.playing.rooms import first_table


def open_room(game: str, send: Callable[[str], None]) -> Callable[..., None]:
    """Return the function that hears the page's wishes."""
    host = Host(first_table(game), lambda message: send(json.dumps(message)), False, is_room=True)

    def hear(wish: str, *files: Any) -> None:
        host.hear(said := json.loads(wish), [file.to_bytes() for file in files])
        if said["do"] != "think":
            send(json.dumps({"remember": saves.saved(host.table)}))

    return hear
