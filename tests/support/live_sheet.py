"""Runs a sheet's activity in the test's own process, with no server."""

import asyncio
import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from helpers import ROOT

from kidsgames.classroom.activities.activity import Participant
from kidsgames.classroom.activities.sheet import SheetActivity

SHEET = "01-where-will-i-land"
TABLE = {"on_2": "1/9", "on_3": "2/9", "on_4": "3/9", "on_5": "2/9", "on_6": "1/9"}
RIGHT = TABLE | {
    "balloons_in_reach": "2",
    "balloon_from_twelve": "1/3",
    "balloons_for_thirty": "10",
    "balloon_rolls": "2, 4 and 6",
    "no_balloon": "4 out of 6",
    "share_of_high_rolls": "7/15",
    "after_three_sixes": "c",
    "out_in_two": "10/36",
    "crowd_on_five": "20",
    "at_least_one_balloon": "24/36",
    "six_or_seven": "Seven has more pairs.",
    "score_over_eight": "1/3",
    "sixes_for_priya": "10",
}


class SheetClass:
    """Pupils who are doing a sheet. It is the activity's outbox, and keeps all that it is given."""

    def __init__(self, *pupils, sheet=SHEET):
        self.pupils = {pupil: Participant(pupil.title(), True) for pupil in pupils}
        self.sheet, self.saved, self.sent = sheet, {}, defaultdict(list)
        self.restart()

    def restart(self):
        settings = {"course": str(ROOT), "name": self.sheet}
        self.activity = SheetActivity(
            settings, json.loads(json.dumps(self.saved)), self.pupils, self
        )

    def send(self, viewer, message):
        self.sent[viewer].append(json.loads(json.dumps(message)))

    def save(self, key, value):
        self.saved[key] = json.loads(json.dumps(value))

    def act(self, pupil, action):
        self._run(self.activity.handle(pupil, action))
        return self.sent[pupil][-1]

    def type(self, pupil, **texts):
        return self.act(pupil, {"texts": texts, "check": []})

    def check(self, pupil, question, text=None, **texts):
        """Type an answer and press Check. Return the reply's HTML."""
        texts |= {} if text is None else {question: text}
        return self.act(pupil, {"texts": texts, "check": [question]})["replies"][question]["html"]

    def shown_to(self, viewer):
        self._run(self.activity.show(viewer))
        return self.sent[viewer][-1]

    def _run(self, work):
        # Playwright may have left an event loop running in the main thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, work).result()
