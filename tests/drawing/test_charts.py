"""Charts, trees and state diagrams."""

from fractions import Fraction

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


def test_a_tree_follows_the_deck():
    pile = {"oil": 2, "other": 3}
    assert "oil then oil: 1/10" in repr(kg.show_tree(pile))
    assert "at least one oil) = 7/10" in repr(kg.show_tree(pile, wanted="oil"))
    assert "at least one oil) = 16/25" in repr(kg.show_tree(pile, replace=True, wanted="oil"))


def test_a_state_diagram_has_every_arrow():
    chain = kg.Chain.from_matrix([[Fraction(1, 3), Fraction(2, 3)], [0, 1]], "a", states="ab")
    assert "a to a: 1/3; a to b: 2/3; b to b: 1." in repr(kg.show_chain(chain))
    assert ">0.889<" in kg.show_chain(chain, after=2).svg
