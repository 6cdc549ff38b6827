"""Starts JupyterLab on this computer when the teacher first asks for a notebook."""

import asyncio
import contextlib
import re
from pathlib import Path
from urllib.parse import quote

from kidsgames.classroom.activities.activity import in_background
from kidsgames.classroom.live.school import School
from kidsgames.classroom.server.addresses import LOOPBACK, Network
from kidsgames.classroom.server.handlers import Refusal
from kidsgames.classroom.server.messages import Say
from kidsgames.classroom.server.signing_in import TeacherHandler
from kidsgames.classroom.server.tied_process import printed_lines, tied_process
from kidsgames.common.errors import KidsGamesError
from kidsgames.questions.sheets.course import INSTALLED, START
from kidsgames.widgets.pages.rendering import render_page

# The address that JupyterLab prints. Its port and its token are of its own choosing.
ADDRESS = re.compile(r"^(?P<lab>http://127\.0\.0\.1:(?P<port>\d+)\S*?/lab)\S*?(?P<token>\?\S+)?$")


def can_open_notebooks(network: Network) -> bool:
    """On a school's server, the teacher's browser could not reach a JupyterLab on loopback."""
    return not network.public_url


def folder_to_copy_to(school: School) -> Path | None:
    """An installed package's notebooks are opened as copies, beside the folder of the marks."""
    return school.markbooks.parent if school.course == INSTALLED else None


class JupyterLab:
    """One run of JupyterLab. It ends when the server does, or from its own File menu."""

    def __init__(self, school: School) -> None:
        copy = folder_to_copy_to(school)
        opening = (
            ["kidsgames", "start", copy] if copy else ["kidsgames.cli.launcher.lab", school.course]
        )
        self._address: re.Match[str] | None = None
        self._last_line: str = Say.NO_CAUSE_GIVEN()
        self.ended = in_background(
            self._run(["-m", *map(str, opening), "--no-browser", f"--ip={LOOPBACK}"])
        )

    async def address_of(self, path: str) -> str:
        """Wait until JupyterLab is ready, and return the address that opens one of its files."""
        while not self.ended.done():
            if found := self._address:
                with contextlib.suppress(OSError):  # It prints the address before it listens there.
                    _, writer = await asyncio.open_connection(LOOPBACK, found["port"])
                    writer.close()
                    return f"{found['lab']}/tree/{quote(path)}{found['token'] or ''}"
            await asyncio.sleep(0.1)
        raise KidsGamesError(Say.NO_JUPYTERLAB(cause=self._last_line))

    async def _run(self, arguments: list[str]) -> None:
        async with tied_process(arguments) as process:
            async for line in printed_lines(process):
                self._last_line = re.sub(r"^\[.*?\] ", "", line)  # Its log begins with the time.
                self._address = self._address or ADDRESS.match(self._last_line)


class NotebookPage(TeacherHandler):
    """A page that asks for JupyterLab with a POST, and goes on to it when it is ready."""

    def prepare(self) -> None:
        super().prepare()
        if not can_open_notebooks(self.network):
            raise Refusal(404, Say.NO_NOTEBOOKS_HERE())

    def get(self) -> None:
        self.send_file(".html", render_page("classroom/server/notebooks.html", assets="."))

    async def post(self) -> None:
        lab: JupyterLab | None = self.settings.get("jupyterlab")
        if lab is None or lab.ended.done():
            lab = self.settings["jupyterlab"] = JupyterLab(self.school)
        try:
            self.finish({"address": await lab.address_of(self.get_query_argument("path", START))})
        except KidsGamesError as error:
            self.finish({"problem": str(error)})
