"""Turns a guide's Markdown into HTML, for the site and for the teacher's server."""

import re
from html import unescape

from kidsgames.drawing.html.anchors import anchor_for, without_anchors
from kidsgames.widgets.pages.rendering import Links, page_text


def guide_title(markdown: str) -> str:
    return markdown.partition("\n")[0].strip("# \r")


def guide_html(markdown: str, links: Links) -> str:
    """A guide's text as HTML, in which a link can lead to any heading."""

    def anchored(heading: re.Match[str]) -> str:
        name = anchor_for(unescape(re.sub("<.*?>", "", heading[2])))
        return f'<{heading[1]} id="{name}">{heading[2]}<'

    html = page_text(without_anchors(markdown), links, with_meanings=False)
    return re.sub(r"<(h\d)>(.*)<", anchored, html)
