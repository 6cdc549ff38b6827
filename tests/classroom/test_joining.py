"""Joining a live class: the code, the names, moving to another device, and the limits."""

import asyncio
import inspect
import time
from types import SimpleNamespace

import pytest

from kidsgames.classroom.live import attendance, school
from kidsgames.classroom.live.directing import Director
from kidsgames.classroom.server import pupil_socket, pupils_port

NAMES = "Ann Lee\nBen Ito\nCara Diaz"


@pytest.fixture
def teacher(server):
    teacher = server.teacher()
    assert teacher.direct("start_live", class_name="8B", names=NAMES) is None
    return teacher


@pytest.fixture
def code(teacher):
    return teacher.live["code"]


def is_sent_away(device):
    with pytest.raises(ConnectionError):
        device.until(lambda: False)
    return True


def pupils_now(teacher):
    teacher.direct("lock", is_on=teacher.live["is_locked"])  # Any action brings a description.
    return {pupil["name"]: pupil for pupil in teacher.live["pupils"]}


def test_names_are_shown_only_after_the_code_and_each_is_claimed_once(server, teacher, code):
    device = server.device()
    assert "not the code" in device.direct("code", code="AAAAAA")
    device.direct("join", student="")
    assert "Ann" not in str(device.received) and pupils_now(teacher) == {}

    assert device.direct("code", code=f" {code[:4]}-{code[4:]} ") is None
    ids = {short: key for key, short in device.latest("free")}
    assert list(ids) == ["Ann L.", "Ben I.", "Cara D."] and "Lee" not in str(device.received)
    server.device().join(code, "Ann L.")
    assert "already chosen" in device.direct("join", student=ids["Ann L."])
    assert device.join(code).name in attendance.FRIENDLY_NAMES
    assert not any(pupil["is_confirmed"] for pupil in pupils_now(teacher).values())


def test_a_device_comes_back_by_its_token_even_when_the_class_is_locked(server, teacher, code):
    first = server.device().join(code, "Ann L.")
    teacher.direct("lock", is_on=True)
    late = server.device()
    late.direct("code", code=code)
    assert "locked" in late.direct("join", student="")
    assert server.device(first.token).name == "Ann L."
    assert is_sent_away(first) and first.latest("screen") == "elsewhere"
    teacher.direct("lock", is_on=False)
    assert late.join(code, "Ben I.").name == "Ben I."


@pytest.mark.parametrize("is_allowed", [True, False])
def test_a_pupil_moves_to_another_device_only_with_the_teachers_yes(
    server, teacher, code, is_allowed
):
    old, new = server.device().join(code, "Ann L."), server.device()
    new.direct("code", code=code)
    new.direct("move", pupil=teacher.id_of(old))
    assert new.latest("screen") == "moving"
    teacher.direct("answer_move", number=new.latest("number"), is_allowed=is_allowed)
    new.until(lambda: new.latest("screen") != "moving")
    owner, other = (new, old) if is_allowed else (old, new)
    assert server.device(owner.token).name == "Ann L."
    assert server.device(other.token).latest("screen") == "code"


def test_the_teacher_renames_corrects_and_removes(server, teacher, code):
    liar, ann = server.device().join(code, "Ann L."), server.device().join(code)
    liars_id, anns_id = teacher.id_of(liar), teacher.id_of(ann)
    student = pupils_now(teacher)["Ann L."]["student"]
    teacher.direct("identify", students={anns_id: student})
    assert pupils_now(teacher)["Ann L."]["id"] == anns_id
    liar.until(lambda: liar.name in attendance.FRIENDLY_NAMES)
    assert "confirmed who you are" in ann.direct("choose_again")

    assert "already called" in teacher.direct("rename", pupil=liars_id, name="Ann L.")
    assert "from 1 to 30" in teacher.direct("rename", pupil=liars_id, name=" ")
    teacher.direct("rename", pupil=liars_id, name="<b>Ben</b>")
    liar.until(lambda: liar.name == "<b>Ben</b>")
    teacher.direct("remove", pupil=liars_id)
    liar.until(lambda: liar.latest("screen") == "code")
    assert list(pupils_now(teacher)) == ["Ann L."]


def test_a_pupil_who_picked_the_wrong_name_frees_it_and_stays_the_same_pupil(server, teacher, code):
    device = server.device().join(code, "Ann L.")
    pupil = teacher.id_of(device)
    teacher.direct("lock", is_on=True)
    device.direct("choose_again")
    ids = {short: key for key, short in device.latest("free")}
    assert "Ann L." in ids and device.direct("join", student=ids["Ben I."]) is None
    assert {name: each["id"] for name, each in pupils_now(teacher).items()} == {"Ben I.": pupil}
    device.direct("join", student=ids["Cara D."])
    assert list(pupils_now(teacher)) == ["Ben I."]


def test_a_device_that_joined_afresh_by_mistake_can_still_ask_to_move(server, teacher, code):
    old, new = server.device().join(code, "Ann L."), server.device().join(code)
    new.direct("choose_again")
    new.direct("move", pupil=teacher.id_of(old))
    teacher.direct("answer_move", number=new.latest("number"), is_allowed=True)
    new.until(lambda: new.name == "Ann L.")
    assert server.device(new.token).name == "Ann L."


def test_a_request_to_move_ends_when_its_device_goes(server, teacher, code):
    old, new = server.device().join(code), server.device()
    new.direct("code", code=code)
    new.direct("move", pupil=teacher.id_of(old))
    teacher.until(lambda: teacher.live["moves"])
    new.close()
    teacher.until(lambda: not teacher.live["moves"])


@pytest.mark.parametrize("odd", [[], {}, 0, None, ["x"]], ids=repr)
def test_a_name_that_is_not_text_joins_nobody(server, teacher, code, odd):
    (device := server.device()).direct("code", code=code)
    device.direct("join", student=odd)
    device.direct("move", pupil=odd)
    server.device().join(code, "Ann L.")
    assert list(pupils_now(teacher)) == ["Ann L."]


def test_a_class_that_the_computer_has_slept_through_is_ended(server, teacher, monkeypatch):
    readings = iter([0, school.RESUME_WITHIN + 1])
    monkeypatch.setattr(school, "time", SimpleNamespace(time=lambda: next(readings, time.time())))
    monkeypatch.setattr(school, "TICK", 0.01)
    server.call(lambda: asyncio.ensure_future(server.school.keep_time()))
    teacher.until(lambda: teacher.live is None)


def test_a_teachers_action_that_is_sent_twice_is_done_once(teacher):
    games = {"game": "looping", "board": "tiny", "level": "easy", "pupils": 1, "seats": 2}
    opened = []
    for _ in range(2):
        teacher.request({"do": "open_games", "setup": games}, id="the-same")
        opened.append(teacher.activity["id"])
    assert opened[0] == opened[1]


def test_each_of_the_teachers_actions_is_refused_from_a_pupil(server, teacher, code):
    device, other = server.device().join(code, "Ann L."), server.device().join(code, "Ben I.")
    projector = server.projector("02-how-long-is-a-game")
    projector.act("go", step=1)
    cell = list(device.expect("slide", lambda slide: slide["number"] == 1)["outputs"])[-1]
    before = pupils_now(teacher), teacher.live, teacher.activity
    details = {
        "name": "01-where-will-i-land",
        "class_name": "9C",
        "names": "Dev Rao",
        "setup": {},
        "is_on": True,
        "pupil": teacher.id_of(other),
        "students": {teacher.id_of(device): before[0]["Ann L."]["student"]},
        "number": 10,
        "is_allowed": True,
        "address": "http://127.0.0.1:1/",
    }
    methods = {name[3:]: each for name, each in vars(Director).items() if name.startswith("do_")}
    assert len(methods) > 12
    for name, method in methods.items():
        wanted = list(inspect.signature(method).parameters)[1:]
        device.direct(name, **{key: details[key] for key in wanted})
    for action in ({"do": "go", "step": 2, "from": 1}, {"do": "range", "last": 9}):
        device.act(**action)
    for action in ("close", "notes"):
        device.act(action)
    device.act("handle", cell=cell, action={"do": "skip", "value": "closing"})

    assert (pupils_now(teacher), teacher.live, teacher.activity) == before
    report = server.teacher().expect("report")
    assert (report["number"], report["range"], report["has_open_question"]) == (1, None, True)
    assert device.latest("choices") is device.latest("notes") is None
    assert "The answer:" not in str(device.received)


def test_after_too_many_wrong_codes_even_the_right_one_must_wait(server, code):
    joined, guesser = server.device().join(code), server.device()
    for _ in range(attendance.WRONG_CODES_EACH):
        assert "not the code" in guesser.direct("code", code="AAAAAA")
    assert "too many" in server.device().direct("code", code=code)
    assert server.device(joined.token).latest("screen") == "class"


def test_a_full_class_says_so(server, code, monkeypatch):
    monkeypatch.setattr(attendance, "MOST_PUPILS", 1)
    server.device().join(code)
    (late := server.device()).direct("code", code=code)
    assert "full" in late.direct("join", student="")


def test_strangers_cannot_take_the_places_of_those_who_have_joined(server, code, monkeypatch):
    monkeypatch.setattr(pupil_socket, "MOST_SOCKETS", 3)
    joined, strangers = server.device().join(code), [server.device() for _ in range(3)]
    assert is_sent_away(strangers[0])
    joined.catch_up()


@pytest.mark.parametrize(
    "message",
    ["{", "[]", "7", '{"id": 7}', '{"id": "a"}', "[" * 5000, " " * (pupils_port.MOST_BYTES + 1)],
    ids=range(7),
)
def test_a_device_that_sends_nonsense_is_disconnected_and_can_come_back(
    server, code, message, caplog
):
    device = server.device().join(code)
    device.socket.send(message)
    assert is_sent_away(device)
    assert server.device(device.token).name == device.name
    assert caplog.records == []


def test_a_device_that_floods_the_server_is_disconnected(server, code):
    device = server.device().join(code)
    with pytest.raises(ConnectionError):
        for _ in range(100):
            for _ in range(100):
                device.send({"ping": True})
            device.catch_up()
