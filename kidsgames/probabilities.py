"""Checks the probabilities and seeds that a user gave."""

import math
import numbers
import random
from collections.abc import Hashable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from kidsgames.errors import KidsGamesError, whole_number
from kidsgames.messages import Say

K = TypeVar("K", bound=Hashable)

ROUNDING = 1e-9  # How far from 1 a sum of floats may be.


def whole_weights(chances: Iterable[tuple[K, Any]], exact: bool) -> dict[K, int]:
    """Whole numbers in proportion to the chances. Repeats add up, and zeros are left out.

    The errors raised here are clauses: the caller says whose probabilities they are.
    """
    ratios = [(key, _ratio(key, chance, exact)) for key, chance in chances]
    scale = math.lcm(*[below for _, (_, below) in ratios])
    weights: dict[K, int] = {}
    for key, (above, below) in ratios:
        if above:
            weights[key] = weights.get(key, 0) + above * (scale // below)
    total = sum(weights.values())
    if total != scale and (exact or abs(Fraction(total, scale) - 1) > ROUNDING):
        found = Fraction(total, scale)
        if abs(found - 1) < ROUNDING:
            raise KidsGamesError(Say.NEARLY_ONE())
        shown = found if max(total, scale) < 10**9 else f"{Decimal(total) / Decimal(scale):.12g}"
        raise KidsGamesError(Say.WRONG_TOTAL(total=shown))
    return weights


def _ratio(key: object, chance: Any, exact: bool) -> tuple[int, int]:
    if type(chance) is Fraction:
        above, below = chance.as_integer_ratio()
    elif isinstance(chance, numbers.Rational):
        above, below = int(chance.numerator), int(chance.denominator)
    elif not isinstance(chance, numbers.Number) or not _is_finite(chance):
        raise KidsGamesError(Say.NOT_A_CHANCE(key=key, chance=chance))
    else:
        above, below = float(chance).as_integer_ratio()  # type: ignore[arg-type]
        if exact and above >= 0:
            near = Fraction(above, below).limit_denominator(10_000)
            raise KidsGamesError(
                Say.FLOAT_CHANCE(
                    key=key, chance=chance, numerator=near.numerator, denominator=near.denominator
                )
            )
    if above < 0:
        raise KidsGamesError(Say.NEGATIVE_CHANCE(key=key, chance=chance))
    return above, below


def _is_finite(number: Any) -> bool:
    try:
        return math.isfinite(number)
    except TypeError:  # A complex number.
        return False


def checked_seed(seed: object) -> int:
    """The user's seed, or a fresh one for the result to record."""
    if seed is None:
        return random.SystemRandom().randrange(10**9)
    return whole_number("seed", seed, least=None)
