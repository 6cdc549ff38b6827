"""Dice that roll, experiments and simulations, used with a mouse, a finger and keys."""

import pytest
from learners import Learner
from lesson_pages import code, own_projector, text, write_lesson
from players import PlainPage, serious_faults, skip_the_pause
from playwright.sync_api import expect
from sampling import beyond_the_sample, sample

import kidsgames as kg

PIECES = {
    "roller": "kg.roller(10, seed=1)",
    "deck": "kg.pieces.experiment('deck', {'Stop': 6, '<b>Go</b>': 14}, hidden=True, seed=1)",
    "spinner": "kg.pieces.experiment('spinner', {'red': 1, 'blue': 60}, hidden=True, seed=1)",
    "simulation": "kg.pieces.simulation('rain', '40%', tries=3, at_least=2, unit='day', seed=1)",
}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# Holds every animation at its start, so that a test can look at it however slow the computer is.
HOLD_ANIMATIONS = ".kg-devices * { animation-play-state: paused !important; }"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """The address of a projector that has one short lesson for each piece."""
    with own_projector(tmp_path_factory.mktemp("course")) as server:
        for name, call in PIECES.items():
            piece = code("piece", f"import kidsgames as kg\n{call}")
            write_lesson(server, [text("title", "# Trials"), piece, text("end", "The end.")], name)
        yield server.url


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@sample("device", ["die", "spinner", "deck", "coin"], default=["die"])
def test_a_device_moves_at_every_trial_and_ends_on_its_result(page, device):
    plain = PlainPage(page, kg.pieces.experiment(device, ["A", "A"], trials=1).component)
    page.add_style_tag(content=HOLD_ANIMATIONS)
    animations = "document.getAnimations().length"
    assert page.evaluate(animations) == 0
    for _ in range(2):  # The result is the same both times.
        page.get_by_role("button").first.click(click_count=3)
        plain.answer()
        assert page.evaluate(animations) > 0
        page.evaluate("document.getAnimations().forEach(each => each.finish())")
        expect(page.locator(".kg-device-result")).to_be_visible()
        expect(page.locator(":is(.kg-device-passing, .kg-device-back):visible")).to_have_count(0)
    assert len(plain.component.results) == 7
    button(page, "Show the chart").click()
    plain.answer()
    assert page.evaluate(animations) == 0


def test_nothing_moves_for_someone_who_has_asked_for_less_motion(new_page):
    page = new_page(reduced_motion="reduce")
    plain = PlainPage(page, kg.roller(2, seed=3).component)
    page.add_style_tag(content=HOLD_ANIMATIONS)
    button(page, "Roll once").click()
    plain.answer()
    assert page.evaluate("document.getAnimations().length") == 0
    expect(page.locator(".kg-device-result circle:visible")).to_have_count(6)
    expect(page.get_by_role("status")).to_contain_text("= 6.")


def test_a_simulation_is_designed_and_run_with_keys_and_is_there_after_a_reload(page, address):
    page.goto(f"{address}simulation.html")
    learner, verdict = Learner(page, by_keyboard=True), page.locator(".kg-live .kg-reply").first
    for name in ("Spinner", "1", "2", "Check my design"):
        learner.press(button(page, name))
    expect(verdict).to_contain_text("Change the number of sectors")
    learner.reach(page.get_by_role("combobox", name="Equal sectors"))
    page.keyboard.press("ArrowDown")
    expect(button(page, "5")).to_be_visible()
    for name in ("Check my design", "Run 10 trials"):
        learner.press(button(page, name))
    expect(verdict).to_contain_text("its probability is 2/5")
    expect(page.locator(".kg-device")).to_have_count(3)
    expect(page.locator(".kg-frequencies tfoot")).to_contain_text("10")
    shown = page.locator(".kg-live").inner_text()
    page.reload()
    expect(page.locator(".kg-live")).to_have_text(shown, use_inner_text=True)
    assert learner.errors == [] and serious_faults(page) == []


TAPS = {
    "roller": ["Roll 10 times", "Show the probabilities"],
    "deck": ["Draw 1,000 times", "Show all the cards"],
    "spinner": ["Spin 100 times", "Show the chart", "Take off the cover"],
    "simulation": ["Random digit", "0", "Check my design", "Show me", "Run 1,000 trials"],
}


@sample("name", TAPS, default=[])
def test_a_piece_works_by_touch_on_a_phone_and_passes_axe(new_page, address, name):
    page = new_page(**PHONE)
    page.goto(f"{address}{name}.html")
    page.evaluate("document.body.classList.remove('kg-projector')")
    page.add_style_tag(content=".step { zoom: 1 !important; }")
    for label in TAPS[name]:
        skip_the_pause(page)
        box = button(page, label).bounding_box()
        assert min(box["width"], box["height"]) >= 44
        button(page, label).tap()
        Learner(page).settle()
        assert serious_faults(page) == []
    page.wait_for_function("document.getAnimations().length === 0")
    too_wide = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).length"
    assert page.locator(".kg-live, .kg-scroll, .kg-frequencies").evaluate_all(too_wide) == 0
    expect(page.locator(".kg-live :is(b, [role=alert]:not(:empty))")).to_have_count(0)


@beyond_the_sample
@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_the_pieces_work_as_widgets_in_jupyterlab(page, lab, theme):
    page.set_viewport_size({"width": 1100, "height": 2200})
    lab.run_cells(page, "import kidsgames as kg", *PIECES.values())
    change = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
    page.evaluate(change, f"JupyterLab {theme}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
    for number, labels in enumerate(TAPS.values()):
        piece = page.locator(".kg-live").nth(number)
        for label in labels:
            skip_the_pause(page)
            button(piece, label).press("Enter")
            expect(piece).to_have_attribute("aria-busy", "false")
    expect(page.get_by_text("The deck has 20 cards")).to_be_visible()
    expect(page.get_by_text("Trial 1,000 gave")).to_be_visible()
    assert serious_faults(page) == []
