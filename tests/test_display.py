"""The lessons' charts, sliders, quick checks and tables."""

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
