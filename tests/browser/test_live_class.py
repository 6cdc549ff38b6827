"""A live class on real pages: the projector, the private view and pupils' devices."""

import re

import pytest
from live_class import CourseServer
from live_pages import (
    LESSON,
    PHONE,
    answer,
    answer_the_first_question,
    free_port,
    go_to_step,
    join,
    press,
    start_class,
)
from players import Game, serious_faults, skip_the_pause
from playwright.sync_api import expect
from relay import Relay
from sampling import beyond_the_sample
from servers import Projector
from teachers import Teacher


@pytest.fixture
def open_page(new_page):
    """Opens a page, on which any error in a script or anything that is blocked fails the test."""
    errors = []

    def opened(**options):
        page = new_page(**options)
        page.context.on("weberror", lambda error: errors.append(error.error))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return page

    yield opened
    assert errors == []


@pytest.fixture
def server(tmp_path):
    with CourseServer(tmp_path) as server:
        yield server


@pytest.fixture
def projector(open_page, server):
    page = open_page(viewport={"width": 1024, "height": 768})
    page.goto(f"{server.url}{LESSON}.html")
    return page


def play_a_game(page):
    game = Game(page)
    page.get_by_label("Speed").select_option("instant")
    while game.settle():
        skip_the_pause(page)
        game.moves.first.click()


def test_lesson_2_is_taught_from_joining_to_marks_in_the_terms_table(open_page, server, projector):
    private, code = start_class(projector, "Ann Lee\nBen Ito\nCara Diaz\nDev Rao")
    slide, progress = projector.locator(".step"), projector.locator(".class-progress")
    with Relay(server.school.door.port) as wifi:
        ann = join(open_page(**PHONE), server.pupils_url, code, "Ann L.")
        ben = join(open_page(), wifi.url, code, "Ben I.")
        expect(projector.locator(".joined")).to_have_text("2 have joined.")
        assert serious_faults(projector, "body") == []

        go_to_step(projector, 2)
        answer(ann, "2 and 7")
        for wrong, advice in (("1, 7", "The highest roll"), ("2, 6", "After six ones")):
            answer(ben, wrong)
            expect(ben.locator(".step")).to_contain_text(advice)
        expect(progress).to_have_text("2 of 2 have answered.")
        expect(private.locator(".stuck")).to_contain_text("Ben I.")
        assert serious_faults(private, "body") == serious_faults(ben, "body") == []
        press(private, "Close the question")
        expect(progress).to_contain_text("1 was right first time.")
        expect(progress.get_by_role("listitem")).to_have_text(["✓ 2 and 71", "✗ 1, 71"])
        assert "Ben" not in projector.content()

        # One pupil reloads while typing, one loses the Wi-Fi, and one comes late by the QR code.
        go_to_step(projector, 4)
        ann.get_by_role("textbox", name="Your guess").fill("3")
        ann.reload()
        expect(ann.get_by_role("textbox")).to_have_value("3")
        ann.get_by_role("button", name="Lock it in").tap()
        expect(ben.get_by_role("slider")).to_be_visible()
        wifi.is_silent = True
        answer(ben, "4")
        (cara := open_page(**PHONE)).goto(f"{server.pupils_url}#{code.replace(' ', '')}")
        press(cara, "Cara D.")
        answer(cara, "2 1/2")
        expect(progress).to_have_text("2 of 3 have answered.")
        wifi.is_silent = False
        wifi.cut()
        expect(progress).to_have_text("3 of 3 have answered.")
        expect(ben.locator(".step")).to_contain_text("Your guess: 4")
        answer(projector, "5; 6")
        projector.keyboard.press("PageDown")
        expect(slide).to_contain_text("The class's guesses: 5, 6, 2.5, 3, 4")

        go_to_step(projector, 5)
        for page in (ann, ben):
            play_a_game(page)
        expect(progress).to_have_text("2 games finished, by 2 pupils.")
        go_to_step(projector, 6)
        cara.locator("textarea").fill("2 3 4")
        expect(slide).to_contain_text("5 games, with mean")
        projector.get_by_role("img", name="Pupil 1").first.wait_for(state="attached")
        cara.locator(".kg-value").first.press("ArrowRight")

        private.get_by_text("Do something else").click()
        private.get_by_label("Sheet", exact=True).select_option(LESSON)
        press(private, "Set this sheet")
        press(projector, "Show the sheet")
        expect(projector.get_by_role("heading", name="Worked example")).to_be_visible()
        for page, text in ((ann, "2.45"), (ben, "9"), (cara, "49/20")):
            page.locator("[name=mean_of_twenty]").fill(text)
            page.keyboard.press("Enter")
            expect(page.locator("[data-variable=mean_of_twenty]")).not_to_be_empty()
            page.locator("body[data-is-busy=false]").wait_for()
        press(private, "Confirm these names")
        expect(private.get_by_text("✓ confirmed")).to_have_count(3)
        press(private, "End the class")
        expect(ben.get_by_role("heading")).to_have_text("That is all for now")

    with private.expect_popup() as marking:
        private.get_by_role("link", name="See the marks").click()
    Teacher(marking.value).sees("Ann Lee")
    Teacher(marking.value).press("Term")
    rows = marking.value.locator(".kg-term tbody tr")
    for name, total in (
        ("Ann Lee", "1"),
        ("Ben Ito", "0"),
        ("Cara Diaz", "1"),
        ("Dev Rao", "miss"),
    ):
        expect(rows.filter(has_text=name).locator("[data-progress]")).to_contain_text(total)


def test_after_the_server_is_killed_every_page_comes_back_and_no_answer_is_lost(
    open_page, tmp_path
):
    options = [f"--port={free_port()}", f"--listen=127.0.0.1:{free_port()}"]
    options.append(f"--marking={tmp_path / 'marking'}")
    course = Projector(options=options, variables={"JUPYTER_RUNTIME_DIR": str(tmp_path)})
    projector = open_page()
    with course:
        projector.goto(f"{course.url}{LESSON}.html")
        private, code = start_class(projector)
        address = f"http://{projector.locator('.address').inner_text()}/"
        ann, ben = (join(open_page(**PHONE), address, code) for _ in range(2))
        go_to_step(projector, 4)
        answer(projector, "6")
        expect(projector.locator(".step")).to_contain_text("The class's guesses: 6")
        ben.get_by_role("slider").wait_for()
        ann.get_by_role("slider").wait_for()
        answer(ann, "3")
        expect(ann.locator(".step")).to_contain_text("Your guess: 3")
        course.process.kill()
    answer(ben, "4")  # This one waits on the device.
    expect(ben.locator("#connection")).to_contain_text("it will come back by itself")
    with course:
        expect(projector.locator(".class-progress")).to_have_text("2 of 2 have answered.")
        expect(private.get_by_role("heading", name="2 of 2 online")).to_be_visible()
        expect(ben.locator("#connection")).to_be_empty()
        press(private, "Close the question")
        expect(projector.locator(".step")).to_contain_text("The class's guesses: 6, 3, 4")
        press(private, "Next →")
        expect(ann.locator(".step")).to_contain_text("Play five games")


def test_a_pause_a_range_a_new_device_and_a_name_that_looks_like_markup(
    open_page, server, projector
):
    private, code = start_class(projector)
    old = join(open_page(**PHONE), server.pupils_url, code)
    go_to_step(projector, 2)
    old.get_by_role("textbox").fill("2, ")
    for label, is_visible in (("Pause the devices", False), ("Let the devices go on", True)):
        skip_the_pause(private)
        press(private, label)
        expect(old.get_by_role("textbox")).to_be_visible(visible=is_visible)
    expect(old.get_by_role("textbox")).to_have_value("2, ")

    private.get_by_label("Pupils' devices").select_option(index=1)
    press(old, "Continue")
    expect(old.locator(".own-pace")).to_contain_text("First answer the question above.")
    answer(old, "2, 7")
    expect(old.locator(".step")).to_contain_text("✓ Right")
    skip_the_pause(old)
    press(old, "Continue")
    expect(old.locator(".step")).to_contain_text("The shortest game takes 2 turns")
    expect(projector.locator("#count")).to_contain_text("2 of")

    name = "<img src=x onerror=f()>"
    pupil = server.teacher()
    pupil.direct("rename", pupil=pupil.live["pupils"][0]["id"], name=name)
    (new := open_page()).goto(f"{server.pupils_url}#{code.replace(' ', '')}")
    press(new, "I joined on another device")
    skip_the_pause(new)
    press(new, name)
    number = new.locator(".join-code").inner_text()
    expect(
        private.get_by_text(f"the number {number} wants to carry on as “{name}”")
    ).to_be_visible()
    press(private, "Yes, it is theirs")
    expect(new.locator(".step")).to_contain_text("The shortest game takes 2 turns")
    expect(new.locator("#name")).to_have_text(name)
    expect(old.get_by_label("Type the code")).to_be_visible()

    (second := new.context.new_page()).goto(server.pupils_url)
    expect(new.get_by_role("heading")).to_have_text("This page is open in another tab")
    skip_the_pause(new)
    press(new, "Use this tab")
    expect(new.locator(".step")).to_be_visible()
    expect(second.locator(".step")).to_have_count(0)


def test_slips_do_not_spoil_a_lesson(open_page, server, projector):
    _, code = start_class(projector)
    pupil = join(open_page(), server.pupils_url, code)
    projector.keyboard.press("Escape")
    projector.evaluate("performance.now = () => 0")  # Every press now comes too soon.
    go_to_step(projector, 2)
    projector.keyboard.press("PageDown")
    answer(pupil, "1, 7")
    expect(projector.locator(".class-progress")).to_have_text("1 of 1 has answered.")

    press(projector, "Show me")
    expect(pupil.locator(".step")).to_contain_text("The answer: 2, 7")
    press(projector, "Open it again")
    for page in (projector, pupil):
        expect(page.locator(".step")).not_to_contain_text("The answer")

    other = projector.context.new_page()
    for reply, title in (("dismiss", "2. How long"), ("accept", "1. Where will")):
        with other.expect_event("dialog") as question:
            other.goto(f"{server.root}01-where-will-i-land.html", wait_until="commit")
        getattr(question.value, reply)()
        expect(other).to_have_title(re.compile(title))
        expect(pupil).to_have_title(re.compile(title))


def test_if_nobody_joins_the_projector_says_what_to_try(open_page, server):
    (projector := open_page()).clock.install()
    projector.goto(f"{server.url}{LESSON}.html")
    _, code = start_class(projector)
    advice = projector.locator(".advice")
    expect(advice).to_be_empty()
    projector.clock.fast_forward(46_000)
    expect(advice).to_contain_text("Many networks keep all their devices apart")
    (pupil := open_page()).goto(server.pupils_url)
    expect(advice).to_contain_text("the address works")
    join(pupil, server.pupils_url, code)
    expect(advice).to_be_empty()


@beyond_the_sample
def test_a_device_notices_a_connection_that_has_died_without_closing(open_page, server, projector):
    _, code = start_class(projector)
    with Relay(server.school.door.port) as wifi:
        pupil = join(open_page(), wifi.url, code)
        wifi.is_silent = True
        expect(pupil.locator("#connection")).to_contain_text("The connection is lost")
        wifi.is_silent = False
        answer_the_first_question(projector, pupil)
