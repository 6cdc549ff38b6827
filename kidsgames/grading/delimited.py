"""Reads CSV so that it can be written back byte for byte, with only some cells changed."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload
from kidsgames.grading.messages import Say

MAX_BYTES = 5_000_000


class Field(NamedTuple):
    text: str
    start: int  # Where it stands in the file, quotes and all.
    end: int


def decoded(file: Upload) -> tuple[bytes, str, str]:
    """The byte-order mark, the encoding and the text."""
    raw = file.content
    if len(raw) > MAX_BYTES:
        raise KidsGamesError(Say.LIST_TOO_BIG(name=file.name, megabytes=MAX_BYTES // 10**6))
    marks = {
        codecs.BOM_UTF8: "utf-8",
        codecs.BOM_UTF16_LE: "utf-16-le",
        codecs.BOM_UTF16_BE: "utf-16-be",
    }
    mark = next((mark for mark in marks if raw.startswith(mark)), b"")
    for encoding in [marks[mark]] if mark else ["utf-8", "cp1252", "latin-1"]:
        try:
            text = raw[len(mark) :].decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not text.startswith(("PK\3\4", "%PDF", "{\\rtf")):
            return mark, encoding, text
    raise KidsGamesError(Say.LIST_NOT_TEXT(name=file.name))


def rows_of(text: str, separator: str) -> list[list[Field]]:
    """Split CSV into cells that know where they stand, which the csv module would not say."""
    cell = re.compile(
        rf'(?: *"((?:[^"]|"")*+)" *|([^{separator}\r\n]*))({re.escape(separator)}|\r\n?|\n|\Z)'
    )
    rows: list[list[Field]] = [[]]
    for found in cell.finditer(text):
        content = found[2] if found[1] is None else found[1].replace('""', '"')
        content = " ".join(unicodedata.normalize("NFKC", content).split())
        rows[-1].append(Field(content, found.start(), found.start(3)))
        if found[3] != separator:
            rows.append([])
    return [row for row in rows if any(f.text for f in row) and not row[0].text.startswith("sep=")]
