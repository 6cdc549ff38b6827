"""Holds the files that the page uploads, until they have been read."""

import os
import tempfile
from pathlib import Path

from kidsgames.assessment.rosters.grids import MAX_BYTES
from kidsgames.common.files import Upload, cannot_write, read_bytes
from kidsgames.widgets.component import Json


class UploadFolder:
    """A temporary folder of uploads. The page describes a `file` by a number, a name and a date."""

    def __init__(self, parent: Path | None = None) -> None:
        self._folder = tempfile.TemporaryDirectory(
            prefix="kidsgames-", dir=parent, ignore_cleanup_errors=True
        )

    def receive(self, piece: bytes, file: Json, offset: int) -> None:
        """Store one piece of a file. Files come in pieces, as a kernel's messages are limited."""
        path = self.path_of(file)
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("ab" if offset else "wb") as opened:
                opened.write(piece)
        except OSError as error:
            raise cannot_write(path, error) from None
        os.utime(path, (file["when"],) * 2)

    def path_of(self, file: Json) -> Path:
        return Path(self._folder.name) / str(int(file["number"])) / Path(file["name"]).name

    def list_in(self, file: Json) -> Upload:
        """Read an uploaded class list or gradebook."""
        return Upload(file["name"], read_bytes(self.path_of(file), MAX_BYTES))
