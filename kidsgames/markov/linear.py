"""Solves simultaneous equations in floats, and checks how far the answer can be trusted."""

from collections.abc import Callable
from typing import Any

import numpy as np

from kidsgames.errors import KidsGamesError
from kidsgames.markov.graph import Row

Vector = Any  # A NumPy array.

DENSE = 300  # Up to this many equations NumPy will do, and SciPy is not loaded.
LARGE = 3_000  # Past this many, factoring may fill the memory, so iteration is tried first.
WORST_GROWTH = 1e10  # Rounding errors magnified by more than this leave too few good digits.


def matrix_of(rows: list[Row], kind: type) -> Any:
    """The matrix A of the equations, written as A x = constants."""
    size = len(rows)
    down = [*range(size), *(i for i, row in enumerate(rows) for _ in row.targets)]
    across = [*range(size), *(target for row in rows for target in row.targets)]
    entries = [*(row.total for row in rows), *(-weight for row in rows for weight in row.weights)]
    if size <= DENSE:
        dense: Vector = np.zeros((size, size), kind)
        dense[down, across] = entries
        return dense
    from scipy.sparse import csr_array

    return csr_array((np.array(entries, kind), (down, across)), shape=(size, size))


def factored(matrix: Any) -> Callable[[Vector], Vector] | None:
    """A function that solves A x = b quickly for any b, or None if floats find A singular."""
    try:
        if isinstance(matrix, np.ndarray):
            return np.linalg.inv(matrix).dot
        from scipy.sparse.linalg import splu

        return splu(matrix.astype(float).tocsc()).solve  # type: ignore[no-any-return]
    except (np.linalg.LinAlgError, RuntimeError):
        return None


def growth(matrix: Any, solve: Callable[[Vector], Vector]) -> float:
    """How much solving can magnify a rounding error (Skeel's condition number).

    The inverse of A has no negative entry, so one solve finds it.
    """
    magnified = solve(abs(matrix) @ np.ones(matrix.shape[0]))
    return float(magnified.max()) if magnified.min() > 0 else np.inf


def solve_in_floats(rows: list[Row], constants: list[float]) -> list[float]:
    matrix, wanted = matrix_of(rows, float), np.array(constants, float)
    solve = _iterative(matrix) if len(rows) > LARGE else factored(matrix)
    if solve is None or growth(matrix, solve) > WORST_GROWTH:
        raise KidsGamesError(
            "This chain stays among some of its states for billions of steps, and in floats the "
            "answer would be mostly rounding error. Use exact=True, with Fractions."
        )
    return solve(wanted).tolist()  # type: ignore[no-any-return]


def _iterative(matrix: Any) -> Callable[[Vector], Vector]:
    """Iterate, but believe the answer only if it fits every equation. Otherwise, factor."""
    from scipy.sparse.linalg import bicgstab

    direct = None

    def solve(wanted: Vector) -> Vector:
        nonlocal direct
        if direct is None:
            x = np.zeros_like(wanted)
            with np.errstate(all="ignore"):
                for _ in range(3):
                    left = wanted - matrix @ x
                    size = abs(left).max() or 1.0
                    x += size * bicgstab(matrix, left / size, rtol=1e-10, maxiter=500)[0]
                    slack = 1e-14 * (abs(matrix) @ abs(x) + abs(wanted))
                    if (abs(wanted - matrix @ x) <= slack).all():
                        return x
            direct = factored(matrix) or np.zeros_like  # Zeros fail the check on growth.
        return direct(wanted)

    return solve
