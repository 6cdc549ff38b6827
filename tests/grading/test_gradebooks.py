"""Class lists and gradebooks, as they are exported."""

import pytest
from classroom import filled, zipped

import kidsgames as kg
from kidsgames.files import Upload
from kidsgames.grading.gradebooks import Register
from kidsgames.grading.grader import grade


def register(text, encoding="utf-8"):
    return Register(Upload("list.csv", text.encode(encoding)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ana Núñez\nBo Li\n",
        "Núñez, Ana\r\n\r\nLi, Bo",
        "Name\nNúñez, Ana\nLi, Bo",
        "Class 11B\n\nNo;Surname;First name;E-mail\n1;Núñez;Ana;a@b.c\n;;;\n2;Li;Bo;",
        'sep=,\n"STUDENT NAME ",Year\n" Ana  Núñez",11\nBo Li,11\nTotal,2',
        "Student,Name\n1001,Ana Núñez\n1002,Bo Li",
        "Vorname\tName\nAna\tNúñez\nBo\tLi",
    ],
)
def test_a_class_list(text, encoding):
    people = register(text, encoding)
    assert len(people.people) == 2
    assert [people.find(name, "") for name in ("nunezana", "BO LI", "Bo")] == [0, 1, None]


def test_two_people_of_one_name_are_not_guessed_between():
    assert register("Bo Li\nBo Li").find("Bo Li", "") is None


def test_a_translated_moodle_worksheet_changes_in_one_column_only():
    text = (
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Kommentar\r\n"
        'Teilnehmer/in5;"Ana Núñez";"ok; spät";{};9,00;"a ""b""\nc"\r\n'
        'Teilnehmer/in6;Bo Li;;"{}";9,00;\r\n'
    )
    book = register(text.format("", "1,00"), "utf-16")
    column = book.grade_column(None)
    assert (column, book.maximum(column), book.find("anyone", "6")) == (3, 9, 1)
    assert book.filled(column, {0: 7.5, 1: 8}) == text.format("7,5", 8).encode("utf-16")


def test_canvas_ids_are_used_wherever_they_stand_but_a_schools_own_numbers_are_not():
    canvas = register("Section,ID,Student,A (1)\n,,Points Possible,9\nB,7,Bo Li,\nB,8,Bo Li,")
    assert (canvas.find("libo", "8"), canvas.maximum(3)) == (1, 9)
    assert register("Student,ID\nBo Li,20417").find("libo", "8") == 0


def test_a_column_named_after_the_sheet_is_the_one():
    assert register("Name,Sheet 6,Mark\nBo,1,").grade_column(None, ["Sheet 6. How many?"]) == 1


def test_a_short_row_is_lengthened():
    book = register("Name,Year,Mark\nBo Li")
    assert book.filled(book.grade_column(None), {0: 2}) == b"Name,Year,Mark\nBo Li,,2"


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("", None, "lists nobody"),
        ("PK\3\4\0", None, "save it as CSV"),
        ("Bo Li", None, "no header"),
        ("Student,ID,A (1),B (2)\nBo,1,,", None, "--column"),
        ("Student,ID,Midterm (77)\nBo,1,14", None, "--column"),
        ("Name,Sheet 5,Total\nBo,12,12", None, "--column"),
        ("Name,Sheet 6\nBo,", "Shet 6", "no column called"),
    ],
)
def test_refusals(text, column, words):
    with pytest.raises(kg.KidsGamesError, match=words):
        register(text).grade_column(column)


def test_only_a_repeated_submission_is_reported_as_one(practice, tmp_path):
    solutions, sheet = practice
    files = {"submissions.pdf": "%PDF", "a.ipynb": filled(sheet, "Twice")}
    files["b.ipynb"] = filled(sheet, "Twice", six="six = 1")
    remarks = grade([zipped(tmp_path / "all.zip", files)], tmp_path / "out", solutions=solutions)
    assert "More than one submission (see the notes): Twice." in remarks
