"""Writes a version's values: into its text, as Markdown, and into its code, as Python."""

import math
import numbers
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from kidsgames.bank.messages import Say
from kidsgames.errors import KidsGamesError, crash_cause
from kidsgames.markov.chain import Chain

GAP = re.compile(r"\{\{(?!\{)(.+?)\}\}")
HALF_A_GAP = re.compile(r"\{ *(\w+) *\}")
FORMULA = re.compile(r"(?s)(?<!\\)(\$\$?).*?\1|`.*?`")
DOLLARS = re.compile(r"(?<!\\)\$\$?")


def filled_in(text: str, variables: dict[str, Any]) -> str:
    """A teacher's text, with the value of each {{ expression }} in its place."""

    def fill(gap: re.Match[str]) -> str:
        is_in_formula = len(DOLLARS.findall(GAP.sub("x", text[: gap.start()]))) % 2 == 1
        try:
            value = eval(gap[1].strip(), variables)
        except Exception as error:
            raise KidsGamesError(Say.BAD_GAP(gap=gap[0], cause=crash_cause(error))) from None
        return _latex(value) if is_in_formula else _words(value)

    for name in HALF_A_GAP.findall(FORMULA.sub("", GAP.sub("x", text))):
        if name in variables:
            raise KidsGamesError(Say.SINGLE_BRACES(name=name))
    return GAP.sub(fill, text)


def _entries(value: Any) -> list[Any] | None:
    """What is in a collection, or None if it is a single value."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, set | frozenset):
        return sorted(value)
    return list(value) if isinstance(value, list | tuple | range) else None


def _words(value: Any) -> str:
    if isinstance(value, str):
        return value
    entries = _entries(value)
    if entries is not None and not any(map(_entries, entries)):
        words = list(map(_words, entries))
        return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
    if isinstance(value, float) or (isinstance(value, numbers.Rational) and value.denominator == 1):
        return _latex(value).replace("-", "−")
    return f"${_latex(value)}$"


def _latex(value: Any) -> str:
    if isinstance(value, numbers.Rational):
        sign, above, below = "-" if value < 0 else "", abs(value.numerator), value.denominator
        return f"{sign}{above}" if below == 1 else rf"{sign}\tfrac{{{above}}}{{{below}}}"
    if isinstance(value, float):
        return f"{value:z.10g}"
    if (entries := _entries(value)) is not None:
        if not any(map(_entries, entries)):
            return r",\ ".join(map(_latex, entries))
        rows = (" & ".join(map(_latex, row)) for row in entries)
        return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
    if hasattr(value, "free_symbols"):
        import sympy

        return str(sympy.latex(value))
    if isinstance(value, str):
        return value
    raise KidsGamesError(Say.NOT_FOR_TEXT(value=value))


def without_float_noise(value: Any, is_exact: bool) -> Any:
    """An answer in which each float is the number that its author meant.

    >>> without_float_noise([(1 - 0.7) * (1 - 0.85), 1 - 2 / 3], is_exact=True)
    [0.045, Fraction(1, 3)]
    """
    if isinstance(value, dict):
        return {key: without_float_noise(part, is_exact) for key, part in value.items()}
    if isinstance(value, list | tuple | frozenset):
        return type(value)(without_float_noise(part, is_exact) for part in value)
    if not isinstance(value, float) or not math.isfinite(value):
        return value
    short, simple = float(f"{value:.6g}"), Fraction(value).limit_denominator(10**6)
    is_short = math.isclose(short, value, rel_tol=1e-10)
    if is_exact and not is_short and math.isclose(simple, value, rel_tol=1e-14):
        return simple
    rounded = short if is_short else float(f"{value:.12g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 10**12 else rounded


def literal(value: Any, is_mathematics: bool = False) -> str:
    """Python for a plain value, a game or a chain. In mathematics a fraction is just 2/3."""

    def each(part: Any) -> str:
        return literal(part, is_mathematics)

    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        exact = Fraction(int(value.numerator), int(value.denominator))
        return str(exact) if is_mathematics or exact.denominator == 1 else repr(exact)
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value):
        return repr(float(value))
    if value is None or isinstance(value, bool | str | range):
        return repr(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{each(key)}: {each(part)}" for key, part in value.items()) + "}"
    if (entries := _entries(value)) is not None:
        inside = ", ".join(map(each, entries))
        if isinstance(value, set | frozenset):
            return f"{{{inside}}}" if entries else "set()"
        return f"({inside},)" if isinstance(value, tuple) and entries else f"[{inside}]"
    if type(value).__module__.startswith("kidsgames.games.") and hasattr(value, "players"):
        return f"kg.{value!r}"
    if isinstance(value, Chain):
        rows = [[value.starting(a).after(1).get(b, 0) for b in value.states] for a in value.states]
        start, states = literal(dict(value.after(0))), literal(list(value.states))
        return f"kg.Chain.from_matrix({literal(rows)}, initial={start}, states={states})"
    raise KidsGamesError(Say.NOT_PLAIN(value=value))
