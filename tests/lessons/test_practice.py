"""Another one like this."""

import pytest
from examining import written
from helpers import SHEETS

import kidsgames as kg
from kidsgames.bank.varying import PRACTICE, use_of
from kidsgames.checking.plain import from_plain
from kidsgames.web.live import ON_A_PAGE, being


@pytest.fixture
def piece(tmp_path):
    with being(ON_A_PAGE):
        piece = kg.practice(written(tmp_path))
    wish(piece, "kind", value=1)
    return piece


def wish(piece, do, answer="", value=None):
    piece.hear({"do": do, "value": value, "typed": {"answer": str(answer)}})
    return str(piece.latest["scene"])


def right(piece):
    return from_plain(piece._current()[0].question.right)


def test_a_check_then_a_hint_then_the_worked_solution(piece):
    scene = wish(piece, "check", 1 - right(piece))
    assert "That is no oil." in scene and "Divide" not in scene and "Solution" not in scene
    assert "could not read" in wish(piece, "check", "dunno")
    assert "Hint: Divide." in (scene := wish(piece, "help")) and "Solution" not in scene
    assert "Solution" in wish(piece, "help")
    assert "✓ Right" in (scene := wish(piece, "check", right(piece))) and "so far" not in scene
    assert not piece.is_waiting


def test_each_question_is_new_is_never_an_exams_and_counts_once(piece):
    for count in range(1, 9):
        before = piece._current()[0].numbers
        assert "Solution" not in wish(piece, "another")
        assert use_of(now := piece._current()[0].numbers) == PRACTICE and now != before
        for answer in (right(piece), 99, right(piece)):
            scene = wish(piece, "check", answer)
        assert f"Right so far: {count}'" in scene


def test_tomorrow_it_has_the_same_question_and_answer(piece, tmp_path):
    wish(piece, "check", right(piece))
    with being(ON_A_PAGE):
        tomorrow = kg.practice(written(tmp_path))
    tomorrow.recall(piece.memory())
    assert tomorrow.latest["scene"]["parts"] == piece.latest["scene"]["parts"]


@pytest.mark.parametrize("lesson", [0, len(SHEETS) + 1, 1.5, None, "nowhere.ipynb"])
def test_a_lesson_that_is_not_there_is_refused(lesson):
    with pytest.raises(kg.KidsGamesError):
        kg.practice(lesson)
