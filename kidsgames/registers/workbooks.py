"""Reads an .xlsx workbook, and fills in a copy by changing only our cells in its XML.

Saving through openpyxl would drop what it does not know, such as text boxes and sparklines.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from kidsgames.errors import KidsGamesError
from kidsgames.files import Upload
from kidsgames.registers.grids import MOST_COLUMNS, MOST_ROWS, Place, tidy
from kidsgames.registers.messages import Say

MAX_UNPACKED = 50_000_000
WORKBOOK = "xl/workbook.xml"
# In the schema, these come after the settings for calculation.
LATER = "oleSize|customWorkbookViews|pivotCaches|smartTag|webPublish|fileRecoveryPr|extLst"


class Tab:
    """One tab of a workbook, as a grid."""

    suffix = ".xlsx"

    def __init__(self, file: Upload, values: Any, formulas: Any) -> None:
        self._file, self._part = file, values._worksheet_path
        self.name: str = values.title
        self.rows = [[_text(cell.value) for cell in row] for row in _rows(values, file)]
        self.locked = self._merged() | {
            (cell.row - 1, cell.column - 1)
            for row in _rows(formulas, file)
            for cell in row
            if cell.data_type == "f"
        }

    def _merged(self) -> set[Place]:
        """The cells in which a mark would be hidden, or would stand for two students."""
        with zipfile.ZipFile(io.BytesIO(self._file.content)) as archive:
            merges = _elements("mergeCell", archive.read(self._part).decode())
        found = set()
        for merge in merges:
            left, top, right, bottom = range_boundaries(_attribute("ref", merge))
            rows = range(top - 1, min(bottom, len(self.rows)))
            columns = range(left - 1, min(right, MOST_COLUMNS))
            usable = {(top - 1, left - 1)} if top == bottom else set()
            found |= set(product(rows, columns)) - usable
        return found

    def patched(self, marks: Mapping[Place, float]) -> bytes:
        copy = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(self._file.content)) as old:
            changed = {self._part: _with_marks(old.read(self._part).decode(), marks)}
            if any(re.search(rb"<(\w+:)?f[ >]", old.read(n)) for n in _tab_parts(old)):
                changed[WORKBOOK] = _recalculating(old.read(WORKBOOK).decode())
            with zipfile.ZipFile(copy, "w") as new:
                for entry in old.infolist():
                    new.writestr(entry, changed.get(entry.filename) or old.read(entry))
        return copy.getvalue()


def tabs(file: Upload) -> list[Tab]:
    """The tabs that can be seen. The one that was open when it was saved comes first."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                raise KidsGamesError(Say.TOO_BIG(name=file.name))
            if any(name.endswith("vbaProject.bin") for name in archive.namelist()):
                raise KidsGamesError(Say.NOT_A_LIST(name=file.name))
        with warnings.catch_warnings(action="ignore"):  # Of what it would drop, if it saved.
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=only)
                for only in (True, False)
            )
            shown = [tab for tab in values.worksheets if tab.sheet_state == "visible"]
            shown.sort(key=lambda tab: tab is not values.active)
            return [Tab(file, tab, formulas[tab.title]) for tab in shown]
    except KidsGamesError:
        raise
    except Exception:  # A damaged file raises errors of many kinds.
        raise KidsGamesError(Say.NOT_A_LIST(name=file.name)) from None


def _rows(tab: Any, file: Upload) -> Iterator[Any]:
    tab.reset_dimensions()  # Some programs state them wrongly.
    for number, row in enumerate(tab.iter_rows()):
        if number < MOST_ROWS:
            yield row[:MOST_COLUMNS]
        elif any(cell.value is not None for cell in row):  # Empty rows may only have a colour.
            raise KidsGamesError(Say.TOO_BIG(name=file.name))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value))


def _tab_parts(archive: zipfile.ZipFile) -> list[str]:
    return [name for name in archive.namelist() if name.startswith("xl/worksheets/")]


def _elements(tag: str, xml: str) -> Iterator[re.Match[str]]:
    """Each such element, with its namespace's prefix, its attributes and what is inside it."""
    opening = rf"<(?P<prefix>(?:\w+:)?){tag}(?P<attributes>(?:\s[^>]*?)?)"
    return re.finditer(rf"(?s){opening}(?:/>|>(?P<inside>.*?)</(?P=prefix){tag}>)", xml)


def _attribute(name: str, element: re.Match[str]) -> str:
    found = re.search(rf"""\s{name}=["']([^"']*)""", element["attributes"])
    return found[1] if found else ""


def _with_marks(xml: str, marks: Mapping[Place, float]) -> str:
    by_row: dict[int, dict[int, float]] = {}
    for (row, column), mark in marks.items():
        by_row.setdefault(row + 1, {})[column + 1] = mark
    pieces, done, number = [], 0, 0
    for found in _elements("row", xml):
        number = int(_attribute("r", found) or number + 1)  # A row need not say its number.
        if number in by_row:
            cells = _row_with_marks(found, number, by_row[number])
            pieces += [xml[done : found.start("inside")], cells]
            done = found.end("inside")
    return "".join([*pieces, xml[done:]])


def _row_with_marks(row: re.Match[str], number: int, marks: Mapping[int, float]) -> str:
    cells, styles, column, end = {}, {}, 0, 0
    for cell in _elements("c", row["inside"]):
        letters = _attribute("r", cell).rstrip("0123456789")
        column = column_index_from_string(letters) if letters else column + 1
        cells[column], styles[column] = row["inside"][end : cell.end()], _attribute("s", cell)
        end = cell.end()
    for column, mark in marks.items():
        style = f' s="{styles[column]}"' if styles.get(column) else ""
        c, v, place = f"{row['prefix']}c", f"{row['prefix']}v", get_column_letter(column)
        cells[column] = f'<{c} r="{place}{number}"{style}><{v}>{mark:g}</{v}></{c}>'
    return "".join(cells[column] for column in sorted(cells)) + row["inside"][end:]


def _recalculating(xml: str) -> str:
    """Have the workbook's formulas worked out when it is opened, or its totals would be stale."""
    if settings := next(_elements("calcPr", xml), None):
        others = re.sub(r"""\sfullCalcOnLoad=["']\w*["']""", "", settings["attributes"])
        if _attribute("fullCalcOnLoad", settings) in ("1", "true"):
            return xml
        start, end = settings.span("attributes")
        return f'{xml[:start]}{others} fullCalcOnLoad="1"{xml[end:]}'
    following = rf"<(\w+:)?(?:{LATER})|</(\w+:)?workbook>"
    return re.sub(following, r'<\1\2calcPr fullCalcOnLoad="1"/>\g<0>', xml, count=1)
