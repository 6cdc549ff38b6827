"""Reads notebooks as people hand them in, and finds things in their code without running it."""

import ast
import json
import re
import warnings
from typing import Any, NamedTuple

from kidsgames.errors import KidsGamesError
from kidsgames.files import decode
from kidsgames.sheets.messages import Say

MAX_BYTES = 50_000_000
MAX_CELLS = 1_000
MAX_SOURCE = 1_000_000  # Characters in all the cells, without their outputs.
NAME = "student_name"


class Notebook(NamedTuple):
    """The kind and the source of each cell."""

    kinds: list[str]
    sources: list[str]

    def of_kind(self, kind: str) -> list[str]:
        return [source for k, source in zip(self.kinds, self.sources, strict=True) if k == kind]


def read_notebook(raw: bytes) -> Notebook:
    """Read a notebook's cells. Its errors are clauses, which follow the file's name."""
    if not raw.strip():
        raise KidsGamesError(Say.EMPTY_NOTEBOOK())
    if raw.startswith(b"%PDF"):
        raise KidsGamesError(Say.PDF_NOT_NOTEBOOK())
    if len(raw) > MAX_BYTES:
        raise KidsGamesError(Say.NOTEBOOK_TOO_BIG(megabytes=MAX_BYTES // 10**6))
    text = ""
    try:
        text = decode(raw, MAX_BYTES)
        cells = json.loads(text)["cells"]
        kinds = [str(cell["cell_type"]) for cell in cells]
        sources = [re.sub(r"\r\n?", "\n", "".join(cell["source"])) for cell in cells]
    except (KidsGamesError, KeyError, TypeError, ValueError, RecursionError):
        is_cut = (
            text.lstrip().startswith("{") and not text.rstrip().endswith("\n}") and '"cell' in text
        )
        raise KidsGamesError(Say.CUT_NOTEBOOK() if is_cut else Say.NOT_A_NOTEBOOK()) from None
    if len(cells) > MAX_CELLS or sum(map(len, sources)) > MAX_SOURCE:
        raise KidsGamesError(Say.NOTEBOOK_TOO_LONG(cells=MAX_CELLS, characters=MAX_SOURCE))
    return Notebook(kinds, [source.encode(errors="replace").decode() for source in sources])


def statements(source: str) -> list[ast.stmt]:
    """A cell's statements, or none if it is not Python. Magic lines count as `pass`."""
    for text in (source, re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source)):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(text).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return []


def defines(source: str, variable: str) -> bool:
    """Whether some code seems to assign a variable, or to define it as a function."""
    name = re.escape(variable)
    return bool(
        re.search(
            rf"(?m)^\s*(def\s+{name}\b|(\w+\s*,\s*)*{name}\s*(,[\w\s,]*|:[^=\n]*)?=(?!=))", source
        )
    )


def is_check(statement: ast.stmt) -> bool:
    """Whether a statement is a call of `kg.check`."""
    call: Any = statement.value if isinstance(statement, ast.Expr) else None
    return (
        isinstance(call, ast.Call)
        and "check" in ast.unparse(call.func).split(".")[:2]
        and (ast.unparse(call.func).startswith(("kg.", "kidsgames.")))
    )


def without(source: str, unwanted: list[ast.stmt]) -> str:
    """The source with some statements replaced by `pass`. Line numbers stay as they were."""
    lines = [line.encode() for line in source.split("\n")]  # Python counts columns in bytes.
    for node in reversed(unwanted):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        joined = lines[first][: node.col_offset] + b"pass" + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [joined] + [b""] * (last - first)
    return b"\n".join(lines).decode()


def typed_name(notebook: Notebook) -> str:
    """The name in the name cell, even if its quotes went missing."""
    for source in notebook.sources:
        for typed in re.findall(rf"(?m)^\s*{NAME}\s*=(.*)", source):
            try:
                name = ast.literal_eval(typed.strip()[:500])
            except (SyntaxError, ValueError, TypeError, RecursionError):
                name = typed.partition("#")[0].strip().strip("\"'“”‘’„")
            if isinstance(name, str) and name.strip(" ."):
                return " ".join(name.encode(errors="replace").decode().split())[:100]
    return ""
