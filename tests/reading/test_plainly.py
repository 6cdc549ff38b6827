"""What a page with no Python accepts in silence, the grader can read."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kidsgames.reading.answers import read
from kidsgames.reading.forms import LETTER, LIST, MATRIX, ONE, SET, TABLE, Form
from kidsgames.reading.plainly import plain_pattern

SIGNS = [
    "0",
    "1",
    "2",
    "12",
    "296",
    ".",
    "/",
    "-",
    "+",
    "*",
    "×",
    "^",
    "²",
    "(",
    ")",
    " ",
    ",",
    ", ",
    "%",
]


def fits(text, form):
    return re.fullmatch(f"(?:{plain_pattern(form)})", text)


@pytest.mark.parametrize("form", [Form(ONE), Form(LIST), Form(SET), Form(SET, LETTER)], ids=str)
@settings(max_examples=150)
@given(data=st.data())
def test_whatever_fits_can_be_read(form, data):
    tries = data.draw(
        st.lists(st.lists(st.sampled_from([*SIGNS, "B"]), max_size=7), min_size=20, max_size=20)
    )
    for text in (" ".join("".join(signs).split()) for signs in tries):
        assert not fits(text, form) or read(text, form) is not None


@pytest.mark.parametrize(
    ("shape", "plain", "doubtful"),
    [
        (
            ONE,
            "12|3/8|0.375|1 - (5/6)^2|3 out of 8|1 1/2|25%|0,25|-4/7|180 × 4/36",
            "two|1/0|3/|1,296|1:4|(1|1/2/3|3/8 or 1/2|1, 2",
        ),
        (TABLE, "red: 5/12, green: 7/12|{1: 1/3, 2: 2/3}", "red 5/12, green 7/12|5/8, 3/8"),
        (MATRIX, "[[1/4, 3/4], [0, 1]]", "4/5, 1/5, 1/10, 9/10|[[1, 0], [0, 1]"),
        (LIST, "1/2, 3|1/2,1/3|1; 2|2, 4 and 6|[1, 2]|2,4,6|7", "1,5|1/2 1/3,|a, b|1,, 2"),
    ],
)
def test_the_usual_forms_fit_and_slips_do_not(shape, plain, doubtful):
    form = Form(shape)
    assert [text for text in plain.split("|") if not fits(text, form)] == []
    assert all(read(text, form) is not None for text in plain.split("|"))
    assert [text for text in doubtful.split("|") if fits(text, form)] == []
