"""Teaches part of lesson 2 live in Firefox and WebKit, with every page in that browser.

    xvfb-run python scripts/try_live_class.py PICTURES [firefox | webkit]

PICTURES is a folder for screenshots to look at. It needs what try_browsers.py needs, but no site.
"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium.webdriver import ActionChains, Keys
from try_browsers import NOTE_ERRORS, XPATH, Visitor, firefox, webkit

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from live_pages import LESSON, free_port
from servers import Projector

BROWSERS = {"firefox": firefox, "webkit": webkit}


def press(visitor: Visitor, label: str) -> None:
    """Wait for a button to be shown, and press it."""

    def shown() -> list:
        found = visitor.browser.find_elements(XPATH, f'//button[text()="{label}"]')
        return [each for each in found if each.is_displayed() and not visitor.all(".kg-cover")]

    visitor.click(visitor.until(shown, label)[0])


def go_to_step(projector: Visitor, number: int) -> None:
    while True:
        projector.one("[data-is-busy=false] #next[aria-disabled=false]")
        if projector.one("#count").text.startswith(f"{number} of"):
            return
        ActionChains(projector.browser).send_keys(Keys.PAGE_DOWN).perform()


def teach(projector: Visitor, private: Visitor, pupil: Visitor, course: Projector) -> None:
    projector.open(f"{LESSON}.html")
    projector.read("1 of", "#count")
    private.open("class.html")
    private.type(private.one("[aria-label=Class]"), "A")
    private.type(private.one(".new-class input"), "8B")
    private.type(private.one(".new-class textarea"), "Zoë Lee", Keys.ENTER, "Ben Ito")
    press(private, "Start the live class")
    projector.read("Nobody has joined yet")
    projector.look("joining")
    pupil.site = f"http://{projector.one('.address').text}"
    pupil.open("")
    pupil.type(pupil.one("#code"), projector.one(".join-code").text, Keys.ENTER)
    press(pupil, "Zoë L.")
    projector.read("1 has joined")

    go_to_step(projector, 2)
    pupil.type(pupil.one(".kg-box input"), "1, 7", Keys.ENTER)
    pupil.read("Not yet")
    projector.read("1 of 1 has answered")
    private.read("✗ 1, 7")
    for name, visitor in (("projector", projector), ("private", private), ("pupil", pupil)):
        visitor.look(f"question-{name}")
    pupil.browser.refresh()
    pupil.browser.execute_script(NOTE_ERRORS)
    pupil.read("Not yet")

    go_to_step(projector, 4)
    pupil.read("Your guess, from 2 to 7")
    course.process.kill()
    course.__exit__()
    pupil.type(pupil.one(".kg-box input"), "3")
    pupil.one(".kg-box input").send_keys(Keys.ENTER)
    pupil.read("The connection is lost")
    course.__enter__()
    projector.read("1 of 1 has answered")

    go_to_step(projector, 5)
    pupil.type(pupil.one("[aria-label=Speed]"), Keys.END)

    def move_or_end() -> bool:
        if not pupil.all(".kg-cover") and (moves := pupil.all(".kg-moves button:enabled")):
            moves[0].click()
        return bool(pupil.all(".kg-result"))

    pupil.until(move_or_end, "the game's end")
    pupil.look("game")
    go_to_step(projector, 6)
    projector.read("1 game, with mean")
    projector.look("chart")

    private.click(private.one("#choosing summary"))
    press(private, "Set this sheet")
    pupil.type(pupil.one("[name=mean_of_twenty]"), "49/20", Keys.ENTER)
    pupil.read("✓", "[data-variable=mean_of_twenty]")
    pupil.look("sheet")
    press(private, "Confirm these names")
    press(private, "Put the marks in the markbook now")
    private.read("See the marks")
    private.browser.get(private.one("#notices a").get_attribute("href"))
    private.browser.execute_script(NOTE_ERRORS)
    press(private, "Term")
    private.read("Zoë Lee", ".kg-term")
    private.look("term")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("browser", nargs="?", choices=BROWSERS)
    options = parser.parse_args()
    for name in [options.browser] if options.browser else BROWSERS:
        (pictures := options.pictures / name).mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
            ports = [f"--port={free_port()}", f"--listen=127.0.0.1:{free_port()}"]
            settings = [*ports, f"--marking={home / 'marking'}"]
            course = Projector(options=settings, variables={"JUPYTER_RUNTIME_DIR": str(home)})
            site = stack.enter_context(course).url.rstrip("/")
            browsers = [stack.enter_context(BROWSERS[name](home)) for _ in range(3)]
            for browser, size in zip(browsers, [(1024, 768), (1180, 820), (500, 820)], strict=True):
                browser.set_window_size(*size)
            teach(*(Visitor(browser, site, home, pictures) for browser in browsers), course)
            print(f"{name} {browsers[0].capabilities['browserVersion']}: passed", flush=True)


if __name__ == "__main__":
    main()
