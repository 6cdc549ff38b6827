"""Every value in data/reference.json, which a separate implementation of the rules produced."""

import json
import math

import pytest
from helpers import DATA
from sympy import Rational

import kidsgames as kg

ROWS = json.loads((DATA / "reference.json").read_text())


def game_of(row):
    kind, name = row["board"].split("-")
    board = DATA / "autofit-crowded.toml" if name == "crowded" else name
    options = {key: row[key] for key in ("players", "first", "square") if key in row}
    game = {"looping": kg.Looping, "autofit": kg.Autofit}[kind]
    return game(board, **options, **row.get("house_rules", {}))


def answer(row, exact):
    game, strategy = game_of(row), row["strategy"]
    match row["quantity"]:
        case "mean turns":
            return kg.turns(game, strategy, exact=exact).mean
        case "variance of turns":
            return kg.turns(game, strategy, exact=exact).variance
        case "card value":
            return kg.card_value(game, row["card"], strategy, exact=exact)
        case "seat 0 wins":
            return kg.win_chances(game, strategy, exact=exact)[0]
    raise AssertionError(row["quantity"])


def label(row):
    keys = ("board", "quantity", "players", "strategy", "card", "house_rules")
    return " ".join(str(row[key]) for key in keys if key in row)


def case(row):
    is_slow = "classic" in row["board"] or ("small" in row["board"] and "card" in row)
    return pytest.param(row, marks=[pytest.mark.slow] if is_slow else [])


SOLVED = [case(row) for row in ROWS if "standard_error" not in row]
SIMULATED = [case(row) for row in ROWS if "standard_error" in row]


@pytest.mark.parametrize("row", SOLVED, ids=label)
def test_exact(row):
    found = answer(row, exact=True)
    assert isinstance(found, Rational)
    if "tolerance" in row:
        assert abs(found - Rational(row["value"])) < row["tolerance"]
    else:
        assert found == Rational(row["value"])


@pytest.mark.parametrize("row", SOLVED, ids=label)
def test_floats(row):
    found = answer(row, exact=False)
    assert isinstance(found, float)
    assert found == pytest.approx(float(Rational(row["value"])), abs=1e-9)


@pytest.mark.parametrize("row", SIMULATED, ids=label)
def test_simulated(row):
    run = kg.simulate(game_of(row), row["strategy"], games=4_000, seed=1)
    margin = 3.5 * math.hypot(run.standard_error, row["standard_error"])
    assert abs(run.mean - float(row["value"])) < margin
