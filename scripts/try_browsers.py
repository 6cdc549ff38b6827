"""Works through lesson 1, sheet 1 and a game in Firefox and WebKit, with real keys and clicks.

    xvfb-run python scripts/try_browsers.py SITE PICTURES [firefox | webkit]

SITE is a site that was built with --pyodide, and PICTURES a folder for screenshots to look at. It
needs selenium (in locks/scripts.txt), geckodriver, and Debian's firefox-esr, webkit2gtk-driver and
xvfb. WebKitGTK has Safari's engine, but it is not Safari, and not an iPad.
"""

import argparse
import os
import shutil
import sys
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.common import StaleElementReferenceException, WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

FIRST = "01-where-will-i-land"
CSS, XPATH = "css selector", "xpath"
PATIENCE = 120  # Seconds.
ANSWERS = {"student_name": "Zoë Lee", "balloon_rolls": "2 4 and 6", "no_balloon": "4 out of 6"}
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


def firefox(home: Path) -> webdriver.Remote:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(home))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit(home: Path) -> webdriver.Remote:
    (home / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{home}"\n')
    variables = os.environ | {"HOME": str(home), "XDG_CONFIG_HOME": str(home)}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=variables)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Visitor:
    """Someone at the site, in one browser."""

    def __init__(self, browser: webdriver.Remote, site: str, home: Path, pictures: Path) -> None:
        self.browser, self.site, self.home, self.pictures = browser, site, home, pictures

    def open(self, page: str) -> None:
        self.browser.get(f"{self.site}/{page}")
        self.browser.execute_script(NOTE_ERRORS)

    def until(self, condition: Callable[[], object], what: str) -> object:
        wait = WebDriverWait(self.browser, PATIENCE, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"waited in vain for {what}")

    def all(self, selector: str, within: WebElement | None = None) -> list[WebElement]:
        return (within or self.browser).find_elements(CSS, selector)

    def one(self, selector: str) -> WebElement:
        return self.until(lambda: self.all(selector), selector)[0]

    def read(self, words: str, selector: str = "body") -> None:
        self.until(lambda: words in self.one(selector).text, f"“{words}” in {selector}")

    def settle(self) -> None:
        busy = ".step:not([hidden]) [aria-busy=true]"
        self.until(lambda: not self.all(busy), "Python's answer")

    def reach(self, control: WebElement) -> WebElement:
        scroll = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.browser.execute_script(scroll, control)
        return control

    def click(self, control: WebElement) -> None:
        self.reach(control).click()
        self.settle()

    def press(self, label: str, within: WebElement | None = None) -> bool:
        """Press the button with this label, and say whether there was one."""
        found = (within or self.browser).find_elements(XPATH, f'.//button[text()="{label}"]')
        for button in found[:1]:
            self.click(button)
        return bool(found)

    def type(self, box: WebElement, *keys: str) -> None:
        self.reach(box).send_keys(*keys)
        self.settle()

    def look(self, name: str) -> None:
        """Take a picture, and see that nothing has gone wrong or is wider than the window."""
        self.browser.save_screenshot(self.pictures / f"{name}.png")
        assert self.browser.execute_script("return errors") == []
        assert not self.all("#python.failed"), self.one("#python").text
        widths = "const all = document.documentElement; return all.scrollWidth - all.clientWidth"
        assert self.browser.execute_script(widths) <= 0, f"{name} is too wide"


def use_piece(visitor: Visitor, piece: WebElement) -> None:
    """Answer or move a live piece. It must then have changed, and wait no longer."""
    before = piece.get_attribute("innerHTML")
    if slider := visitor.all(".kg-box [type=range]", piece):
        visitor.type(slider[0], Keys.ARROW_LEFT)
        visitor.press("Lock it in", piece)
    elif box := visitor.all(".kg-box input", piece):
        visitor.type(box[0], "987654", Keys.ENTER)
        assert "Not yet" in piece.text
        assert visitor.press("Show me", piece) or visitor.press("A hint", piece)
    elif choices := visitor.all(".kg-is-choice, .kg-is-grid button, .kg-squares button", piece):
        for choice in reversed(choices):
            visitor.click(choice)
            if piece.get_attribute("data-is-waiting") == "false":
                break
    elif box := visitor.all("textarea", piece):
        visitor.type(box[0], "Ann 2 3 2", Keys.ENTER, "Ben 4 2 3")
    elif sliders := visitor.all("[type=range], select", piece):
        visitor.type(sliders[0], Keys.HOME, Keys.ARROW_UP, Keys.ARROW_DOWN)
        before = before if piece.get_attribute("innerHTML") == before else ""
        visitor.type(sliders[0], Keys.END)
    elif buttons := visitor.all("button:not(.kg-is-quiet)", piece):
        for button in buttons * 3:
            visitor.click(button)
    else:
        return  # It only shows a comparison.
    visitor.until(lambda: piece.get_attribute("innerHTML") != before, "a piece to change")
    assert piece.get_attribute("data-is-waiting") == "false", piece.text


def lesson(visitor: Visitor) -> None:
    """Every step and piece of lesson 1. After a reload, the place is kept."""
    visitor.open(f"lessons/{FIRST}.html")
    for number, step in enumerate(visitor.all(".step"), 1):
        if number > 1:
            visitor.click(visitor.one("#continue"))
        visitor.until(step.is_displayed, f"step {number}")
        visitor.settle()
        for piece in visitor.all(".kg-live", step):
            use_piece(visitor, piece)
        assert not visitor.all("[role=alert]:not(:empty)", step), step.text
        visitor.reach(step)
        visitor.look(f"lesson-{number:02}")
    place = visitor.one("#count").text
    visitor.open(f"lessons/{FIRST}.html")
    visitor.read(place, "#count")
    visitor.read("Your guess: 49")


def sheet(visitor: Visitor) -> None:
    """Sheet 1 is typed, kept over a reload, downloaded, cleared, and opened from the download."""
    visitor.open(f"sheets/{FIRST}.html")
    for name, text in ANSWERS.items():
        visitor.type(visitor.one(f"[name={name}]"), text, Keys.ENTER)
    visitor.read("Score: 2 out of", "#score")
    visitor.look("sheet")
    visitor.open(f"sheets/{FIRST}.html")
    visitor.press("Hand in")
    file = visitor.home / f"{FIRST} Zoë Lee.ipynb"
    visitor.until(lambda: file.exists() and file.stat().st_size, file.name)
    visitor.look("handed-in")
    visitor.browser.execute_script("localStorage.clear()")
    visitor.open(f"sheets/{FIRST}.html")
    visitor.read("Score: 0 out of", "#score")
    visitor.one("#file").send_keys(str(file))
    visitor.read("Score: 2 out of", "#score")
    assert visitor.one("[name=student_name]").get_property("value") == "Zoë Lee"


def room(visitor: Visitor) -> None:
    """A whole game of each kind against the bot, and then its review."""
    for game in ("looping", "autofit"):
        visitor.open(f"{game}.html")
        visitor.type(visitor.one("[aria-label=Speed]"), Keys.END)
        visitor.look(game)

        def move_or_end() -> bool:
            if moves := visitor.all(".kg-moves button:enabled"):
                moves[0].click()
            return bool(visitor.all(".kg-result"))

        visitor.until(move_or_end, "the game's end")
        assert visitor.press("Was it luck?")
        visitor.reach(visitor.one(".kg-chart"))
        visitor.look(f"{game}-review")


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def main() -> int:
    browsers = {"firefox": firefox, "webkit": webkit}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("browser", nargs="?", choices=browsers)
    options = parser.parse_args()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=options.site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    failures = 0
    for name in [options.browser] if options.browser else browsers:
        (pictures := options.pictures / name).mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as home, browsers[name](Path(home)) as browser:
            browser.set_window_size(1180, 820)  # An iPad on its side.
            site = f"http://127.0.0.1:{server.server_port}"
            for visit in (lesson, sheet, room):
                outcome = "passed"
                try:
                    visit(Visitor(browser, site, Path(home), pictures))
                except (AssertionError, WebDriverException) as error:
                    outcome, failures = f"{type(error).__name__}: {error}", failures + 1
                    browser.save_screenshot(pictures / f"{visit.__name__}-failed.png")
                version = browser.capabilities["browserVersion"]
                print(f"{name} {version}, {visit.__name__}: {outcome}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
