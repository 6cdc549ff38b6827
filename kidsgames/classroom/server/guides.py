"""Serves the course's docs: the guides as HTML, with their pictures and the worksheets."""

import asyncio
import posixpath
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from kidsgames.classroom.server.handlers import Refusal
from kidsgames.classroom.server.messages import Say
from kidsgames.classroom.server.notebooks import can_open_notebooks
from kidsgames.classroom.server.signing_in import TeacherHandler
from kidsgames.classroom.site.guides import guide_html, guide_title
from kidsgames.games.catalogue import GAMES
from kidsgames.questions.sheets.course import START, listed_lessons
from kidsgames.widgets.pages.rendering import render_page

SENT_AS_THEY_ARE = {".pdf": "application/pdf", ".png": "image/png", ".jpg": "image/jpeg"}
# The notebooks for which this server has a page of its own, besides the lessons.
OWN_PAGES = {
    START: "index.html",
    "notebooks/marking.ipynb": "marking.html",
    **{f"notebooks/play-{game}.ipynb": f"{game}.html" for game in GAMES},
}


def served_docs(course: Path) -> dict[str, Path]:
    """Every file of the docs that is served, by its address. A link out of the docs is not one."""
    docs = course / "docs"
    return {
        _page_for(path.relative_to(course).as_posix()): path
        for path in sorted(docs.rglob("[!.]*"))
        if path.suffix in (".md", *SENT_AS_THEY_ARE)
        and path.is_file()
        and path.resolve().is_relative_to(docs.resolve())
    }


def read_guide(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _page_for(path: str) -> str:
    return f"{path.removesuffix('.md')}.html" if path.endswith(".md") else path


class GuidePage(TeacherHandler):
    async def get(self, address: str) -> None:
        # In a thread, as a long guide with many formulas would hold up a live class.
        await asyncio.to_thread(self._read_course)
        if (path := self._docs.get(address)) is None:
            raise Refusal(404, Say.NOT_FOUND())
        if path.suffix == ".md":
            self.send_file(".html", await asyncio.to_thread(self._render, address))
        else:
            self.set_header("Content-Type", SENT_AS_THEY_ARE[path.suffix])
            self.finish(path.read_bytes())

    def _read_course(self) -> None:
        self._docs = served_docs(self.school.course)
        lessons = listed_lessons((self.school.course / START).read_bytes())
        self._pages = OWN_PAGES | {f"notebooks/{name}.ipynb": f"{name}.html" for name in lessons}

    def _render(self, address: str) -> str:
        folder, markdown = posixpath.dirname(address), read_guide(self._docs[address])
        top = posixpath.relpath(".", folder)

        def link(target: str) -> str:
            file, mark, anchor = target.partition("#")
            found = self._address_of(posixpath.normpath(f"{folder}/{unquote(file)}"))
            return found and f"{top}/{found}{mark}{quote(unquote(anchor))}"

        title, text = guide_title(markdown), guide_html(markdown, link)
        return render_page("classroom/server/guide.html", assets=top, title=title, text=text)

    def _address_of(self, path: str) -> str:
        """Where a link to a file of the course leads, from the home page, or "" for nowhere."""
        if _page_for(path) in self._docs:
            return quote(_page_for(path))
        if path in self._pages:
            return quote(self._pages[path])
        is_in_the_course = ".." not in PurePosixPath(path).parts
        if is_in_the_course and can_open_notebooks(self.network):
            return (
                f"notebooks.html?path={quote(path)}" if (self.school.course / path).exists() else ""
            )
        return ""
