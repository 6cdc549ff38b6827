"""Answers to a sheet that arrive at an awkward moment must still reach the markbook."""

import threading

import pytest
from live_sheet import RIGHT, SHEET
from staffroom import Window

from kidsgames.classroom.live import markbooks


@pytest.fixture
def teacher(server):
    (teacher := server.teacher()).direct("start_live", class_name="8B", names="Ann Lee")
    assert teacher.direct("open_sheet", name=SHEET) is None
    return teacher


@pytest.fixture
def write(server, teacher):
    """Has Ann send the right answer to a question, and returns what she is sent back."""
    device = server.device().join(teacher.live["code"], "Ann L.")
    device.expect("sheet")
    sheet, (ann,) = device.activity["id"], teacher.live["students"]
    teacher.direct("identify", students={teacher.id_of(device): ann[0]})
    return lambda box: device.request({"texts": {box: RIGHT[box]}, "check": []}, activity=sheet)


def total_in(server, name="8B"):
    (marking := Window(server.markbooks)).action("show", name=name)
    ((student, _, total),) = marking.rows
    assert student == "Ann Lee"
    return total


def test_what_was_typed_offline_counts_during_a_pause_and_after_the_sheet(server, teacher, write):
    teacher.direct("pause", is_on=True)
    write("no_balloon")
    teacher.direct("open_lesson", name=SHEET)
    assert total_in(server) == 1
    assert not any("saved" in each.get("message", {}) for each in write("balloon_rolls"))
    assert teacher.direct("end_live") is None
    assert total_in(server) == 2


def test_the_work_follows_a_class_that_is_renamed_meanwhile(server, teacher, write):
    write("no_balloon")
    (server.markbooks / "8B").rename(server.markbooks / "9B")
    markbooks.create_class(server.markbooks, "8B", "Ben Ito")
    assert teacher.direct("end_live") is None
    assert total_in(server, "9B") == 1


def test_nothing_can_be_opened_while_the_class_is_being_ended(server, teacher, write, monkeypatch):
    write("no_balloon")
    has_begun, may_finish, hand_in = threading.Event(), threading.Event(), markbooks.hand_in

    def slowly(*arguments):
        has_begun.set()
        may_finish.wait()
        return hand_in(*arguments)

    monkeypatch.setattr(markbooks, "hand_in", slowly)
    teacher.send({"id": "end", "action": {"do": "end_live"}})
    has_begun.wait()
    refusal = server.teacher().direct("open_sheet", name=SHEET)
    may_finish.set()
    teacher.until(lambda: teacher.live is None)
    assert "being ended" in refusal and total_in(server) == 1
