"""Reads CSV so that it can be written back byte for byte, with only some cells changed."""

import re
from collections import Counter
from collections.abc import Mapping

from kidsgames.registers.encodings import Decoded
from kidsgames.registers.grids import Place, tidy

SEPARATORS = "\t;|,"


class Delimited:
    """A grid whose cells know where they stand in the text, which the csv module would not say."""

    suffix = ".csv"

    def __init__(self, source: Decoded, separator: str) -> None:
        self._source, self._separator = source, separator
        self.locked: set[Place] = set()
        self.rows: list[list[str]] = [[]]
        self._spans: list[list[tuple[int, int]]] = [[]]  # Quotes and all.
        cell = re.compile(
            rf'(?: *"((?:[^"]|"")*+)" *|([^{separator}\r\n]*))({re.escape(separator)}|\r\n?|\n|\Z)'
        )
        for found in cell.finditer(source.text):
            self.rows[-1].append(
                tidy(found[2] if found[1] is None else found[1].replace('""', '"'))
            )
            self._spans[-1].append((found.start(), found.start(3)))
            if found[3] != separator:
                self.rows.append([])
                self._spans.append([])
        if self.rows[0][0].startswith("sep="):  # Excel's hint.
            self.rows[0] = []

    def patched(self, marks: Mapping[Place, float]) -> bytes:
        text, point, pieces, done = self._source.text, self._decimal_point(), [], 0
        last_columns = [len(spans) - 1 for spans in self._spans]
        for (row, column), mark in sorted(marks.items()):
            value = f"{mark:g}".replace(".", point)
            start, end = self._spans[row][min(column, len(self._spans[row]) - 1)]
            if lacking := max(0, column - last_columns[row]):  # A short row is lengthened.
                start, last_columns[row] = end, column
            if self._separator in value or text[start:end].lstrip().startswith('"'):
                value = f'"{value}"'
            pieces += [text[done:start], self._separator * lacking, value]
            done = end
        return self._source.mark + "".join([*pieces, text[done:]]).encode(self._source.encoding)

    def _decimal_point(self) -> str:
        """The one that the file uses most. With no decimals in it, its separator tells."""
        decimals = (re.fullmatch(r"\d+([.,])\d+", cell) for row in self.rows for cell in row)
        if points := Counter(found[1] for found in decimals if found):
            return points.most_common(1)[0][0]
        return "," if self._separator == ";" else "."
