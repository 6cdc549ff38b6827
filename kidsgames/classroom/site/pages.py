"""The site's guides, such as the glossary and the games' rules, and a room for each game."""

import re

from kidsgames.classroom.site.course_pages import python_settings
from kidsgames.classroom.site.guides import guide_html, guide_title
from kidsgames.classroom.site.rooms import room_cells, room_page, room_style
from kidsgames.games.catalogue import GAMES
from kidsgames.widgets.pages.rendering import render_page


def guide_pages(files: dict[str, bytes], app: str) -> dict[str, str]:
    """The docs as HTML, since JupyterLite would show their Markdown source."""

    def link(target: str) -> str:
        target = re.sub(r"^([\w-]+)\.md", r"\1.html", target)
        return target.replace("../notebooks/", "../notebooks/index.html?path=notebooks/")

    guides = {name: content.decode() for name, content in files.items() if name.startswith("docs/")}
    return {
        f"{app}/{name.removesuffix('.md')}.html": render_page(
            "classroom/site/guide.html", title=guide_title(text), text=guide_html(text, link)
        )
        for name, text in guides.items()
    }


def room_pages(pyodide: str, wheels: list[str], app: str) -> dict[str, str]:
    """A page for each game. It leaves out Jupyter, which is most of a notebook's download."""
    files = {f"{app}/game.css": room_style()}
    for game in GAMES:
        cells = {"controller": "cells", "argument": room_cells(game)}
        files[f"{game}.html"] = room_page(game, app, python_settings(pyodide, wheels, app) | cells)
    return files
