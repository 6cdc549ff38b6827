"""The steps that a teacher and pupils take on a live class's real pages."""

import socket

from playwright.sync_api import expect

LESSON = "02-how-long-is-a-game"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start_class(projector, names=""):
    """Start a live class from the projector's page, and return the private view and the code."""
    with projector.expect_popup() as opened:
        projector.get_by_role("link", name="Start a live class").click()
    private = opened.value
    private.on("dialog", lambda dialog: dialog.accept())
    if names:
        private.get_by_label("Class", exact=True).select_option(label="A new class…")
        private.get_by_label("The name of the class").fill("8B")
        private.get_by_label("The pupils, one on each line").fill(names)
    press(private, "Start the live class")
    expect(projector.locator(".join-code")).to_be_visible()
    return private, projector.locator(".join-code").inner_text()


def join(page, address, code, name="Join"):
    page.goto(address)
    page.get_by_label("Type the code").fill(code)
    page.keyboard.press("Enter")
    press(page, name)
    expect(page.locator("header")).to_be_visible()
    return page


def answer(page, text):
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")


def go_to_step(projector, number):
    """Press the clicker's button until the projector shows this step."""
    ready = "[data-is-busy=false][data-is-connected=true] #next[aria-disabled=false]"
    projector.locator(ready).wait_for()
    while int(projector.locator("#count").inner_text().split()[0]) < number:
        projector.keyboard.press("PageDown")
        projector.locator(ready).wait_for()


def answer_the_first_question(projector, pupil):
    go_to_step(projector, 2)
    answer(pupil, "2, 7")
    expect(pupil.locator(".step")).to_contain_text("✓ Right")
    expect(projector.locator(".class-progress")).to_have_text("1 of 1 has answered.")
