"""Stores the state of the classes that are going on, so that they survive a restart."""

import json
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kidsgames.classroom.live.messages import Say
from kidsgames.common.errors import KidsGamesError
from kidsgames.widgets.component import Json

FORMAT = 1


class Store:
    """Values that can be written as JSON, each under a key in a named section.

    With no `path`, they are held in memory.
    """

    def __init__(self, path: Path | None) -> None:
        try:
            self._database = sqlite3.connect(path or ":memory:")
            if self._database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise KidsGamesError(Say.NEWER_STORE(path=path))
            # A save then outlives this process, without 200 answers each waiting for the disk.
            self._database.executescript(f"""
                PRAGMA journal_mode = WAL;
                PRAGMA synchronous = NORMAL;
                PRAGMA secure_delete = ON;
                PRAGMA user_version = {FORMAT};
                CREATE TABLE IF NOT EXISTS saved (section, key, value, PRIMARY KEY (section, key));
            """)
        except sqlite3.DatabaseError as error:
            raise KidsGamesError(Say.DAMAGED_STORE(path=path, cause=error)) from None

    def read(self, section: str) -> Json:
        """Return all the values in a section, by key, in the order in which the keys came."""
        query = "SELECT key, value FROM saved WHERE section = ? ORDER BY rowid"
        return {key: json.loads(value) for key, value in self._database.execute(query, [section])}

    def write(self, section: str, values: Mapping[str, Any]) -> None:
        """Save some values in a section. A value of None removes its key."""
        self.write_sections({section: values})

    def write_sections(self, sections: Mapping[str, Mapping[str, Any]]) -> None:
        """Save all the values of all these sections, or none of them."""
        save = "INSERT INTO saved VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
        remove = "DELETE FROM saved WHERE section = ? AND key = ?"
        with self._database:
            for section, values in sections.items():
                for key, value in values.items():
                    if value is None:
                        self._database.execute(remove, [section, key])
                    else:
                        self._database.execute(save, [section, key, json.dumps(value)])

    def clear(self, section: str) -> None:
        """Remove a section and those inside it, whose names go on after a slash."""
        remove = "DELETE FROM saved WHERE instr(section || '/', ?) = 1"
        with self._database:
            self._database.execute(remove, [f"{section}/"])
        self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The log has pupils' work too.

    def close(self) -> None:
        self._database.close()
