"""A folder of format 1 goes on as a class, with nothing lost and nothing doubled."""

import json

from staffroom import work

FORMAT_1 = "student named_by lms_id file when folder sheet code marked_with verdicts problems"
MOODLE = "{}_assignsubmission_file/d.{}"
GRADEBOOK = "Name,HW1,HW2\nAnn Lee,,\nCy Poe,,\n"


def as_format_1(room, column=None):
    """Strip the folder down to what the first release stored."""
    path = room.out / "results.json"
    stored = json.loads(path.read_text())
    kept = [{key: each[key] for key in FORMAT_1.split()} for each in stored["submissions"]]
    for each in kept:
        each["notes"] = [] if each["sheet"] else ["not graded: it is a PDF"]
    settings = {
        k: v for k, v in stored["settings"].items() if k in ("solutions", "roster", "gradebook")
    }
    old = {
        "sheets": stored["sheets"],
        "settings": settings | {"column": column},
        "submissions": kept,
    }
    path.write_text(json.dumps({"format": 1, "written": stored["written"], **old}))


def test_a_folder_with_two_sheets_keeps_every_row_and_asks_whose_its_column_was(room):
    first = {
        MOODLE.format("Ann Lee_11", "ipynb"): work(7),
        MOODLE.format("Cy Poe_13", "pdf"): "%PDF",
    }
    room.grade(first, GRADEBOOK, GRADEBOOK, column="HW1")
    names = ("Ann Lee_21", "Cy Poe_23")
    room.grade({MOODLE.format(name, "ipynb"): work(5, sheet="cards") for name in names})
    before = room.totals
    as_format_1(room, column="HW2")
    remarks = room.grade(first)
    assert room.totals == before and "0 submissions graded." in remarks
    assert room.gradebook is None and "--column" in str(remarks) and "taken away" in str(remarks)


def test_marks_filed_under_a_name_stay_with_that_student(room):
    room.grade(
        {"a.ipynb": work(1, "Ann Lee", reason="no"), "b.ipynb": work(7, "Ann Lee", reason="fair")}
    )
    as_format_1(room)
    given = {"reason": {"points": 2, "comment": "", "answer": "fair"}}
    (room.out / "marks.json").write_text(
        json.dumps({"format": 1, "marks": {"dice": {"ann lee": given}}})
    )
    room.grade({"Sam.ipynb": work(3, "Sam", reason="fair")})
    assert room.totals == [("Ann Lee", "9"), ("Sam", "3")]
