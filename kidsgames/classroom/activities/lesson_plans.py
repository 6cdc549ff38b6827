"""Finds what a lesson's plan says about each section, for the projector's notes."""

import re

from kidsgames.drawing.html.typesetting import typeset

# A row of the plan's table: its minutes, its sections, and what happens.
ROW = re.compile(r"(?m)^\| *(\d+–\d+) *\|([^|]*)\|(.*)\|$")


def notes_for(section: str, plan: str) -> str:
    """The rows of the plan's table that are about this section, as HTML.

    A row names a section by its number, or by the first words of its heading.
    """
    name = _short_name(section) or "1"
    rows = [
        f"**Minutes {minutes}.** {happens}"
        for minutes, sections, happens in ROW.findall(plan)
        if name in (_short_name(each) for each in re.split(r",|\band\b", sections))
    ]
    return typeset("\n\n".join(rows))


def _short_name(heading: str) -> str:
    return re.split(r"[.:]", heading)[0].strip()
