"""The lessons' charts, sliders, quick checks and tables."""

from fractions import Fraction

import numpy as np
import pytest

import kidsgames as kg

TINY = kg.Looping("tiny", players=1, draws=False)


def test_a_plot_shows_the_distribution_with_labels_and_a_text_alternative():
    turns = kg.turns(TINY, "never")
    figure = turns.plot()
    ax = figure.axes[0]
    assert [bar.get_height() for bar in ax.patches][:4] == [float(turns.pmf(n)) for n in range(4)]
    assert ax.get_title("left") and ax.get_xlabel() and ax.get_ylabel()
    assert (
        'alt="Bar chart of the number of turns: mean 2.52'
        in figure._repr_mimebundle_()[0]["text/html"]
    )


def test_a_chart_refuses_what_is_not_numbers():
    with pytest.raises(kg.KidsGamesError, match="needs numbers"):
        kg.chart([1, 2], title="t", x="x", y="y")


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


def test_a_tree_follows_the_deck():
    pile = {"oil": 2, "other": 3}
    assert "oil then oil: 1/10" in repr(kg.show_tree(pile))
    assert "at least one oil) = 7/10" in repr(kg.show_tree(pile, wanted="oil"))
    assert "at least one oil) = 16/25" in repr(kg.show_tree(pile, replace=True, wanted="oil"))


def test_a_state_diagram_has_every_arrow():
    chain = kg.Chain.from_matrix([[Fraction(1, 3), Fraction(2, 3)], [0, 1]], "a", states="ab")
    assert "a to a: 1/3; a to b: 2/3; b to b: 1." in repr(kg.show_chain(chain))
    assert ">0.889<" in kg.show_chain(chain, after=2).svg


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
