"""What a page and Python send each other."""

from collections.abc import Sequence
from typing import Any

from kidsgames.files import Upload

Json = dict[str, Any]  # A wish, or an answer to one.


def sent_file(wish: Json, buffers: Sequence[bytes]) -> Upload | None:
    """The file that dom.js's `sendFile` sent with a wish, if any. An empty one has no buffer."""
    return Upload(wish["name"], b"".join(buffers)) if "name" in wish else None
