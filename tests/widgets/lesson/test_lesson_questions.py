"""A lesson's guesses, votes, pencil steps, quick checks and comparisons."""

from fractions import Fraction

import numpy as np
import pytest
from piece_actions import part, send, shown_text

import kidsgames as kg

TINY = kg.Looping("tiny", players=1, draws=False)


@pytest.mark.parametrize("typed", ["1/4", "1 in 4", "25%", "0,25", " .25 ", "a quarter"])
def test_a_guess_has_no_value_until_it_is_committed_and_then_keeps_it(typed):
    guess = kg.guess("How likely?", between=(0, 1))
    assert guess.value is None
    send(guess, "commit", guess=typed)
    send(guess, "commit", guess="1")
    assert guess.value == Fraction(1, 4) and not guess.needs_answer


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Type something"),
        ("11%", "without %"),
        ("170", "from 0 to 100"),
        ("lots", "could not"),
        ("9^9^9^9", "too"),
    ],
)
def test_a_bad_guess_is_explained_and_not_locked_in(typed, words):
    guess = kg.guess("How many?", between=(0, 100))
    assert words in send(guess, "commit", guess=typed) and guess.needs_answer


@pytest.mark.parametrize("ending", ["commit", "skip"])
def test_a_comparison_hides_the_answer_until_the_guess_is_closed(ending):
    guess = kg.guess("How long?", between=(1, 9))
    run = kg.simulate(TINY, "never", games=500, seed=1)
    shown = kg.compare(guess, run, kg.turns(TINY, "never"))
    assert "2.5" not in shown_text(shown)
    send(guess, ending, guess="3")
    assert "Exact: 117649/46656 ≈ 2.522" in shown_text(shown) and f"{run.mean:.4g} ±" in shown_text(
        shown
    )
    assert ("Your guess: 3" in shown_text(shown)) == (ending == "commit")


def test_a_class_guesses_and_votes_on_the_projector():
    guess, vote = kg.guess("?", between=(0, 100)), kg.guess("?", choices=["Yes", "No", "Maybe"])
    for typed in ("9", "50", "20"):
        send(guess, "add", guess=typed)
    send(guess, "skip")
    for choice, hands in enumerate([7, 19, -3]):
        send(vote, f"hands {choice}", hands)
    assert vote.value is None
    send(vote, "skip")
    assert (guess.value, vote.value) == (20, "No")
    assert "Their median: 20" in shown_text(kg.compare(guess, exact=17))
    assert "✓ Yes, 7" in shown_text(kg.compare(vote, exact="Yes"))


def test_the_median_of_an_even_number_of_guesses_is_halfway():
    guess = kg.guess("?", between=(0, 100))
    for typed in ("10", "25"):
        send(guess, "add", guess=typed)
    send(guess, "skip")
    assert guess.value == 17.5 and "Their median: 17.5" in shown_text(kg.compare(guess, exact=17))


def test_a_mistake_on_the_projector_can_be_taken_back():
    guess = kg.guess("?", between=(0, 100))
    send(guess, "skip", "closing")
    send(guess, "reopen")
    send(guess, "add", guess="77")
    send(guess, "take back")
    send(guess, "skip", "closing", guess="7")
    assert guess.numbers == [7] and not guess.needs_answer


def test_a_vote_is_compared_with_the_answer():
    vote = kg.guess("?", choices=["Yes", "No"])
    send(vote, "choose 0")
    send(vote, "choose 1")
    assert "You said: Yes. The answer: No." in shown_text(kg.compare(vote, exact="No"))


def test_a_pencil_step_reads_as_a_sheet_does_and_knows_the_likely_mistake():
    pencil = kg.pencil("P(T = 2)?", Fraction(21, 36), mistakes={Fraction(15, 36): "Still in."})
    assert "Still in." in send(pencil, "check", answer="15 out of 36")
    assert "Not yet" in send(pencil, "check", answer="__import__('os')") and pencil.needs_answer
    assert "✓ Right" in send(pencil, "check", answer="1 - 15/6²") and not pencil.needs_answer


@pytest.mark.parametrize(
    ("right", "within", "shown"),
    [([6, 3, 1], 0, "6, 3, 1"), ({2, 1}, 0, "1, 2"), ("stop", 0, "stop"), (2 / 3, 0.01, "0.6667")],
)
def test_the_answer_that_a_pencil_step_shows_is_one_that_it_accepts(right, within, shown):
    pencil = kg.pencil("?", right, within=within)
    assert f"The answer: {shown}." in send(pencil, "skip") and not pencil.needs_answer
    assert "✓ Right" in send(pencil, "check", answer=shown)


def test_a_quick_check_waits_for_the_right_choice():
    check = kg.quick_check("?", {"a": "Because.", "b": "Well done."}, right="b")
    assert "Well done" not in send(check, "choose 0") and check.needs_answer
    assert "Well done" in send(check, "choose 1") and not check.needs_answer
    assert [part(check, f"choose {n}")["label"] for n in (0, 1)] == ["✗ a", "✓ b"]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: kg.guess("?"), "between"),
        (lambda: kg.guess("?", between=(5, 5)), "between"),
        (lambda: kg.guess("?", between=(0, 1), choices=[1, 2]), "either"),
        (lambda: kg.guess("?", choices="yes"), "choices"),
        (lambda: kg.pencil("?", print), "a number"),
        (lambda: kg.pencil("?", 1, mistakes=[2]), "mistakes"),
        (lambda: kg.compare(kg.guess("?", choices=["yes", "no"]), exact="yess"), "'yes'"),
        (lambda: kg.compare(kg.guess("?", between=(0, 1))), "exact number"),
        (lambda: kg.compare(kg.guess("?", between=(0, 1)), exact=float("inf")), "exact number"),
    ],
)
def test_an_authors_mistake_is_named(mistake, words):
    with pytest.raises(kg.KidsGamesError, match=words):
        mistake()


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


@pytest.mark.parametrize("exact", [np.float64(2.5), np.float32(2.5), 2.5, Fraction(5, 2), "5/2"])
def test_compare_takes_any_kind_of_number(exact):
    run = kg.simulate(TINY, "never", games=9, seed=1)
    assert "Your guess | 2 | -0.500" in repr(kg.compare(np.int64(2), run, exact))


@pytest.mark.parametrize(("typed", "is_recognised"), [("0.12", True), ("0.1", False)])
def test_a_rough_guess_is_not_taken_for_a_particular_mistake(typed, is_recognised):
    piece = kg.pencil("P?", Fraction(10, 17), mistakes={Fraction(2, 17): "That is the overlap."})
    piece.handle({"do": "check", "typed": {"answer": typed}})
    assert ("That is the overlap." in str(piece.latest)) == is_recognised


@pytest.mark.parametrize(
    ("typed", "guesses"),
    [
        *((each, [12, 20, 35]) for each in ("12, 20, 35", "12 20 35", "12;20; 35;", "12,20,35")),
        ("2 1/2", [2.5]),
        ("2 1/2, 3 1/2", [2.5, 3.5]),
        ("2,5; 3,5", [2.5, 3.5]),
        ("10 100", [10, 100]),
    ],
)
def test_the_projector_takes_several_guesses_at_once(typed, guesses):
    guess = kg.guess("How many?", between=(0, 100))
    send(guess, "add", guess=typed)
    assert guess.numbers == guesses


def test_one_bad_guess_among_several_is_named_and_a_student_has_only_one():
    guess = kg.guess("How many?", between=(0, 100))
    assert "'200'" in send(guess, "add", guess="12, 200, 35")
    send(guess, "commit", guess="12, 20")
    assert guess.numbers == [] and not guess.is_closed
