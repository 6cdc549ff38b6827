"""Times the moves of 30 devices at 10 tables of the classic boards, each with a hard bot.

A move is timed from when it is sent until the device has its answer, with every bot's turn that
follows it. The devices are sockets on loopback, and each table moves about ten times a second.
"""

import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from live_class import CourseServer

DEVICES, PUPILS_PER_TABLE, MOVES_PER_TABLE, AIM = 30, 3, 150, 100


def view_of(device):
    games = (each.get("message", {}).get("game", {}) for each in reversed(device.received))
    return next(game["view_state"] for game in games if "view_state" in game)


def play(devices):
    """Play at one table, with a new game whenever one ends. Return each move's milliseconds."""
    timings = []
    while len(timings) < MOVES_PER_TABLE:
        time.sleep(random.uniform(0.05, 0.15))
        for device in devices:
            device.catch_up()
        if mover := next((device for device in devices if view_of(device)["moves"]), None):
            view, began = view_of(mover), time.perf_counter()
            mover.act("move", tick=view["tick"], move=random.choice(view["moves"])["move"])
            timings.append(1000 * (time.perf_counter() - began))
            assert view_of(mover)["tick"] > view["tick"]
        else:
            for device in devices:
                device.act("new")
    return timings


def timings_of(game):
    with tempfile.TemporaryDirectory() as folder, CourseServer(Path(folder)) as server:
        teacher, tables = server.teacher(), defaultdict(list)
        teacher.direct("start_live")
        devices = [server.device().join(teacher.live["code"]) for _ in range(DEVICES)]
        setup = {"game": game, "board": "classic", "level": "hard", "pupils": PUPILS_PER_TABLE}
        teacher.direct("open_games", setup=setup | {"seats": PUPILS_PER_TABLE + 1})
        for device in devices:
            device.expect("game")
            tables[device.expect("table")["number"]].append(device)
        with ThreadPoolExecutor(len(tables)) as pool:
            return [each for timings in pool.map(play, tables.values()) for each in timings]


def main():
    for game in ("looping", "autofit"):
        timings = timings_of(game)
        median, slow = statistics.median(timings), statistics.quantiles(timings, n=20)[-1]
        print(
            f"{game}: {len(timings):,} moves, median {median:.0f} ms, "
            f"95th percentile {slow:.0f} ms (the aim is {AIM}), slowest {max(timings):.0f} ms"
        )
