"""A class's games, however they arrive."""

from types import SimpleNamespace

import numpy as np
import pytest
from handling import said, wish

import kidsgames as kg

TINY = kg.Looping("tiny", players=1, draws=False)
BOTH = {"Ann Lee": [2, 3], "Zoë": [4, 2]}


@pytest.mark.parametrize("typed", ["2,3, 2", "2 3\r\n2\n", "2\t3;2.0,", "[2, 3, 2]", [2, 3, 2]])
def test_bare_numbers_however_they_are_typed(typed):
    pool = kg.pool(typed, kg.turns(TINY, "never"))
    assert pool.turns == [2, 3, 2] and "mean 2.33 turns (exact: 2.52)" in said(pool)


def test_a_pool_takes_numpys_numbers():
    assert kg.pool(list(np.array([2, 3]))).turns == kg.pool(np.array([2, 3])).turns == [2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee 2 3\nZoë 4 2",
        "Ann Lee: 2, 3\n\nZoë - 4,2\nBen\n",
        "\ufeffName\tGame 1\tGame 2\r\nAnn Lee\t2\t3\r\nBen\t\t\r\nZoë\t4\t2\r\n",
        "Name;Game 1;Game 2;Mean\nAnn Lee;2;3;2,5\nZoë;4;2;3\nAverage;3;3;",
        "First name,Last name,1st,2nd,Total\nAnn,Lee,2,3,5\nZoë,,4,2,6",
        "Name\t1\t2\nAnn Lee\t2\t3\nZoë\t4\t2",
        "Ann Lee\tZoë\n2\t4\n3\t2",
        "Game\tAnn Lee\tZoë\n1\t2\t4\n2\t3\t2",
        "\tAnn Lee\tZoë\n1\t2\t4\n2\t3\t2",
        "Name,Period,Game 1,Game 2\nAnn Lee,4,2,3\nZoë,4,4,2\nMean,,3,2.5",
        "Our games\nYear 9\t\t\n\nName\tGame 1\tGame 2\nAnn Lee\t2\t3\nZoë\t4\t2",
        "Name,Game 1,Game 2,Comment\nAnn Lee,2,3,fun\nZoë,4,2,",
        "Ann Lee 2\nZoë 4\nAnn Lee 3\nZoë 2",
        # As Google's forms and Microsoft's give them.
        '"Timestamp","Your name","How many turns?"\n'
        '"2026/03/02 9:14:05 AM GMT","Ann Lee","2, 3"\n"2026/03/02 9:15:40 AM GMT","Zoë","4 2"',
        "02/03/2026 09:14:05\tAnn Lee\t2\t3\n02/03/2026 09:15:40\tZoë\t4\t2",
        "ID\tStart time\tCompletion time\tEmail\tName\tGame 1\tGame 2\n"
        "1\t3/2/26 9:14:05\t3/2/26 9:15:00\ta@school.test\tAnn Lee\t2\t3\n"
        "2\t3/2/26 9:14:07\t3/2/26 9:16:00\tz@school.test\tZoë\t4\t2",
    ],
)
def test_rows_with_names(text):
    assert kg.pool(text).games == BOTH


def test_a_tally_is_counted_out():
    assert kg.pool("Turns\tFrequency\n2\t3\n3\t1\n4\t0").turns == [2, 2, 2, 3]


@pytest.mark.parametrize("typed", ["Ann 2 24", "Ann 2 1"])
def test_a_length_that_this_game_cannot_have_is_pointed_out(typed):
    assert "not a number of turns from 2 to 7" in said(kg.pool(typed, possible=range(2, 8)))


def test_numbered_students_keep_their_numbers():
    assert kg.pool("Student 1\t2\t3\nStudent 2: 4").games == {"Student 1": [2, 3], "Student 2": [4]}


def test_each_student_is_a_dot_and_what_was_not_counted_is_said():
    shown = said(kg.pool("Name\tGame 1\tGame 2\tTotal\n<b>Ann\t2\t3\t5\nBen\t4\t2\t6"))
    assert "&lt;b&gt;Ann: 2.5" in shown and "Ben: 3" in shown
    assert "Not counted as games: Total." in shown


@pytest.mark.parametrize(
    "typed", ["2 <b>", "2 2.5", "2 0", "2 -3", "2 99999", "Ann 2 x 3", "1\tAnn\t2\t3"]
)
def test_a_bad_entry_is_named_and_nothing_is_guessed(typed):
    pool = kg.pool(f"Ben 2\n{typed}")
    with pytest.raises(kg.KidsGamesError, match="Entry 2 on line 2"):
        assert pool.turns
    assert "Entry 2 on line 2" in said(pool)


def test_too_much_is_refused():
    assert "room for 200,000" in said(kg.pool("2 " * 200_000))
    assert "line 1" in said(kg.pool("2" * 150_000))


def test_what_was_typed_is_kept_when_the_cell_is_run_again(monkeypatch):
    parent = {"metadata": {"cellId": "pooling"}}
    shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: parent), execution_count=1)
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    first, second = kg.pool([2]), kg.pool("5")
    wish(first, "rows", rows="Ann 3 4")
    assert (first.turns, second.turns) == ([2, 3, 4], [5])
    shell.execution_count = 2
    assert (kg.pool([2, 6]).turns, kg.pool("7").turns) == ([2, 6, 3, 4], [7])
    parent["metadata"]["cellId"] = "another"
    assert kg.pool().turns == []


def test_a_pools_games_can_be_drawn_again_without_a_box():
    first = kg.pool([5, 5])
    wish(first, "rows", rows="Ann Lee 2 3")
    again = kg.pool(first.games)
    assert again.games == first.games and "Your own mean" in said(again)
    assert "box" not in [each["kind"] for each in again.latest["scene"]["parts"]]
