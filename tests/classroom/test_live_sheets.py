"""A sheet in a live class: what pupils are told, what is saved, and what the teacher sees."""

import json
import re

import pytest
from helpers import ROOT
from live_sheet import RIGHT, SHEET, TABLE, SheetClass
from sheet_pages import verdicts_on_a_page

from kidsgames.classroom.activities.activity import PROJECTOR, TEACHER
from kidsgames.classroom.activities.sheet_work import read_sheet
from kidsgames.classroom.live.markbooks import sheets_for_devices
from kidsgames.questions.checking.boxes import boxes_of, judge_boxes
from kidsgames.widgets.pages.blanks import KEY
from kidsgames.widgets.pages.sheet_controller import SheetController

SHEETS = list(sheets_for_devices(ROOT))


@pytest.fixture
def pupils():
    return SheetClass("ann", "ben", "cy")


@pytest.mark.parametrize("name", SHEETS)
def test_every_sheet_has_its_boxes_and_is_judged_as_on_the_site(name):
    sheet = read_sheet(ROOT, name)
    boxes = [box for question in sheet.questions for box in boxes_of(question)]
    shown = SheetClass("ann", sheet=name).shown_to("ann")
    html = shown["sheet"]["html"]
    assert re.findall(r'<(?:input|textarea) name="(\w+)"', html) == boxes
    assert not re.search(r"<script| on[a-z]+=", html)  # The page's policy would block them.
    (key,) = (key for _, source in sheet.cells for key in KEY.findall(source))
    hints = [hint for question in sheet.questions for hint in question.hints[1:]]
    assert hints and not [secret for secret in (key[:40], *hints) if secret in html]
    assert shown["replies"] == shown["sheet"]["texts"] == {}

    site = SheetController(sheet.notebook, print)
    for text in ("1/3", "0.17", "2, 4 and 6", "b", "1 - (5/6)^2", "no idea", " "):
        texts = dict.fromkeys(boxes, text)
        for question, verdict in verdicts_on_a_page(site, texts):
            assert judge_boxes(question, texts) == verdict


def test_hints_grow_with_each_different_wrong_try_and_no_reply_gives_points(pupils):
    first = pupils.check("ann", "no_balloon", "0.9")
    assert "six squares" in first and "Cross out" not in first
    assert pupils.check("ann", "no_balloon", "9/10") == first
    assert "Cross out" in pupils.check("ann", "no_balloon", "0.8")
    assert "Cross out" not in pupils.check("ben", "no_balloon", "0.8")
    right = pupils.check("ann", "no_balloon", "2/3")
    partly = pupils.check("ann", "spinner_squares", **TABLE | {"on_6": "1/2"})
    assert "Right" in right and "Right" not in partly and "point" not in right + partly


def test_answers_rough_work_and_replies_come_back_after_a_restart(pupils):
    rough = "rough " + re.findall('data-rough="(.*?)"', pupils.shown_to("ann")["sheet"]["html"])[0]
    pupils.check("ann", "no_balloon", "0.9")
    reply = pupils.check("ann", "no_balloon", "0.8")
    pupils.check("ann", "out_in_two", "1/2")
    pupils.type("ann", out_in_two="1/", six_or_seven="Because\n<b>", **{rough: "7"})
    pupils.restart()
    shown = pupils.shown_to("ann")
    texts = {"no_balloon": "0.8", "out_in_two": "1/", "six_or_seven": "Because\n<b>", rough: "7"}
    assert shown["sheet"]["texts"] == texts
    assert shown["replies"] == {"no_balloon": {"html": reply, "about": {"no_balloon": "0.8"}}}
    assert pupils.shown_to("ben")["sheet"]["texts"] == {}


@pytest.mark.parametrize(
    "action",
    [
        [],
        {"texts": {"no_balloon": "1"}},
        {"texts": {"no_balloon": "1", "out_in_two": 7}, "check": []},
        {"texts": {"no_balloon": "1", "no_such_box": "1"}, "check": []},
        {"texts": {"rough anything": "1"}, "check": []},
        {"texts": {"no_balloon": "1" * 501}, "check": []},
        {"texts": {"six_or_seven": "a" * 10_001}, "check": []},
        {"texts": {"no_balloon": "1"}, "check": [["no_balloon"]]},
    ],
)
def test_a_bad_action_changes_nothing(pupils, action):
    pupils.type("ann", no_balloon="2/3")
    with pytest.raises((KeyError, TypeError, ValueError)):
        pupils.act("ann", action)
    assert pupils.shown_to("ann")["sheet"]["texts"] == {"no_balloon": "2/3"}


def test_what_a_pupil_types_is_never_run_or_shown_as_markup(pupils, tmp_path):
    proof = tmp_path / "proof"
    code = f"__import__('pathlib').Path({str(proof)!r}).touch()"
    for text in (code, f"1\n{code}", "len('ab')", "<b>2</b>"):
        reply = pupils.check("ann", "balloons_in_reach", text)
        assert "Right" not in reply and "<b>2" not in reply
    assert not proof.exists()


def test_the_teacher_sees_who_is_stuck_and_the_first_tries(pupils):
    for pupil, tries in {"ann": "0.5 1/2", "ben": "50% what", "cy": "2/3 1 0 2/3"}.items():
        pupils.check(pupil, "no_balloon", "")  # A blank is not a try.
        for text in tries.split():
            pupils.check(pupil, "no_balloon", text)
    report = pupils.shown_to(TEACHER)
    (question,) = [each for each in report["questions"] if each["tried"]]
    assert (question["tried"], question["right"], question["wrong"]) == (3, 1, [["1/2", 2]])
    stuck = {"pupil": "ben", "heading": question["heading"], "tries": ["1/2", "what"]}
    assert report["stuck"] == [stuck]
    place = report["questions"].index(question)
    assert [own[place] for own in report["states"].values()] == ["trying", "stuck", "solved"]
    pupils.type("ben", no_balloon="4/6")
    assert pupils.shown_to(TEACHER)["stuck"] == []


def test_the_projector_shows_how_far_the_class_is_but_not_who_or_who_is_right():
    right, wrong = SheetClass("zebedee", "ben"), SheetClass("zebedee", "ben")
    right.type("zebedee", **RIGHT)
    wrong.type("zebedee", **dict.fromkeys(RIGHT, "77"))
    shown = right.shown_to(PROJECTOR)
    assert shown == wrong.shown_to(PROJECTOR) and "zebedee" not in json.dumps(shown).lower()
    assert (shown["finished"], shown["pupil_count"]) == (1, 2)
    assert [each["answered"] for each in shown["questions"]] == [1] * 14
    assert shown["title"] == sheets_for_devices(ROOT)[SHEET] == "Sheet 1. Where will I land?"
