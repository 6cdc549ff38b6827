"""Finds and reads a board file as people really type it. Each game checks its own keys."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from kidsgames.errors import KidsGamesError, quoted, unknown, whole_number
from kidsgames.files import Upload, decode, read_bytes

FORMAT = 1
BUILT_IN = ("tiny", "small", "classic")
MAX_BYTES = 1_000_000
MAX_SQUARES = 10_000
MAX_FACES = 100
MAX_CARDS = 1_000
MAX_NAMES = 100  # Entries in one section, such as [decks] or [products].

K = TypeVar("K")
V = TypeVar("V")
B = TypeVar("B")


class FrozenDict(dict[K, V]):
    """A dict that cannot change, so that boards and views can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a board cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def tidy_name(name: str) -> str:
    """Letter case and stray spaces never tell two names apart."""
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def grouped(squares: Mapping[int, str]) -> dict[str, list[int]]:
    """{square: name} as a board file has it: {name: [squares]}."""
    groups: dict[str, list[int]] = {}
    for square, name in squares.items():
        groups.setdefault(name, []).append(square)
    return groups


class Section:
    """One section of a board file. Its errors name the key at fault."""

    def __init__(self, entries: object, path: str = "") -> None:
        if not isinstance(entries, Mapping):
            raise KidsGamesError(f"{path} must be a table of names and values: {quoted(entries)}.")
        if len(entries) > MAX_NAMES:
            raise KidsGamesError(f"{path or 'the file'} has more than {MAX_NAMES} entries.")
        self.path = path
        self.entries: dict[str, Any] = {}
        for typed, value in entries.items():
            key = tidy_name(str(typed))
            if not key or key in self.entries:
                self.refuse(key, "this name is given twice." if key else "a name is empty.")
            self.entries[key] = value

    def where(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key

    def refuse(self, key: str, cause: str) -> NoReturn:
        raise KidsGamesError(f"{self.where(key)}: {cause}")

    def allow(self, kind: str, known: Iterable[str]) -> None:
        for key in self.entries:
            if key not in known:
                self.refuse(key, unknown(kind, key, known))

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        if key not in self.entries and default is None:
            self.refuse(key, f"this is missing. Add a line such as {key} = {min(most, 10)}.")
        return _number(self.where(key), self.entries.get(key, default), least, most)

    def squares(self, key: str, last: int) -> list[int]:
        listed = self.entries[key]
        squares = listed if isinstance(listed, list) else [listed]
        return [_number(f"{self.where(key)}: each square", item, 1, last) for item in squares]

    def counts(self) -> dict[str, int]:
        return {key: self.number(key, 0, MAX_CARDS) for key in self.entries}

    def text(self, key: str, default: str) -> str:
        value = self.entries.get(key, default)
        if not isinstance(value, str):
            self.refuse(key, f'this must be text in quotes, as in {key} = "{value}".')
        return " ".join(value.split())

    def section(self, key: str) -> "Section":
        return Section(self.entries.get(key, {}), self.where(key))

    def sections(self, key: str) -> list["Section"]:
        listed = self.entries.get(key, [])
        if not isinstance(listed, list):
            self.refuse(key, f"start each one with a line [[{key}]], in double brackets.")
        return [Section(item, f"{self.where(key)}[{n}]") for n, item in enumerate(listed, 1)]


def _number(name: str, value: object, least: int, most: int) -> int:
    in_quotes = isinstance(value, str) and re.fullmatch(r"\s*[-+]?\d{1,20}\s*", value)
    if in_quotes or (isinstance(value, float) and value.is_integer()):
        value = int(value)  # type: ignore[call-overload]
    return whole_number(name, value, least, most)


def load_board(game: str, board: object, build: Callable[[Section, str], B]) -> B:
    """`build` a board from a built-in name, a path, an upload, or a dict of a file's contents."""
    if isinstance(board, Mapping):
        return _build(game, board, "", build)
    if isinstance(board, Upload):
        name, source, raw = board.name, "", board.content
    else:
        raw = read_bytes(_find(game, board), MAX_BYTES)
        name = source = os.fspath(board)  # type: ignore[call-overload]
    try:
        return _build(game, _parse(decode(raw, MAX_BYTES)), source, build)
    except KidsGamesError as error:
        raise KidsGamesError(f"In the board file {name}, {error}") from None


def _build(game: str, data: object, source: str, build: Callable[[Section, str], B]) -> B:
    section = Section(data, "")
    if section.number("format", 1, 10**6, default=FORMAT) > FORMAT:
        section.refuse("format", "this board needs a newer version of kidsgames.")
    named = tidy_name(section.text("game", game))
    if named != game:
        section.refuse("game", f"this board is for {quoted(named)}, not {game!r}.")
    return build(section, source)


def _find(game: str, board: object) -> Path:
    if not isinstance(board, str | os.PathLike):
        hint = f" For {board} players, write players={board}." if isinstance(board, int) else ""
        raise KidsGamesError(
            f"The board must be {', '.join(map(repr, BUILT_IN))} or the path of a board file, "
            f"not {quoted(board)}.{hint}"
        )
    if isinstance(board, str) and tidy_name(board) in BUILT_IN:
        return Path(__file__).parent / "boards" / f"{game}-{tidy_name(board)}.toml"
    path = Path(os.path.expanduser(board))
    if os.path.isfile(path):
        return path
    if os.path.isdir(path) and str(board):
        raise KidsGamesError(f"{board} is a folder. Give the path of a board file in it.")
    nearby = sorted(str(file) for file in path.parent.glob("*.toml*"))[:10]
    message = unknown("board", os.fspath(board), [*BUILT_IN, *nearby])
    raise KidsGamesError(f"{message} Or give the path of a board file.")


# A comment or a string is left alone. Any other word may be a name that TOML wants in quotes.
_PIECE = re.compile(
    r"""(#.*|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*"|'[^'\n]*')"""
    r"""|([^\s\[\]{}=,."'#]+)|[^\S\n]"""
)


def _parse(text: str) -> dict[str, Any]:
    def repair(piece: re.Match[str]) -> str:
        kept, word = piece.groups()
        if word and re.search("^[‘’]|[“”„«»]", word):
            line = text.count("\n", 0, piece.start()) + 1
            raise KidsGamesError(f'line {line} has curly quotes. Type straight ones: "like this".')
        if word:
            return word if word.isascii() else f'"{word}"'
        return kept or " "  # A non-breaking space becomes a plain one.

    try:
        return tomllib.loads(_PIECE.sub(repair, text))
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+)", str(error))
        lines = text.split("\n")
        shown = f" The line reads: {quoted(lines[int(found[1]) - 1].strip())}." if found else ""
        raise KidsGamesError(f"the text is not valid TOML: {error}.{shown}") from None
