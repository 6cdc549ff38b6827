"""Works through a lesson on a page or on the projector, with real keys and clicks."""

import re

from helpers import ROOT
from players import skip_the_pause
from playwright.sync_api import expect
from sampling import sample

from kidsgames.questions.sheets.course import listed_lessons

BUSY = (
    ".step:not([hidden]) :is(.output, .kg-live)[aria-busy=true], [data-is-busy=true],"
    ".kg-projector main:not(:has(.step))"
)


def every_lesson(default=()):
    """Run a test on each lesson's name. Without --all, only on those that begin as in `default`."""
    names = listed_lessons((ROOT / "notebooks" / "start.ipynb").read_bytes())
    return sample("lesson", names, default=[name for name in names if name.startswith(default)])


def slow_down(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})


class Learner:
    """With `by_keyboard`, it never touches the mouse: Tab takes it to each control."""

    def __init__(self, page, by_keyboard=False):
        self.page, self.by_keyboard, self.used = page, by_keyboard, set()
        self.errors, self.handed_in = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    @property
    def step(self):
        return self.page.locator(".step:visible").last

    def settle(self):
        # On the projector, a new step is on its way for as long as the page says that it is busy.
        expect(self.page.locator(BUSY)).to_have_count(0)

    def reach(self, control):
        if not self.by_keyboard:
            return control.focus()
        where = """node => node === document.activeElement ? "" : node.closest(".kg-is-grid")
            ?.contains(document.activeElement) ? "Arrow" : "Tab" """
        is_after = "node => !!(document.activeElement.compareDocumentPosition(node) & 4)"
        for _ in range(80):
            if not (kind := control.evaluate(where)):
                return None
            keys = {"Arrow": ("ArrowLeft", "ArrowRight"), "Tab": ("Shift+Tab", "Tab")}[kind]
            self.page.keyboard.press(keys[control.evaluate(is_after)])
        raise AssertionError(f"The keyboard cannot reach {control}.")

    def press(self, button):
        skip_the_pause(self.page)
        if self.by_keyboard:
            self.reach(button)
            self.page.keyboard.press("Enter")
        else:
            button.click()
        self.settle()

    def type(self, box, text, then="Enter"):
        self.reach(box)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)
        self.page.keyboard.press(then)
        self.settle()

    def use_step(self):
        """Use everything in the latest step, until nothing in it waits."""
        self.settle()
        for piece in self.step.locator(".kg-live:not(.recalled *)").all():
            self._use(piece)
            expect(piece).to_have_attribute("data-is-waiting", "false")
        for game in self.step.locator(".kg-layout").all():
            log = game.locator(".kg-log").text_content()
            self.press(game.locator(".kg-moves button:enabled").first)
            expect(game.locator(".kg-log")).not_to_have_text(log)
            self.used.add("game")
        expect(self.step.locator("[role=alert]:not(:empty)")).to_have_count(0)
        expect(self.page.locator("#python, #connection")).to_be_empty()
        assert self.errors == []

    def _use(self, piece):
        def has(selector):
            return piece.locator(selector).count() > 0

        def each(selector):
            return piece.locator(selector).all()

        def is_waiting():
            return piece.get_attribute("data-is-waiting") == "true"

        before = piece.inner_html()
        if has(".kg-is-hands-on"):  # Each of these pieces also has a test of its own.
            self.used.add("hands-on")
            buttons = piece.locator("button:visible:not(.kg-is-quiet, [aria-disabled=true])")
            if is_waiting():
                self.press(piece.get_by_role("button", name="Show me"))
            elif buttons.count():
                self.press(buttons.first)
        elif has(".kg-box [type=range]"):
            self.used.add("guess")
            self.reach(piece.get_by_role("slider"))
            self.page.keyboard.press("ArrowLeft")
            self.press(piece.get_by_role("button", name="Lock it in"))
        elif has("button:text-is('Another one like this')"):
            self.used.add("practice")
            asked = piece.locator(".kg-practice").first.inner_html()
            self.type(piece.get_by_role("textbox").first, "987654")
            expect(piece).to_contain_text("Not yet")
            for name, shown in (("A hint", "Hint: "), ("The worked solution", "Solution.")):
                self.press(piece.get_by_role("button", name=name).first)
                expect(piece).to_contain_text(shown)
            self.press(piece.get_by_role("button", name="Another one like this"))
            expect(piece.get_by_role("textbox").first).to_have_value("")
            assert "Solution." not in piece.inner_text()
            assert piece.locator(".kg-practice").first.inner_html() != asked
            return
        elif has("button:text-is('Check')"):
            self.used.add("pencil")
            self.type(piece.get_by_role("textbox"), "987654")
            expect(piece.get_by_role("status")).to_contain_text("Not yet")
            self.press(piece.get_by_role("button", name="Show me"))
            shown = re.search(r"The answer: (.*)\. You wrote", piece.inner_text())[1]
            self.type(piece.get_by_role("textbox"), shown)
            expect(piece.get_by_role("status")).to_contain_text("✓ Right")
        elif has(".kg-is-choice, .kg-is-grid, .kg-squares"):
            self.used.add(
                "choices" if has(".kg-is-choice") else "grid" if has(".kg-is-grid") else "board"
            )
            waited = is_waiting()
            for button in reversed(each(".kg-is-choice, .kg-is-grid button, .kg-squares button")):
                self.press(button)
                if waited and not is_waiting():
                    break
        elif has("button:text-is('Hand in')"):
            self.used.add("defence")
            for box in each("input, textarea"):
                self.type(box, "Ann Lee", then="End")
            with self.page.expect_download() as download:
                self.press(piece.get_by_role("button", name="Hand in"))
            self.handed_in.append(download.value.path().read_text("utf-8"))
        elif has("textarea"):
            self.used.add("pool")
            self.type(piece.get_by_role("textbox"), "Ann 2 3 2\nBen 4 2 3", then="End")
        elif has("[type=range], select"):
            self.used.add("sliders")
            for control in each("[type=range], select"):
                self.reach(control)
                for key in ("Home", "End"):
                    self.page.keyboard.press(key)
                    self.settle()
                    before = before if piece.inner_html() == before else ""
        elif buttons := each("button:not(.kg-is-quiet)"):
            self.used.add("buttons")
            for button in buttons * 3:
                self.press(button)
        else:
            self.used.add("comparison")
            expect(piece).not_to_contain_text("This shows when")
            return
        assert piece.inner_html() != before

    def steps(self, onward):
        """Use each step and yield its number, going on with the button named `onward`."""
        steps, count = self.page.locator(".step"), self.page.locator("#count")
        self.page.wait_for_load_state()  # A page that is still arriving has only its first steps.
        if is_projected := onward == "#next":  # The projector has only the step that it shows.
            expect(count).to_contain_text("1 of")
        for number in range(int(count.inner_text().split()[-1]) if is_projected else steps.count()):
            if number:
                self.press(self.page.locator(onward))
            if is_projected:
                expect(count).to_contain_text(re.compile(f"^{number + 1} of"))
            else:
                expect(steps.nth(number)).to_be_visible()
                expect(steps.nth(number + 1)).to_be_hidden()
            self.use_step()
            yield number + 1

    def go_until(self, words, onward="#continue"):
        """Use each step before the one that has these words, and stop on that."""
        self.settle()
        while words not in self.step.inner_text():
            self.use_step()
            self.press(self.page.locator(onward))

    def zoom(self):
        """How far the projector has had to shrink this step, or 0 if it still does not fit."""
        self.page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(done), 50))")
        return self.step.evaluate(
            """step => step.parentNode.scrollHeight > step.parentNode.clientHeight + 1
                ? 0 : Number(step.style.zoom || 1)"""
        )
