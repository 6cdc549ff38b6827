"""A lesson in a live class, through the sockets. browser/test_live_class.py drives its pages."""

import json
import re
import sqlite3
from html import unescape

import pytest
from helpers import ROOT
from learners import every_lesson
from lesson_pages import FOLDED, code, own_projector, text, write_lesson
from live_class import CourseServer
from piece_actions import flattened

from kidsgames.classroom.live import activity_process
from kidsgames.widgets.pages.steps import read_lesson

SEED = "918273645"
CELLS = [
    text("title", "# 1. Small"),
    code("imports", "import time\nimport kidsgames as kg"),
    text("guess-text", "## 1. Guess"),
    code("guess", "guess = kg.guess('How many?', between=(0, 9000))\nguess"),
    code("compare", "kg.compare(guess, exact=7531)"),
    text("pencil-text", "## 2. Count"),
    code("pencil", "kg.pencil('How many now?', 8642, hint='Count again.')"),
    text("pencil-why", FOLDED.format("Because of the balloons."), "reveal"),
    text("vote-text", "## 3. Vote"),
    code("vote", "vote = kg.guess('Is it fair?', choices=['Yes', 'No'])\nvote"),
    code("voted", "kg.compare(vote, exact='No')"),
    text("check-text", "A check."),
    code("check", "kg.quick_check('Which?', {'A': 'Not A.', 'B': 'B is so.'}, right='B')"),
    text("roller-text", "## 4. Roll"),
    code("roller", f"roller = kg.roller(rolls=30, seed={SEED})\nroller"),
    code("coin", f"coin = kg.pieces.experiment('coin', seed={SEED})\ncoin"),
    code("total", "print('Tosses:', sum(coin.frequencies.values()))", "again"),
    text("game-text", "## 5. Play"),
    code("game", f"kg.play(kg.Looping('small'), ['human', 'hoarder'], seed={SEED})"),
    text("slow-text", "## 6. Wait"),
    code("slow", "import os\nwhile not os.path.exists('go-on'):\n    time.sleep(0.01)"),
]
GUESS, PENCIL, WHY, VOTE, CHECK, DICE, GAME, SLOW = range(1, 9)


class Class:
    """A live class of three pupils, on the lesson above."""

    def __init__(self, server):
        self.server, self.teacher = server, server.teacher()
        self.teacher.direct("start_live")
        self.projector = server.projector("small")
        self.devices = [server.device().join(self.teacher.live["code"]) for _ in range(3)]

    def go(self, step):
        self.projector.act("go", step=step)
        for page in (self.projector, *self.devices):
            slide = page.expect("slide", lambda slide: slide["number"] == step)
        return slide

    def progress(self, where):
        return self.projector.expect("progress", lambda now: any(map(where, now["pieces"])))

    def report(self, where):
        return self.teacher.expect("report", lambda now: any(map(where, now["pieces"])))["pieces"][
            0
        ]

    def close(self):
        """Close the question, and return what each device then shows."""
        self.projector.act("close")
        slides = [device.expect("slide", has_no_open_question) for device in self.devices]
        return [json.dumps(slide, ensure_ascii=False) for slide in slides]


def has_no_open_question(slide):
    return '"is_waiting": true' not in json.dumps(slide)


@pytest.fixture
def room(tmp_path):
    with own_projector(tmp_path) as server:
        write_lesson(server, CELLS)
        yield Class(server)


def use(page, cell, do, value=None, **typed):
    """Use a piece, and return all that comes back as text."""
    answers = page.act("handle", cell=cell, action={"do": do, "value": value, "typed": typed})
    return json.dumps(answers, ensure_ascii=False)


def record(*pages):
    for page in pages:
        page.catch_up()
    return json.dumps([page.received for page in pages], ensure_ascii=False)


def wait_for_words(page, words):
    page.until(lambda: words in json.dumps(page.received, ensure_ascii=False))


def test_nobody_is_sent_an_answer_a_seed_or_a_name_that_they_may_not_see(room):
    (ann, ben, cara), projector = room.devices, room.projector
    room.go(GUESS)
    use(ann, "guess", "commit", guess="1234")
    use(ann, "compare", "skip")
    use(ben, "guess", "skip", "closing")
    room.progress(lambda piece: (piece["answered"], piece["of"]) == (1, 3))
    assert "7531" not in record(ann, ben, cara, projector).replace(",", "")
    assert "1234" not in record(ben, cara, projector).replace(",", "")
    assert all("7531" in shown.replace(",", "") for shown in room.close())

    room.go(PENCIL)
    for answer in ("4321", "<b>rude</b>", "rude words"):
        use(ben, "pencil", "check", answer=answer)
    use(ben, "pencil", "skip")
    use(cara, "pencil", "check", answer="__import__('os').mkdir('pupil-was-here')")
    projector.act("go", step=WHY)
    assert [device.expect("slide")["number"] for device in room.devices] == [PENCIL] * 3
    room.progress(lambda piece: piece["answered"] == 1)
    assert not re.search("8642|balloons", record(ann, ben, cara, projector))
    assert "4321" not in record(ann, cara, projector)
    assert all("The answer: 8642" in shown for shown in room.close())
    room.progress(lambda piece: [each["text"] for each in piece.get("first_tries", [])] == ["4321"])
    room.go(WHY)
    assert "balloons" in record(ann)

    room.go(CHECK)
    assert "Not A." in use(ann, "check", "choose 0")
    assert "B is so" not in record(ann, ben, projector)
    room.go(DICE)
    use(ann, "roller", "10")
    room.go(GAME)
    for action in ("save", "open_hands", "undo"):
        ann.act("handle", cell="game", action={"do": action, "on": True})

    everything, saved = record(ann, ben, cara, projector), room.server.school.live
    work = room.server.call(lambda: saved.work_in("lesson", "small"))
    labels = [each["owner"] for key, each in work.items() if key.startswith("work ")]
    assert len(labels) == 5
    assert not any(secret in everything for secret in [SEED, "Gather a few guesses", *labels])
    assert not any(device.name in record(projector) for device in room.devices)
    assert "rude" not in record(ann, cara, projector)
    assert not (room.server.course / "notebooks" / "pupil-was-here").exists()


@every_lesson(default=("02",))
def test_a_courses_lesson_reaches_a_device_and_no_explanation_comes_early(tmp_path, capfd, lesson):
    steps = read_lesson((ROOT / "notebooks" / f"{lesson}.ipynb").read_bytes()).steps
    with CourseServer(tmp_path) as server:
        (teacher := server.teacher()).direct("start_live")
        projector, device = server.projector(lesson), server.device().join(teacher.live["code"])
        for number, step in enumerate(steps):
            if step.explains_answer and teacher.latest("report")["has_open_question"]:
                projector.act("go", step=number)
                device.expect("slide", lambda slide, n=number: slide["number"] == n - 1)
                assert f'data-name=\\"{step.name}\\"' not in record(projector, device)
            teacher.act("close")
            teacher.act("go", step=number)
            teacher.expect("report", lambda now, n=number: now["number"] == n and now["is_ready"])
            slide = device.expect("slide", lambda slide, n=number: slide["number"] == n)
            assert f'data-name="{step.name}"' in slide["steps"][str(number)]
            for cell, output in slide["outputs"].items():
                assert "kg-error" not in output["html"]
                assert "big screen" not in output["html"] or lesson.startswith("12")
                if output.get("view") == "piece":
                    press_some_buttons(device, cell, output)
            (second := server.teacher()).expect("report")
            second.close()
    assert "Traceback" not in capfd.readouterr().err


def press_some_buttons(device, cell, output):
    parts = flattened(output["latest"]["view_state"]["parts"])
    for key in [part["key"] for part in parts if part["kind"] == "press"][:2]:
        answers = device.act("handle", cell=cell, action={"do": key, "typed": {}})
        assert any("view_state" in each.get("message", {}).get("message", {}) for each in answers)


def test_guesses_and_votes_from_devices_join_those_that_the_teacher_types(room):
    (ann, ben, _), projector = room.devices, room.projector
    room.go(GUESS)
    assert "from 0 to 9" in use(ann, "guess", "commit", guess="9001")
    use(ann, "guess", "commit", guess="2 1/2")
    use(ann, "guess", "reopen")
    use(ann, "guess", "commit", guess="8")
    use(ben, "guess", "commit", guess="6")
    use(projector, "guess", "add", guess="10, 20")
    room.close()
    wait_for_words(projector, "The class's guesses: 10, 20, 2.5, 6")
    wait_for_words(projector, "Their median: 8")

    room.go(VOTE)
    use(ann, "vote", "choose 7")
    for device in (ann, ben):
        use(device, "vote", "choose 1")
    use(projector, "vote", "hands 0", 1)
    shown = room.close()
    assert "You said" in shown[0] and "You said" not in shown[2]
    wait_for_words(projector, "✓ No, 2")
    assert "Yes, 1" in record(projector)


def test_a_reopened_question_takes_the_answers_that_were_missing(room):
    ann, ben, _ = room.devices
    room.go(GUESS)
    use(ann, "guess", "commit", guess="3")
    room.close()
    use(ben, "guess", "commit", guess="4")
    use(room.projector, "guess", "reopen")
    ben.expect("slide")
    use(ben, "guess", "commit", guess="5")
    room.close()
    wait_for_words(room.projector, "The class's guesses: 3, 5")


def test_the_private_view_says_who_is_stuck_and_what_was_tried_first(room):
    ann, ben, cara = room.devices
    room.go(PENCIL)
    for device, answers in (
        (ann, ["2/4", "3"]),
        (ben, ["0.5", "4", "8642"]),
        (cara, ["?", "8642"]),
    ):
        for answer in answers:
            use(device, "pencil", "check", answer=answer)
    report = room.report(lambda piece: piece["answered"] == 3)
    tries = [(each["text"], each["is_right"], each["count"]) for each in report["first_tries"]]
    assert tries == [("2/4", False, 2), ("8642", True, 1)]
    assert (report["stuck"], report["right_first"]) == ([room.teacher.id_of(ann)], 1)
    assert "balloons" in room.teacher.latest("report")["next"]

    room.teacher.direct("remove", pupil=room.teacher.id_of(ann))
    assert room.report(lambda piece: piece["answered"] == 2)["stuck"] == []


def test_each_pupil_rolls_dice_of_their_own_and_the_projector_adds_them_up(room):
    ann, ben, _ = room.devices
    room.go(DICE)
    charts = [re.findall("<svg.*", use(device, "roller", "100"))[-1] for device in (ann, ben)]
    assert all("130 rolls" in chart for chart in charts)
    assert len({re.sub('"done": "[^"]*"', "", chart) for chart in charts}) == 2
    wait_for_words(room.projector, "230 rolls")
    use(ann, "coin", "10")
    use(ben, "coin", "1000")
    for page in (room.projector, ann):
        wait_for_words(page, "Tosses: 1010")
    assert "130 rolls" in json.dumps(room.server.device(ann.token).expect("slide"))
    bens_id = room.teacher.id_of(ben)
    room.report(lambda piece: piece["cell"] == "coin" and piece["added_most"][0] == [bens_id, 1000])
    room.teacher.act("take_out", cell="coin", pupil=bens_id)
    wait_for_words(room.projector, "Tosses: 10\\n")
    for _ in range(20):
        use(ben, "coin", "1000")
    assert "up to 20,000 trials" in use(ben, "coin", "1")


def test_in_a_range_pupils_go_on_alone_but_not_past_a_question_or_its_end(room):
    ann, ben, _ = room.devices

    def move(device, now, to):
        answers = device.act("go", **{"from": now, "step": to})
        return [each["message"]["slide"]["number"] for each in answers if "message" in each][-1]

    room.go(PENCIL)
    room.teacher.act("range", last=WHY)
    ann.expect("slide", lambda slide: slide["range"] == [PENCIL, WHY])
    assert [move(ann, PENCIL, to) for to in (WHY, GUESS)] == [PENCIL, PENCIL]
    assert "8642" not in use(ann, "pencil", "skip")
    assert "Show me" in use(ann, "pencil", "check", answer="1")
    assert "8642" in use(ann, "pencil", "skip")
    assert [move(ann, PENCIL, SLOW), move(ann, WHY, VOTE)] == [WHY, WHY]
    room.projector.expect("progress", lambda now: now.get("at_the_end") == [1, 3])
    assert "balloons" not in record(ben, room.projector)

    again = room.server.device(ann.token)
    assert again.expect("slide")["number"] == WHY
    room.teacher.act("range", last=None)
    assert again.expect("slide")["number"] == PENCIL


def test_an_answer_waits_out_a_pause_and_an_action_that_is_sent_twice_counts_once(room):
    ann = room.devices[0]
    room.go(DICE)
    room.teacher.direct("pause", is_on=True)
    action = {"do": "handle", "cell": "roller", "action": {"do": "10"}}
    request = {"id": "the-same", "activity": ann.activity["id"], "action": action}
    ann.send(request)
    ann.catch_up()
    room.projector.act("notes")  # The activity has now answered all that came before.
    assert "the-same" not in record(ann)
    room.teacher.direct("pause", is_on=False)
    wait_for_words(ann, "the-same")
    ann.request(**request)
    assert "41 rolls" in use(ann, "roller", "1")


def test_an_answer_is_not_acknowledged_until_it_has_been_stored(room, monkeypatch):
    store, failures = room.server.school.store, iter([sqlite3.OperationalError("disk is full")])
    write = store.write_sections

    def fail_once(sections):
        if "work " in str(sections) and (error := next(failures, None)):
            raise error
        write(sections)

    room.go(DICE)
    monkeypatch.setattr(store, "write_sections", fail_once)
    assert "40 rolls" in use(room.devices[0], "roller", "10")
    work = room.server.call(lambda: room.server.school.live.work_in("lesson", "small"))
    assert [each["state"]["rolls"] for key, each in work.items() if "work " in key] == [40]
    assert next(failures, None) is None


def test_a_pupil_has_one_guess_whatever_their_device_sends(room):
    room.go(GUESS)
    for key in ("add", "commit"):
        use(room.devices[0], "guess", key, "projected", guess="1, 2, 3")
    assert "Your guess: 4" in use(room.devices[0], "guess", "add", guess="4")


def test_games_leave_the_results_with_their_pupil_and_when_the_lesson_starts_again(room):
    def games_finished(count):
        room.projector.expect("progress", lambda now: now["games"] == [count, count])

    room.go(GAME)
    for device in room.devices[:2]:
        view = device.latest("slide")["outputs"]["game"]["latest"]["view_state"]
        while view["moves"]:
            move = {"do": "move", "tick": view["tick"], "move": view["moves"][0]["move"]}
            sent = [m.get("message", {}) for m in device.act("handle", cell="game", action=move)]
            view = [m["message"] for m in sent if "view_state" in m.get("message", {})][-1]
            view = view["view_state"]
    games_finished(2)
    room.teacher.direct("remove", pupil=room.teacher.id_of(room.devices[0]))
    games_finished(1)
    before = room.projector.activity
    room.teacher.direct("start_again")
    room.projector.until(lambda: room.projector.activity != before)
    room.projector.act("go", step=GAME)
    games_finished(0)


def test_a_process_that_cannot_be_started_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(activity_process, "COMMAND", [str(tmp_path / "missing")])
    with own_projector(tmp_path) as server:
        projector = server.projector("small")
        projector.until(lambda: "keeps stopping" in str(projector.latest("problem")))


def test_a_slow_cell_holds_up_no_pupil(room):
    room.go(PENCIL)
    room.teacher.act("range", last=WHY)
    room.projector.act("go", step=SLOW)
    assert "6. Wait" in unescape(json.dumps(room.projector.expect("working_on", is_the_slow_step)))
    assert "Right" in use(room.devices[0], "pencil", "check", answer="8642")
    (room.server.course / "notebooks" / "go-on").touch()
    room.projector.expect("slide", is_the_slow_step)


def is_the_slow_step(slide):
    return slide["number"] == SLOW


def test_an_author_is_told_of_a_tag_that_names_no_cell(tmp_path):
    with own_projector(tmp_path) as server:
        write_lesson(server, [text("ask", "Look.", "with:prak")])
        assert "with:prak" in server.projector("small").expect("problem")


def test_a_lesson_that_ends_python_is_given_up_with_a_message(tmp_path):
    with own_projector(tmp_path) as server:
        write_lesson(server, [text("ask", "Look."), code("end", "import os\nos._exit(1)")])
        projector = server.projector("small")
        projector.until(lambda: "keeps stopping" in str(projector.latest("problem")))
