"""A pupil does a sheet in a real browser, and the work reaches the teacher and the markbook."""

from live_class import CourseServer
from live_sheet import SHEET
from playwright.sync_api import expect
from staffroom import Window


def box(page, name):
    return page.locator(f"[name={name}]")


def reply(page, name):
    return page.locator(f"[data-variable={name}]")


def check(page, name, text):
    box(page, name).fill(text)
    box(page, name).press("Enter")
    expect(reply(page, name)).not_to_have_text("Checking…")


def test_a_sheet_is_done_on_a_device_and_marked(new_page, tmp_path):
    with CourseServer(tmp_path) as server:
        teacher, pupil, private, errors = server.teacher(), new_page(), new_page(), []
        teacher.direct("start_live", class_name="8B", names="Ann Lee\nBen Ode")
        teacher.direct("open_sheet", name=SHEET)
        teacher.until(lambda: teacher.live)
        pupil.on("pageerror", lambda error: errors.append(error))
        pupil.goto(f"{server.pupils_url}#{teacher.live['code']}")
        pupil.get_by_role("button", name="Ann L.").click()
        check(pupil, "no_balloon", "<b>1</b>")
        check(pupil, "no_balloon", "0.9")
        expect(reply(pupil, "no_balloon")).to_contain_text("six squares")

        private.goto(server.url)
        private.goto(f"{server.root}class.html")
        expect(private.locator(".stuck-pupils")).to_contain_text("Ann L. is stuck")
        expect(private.locator(".stuck-pupils")).to_contain_text("<b>1</b> · 9/10")

        # A reload comes before these have been sent, so the page itself must keep them.
        pupil.locator("[data-rough]").first.fill("7")
        box(pupil, "out_in_two").fill("10/3")
        pupil.reload()
        expect(box(pupil, "out_in_two")).to_be_focused()
        expect(reply(pupil, "no_balloon")).to_contain_text("six squares")
        expect(pupil.locator("[data-rough]").first).to_have_value("7")
        for is_on in (True, False):
            teacher.direct("pause", is_on=is_on)
            expect(box(pupil, "out_in_two")).to_be_visible(visible=not is_on)
        expect(box(pupil, "out_in_two")).to_be_focused()
        expect(box(pupil, "out_in_two")).to_be_in_viewport()
        pupil.keyboard.type("6")  # It is never checked, and it still counts.
        expect(private.locator(".each-pupil")).to_contain_text("1 of 14")

        (ann,) = teacher.live["pupils"]
        teacher.direct("identify", students={ann["id"]: ann["student"]})
        assert teacher.direct("end_live") is None
        assert errors == []
    marking = Window(server.markbooks)
    marking.action("show", name="8B")
    assert marking.rows == [("Ann Lee", "done", 2), ("Ben Ode", "missing", None)]
