"""The projector, at 1024 by 768, with this computer's own Python."""

import pytest
from helpers import SHEETS
from learners import Learner, every_lesson
from lesson_pages import own_projector
from players import serious_faults
from playwright.sync_api import expect
from sampling import beyond_the_sample
from servers import Projector

SMALLEST = 0.7  # Of the usual type, which is 28 pixels high here.


@pytest.fixture(scope="module")
def projector():
    with Projector() as server:
        yield server


@pytest.fixture
def small(tmp_path):
    """The address of a small lesson, whose words the tests may rely on."""
    with own_projector(tmp_path) as server:
        yield f"{server.url}small.html"


@pytest.fixture
def screen(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    return page


@every_lesson()
def test_every_step_fits_the_screen(screen, projector, lesson):
    screen.goto(f"{projector.url}{lesson}.html")
    learner, too_small = Learner(screen), {}
    for number in learner.steps("#next"):
        expect(screen.locator(".step:visible")).to_have_count(1)
        is_for_a_desk = learner.step.locator(".kg-editor, textarea").count()  # It may scroll.
        too_small |= (
            {number: learner.zoom()} if learner.zoom() < SMALLEST and not is_for_a_desk else {}
        )
    assert too_small == {}


def test_a_clicker_a_show_of_hands_and_the_notes(screen, small):
    screen.goto(small)
    learner = Learner(screen)

    def click(key):
        learner.settle()
        screen.keyboard.press(key)

    click("ArrowRight")
    for guess in ("9", "30", "12"):
        learner.type(screen.get_by_label("Your guess, from 0 to 100", exact=True), guess)
    click("PageDown")  # It closes the question, though the box has the focus.
    expect(learner.step).to_contain_text("The class's guesses: 9, 30, 12")
    note = screen.get_by_text("Gather a few guesses").locator("visible=true")
    expect(note).to_have_count(0)
    click("n")
    expect(note).to_have_count(1)
    assert serious_faults(screen, "body") == []
    click("Escape")

    screen.get_by_label("Go to a section").select_option("4. Compare")
    expect(learner.step).to_contain_text("Their median: 12")
    click("PageUp")  # The step before is an answer, so its question comes in its place.
    expect(learner.step).to_have_attribute("data-name", "pairs")

    screen.get_by_label("Go to a section").select_option("3. Vote")
    learner.type(screen.get_by_label("Hands for: Yes", exact=True), "17", then="Tab")
    for _ in range(3):
        screen.get_by_label("Hands for: No: one more").click()
    click("PageDown")
    expect(learner.step).to_contain_text("Your vote is saved")
    for words in ("Roll some more", "The answer: No"):
        click("PageDown")
        expect(learner.step).to_contain_text(words)
    screen.reload()
    expect(learner.step.get_by_role("img", name="Yes, 17")).to_be_attached()
    expect(learner.step.get_by_role("img", name="✓ No, 3")).to_be_attached()


@beyond_the_sample
def test_a_double_click_closes_a_question_without_showing_its_answer(screen, small):
    screen.goto(small)
    (learner := Learner(screen)).settle()
    screen.get_by_label("Go to a section").select_option("3. Vote")
    learner.type(screen.get_by_label("Hands for: Yes", exact=True), "17", then="Tab")
    screen.get_by_role("button", name="Close the question").dblclick(delay=120)
    learner.settle()
    expect(learner.step).to_contain_text("Your vote is saved")


def test_a_slide_shows_its_picture_and_an_answer_repeats_its_question(screen, small):
    screen.goto(small)
    reader = Learner(screen)
    park, recalled = screen.locator("[data-cell=park] img"), reader.step.locator(".recalled")
    for _ in reader.steps("#next"):
        name = reader.step.get_attribute("data-name")
        if name in ("guess-text", "pencil-text", "pencil-why"):
            assert reader.zoom() == 1
            expect(park).to_be_in_viewport(ratio=0.99)
            assert park.bounding_box()["width"] > 450
        if name == "pencil-why":
            expect(reader.step).to_contain_text("The question was: What is the probability of no")
            expect(reader.step.get_by_text("Four of the six rolls miss.")).to_be_visible()
        elif name == "roller-text":  # It has a picture of its own.
            expect(recalled).to_be_hidden()
        elif name == "pairs-why":
            expect(recalled.locator("[aria-pressed=true]")).to_have_count(6)
            assert serious_faults(screen, "body") == []
    screen.get_by_label("Go to a section").select_option(index=0)
    expect(park).to_be_in_viewport(ratio=0.99)


def test_a_terms_meaning_opens_on_a_slide_and_closes_when_the_slide_changes(screen, small):
    screen.goto(small)
    Learner(screen).settle()
    term, meaning = screen.get_by_role("button", name="complement"), screen.get_by_role("dialog")
    term.press("Space")
    expect(meaning).to_be_in_viewport(ratio=1)
    screen.keyboard.press("Escape")
    expect(term).to_be_focused()
    term.click()
    screen.keyboard.press("PageDown")
    expect(screen.locator("#count")).to_contain_text("2 of")
    expect(meaning).to_have_count(0)


def test_it_says_so_when_its_python_has_stopped(screen):
    with Projector() as projector:
        screen.goto(f"{projector.url}{SHEETS[0].stem}.html")
        Learner(screen).settle()
    expect(screen.locator("#connection")).to_contain_text("The course has stopped")


def test_several_guesses_are_pasted_at_once_and_a_new_tab_is_a_new_class(screen, small):
    screen.goto(small)
    (learner := Learner(screen)).settle()
    screen.keyboard.press("ArrowRight")
    box = screen.get_by_label("Your guess, from 0 to 100", exact=True)
    box.focus()
    screen.keyboard.insert_text("9\n30\n12.5\n")
    screen.get_by_role("button", name="Lock it in").click()
    expect(learner.step).to_contain_text("The class's guesses: 9, 30, 12.5")

    (other := screen.context.new_page()).goto(small)
    expect(other.locator("#count")).to_contain_text("1 of")
    screen.keyboard.press("n")
    screen.on("dialog", lambda dialog: dialog.accept())
    screen.get_by_role("button", name="Start again, for another class").click()
    expect(screen.locator("#count")).to_contain_text("1 of")
    learner.press(screen.locator("#next"))
    expect(box).to_have_value("")
    expect(learner.step).not_to_contain_text("12.5")
