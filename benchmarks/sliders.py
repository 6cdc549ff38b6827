"""Times every slider step and click on the site's lesson pages, in Chromium.

Each is from the browser's event until the frame that holds Python's answer. The peer is the same
measure of a plain slider that has no Python behind it.
"""

import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from learners import Learner
from servers import QUIET, Site, find_browser, find_pyodide

STOPWATCH = """
window.waits = [];
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
const answered = (piece) => new Promise((done) => {
  const watcher = new MutationObserver(() => piece.ariaBusy === "false" && done());
  watcher.observe(piece, { attributes: true });
});
async function time({ target, timeStamp }) {
  const piece = target.closest(".kg-live");
  if (piece) await answered(piece);
  await painted();
  waits.push(performance.now() - timeStamp);
}
const watch = (kind, what) =>
  addEventListener(kind, (event) => event.target.matches(what) && time(event), true);
watch("click", ".kg-live button");
watch("input", "#peer, .kg-live .kg-field *");
"""


def slide(page, control, settle):
    control.focus()
    for key in ["ArrowLeft"] * 4 + ["ArrowRight"] * 4:
        page.keyboard.press(key)
        settle()
        page.wait_for_timeout(30)


def main():
    waits = defaultdict(list)
    with tempfile.TemporaryDirectory() as name, Site(Path(name)) as site, sync_playwright() as p:
        site.build("--pyodide", find_pyodide(Path(name)))
        browser = p.chromium.launch(executable_path=find_browser(), args=QUIET)
        page = browser.new_page(viewport={"width": 1366, "height": 650}, reduced_motion="reduce")
        page.add_init_script(STOPWATCH)
        learner = Learner(page)
        for lesson in sorted((site.folder / "lessons").iterdir()):
            page.goto(f"{site.url}lessons/{lesson.name}")
            for number in learner.steps("#continue"):
                for control in learner.step.locator(".kg-live .kg-field :is(input, select)").all():
                    slide(page, control, learner.settle)
                page.wait_for_timeout(50)
                waits[f"{lesson.stem}, step {number}"] += page.evaluate("waits.splice(0)")
        page.goto(site.url)
        page.evaluate("document.body.innerHTML = '<input id=peer type=range>'")
        slide(page, page.locator("#peer"), lambda: None)
        peer = statistics.median(page.evaluate("waits"))
    medians = {name: statistics.median(times) for name, times in waits.items() if times}
    for name in sorted(medians, key=medians.get)[-8:]:
        print(f"{medians[name]:4.0f} ms  {name}")
    every = [time for times in waits.values() for time in times]
    print(
        f"{len(every)} steps and clicks in {len(medians)} pieces: median "
        f"{statistics.median(every):.0f} ms, and {sum(time > 100 for time in every)} over 100 ms "
        f"(the slowest {max(every):.0f} ms). A plain slider: {peer:.0f} ms."
    )


if __name__ == "__main__":
    main()
