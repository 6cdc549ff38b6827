"""The board editor, driven as its page would drive it."""

import random_games
from hypothesis import given
from hypothesis import strategies as st

import kidsgames as kg


def wish(editor, do, **details):
    editor._hear(None, {"do": do, **details}, [])
    return editor._scene


def change(editor, square, label, value=None):
    wish(editor, "select", square=square)
    return wish(editor, "change", label=label, value=value)["problem"]


def test_adding_and_removing_squares_moves_the_balloons_along():
    editor = kg.edit_board(kg.Looping("tiny"))
    change(editor, 2, "Add a square after it")
    assert (editor.game.board.exit, editor.game.board.balloons) == (8, {2: "yellow", 5: "yellow"})
    change(editor, 2, "Remove this square")
    change(editor, 1, "Type its colour, and press Enter", "Doré")
    change(editor, 1, "Balloon", "doré")
    assert (editor.game.board.exit, editor.game.board.balloons) == (7, {1: "doré", 4: "yellow"})
    change(editor, 1, "Remove the yellow deck")
    assert editor.game.board.colours == ("doré",)
    for _ in range(5):
        wish(editor, "undo")
    assert editor.game == kg.Looping("tiny", first=0)


def test_side_roads_and_starts():
    editor = kg.edit_board(kg.Autofit("tiny"))
    assert "skip yellow's start" in change(editor, 3, "Add a side road from here")
    assert "Move that first" in change(editor, 4, "Remove this square")
    assert editor.game.board == kg.Autofit("tiny").board
    change(editor, 1, "Add a side road from here")
    change(editor, 8, "Repair", "polish")
    change(editor, 7, "Remove this square")
    change(editor, 1, "Add a square after it")
    contents = editor.game.board.contents()
    assert contents["junctions"] == [
        {"at": 1, "length": 2, "rejoin": 3, "repairs": {"polish": [1]}}
    ]
    assert (contents["starts"], contents["repairs"]) == ({"blue": 1, "yellow": 5}, {"oil": [4]})


@given(random_games.looping_games(2) | random_games.autofit_games(2), st.data())
def test_any_change_is_made_or_refused_with_its_cause(game, data):
    editor = kg.edit_board(game)
    for _ in range(6):
        square = data.draw(st.integers(0, len(editor._scene["squares"]) - 1))
        groups = wish(editor, "select", square=square)["groups"]
        label, _, _, choices = data.draw(st.sampled_from([c for _, group in groups for c in group]))
        value = data.draw(st.sampled_from([c[0] for c in choices] or ["", "0", "3", "-1", "any"]))
        before = editor.game
        problem = change(editor, square, label, value)
        assert "Error" not in problem and (not problem or editor.game == before)


def test_a_file_is_never_replaced_without_asking(tmp_path):
    (path := tmp_path / "mine.toml").write_text("precious")
    editor = kg.edit_board(kg.Autofit("small"))
    assert wish(editor, "save", file=str(path))["replace"] and path.read_text() == "precious"
    assert "not valid TOML" in wish(editor, "open", file=str(path))["problem"]
    wish(editor, "save", file=str(path), replace=True)
    assert kg.Autofit(path) == editor.game
