"""Trees, tables and surveys, filled in by keys, by mouse and by finger."""

import pytest
from learners import Learner
from lesson_pages import code, own_projector, text, write_lesson
from players import serious_faults, skip_the_pause
from playwright.sync_api import expect
from sampling import beyond_the_sample, sample

PIECES = {
    "tree": """kg.pieces.tree(
        "Complete it.",
        {"Oil": "2/8", "Polish": "6/8", "Oil, Oil": "2/8", "Oil, Polish": "6/8"},
        stages=["First card", "Second card"], blank=["Polish", "Oil, Oil"], products=["Oil, Oil"],
    )""",
    "people": """kg.pieces.tree(
        "Complete it.",
        {"Adults": 40, "Children": 60, "Adults, Swim": 24, "Adults, Run": 16},
        total=100, blank=["Children", "Adults, Swim", "Adults, Run"],
    )""",
    "table": """kg.pieces.table(
        "Complete it.", ["Year 7", "<b>8</b>"], ["Walks", "Cycles"], [[12, 8], [9, 11]],
        blank=["Year 7, Cycles", "Total, Walks"],
    )""",
    "dice": "kg.pieces.table('Add.', range(1, 7), range(1, 7), lambda a, b: a + b, totals=False)",
    "typed": "kg.pieces.survey(['Oil', 'No oil'], ['Won', 'Lost'], trial='game')",
    "simulated": """kg.pieces.survey(
        ["Heads", "Tails"], [1, 2], lambda r: (r.choice(["Heads", "Tails"]), r.choice([1, 2]))
    )""",
}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """The address of a projector that has one short lesson for each piece."""
    with own_projector(tmp_path_factory.mktemp("course")) as server:
        for name, call in PIECES.items():
            piece = code("piece", f"import kidsgames as kg\n{call}")
            write_lesson(server, [text("title", "# Boxes"), piece, text("end", "The end.")], name)
        yield server.url


def open_piece(page, address, name, as_a_page=False):
    page.goto(f"{address}{name}.html")
    expect(page.locator(".kg-diagram")).to_be_visible()
    if as_a_page:
        page.evaluate("document.body.classList.remove('kg-projector')")
    Learner(page).settle()
    return page.locator(".kg-live")


def box(page, name):
    return page.get_by_label(name, exact=True)


def tap(page, name):
    skip_the_pause(page)
    page.get_by_role("button", name=name, exact=True).tap()
    Learner(page).settle()


def test_a_tree_by_keys_alone_and_after_a_reload(page, address):
    piece, learner = open_piece(page, address, "tree"), Learner(page, by_keyboard=True)
    learner.type(box(page, "Polish"), "5/8")
    expect(piece.get_by_role("status")).to_contain_text("add up to 1")
    expect(box(page, "Polish")).to_have_attribute("aria-invalid", "true")
    page.keyboard.type("3/4")  # It types over the wrong answer, whose mark goes.
    expect(piece.locator("[data-mark=wrong]")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(box(page, "Oil then Oil")).to_be_focused()
    page.keyboard.type("0.25\n")
    expect(piece.locator("[data-mark=right]")).to_have_count(2)

    page.reload()
    expect(piece.locator("[data-mark=right]")).to_have_count(2)
    expect(box(page, "Polish")).to_have_value("3/4")
    learner.type(box(page, "Oil then Oil: the whole path"), "4/64")
    expect(piece).to_have_attribute("data-is-waiting", "false")
    assert learner.errors == []


@beyond_the_sample
def test_a_class_survey_by_finger(new_page, address):
    page = new_page(**PHONE)
    piece = open_piece(page, address, "typed", as_a_page=True)
    for _ in range(3):
        tap(page, "Oil, Won: one more")
    box(page, "Oil, Lost").fill("9")
    tap(page, "Oil")
    expect(piece.get_by_role("status")).to_contain_text("Won: 3/12 = 0.25")
    expect(piece.locator("[data-look=crossed]")).to_have_count(6)
    page.reload()
    expect(box(page, "Oil, Lost")).to_have_value("9")


@beyond_the_sample
def test_a_table_by_mouse_keeps_text_as_text(page, address):
    piece = open_piece(page, address, "table")
    expect(piece.get_by_role("rowheader", name="<b>8</b>")).to_be_visible()
    box(page, "Year 7, Cycles").fill("9")
    piece.get_by_role("button", name="Check").dblclick()
    expect(piece.get_by_role("status")).to_contain_text("in the row “Year 7”")
    Learner(page).press(piece.get_by_role("button", name="Show me"))
    expect(box(page, "Year 7, Cycles")).to_have_value("8")
    expect(box(page, "Total, Walks")).to_have_value("21")


@beyond_the_sample
@pytest.mark.parametrize(("motion", "duration"), [("reduce", "0s"), ("no-preference", "0.7s")])
def test_the_dots_move_when_a_box_is_right(new_page, address, motion, duration):
    page = new_page(reduced_motion=motion)
    dots = open_piece(page, address, "people").locator("svg > g:last-child circle")
    expect(dots).to_have_count(100)
    expect(dots.last).to_have_css("transition-duration", duration)
    before = dots.last.get_attribute("style")
    Learner(page).type(box(page, "Children"), "60")
    expect(dots.last).not_to_have_attribute("style", before)


@sample("name", list(PIECES), default=["tree"])
def test_it_fits_a_phone_and_passes_axe(new_page, address, name):
    page = new_page(**PHONE)
    piece = open_piece(page, address, name, as_a_page=True)
    if name in ("typed", "simulated"):
        tap(page, "Oil" if name == "typed" else "Heads")
    else:
        piece.get_by_role("textbox").first.tap()
        page.keyboard.type("987")
        tap(page, "Check")
    assert piece.locator(".kg-diagram").evaluate("node => node.scrollWidth - node.clientWidth") <= 1
    for target in piece.locator(".kg-blank input, button").all():
        size = target.bounding_box()
        assert min(size["width"], size["height"]) >= 38
    assert serious_faults(page) == []
