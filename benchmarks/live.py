"""Times a live class: a pupil's first page, 200 answers, a slow cell, and a long lesson's memory.

The server is the real command. The projector and the first page are in Chromium, and the other
devices are sockets on loopback. live_games.py times games at tables.
"""

import contextlib
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from learners import slow_down
from lesson_pages import code, own_projector, text, write_lesson
from live_class import Client, Device, TeachersPage
from live_pages import LESSON, free_port, go_to_step
from piece_actions import flattened
from servers import QUIET, Projector, find_browser

DEVICES, WITHIN, VISITS = 200, 2, 7
# It passes each message on to one page, which shows how many have come.
BARE_TORNADO = """
import asyncio, sys
from tornado import web, websocket
PAGE = '''<link rel=icon href="data:,"><input><p class=class-progress></p><script>let n = 0;
const socket = new WebSocket(`ws://${location.host}/socket`);
socket.onopen = () => socket.send("page");
socket.onmessage = () => (document.querySelector("p").textContent = `${++n} of 200`)</script>'''
class Page(web.RequestHandler):
    def get(self): self.finish(PAGE)
class Socket(websocket.WebSocketHandler):
    def on_message(self, message):
        self.set_nodelay(True)
        if message == "page": Socket.page = self
        elif "action" in message: Socket.page.write_message(message)
async def main():
    web.Application([("/", Page), ("/socket", Socket)]).listen(int(sys.argv[1]), "127.0.0.1")
    print(flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""
# Notes the time of the frame in which each count is drawn.
WATCH_THE_COUNT = """() => {
    window.counts = [];
    new MutationObserver(() => {
        const count = parseInt(document.querySelector(".class-progress")?.textContent);
        requestAnimationFrame(() => counts.push([count || 0, Date.now()]));
    }).observe(document.body, {subtree: true, childList: true});
}"""
WATCH_FOR_A_BOX = """new MutationObserver((_, observer) => {
    if (!document.querySelector("input")) return;
    observer.disconnect();
    requestAnimationFrame(() => (window.usableAt = performance.now()));
}).observe(document, {subtree: true, childList: true})"""


def percentile_95(timings):
    return statistics.quantiles(timings, n=20)[-1]


@contextlib.contextmanager
def live_class():
    """Yield the server, its private view and the pupils' address. It stores its work on disk."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--live", f"--port={free_port()}", f"--marking={folder}/marking"]
        with Projector(options=options, variables={"JUPYTER_RUNTIME_DIR": folder}) as server:
            teacher = TeachersPage(server.url, lesson=LESSON)
            yield server, teacher, teacher.live["address"]


@contextlib.contextmanager
def bare_tornado():
    port = free_port()
    command = [sys.executable, "-c", BARE_TORNADO, str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        try:
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


def first_visit(browser, address):
    """Return the milliseconds until a box can be typed in, and the bytes sent and unpacked."""
    with browser.new_context() as context:
        slow_down(page := context.new_page())
        page.add_init_script(WATCH_FOR_A_BOX)
        page.goto(address)
        wait = page.wait_for_function("() => window.usableAt").json_value()
        files = page.evaluate("performance.getEntries().map((each) => each.toJSON())")
    sizes = [sum(file.get(key, 0) for file in files) for key in ("transferSize", "decodedBodySize")]
    return wait, *sizes


def time_first_page(browser, address, bare):
    visits = [[first_visit(browser, each) for each in (address, bare)] for _ in range(VISITS)]
    ours, theirs = (statistics.median(visit[n][0] for visit in visits) for n in (0, 1))
    _, sent, unpacked = visits[0][0]
    print(
        f"A pupil's first page: {sent / 1000:.0f} KB sent, {unpacked / 1000:.0f} KB unpacked. "
        f"Slowed six times, it is ready in {ours:.0f} ms, and a bare page in {theirs:.0f} ms."
    )


def delays(page, devices, action):
    """Have each device answer at a random moment. Return how long the page took to count each."""
    page.evaluate(WATCH_THE_COUNT)
    moments = sorted(time.time() + random.uniform(0, WITHIN) for _ in devices)
    for device, moment in zip(devices, moments, strict=True):
        time.sleep(max(0, moment - time.time()))
        activity = device.activity and device.activity["id"]
        device.send({"id": secrets.token_hex(8), "activity": activity, "action": action()})
    page.wait_for_function(f"counts.some(([count]) => count === {len(devices)})")
    counts = page.evaluate("counts")
    return [
        next(at for count, at in counts if count >= number) - 1000 * moment
        for number, moment in enumerate(moments, 1)
    ]


def time_answers(browser, server, teacher, address, bare):
    devices = [Device(address).join(teacher.live["code"]) for _ in range(DEVICES)]
    (page := browser.new_page()).goto(f"{server.url}projector.html")
    (bare_page := browser.new_page()).goto(bare)
    bare_devices = [Client(bare, {}) for _ in range(DEVICES)]
    questions = {
        "a pencil answer": (1, "check", "answer", lambda: f"{random.randint(1, 3)}, 7"),
        "a guess": (3, "commit", "guess", lambda: f"{random.uniform(2, 7):.2f}"),
    }
    for name, (step, key, box, typed) in questions.items():
        go_to_step(page, step + 1)
        for device in devices:
            slide = device.expect("slide", lambda slide, n=step: slide["number"] == n)
        use = {"do": "handle", "cell": list(slide["outputs"])[-1]}

        def action(use=use, key=key, box=box, typed=typed):
            return use | {"action": {"do": key, "typed": {box: typed()}}}

        ours = percentile_95(delays(page, devices, action))
        bare_page.reload()
        theirs = percentile_95(delays(bare_page, bare_devices, action))
        print(
            f"{DEVICES} devices send {name} within {WITHIN} s. At the 95th percentile, the "
            f"projector shows it after {ours:.0f} ms, and with bare Tornado {theirs:.0f} ms."
        )


def time_beside_a_slow_cell():
    cells = [
        text("ask", "Roll."),
        code("dice", "import kidsgames as kg\nkg.roller(2)"),
        text("wait", "Wait."),
        code("slow", "while True:\n    sum(n * n for n in range(10_000))"),
    ]

    def rolls():
        for device in devices * 10:
            began = time.perf_counter()
            device.act("handle", cell="dice", action={"do": "10"})
            yield 1000 * (time.perf_counter() - began)

    with tempfile.TemporaryDirectory() as folder, own_projector(Path(folder)) as server:
        write_lesson(server, cells)
        (teacher := server.teacher(lesson="small")).direct("start_live")
        devices = [server.device().join(teacher.live["code"]) for _ in range(30)]
        devices[-1].expect("slide")
        teacher.act("range", last=0)
        quiet = percentile_95(list(rolls()))
        teacher.act("go", step=1)
        busy = percentile_95(list(rolls()))
    print(
        f"While a cell calculates without end, a roll of the dice is answered after {busy:.0f} ms "
        f"at the 95th percentile, and otherwise after {quiet:.0f} ms."
    )


def work_on(device, slide):
    """Do what a busy pupil might do with a step in one minute."""
    for cell, output in slide["outputs"].items():
        view = output.get("latest", {}).get("view_state", {})
        if output.get("view") == "piece":
            parts = list(flattened(view["parts"]))
            keys = [part["key"] for part in parts if part["kind"] == "press"] or ["rows"]
            for _ in range(3):
                typed = {p["key"]: str(random.randint(2, 7)) for p in parts if p["kind"] == "box"}
                device.act("handle", cell=cell, action={"do": random.choice(keys), "typed": typed})
        for _ in range(18 if output.get("view") == "game" else 0):
            move = {"do": "move", "move": view["moves"][0]["move"]} if view["moves"] else {}
            device.act("handle", cell=cell, action={"do": "new", "tick": view["tick"]} | move)
            sent = (each.get("message", {}).get("message", {}) for each in device.received[::-1])
            view = next(each["view_state"] for each in sent if "view_state" in each)
    for _ in range(15):  # A page checks its connection every four seconds.
        device.send({"ping": True})
    device.catch_up()


def measure_memory(server, teacher, address):
    """Each minute is one step of lesson 2, in which a tenth of the devices also reconnect."""

    def megabytes():
        family = [process := psutil.Process(server.process.pid), *process.children(recursive=True)]
        return sum(each.memory_info().rss for each in family) / 1e6

    devices = [Device(address).join(teacher.live["code"]) for _ in range(DEVICES)]
    projector, sizes = TeachersPage(server.url, is_private=False), []
    for minute in range(150):  # The lesson is taught three times, to see whether memory grows.
        time.sleep(0.7)  # Any faster, and the devices would break the limit on messages.
        teacher.act("close")
        teacher.act("go", step=minute % 50)
        heard_at = time.monotonic()
        for number, device in enumerate(devices):
            if random.random() < 0.1:
                device.close()
                device = devices[number] = Device(address, device.token)
            work_on(device, device.expect("slide", lambda s, n=minute % 50: s["number"] == n))
            if time.monotonic() > heard_at + 5:  # These sockets answer pings only when read.
                heard_at = time.monotonic()
                for page in (teacher, projector, *devices):
                    page.catch_up()
        for page in (teacher, projector, *devices):
            page.catch_up()
            page.forget()
        sizes.append(megabytes())
    after = ", ".join(f"{sizes[minute - 1]:.0f} MB after {minute}" for minute in (10, 50, 100, 150))
    print(f"With {DEVICES} devices, the server and its lesson take {after} simulated minutes.")


def main():
    with sync_playwright() as playwright, bare_tornado() as bare:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        with live_class() as (server, teacher, address):
            time_first_page(browser, address, bare)
            time_answers(browser, server, teacher, address, bare)
    time_beside_a_slow_cell()
    with live_class() as running:
        measure_memory(*running)
