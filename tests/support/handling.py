"""Handles a lesson's piece without a browser."""

import json


def flattened(parts):
    for part in parts:
        yield part
        yield from flattened(part.get("parts", []))


def scene(piece):
    return json.loads(json.dumps(piece.latest["scene"]))


def part(piece, key):
    return next(each for each in flattened(scene(piece)["parts"]) if each["key"] == key)


def said(piece):
    """All the words and pictures that it shows, and any problem."""
    shown = [
        each.get("text") or each.get("html") or "" for each in flattened(scene(piece)["parts"])
    ]
    return " ".join([*shown, scene(piece)["problem"]])


def wish(piece, do, value=None, **typed):
    piece.hear({"do": do, "value": value, "typed": typed})
    return said(piece)
