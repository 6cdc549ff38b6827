"""Other ways to the same answers. Each does its imports, and returns the work to be timed."""

import tomllib
from fractions import Fraction
from pathlib import Path
from random import Random

from boards import explored

CLASSIC = Path(__file__).parent.parent / "kidsgames" / "games" / "boards" / "looping-classic.toml"


def equations(board):
    """6 x[i] - sum(rolls * x[target]) = 6, for every square but the end, which comes last."""
    *rows, _ = explored(board)
    matrix = [{j: -rolls for j, rolls in row.items() if j < len(rows)} for row in rows]
    for i, row in enumerate(matrix):
        row[i] = row.get(i, 0) + 6
    return matrix


def icepool(board):
    import icepool

    def step(square):
        return icepool.Die([board.move(square, roll) for roll in range(1, 7)])

    return lambda: icepool.mean_time_to_absorb(step, 0)


def flint(board):
    from flint import fmpz_mat

    def work():
        rows = equations(board)
        matrix = fmpz_mat(len(rows), len(rows))
        for i, row in enumerate(rows):
            for j, entry in row.items():
                matrix[i, j] = entry
        mean = matrix.solve(fmpz_mat([[6]] * len(rows)))[0, 0]
        return Fraction(int(mean.p), int(mean.q))

    return work


def sympy(board):
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    def work():
        rows = equations(board)
        size = len(rows)
        entries = {
            i: {j: QQ(n) for j, n in (row | {size: 6}).items()} for i, row in enumerate(rows)
        }
        solved, _ = DomainMatrix(entries, (size, size + 1), QQ).rref(method="GJ")
        mean = solved[0, size].element
        return Fraction(int(mean.numerator), int(mean.denominator))

    return work


def stormpy(board):
    import stormpy
    from stormpy import Rational, models
    from stormpy.datastructures import SparseMatrixBuilder

    def work():
        rows = explored(board)
        size, sixths = len(rows), [Rational(f"{n}/6") for n in range(7)]
        matrix = SparseMatrixBuilder[Rational](size, size, force_dimensions=False)
        for i, row in enumerate(rows):
            for j, rolls in sorted((row or {i: 6}).items()):
                matrix.add_next_value(i, j, sixths[rolls])
        labels = models.StateLabeling(size)
        for label, state in (("init", 0), ("end", size - 1)):
            labels.add_label(label)
            labels.add_label_to_state(label, state)
        turns = {"": models.SparseRewardModel[Rational]([sixths[6]] * size)}
        parts = models.SparseModelComponents[Rational](matrix.build(), labels, turns)
        question = stormpy.parse_properties('R=? [F "end"]')[0]
        return str(
            stormpy.model_checking(models.SparseDtmc[Rational](parts), question)[0]
        ).partition(" ")[0]

    return work


def bicgstab(board):
    import numpy as np
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import bicgstab

    rows = equations(board)
    down, across, entries = zip(
        *((i, j, n / 6) for i, row in enumerate(rows) for j, n in row.items()), strict=True
    )
    matrix, ones = csr_array((entries, (down, across))), np.ones(len(rows))

    def work():
        x, _ = bicgstab(matrix, ones, rtol=1e-10)
        assert abs(matrix @ x - ones).max() < 1e-6
        return float(x[0])

    return work


def chain_loop(board, games):
    def work():
        uniform, jumps, end, turns = Random(1).random, board.jumps, board.end, 0
        for _ in range(games):
            square = 0
            while square != end:
                turns += 1
                reached = square + int(uniform() * 6) + 1
                if reached <= end:
                    square = jumps.get(reached, reached)
        return turns / games

    return work


def quantecon(board, games):
    import numpy as np
    from quantecon import MarkovChain

    MarkovChain([[1.0]]).simulate(2, init=0, num_reps=1)  # It compiles itself on first use.

    def work():
        rows = explored(board)
        matrix = np.zeros((len(rows), len(rows)))
        for i, row in enumerate(rows):
            matrix[i, list(row or [i])] = [rolls / 6 for rolls in row.values()] or 1
        # Its paths have one length. Hardly one game in 100,000 is longer than this.
        paths = MarkovChain(matrix).simulate(300, init=0, num_reps=games, random_state=1)
        return float((paths != len(rows) - 1).sum() / games)

    return work


def looping_loop(games):
    """Four hoarders on the classic board, written for that case alone."""
    board = tomllib.loads(CLASSIC.read_text(encoding="utf-8"))
    end, colours = board["exit"], [*board["decks"], "any"]
    full = [
        [card for card, n in deck.items() for _ in range(n)] for deck in board["decks"].values()
    ]
    balloons = {at: colours.index(c) for c, squares in board["balloons"].items() for at in squares}

    def play(uniform):
        decks, hands, squares = [list(deck) for deck in full], [[], [], [], []], [0, 0, 0, 0]
        seat, inside, turns = int(uniform() * 4), 4, 0

        def advance(mover, roll):
            square = squares[mover] = squares[mover] + roll
            if (colour := balloons.get(square)) is not None:
                deck = decks[colour] if colour < 4 else next(filter(None, decks[::-1]), None)
                if deck:
                    hands[mover].append(deck.pop(int(uniform() * len(deck))))
            return square >= end

        while inside > 1:
            seat = (seat + 1) % 4
            if (square := squares[seat]) >= end:
                continue
            turns, hand, card = turns + 1, hands[seat], None
            if square + 6 >= end:
                for card in ("back10", "back5", "reverse", "others", None):
                    if card in hand:
                        hand.remove(card)
                        break
            if card is None:
                roll = int(uniform() * 6) + 1
                if square + roll >= end and "stop" in hand:
                    hand.remove("stop")
                else:
                    inside -= advance(seat, roll)
            elif card == "others":
                for other in ((seat + 1) % 4, (seat + 2) % 4, (seat + 3) % 4):
                    if squares[other] < end:
                        inside -= advance(other, int(uniform() * 6) + 1)
            elif card == "reverse":
                squares[seat] -= int(uniform() * 6) + 1
            else:
                squares[seat] -= 10 if card == "back10" else 5
        return turns

    def work():
        uniform = Random(1).random
        return sum(play(uniform) for _ in range(games)) / games

    return work
