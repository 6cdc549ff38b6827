"""Probabilities that are SymPy formulas. SymPy is imported only once one has been met."""

import numbers

from kidsgames.errors import KidsGamesError, TooBigError
from kidsgames.markov.graph import Number, Row, State
from kidsgames.markov.messages import Say
from kidsgames.markov.solvers.arithmetic import Arithmetic, Symbols

MAX_SYMBOLS = 10


def is_formula(chance: object) -> bool:
    return hasattr(chance, "free_symbols") and not isinstance(chance, numbers.Number)


def evaluated(chance: Number) -> Number:
    """A formula without symbols, such as sqrt(2) / 2, as a float."""
    if not is_formula(chance):
        return chance
    if chance.free_symbols:
        raise KidsGamesError(Say.SYMBOL_IN_FLOATS(chance=chance))
    return chance.evalf()


def formula_weights(pairs: list[tuple[State, Number]]) -> dict[State, Number]:
    """Check a row that has formulas in it. Repeats add up, and zeros are left out."""
    import sympy

    weights: dict[State, Number] = {}
    for state, chance in pairs:
        formula = sympy.sympify(chance) if isinstance(chance, numbers.Number) else chance
        if not isinstance(formula, sympy.Expr) or formula.has(sympy.Float) or formula.is_negative:
            raise KidsGamesError(Say.BAD_FORMULA(state=state, chance=chance))
        weights[state] = weights.get(state, 0) + formula
    total = sum(weights.values())
    if sympy.expand(total) != 1 and (total := sympy.simplify(total)) != 1:
        raise KidsGamesError(Say.WRONG_TOTAL(total=total))
    return {state: formula for state, formula in weights.items() if sympy.cancel(formula) != 0}


def as_formulas(row: Row) -> Row:
    import sympy

    return Row(row.targets, tuple(sympy.S(weight) / row.total for weight in row.weights), 1)


def arithmetic_for(rows: list[Row]) -> Arithmetic:
    """The arithmetic of the smallest field that holds every weight."""
    import sympy

    weights = [weight for row in rows for weight in row.weights]
    if len(set().union(*(weight.free_symbols for weight in weights))) > MAX_SYMBOLS:
        raise TooBigError(Say.TOO_MANY_SYMBOLS(most=MAX_SYMBOLS))
    field, _ = sympy.construct_domain(weights, field=True)
    return Symbols(field)
