"""Times a click on the board in JupyterLab, beside a plain ipywidgets button in the same run.

Each is timed from the click until text that Python sent back is on the page.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from servers import QUIET, Lab, find_browser

CLICKS = 40
PEER = """
import ipywidgets as w
button, label = w.Button(description="Peer"), w.Label("0").add_class("peer")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.HBox([button, label])
"""
GAME = "import kidsgames as kg\nkg.play(kg.Looping({'exit': 400}, players=1), seed=1)"
TIME = """(button, answer) => new Promise(done => {
    const began = performance.now();
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    });
    watcher.observe(document.querySelector(answer), {childList: true, subtree: true});
    button.click();
})"""


def main():
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab, sync_playwright() as p:
        page = p.chromium.launch(executable_path=find_browser(), args=QUIET).new_page()
        lab.run_cells(page, PEER, GAME)
        page.get_by_label("Speed").select_option("fast")
        ours, peers = [], []
        for _ in range(CLICKS):
            ours.append(page.locator(".kg-moves :enabled").evaluate(TIME, ".kg-status"))
            page.locator(".kg-moves :enabled").wait_for()
            peers.append(page.get_by_role("button", name="Peer").evaluate(TIME, ".peer"))
    our, peer = statistics.median(ours), statistics.median(peers)
    print(f"A click: {our:.0f} ms. A plain button: {peer:.0f} ms. Ratio {our / peer:.2f}.")


if __name__ == "__main__":
    main()
