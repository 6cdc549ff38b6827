"""Small random chains, and the plain matrix algebra to check them against."""

import math

import numpy as np
import pytest
import sympy
from hypothesis import settings
from hypothesis import strategies as st
from sympy import Matrix, Rational, eye

import kidsgames as kg

P = sympy.Symbol("p")
AT = {P: Rational(2, 7)}
# Symbols are slow on random matrices, so the default run tries them on only a few.
kinds = pytest.mark.parametrize(
    "kind", ["exact", "floats", pytest.param("symbols", marks=pytest.mark.beyond_the_sample)]
)
few = settings(max_examples=25)


@st.composite
def matrices(draw, irreducible=False, ends=0):
    """Often reducible or periodic. The first `ends` states absorb."""
    period = draw(st.sampled_from([1, 1, 2, 3]))
    size = period * draw(st.integers(max(1, math.ceil((ends + 1) / period)), 6 // period))
    rows = []
    for i in range(size):
        weight = st.sampled_from([0, 0, 1, 2, 5])
        row = [draw(weight) if (j - i) % period == 1 % period else 0 for j in range(size)]
        row[(i + 1) % size] += irreducible or not any(row)
        rows.append([int(i == j) for j in range(size)] if i < ends else row)
    return Matrix([[Rational(weight, sum(row)) for weight in row] for row in rows])


def chain_of(matrix, kind, start=0):
    """With symbols, the first row that has a choice is a formula that equals it at AT."""
    rows = matrix.tolist()
    if kind == "floats":
        return kg.Chain.from_matrix(np.array(rows, float), start, exact=False)
    for row in [row for row in rows if max(row) < 1][: kind == "symbols"]:
        one, other, *_ = [j for j, chance in enumerate(row) if chance]
        shift = (P - AT[P]) / 100
        row[one], row[other] = row[one] + shift, row[other] - shift
    return kg.Chain.from_matrix(rows, start)


def agrees(found, right):
    if isinstance(right, dict):
        return found.keys() == right.keys() and all(agrees(found[s], right[s]) for s in right)
    if isinstance(found, float | np.ndarray):
        return np.allclose(found, np.array(right, float), rtol=1e-11, atol=1e-13)
    return found.subs(AT) == right


def limit(matrix):
    """The average of P's powers: the projection onto its fixed vectors."""
    gap = eye(matrix.rows) - matrix
    right, left = Matrix.hstack(*gap.nullspace()), Matrix.hstack(*gap.T.nullspace()).T
    return right * (left * right).inv() * left


def nonzero(row):
    return {state: chance for state, chance in enumerate(row) if chance}
