"""The lessons' sliders, quick checks, experiments and tables."""

from fractions import Fraction

import numpy as np
import pytest

import kidsgames as kg

TINY = kg.Looping("tiny", players=1, draws=False)


def test_sliders_redraw_and_show_an_error_on_the_page():
    widget = kg.sliders(lambda n=2: Fraction(1, n), n=range(4))
    (slider,), picture = widget.children[0].children, widget.children[1]
    assert ">1/2<" in picture.value
    slider.value = 0
    assert "ZeroDivisionError" in picture.value
    slider.value = 3
    assert ">1/3<" in widget._repr_mimebundle_()["text/html"]


def test_a_quick_check_keeps_text_as_text_and_never_raises():
    html = kg.quick_check("<b>?", {"<i>": "yes", "b": "no"}, right="<i>")._repr_html_()
    assert "&lt;i&gt;" in html and "<i>" not in html
    assert html.index("Right") < html.index("yes") < html.index("Not quite")
    assert "right=" in repr(kg.quick_check("?", {"a": "b"}, right="c"))


@pytest.mark.parametrize(
    ("guess", "words"),
    [(..., "none yet"), (2, "-0.500"), ("7/2", "+1.000"), ((2, 5), "one number")],
)
def test_compare(guess, words):
    run = kg.simulate(TINY, "never", games=500, seed=1)
    assert words in repr(kg.compare(guess, run, Fraction(5, 2)))
    assert "misses" in repr(kg.compare(guess, run, 9))


def test_the_roller_fills_up_and_starts_again():
    roller = kg.roller(2, rolls=5, seed=1)
    *_, thousand, again, reveal = roller.children[0].children
    thousand.click()
    reveal.value = True
    assert len(roller.rolls) == 1005 and set(roller.rolls) == set(range(2, 13))
    assert "probability: from 0.0278 to 0.167" in roller.children[1].value
    again.click()
    assert roller.rolls == []


@pytest.mark.parametrize("typed", ["2,3, 2", "2 3\r\n2\n", "2\t3;2.0,", [2, 3, 2]])
def test_pooled_results_however_they_are_typed(typed):
    pool = kg.pool(typed, kg.turns(TINY, "never"))
    assert pool.turns == [2, 3, 2] and "mean 2.33 turns (exact: 2.52)" in pool.children[1].value


@pytest.mark.parametrize("typed", ["2 <b>", "2 2.5", "2 0", "2 -3", "2 99999"])
def test_a_bad_entry_in_the_pool_is_named(typed):
    shown = kg.pool(typed).children[1].value
    assert "Entry 2" in shown and "<b>" not in shown


def test_a_tournament_ranks_bots_on_paired_games():
    bots = {"idle": "never", "keen": "hoarder", "twin": "hoarder"}
    solo = kg.tournament(kg.Looping("small", players=1), bots, games=200, seed=1)
    assert list(solo.scores) == ["keen", "twin", "idle"]
    assert "0.000 to 0.000 | too close to call" in repr(solo) and "behind" in solo._repr_html_()
    duel = kg.tournament(kg.Looping("tiny"), bots, games=200, seed=1, against="eager")
    run = kg.simulate(kg.Looping("tiny"), ["never", "eager"], games=200, seed=1)
    assert duel.scores["idle"].mean == run.win_chances[0]


def test_a_pool_takes_numpys_numbers():
    assert kg.pool(list(np.array([2, 3]))).turns == kg.pool(np.array([2, 3])).turns == [2, 3]


@pytest.mark.parametrize("exact", [np.float64(2.5), np.float32(2.5), 2.5, Fraction(5, 2), "5/2"])
def test_compare_takes_any_kind_of_number(exact):
    run = kg.simulate(TINY, "never", games=9, seed=1)
    assert "Your guess | 2 | -0.500" in repr(kg.compare(np.int64(2), run, exact))


@pytest.mark.parametrize("ending", ["figure", "ax", "lines", "(figure, 'A caption')"])
def test_sliders_draw_a_plain_matplotlib_figure_and_close_it(ending):
    from matplotlib import pyplot

    def draw(n):
        figure, ax = pyplot.subplots()
        ax.set_title(f"Up to <{n}>")
        return eval(ending, {"figure": figure, "ax": ax, "lines": ax.plot([0, n])})

    pyplot.switch_backend("agg")
    assert '<img alt="Up to &lt;3&gt;"' in kg.sliders(draw, n=[3, 4]).children[1].value
    assert pyplot.get_fignums() == []
