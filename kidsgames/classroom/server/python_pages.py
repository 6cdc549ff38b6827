"""The game rooms and the marking page. Each open tab has a Python process of its own."""

import json
import secrets
from tempfile import TemporaryDirectory

from kidsgames.classroom.activities.activity import TEACHER, in_background
from kidsgames.classroom.live.activity_process import ActivityProcess
from kidsgames.classroom.server.signing_in import TeacherHandler, TeacherSocket
from kidsgames.classroom.site.rooms import room_cells, room_page, room_picture, room_style
from kidsgames.widgets.component import Json
from kidsgames.widgets.pages.rendering import render_page


class PythonSocket(TeacherSocket):
    """Joins one page to one activity. widgets/pages/static/python.js is the other end."""

    _process: ActivityProcess | None = None

    def run_activity(self, settings: Json) -> None:
        """Start the activity. It is also given a "scratch" folder, which is removed at its end."""
        self._unfinished: set[str] = set()
        scratch = TemporaryDirectory(prefix="kidsgames-", ignore_cleanup_errors=True)
        first = {"settings": settings | {"scratch": scratch.name}, "saved": {}, "pupils": {}}
        self._process = process = ActivityProcess(first, self._on_batch, self.close)

        async def tidy_up() -> None:
            with scratch:
                await process.ended

        in_background(tidy_up())

    def on_message(self, message: str | bytes) -> None:
        assert self._process
        action, action_id = json.loads(message), secrets.token_hex(8)
        self._unfinished.add(action_id)
        self._process.send({"sender": TEACHER, "action": action, "id": action_id})

    def on_close(self) -> None:
        self._stop_if_unwanted()

    def _on_batch(self, batch: Json) -> None:
        for _, message in batch["send"]:
            self.send_text(message)
        self._unfinished.difference_update(batch["done"])
        self._stop_if_unwanted()

    def _stop_if_unwanted(self) -> None:
        # If the tab is closed while a class's work is being graded, the grading is finished first.
        if self._process and self.ws_connection is None and not self._unfinished:
            self._process.stop()


class RoomSocket(PythonSocket):
    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        self.run_activity({"kind": "cells", "cells": room_cells(args[0])})


class MarkingSocket(PythonSocket):
    """Its address may name a folder of the teacher's own "solutions", beside that of the marks."""

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        markbooks, own = self.school.markbooks, self.get_query_argument("solutions", "")
        solutions = own and str(markbooks.parent / own)
        self.run_activity({"kind": "marking", "markbooks": str(markbooks), "solutions": solutions})


class RoomPage(TeacherHandler):
    def get(self, game: str) -> None:
        self.send_file(".html", room_page(game, ".", {"socket": f"{game}-socket"}))


class RoomPicture(TeacherHandler):
    def get(self, game: str) -> None:
        self.set_header("Content-Type", "image/svg+xml")
        self.finish(room_picture(game))


class RoomStyle(TeacherHandler):
    def get(self) -> None:
        self.send_file(".css", room_style())


class MarkingPage(TeacherHandler):
    def get(self) -> None:
        html = render_page(
            "classroom/server/marking.html",
            assets=".",
            python={"socket": "marking-socket"},
            markbooks=self.school.markbooks,
        )
        self.send_file(".html", html)
