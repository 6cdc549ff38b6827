"""The marking page's actions, without a browser."""

import io
import zipfile
from dataclasses import replace

import pytest
from staffroom import Window, work

import kidsgames as kg
from kidsgames.assessment.grading.markbook.records import Settings
from kidsgames.assessment.grading.markbook.store import Store

ROSTER = "Name,Sheet 1\nAnn Lee,{}\nBen Ode,{}\n"
MOODLE = "Ann Lee_11_assignsubmission_file/dice.ipynb"


@pytest.fixture
def window(room):
    window = Window(room.out.parent, room.solutions, room.zipped)
    window.create("9A", ROSTER.format("", ""))
    return window


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_nothing_is_written_before_the_teacher_has_seen_what_will_happen(room, window):
    before = files_in(room.out)
    window.add({MOODLE: work(7), "dice.ipynb": work(5, "Benn Ode")})
    window.give("gradebook", ROSTER.format("", ""))
    assert [row[1] for row in window.rows] == ["to grade", "missing", "to grade"]
    assert window.view_state["rows"][2]["attempts"][0]["likely"] == [window.student("Ben Ode")]
    assert (window.view_state["filling"]["column"], window.view_state["filling"]["count"]) == (
        "Sheet 1",
        1,
    )
    window.assign("dice.ipynb", "Ben Ode")
    assert files_in(room.out) == before
    window.action("commit")
    assert window.view_state["is_stale"]
    window.action("publish")
    assert room.gradebook == ROSTER.format(7, 5) and not window.action("show")["is_stale"]


def test_a_draft_can_be_stepped_back_or_dropped_and_is_only_its_own_classs(window):
    window.add({MOODLE: work(7)})
    window.remove(MOODLE)
    window.undo()
    assert window.rows[0] == ("Ann Lee", "to grade", None)
    window.action("create", name="9B", roster=None)
    assert [window.view_state[key] for key in ("rows", "roster", "is_draft")] == [[], None, False]
    assert window.action("show", name="9A")["is_draft"]
    assert window.action("cancel")["rows"] == []


def test_the_teacher_chooses_between_a_hand_in_and_a_loose_correction(room, window):
    room.grade({MOODLE: work(1)}, gradebook=ROSTER.format("", ""))
    room.grade({"fixed.ipynb": work(7, "Ann Lee")})
    assert window.action("show")["rows"][0]["progress"] == "to choose"
    assert room.gradebook == ROSTER.format("", "")
    for file, total in (("fixed.ipynb", 7), (MOODLE, 1), ("fixed.ipynb", 7)):
        window.action("choose", hand_in=window.attempt(file)["id"])
        assert window.download("gradebook").decode() == ROSTER.format(total, "")
    with zipfile.ZipFile(io.BytesIO(window.download("feedback-for-moodle"))) as archive:
        assert archive.namelist()[0].startswith("Ann Lee_11_")
    room.grade({MOODLE: work(3)})  # The choice was not about this one.
    assert window.action("show")["rows"][0]["progress"] == "to choose"


def test_an_earlier_attempt_is_graded_when_it_is_chosen(room, window):
    room.grade({"leeann_1_901_a.ipynb": work(3), "leeann_1_902_b.ipynb": work(7)})
    window.action("show")
    window.action("choose", hand_in=window.attempt("leeann_1_901_a.ipynb")["id"])
    assert window.rows[0] == ("Ann Lee", "done", 3)


def test_every_change_can_be_undone_and_the_teachers_marks_outlast_that(room, window):
    window.add({MOODLE: work(7, reason="fair")})
    window.action("commit")
    key, states = window.attempt(MOODLE)["id"], [window.rows]
    both = [window.student("Ann Lee"), window.student("Ben Ode")]
    window.add({"Zed Other.ipynb": work(2)})  # Another class's.
    for do, details in [
        ("commit", {}),
        ("assign", {"hand_in": key, "students": both}),
        ("remove", {"hand_in": key, "is_removed": True}),
        ("drop", {"kind": "roster"}),
    ]:
        window.action(do, **details)
        states.append(window.rows)
    assert len(set(map(str, states))) == 5 and states[2][1] == ("Ben Ode", "to mark", 7)
    window = room.window()  # After a restart.
    for state in reversed(states[1:-1]):
        window.undo()
        assert window.rows == state
    window.mark(MOODLE, 1.5)
    window.undo()
    window.action("publish")
    assert room.totals == [("Ann Lee", "8.5"), ("Ben Ode", "")]
    assert [path.name for path in (room.out / "feedback").iterdir()] == ["ann-lee-feedback.html"]


def test_two_windows_keep_each_others_work_and_neither_undoes_the_others_unseen(room, window):
    other = room.window()
    window.add({MOODLE: work(7)})
    other.add({"Ben Ode.ipynb": work(5), "x.pdf": "%PDF"})
    window.action("commit")
    other.action("commit")
    with pytest.raises(kg.KidsGamesError, match="another window"):
        window.undo()
    assert [row["total"] for row in window.action("show")["rows"]] == [7, 5, None]


def test_a_stale_window_cannot_write_over_a_newer_mark(room, window):
    room.grade({MOODLE: work(7, reason="fair")})
    window.action("show")
    about = {"hand_in": window.attempt(MOODLE)["id"], "variable": "reason"}
    about["seen"] = [None, "", [window.student("Ann Lee")]]
    window.action("set", points=2, comment="", **about)
    with pytest.raises(kg.KidsGamesError, match="another window"):
        window.action("set", points=None, comment="Say more", **about)
    assert window.rows[0] == ("Ann Lee", "done", 9)


def test_a_new_roster_is_looked_over_first_and_the_teacher_is_asked_about_a_longer_name(
    room, window
):
    room.grade({"Ben Ode.ipynb": work(5)})
    file = window.upload("new.csv", b"Ann Lee\nBenjamin Ode")
    assert window.action("list", view="class", kind="roster", file=file)["is_draft"]
    assert window.rows[1:] == [("Benjamin Ode", "missing", None), ("Ben Ode", "done", 5)]
    assert window.view_state["list_changes"] == [
        "New on the list: Benjamin Ode.",
        "No longer on the list: Ben Ode.",
    ]
    (asked,) = window.view_state["who_is_who"]
    window.action("who", student=asked["id"], same_as=asked["others"][0][0])
    window.action("commit")
    assert window.rows == [("Ann Lee", "missing", None), ("Benjamin Ode", "done", 5)]


def test_a_sheets_download_has_the_gradebook_for_every_sheet_and_the_term_names_a_gap(room, window):
    text = "Name,Sheet 1,Sheet 2\nAnn Lee,{},{}\nBen Ode,9,\n"
    room.grade({MOODLE: work(7)}, gradebook=text.format("", ""))
    room.grade({"Ann Lee.ipynb": work(5, sheet="cards")})
    window.action("show")
    assert window.download("gradebook").decode() == text.format(7, 5)
    room.grade({"Ben Ode.ipynb": work(1)})
    assert window.action("show", view="term")["unfilled"] == ["dice"]


def test_a_removed_file_stays_removed_when_the_download_is_given_again(room, window):
    room.grade({MOODLE: work(7)})
    window.action("show")
    window.remove(MOODLE)
    room.grade({MOODLE: work(7), "Ben Ode_12_assignsubmission_file/dice.ipynb": work(5)})
    assert room.totals == [("Ann Lee", ""), ("Ben Ode", "5")]


def test_marks_in_the_gradebook_can_be_kept_or_replaced_one_by_one(room, window):
    room.grade({MOODLE: work(7), "Ben Ode.ipynb": work(5)}, gradebook=ROSTER.format(1, 2))
    ann, ben = (each["cell"] for each in window.action("show")["filling"]["clashes"])
    about = {"assignment": "dice", "version": window.view_state["filling"]["version"]}
    assert not window.action("cells", **about, cells=[ann], are_replaced=False)["filling"][
        "is_ready"
    ]
    window.action("cells", **about, cells=[ben], are_replaced=True)
    assert window.download("gradebook").decode() == ROSTER.format(1, 5)
    room.grade(gradebook="Name,Sheet 1\nBen Ode,77\nAnn Lee,1\n")
    with pytest.raises(kg.KidsGamesError, match="another window"):
        window.action("cells", **about, cells=[ann], are_replaced=True)


def test_the_box_decides_on_model_answers_and_an_override_keeps_its_hint(room, window):
    room.grade({MOODLE: work(7)}, show_answers=True)
    window.action("show")
    window.mark(MOODLE, 9, question="total")
    assert b"Model answer" in window.download("feedback-to-print")
    window.action("answers", assignment="dice", are_shown=False)
    page = window.download("feedback-to-print")
    assert b"Model answer" not in page and b"Marked by your teacher. A hint." in page


def test_a_mark_follows_a_resubmission_with_a_warning_and_never_goes_to_a_namesake(room):
    room.grade({MOODLE: work(7, reason="fair"), "Sam Jones.ipynb": work(1, "Sam", reason="fair")})
    for file in (MOODLE, "Sam Jones"):
        room.window().mark(file, 2)
    room.grade({MOODLE: work(7, reason="odd"), "Sam Patel.ipynb": work(1, "Sam", reason="fair")})
    assert room.totals == [("Ann Lee", "9"), ("Sam", "3"), ("Sam", "1")]
    assert "q2: the answer has changed since you marked it" in room.notes["Ann Lee"]
    assert "Ann Lee,9,9,1002,,Sheet 1," in (room.out / "term.csv").read_text("utf-8")


@pytest.mark.parametrize("name", ["", " ", "../up", "a:b", ".hidden", "x" * 81])
def test_a_class_needs_a_name_of_its_own(room, window, name):
    for do in ("create", "rename"):
        details = {"name": name} | ({"roster": None} if do == "create" else {})
        with pytest.raises(kg.KidsGamesError, match="Give the class a name"):
            window.controller.handle({"do": do, "class": "9A", "details": details})
    assert [path.name for path in room.out.parent.iterdir()] == ["9A"]


def test_a_class_can_change_its_capitals_but_not_take_anothers_name(room, window):
    window.create("9b")
    for do, details in (("create", {"roster": None}), ("rename", {})):
        with pytest.raises(kg.KidsGamesError, match="already a class called 9a"):
            window.controller.handle(
                {"do": do, "class": "9b", "details": {"name": "9a", **details}}
            )
    renamed = window.controller.handle({"do": "rename", "class": "9b", "details": {"name": "9B"}})
    assert (renamed["class"], renamed["classes"]) == ("9B", ["9A", "9B"])


def test_a_class_cannot_have_a_name_that_windows_reserves(window):
    for name in ("Com1", "aux", "NUL.2"):
        with pytest.raises(kg.KidsGamesError, match="Windows cannot have a folder"):
            window.create(name)
    window.create("Com10")


def test_the_term_and_a_students_page(room, window):
    room.grade({MOODLE: work(900, reason="fair"), "Ben Ode.ipynb": work(700)})
    room.grade({"Ann Lee.ipynb": work(100, sheet="cards")})
    term = window.action("show", view="term")
    assert [line["cells"] for line in term["lines"]] == [
        [[900, "to mark"], [100, "done"]],
        [[700, "done"], [None, "missing"]],
    ]
    # Sheet 1's written question is not listed, as its only score so far is for a blank.
    assert term["hardest"] == [
        ["Sheet 2: Question 2", 1],
        ["Sheet 2: Question 1", 0.9],
        ["Sheet 1: Question 1", pytest.approx(0.2)],
    ]
    page = window.action("student", who=term["lines"][1]["who"])["content"].decode()
    assert "700 out of 2004 so far" in page and "not handed in" in page and "Ann" not in page


def test_a_class_that_another_window_makes_meanwhile_keeps_its_work(room):
    def choose_solutions(book):
        if not room.out.exists():
            room.grade({MOODLE: work(7)})
        book.settings = replace(book.settings, solutions="elsewhere")

    Store(room.out).change(choose_solutions)
    assert len(room.book.hand_ins) == 1 and room.book.settings == Settings("elsewhere", "dice")
