"""The site's own pages: the front page, the guides, and a room for each game."""

import json
import re
from html import escape
from pathlib import Path
from posixpath import normpath
from string import Template
from urllib.parse import unquote

from kidsgames.drawing.boards.tinting import show_board
from kidsgames.errors import KidsGamesError
from kidsgames.games.catalogue import GAMES
from kidsgames.site.course_pages import START, address_of
from kidsgames.site.messages import Say
from kidsgames.web.scripts import WIDGET_STYLES, static
from kidsgames.web.typesetting import typeset

STATIC = Path(__file__).parent / "static"


def front_page(files: dict[str, bytes], app: str) -> dict[str, str]:
    """The page and its pictures, by name. The lessons are those in the start notebook's table."""

    def cell(text: str) -> str:
        if not (link := re.fullmatch(r"\[(.*)\]\((.*\.ipynb)\)", text)):
            return f"<td>{escape(text)}</td>"
        if (path := normpath(f"notebooks/{unquote(link[2])}")) not in files:
            raise KidsGamesError(Say.BROKEN_LINK(page=START, link=link[2]))
        address = address_of(path, files, app)
        return f'<td><a href="{address}" data-notebook="{escape(path)}">{escape(link[1])}</a></td>'

    text = "\n".join("".join(cell["source"]) for cell in json.loads(files[START])["cells"])
    lines = re.findall(r"(?m)^\| *(\[.*)\|", text)
    rows = [f"<tr>{''.join(cell(part.strip()) for part in line.split('|'))}</tr>" for line in lines]
    pictures = {f"{name}.svg": show_board(rules("small")).svg for name, rules in GAMES.items()}
    page = _filled("index.html", app=app, lessons="\n".join(rows))
    return pictures | {"index.html": page, "pages.css": _read("pages.css")}


def guide_pages(files: dict[str, bytes], app: str) -> dict[str, str]:
    """The docs as HTML, since JupyterLite would show their Markdown source."""

    def anchored(heading: re.Match[str]) -> str:
        name = "-".join(re.findall(r"\w+", re.sub("<.*?>", "", heading[2]).lower()))
        return f'<{heading[1]} id="{name}">{heading[2]}<'

    pages = {}
    for name, content in files.items():
        if name.startswith("docs/"):
            html = re.sub(r"<(h\d)>(.*)<", anchored, typeset(content.decode()))
            html = re.sub(r'(href="\w+)\.md', r"\1.html", html)
            html = html.replace(
                'href="../notebooks/', 'href="../notebooks/index.html?path=notebooks/'
            )
            title = escape(content.decode().splitlines()[0].strip("# "))
            page = _filled("guide.html", title=title, text=html)
            pages[f"{app}/{name.removesuffix('.md')}.html"] = page
    return pages


def room_pages(pyodide: str, wheel: str, app: str) -> dict[str, str]:
    """Rooms that run the game without Jupyter, which is most of a notebook's download and wait."""
    files = {
        f"{app}/game.css": static(WIDGET_STYLES),
        f"{app}/room.js": static("pages/python.js", "site/room.js"),
        f"{app}/python-worker.js": static("site/python-worker.js"),
    }
    for name, rules in GAMES.items():
        python = {"pyodide": pyodide, "wheels": [wheel], "host": "room", "argument": name}
        fields = {"game": name, "title": rules.__name__, "python": json.dumps(python)}
        files[f"{name}.html"] = _filled("room.html", app=app, **fields)
    return files


def _filled(name: str, **fields: str) -> str:
    return Template(_read(name)).substitute(fields)


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
