"""The board editor, driven as its page would drive it."""

import pytest
import random_games
from hypothesis import given
from hypothesis import strategies as st

import kidsgames as kg
from kidsgames.editor.host import EditorHost


class Editor:
    """Stands in for the page."""

    def __init__(self, game, strategy=None):
        self.heard = {}
        self.host = EditorHost(game, strategy or game.default_strategy(), self.heard.update)

    @property
    def game(self):
        return self.host.game


def wish(editor, do, **details):
    editor.host.hear({"do": do, **details})
    return editor.heard["scene"]


def change(editor, square, label, value=None):
    controls = [c for _, group in wish(editor, "select", square=square)["groups"] for c in group]
    assert len({key for key, *_ in controls}) == len(controls)
    (key,) = [key for key, shown, *_ in controls if shown == label]
    return wish(editor, "change", key=key, value=value)["problem"]


def test_adding_and_removing_squares_moves_the_balloons_along():
    editor = Editor(kg.Looping("tiny"))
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
    editor = Editor(kg.Autofit("tiny"))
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
    editor = Editor(game)
    for _ in range(6):
        square = data.draw(st.integers(0, len(editor.heard["scene"]["squares"]) - 1))
        groups = wish(editor, "select", square=square)["groups"]
        _, label, _, _, choices = data.draw(
            st.sampled_from([c for _, group in groups for c in group])
        )
        value = data.draw(st.sampled_from([c[0] for c in choices] or ["", "0", "3", "-1", "any"]))
        before = editor.game
        problem = change(editor, square, label, value)
        assert "Error" not in problem and (not problem or editor.game == before)


def test_a_file_is_never_replaced_without_asking(tmp_path):
    (path := tmp_path / "mine.toml").write_text("precious")
    editor = Editor(kg.Autofit("small"))
    assert wish(editor, "save", file=str(path))["replace"] and path.read_text() == "precious"
    assert "not valid TOML" in wish(editor, "open", file=str(path))["problem"]
    wish(editor, "save", file=str(path), replace=True)
    assert kg.Autofit(path) == editor.game


def test_too_many_players_are_refused_in_the_pages_own_terms():
    problem = wish(Editor(kg.Autofit("tiny")), "players", value=3)["problem"]
    assert problem.startswith("Nothing was changed. 3 players is too many for the board")


def test_a_solo_board_is_surveyed_with_the_best_play():
    park = kg.Looping("tiny", players=1)
    assert kg.edit_board(park, "optimal").game.board == park.board
    editor = Editor(park, "optimal")
    wish(editor, "think", tick=editor.heard["scene"]["tick"])
    assert editor.heard["figures"] == ["Mean turns: 3.392 (exact)"]
    with pytest.raises(kg.KidsGamesError, match="for solo play"):
        kg.edit_board(kg.Looping("tiny"), "optimal")
