"""Marking an exam, from files and from paper."""

import json
import shutil

import pytest
from classroom import grades, zipped
from examining import handed_in, make_exam
from helpers import SHEETS
from staffroom import upload

import kidsgames as kg
from kidsgames.grading.grader import grade
from kidsgames.grading.page.office import Office
from kidsgames.grading.set_work import exams_in, keep_exam
from kidsgames.sheets.notebooks import read_notebook

ROSTER = (
    "Name,Email,Exam\r\nAnn Lee,al@x.org,\r\nBen Ode,bo@x.org,\r\nCy Park,cp@x.org,\r\n"
    "Di Roy,dr@x.org,\r\nEd Fox,ef@x.org,\r\nSam Roe,s1@x.org,\r\nSam Roe,s2@x.org,\r\n"
)


def test_the_hidden_files_of_macos_are_no_exams(tmp_path):
    keep_exam(tmp_path, exam := make_exam(tmp_path / "exam", ROSTER))
    (tmp_path / "exams" / f"._{exam.name}.json").write_bytes(b"\0\5\26\7")
    assert list(exams_in(tmp_path)) == [exam.name]


@pytest.mark.kernel
def test_each_paper_is_marked_against_its_own_numbers_into_one_column(tmp_path):
    exam, out = make_exam(tmp_path / "exam", ROSTER, spares=1), tmp_path / "9A"
    ann, ben, cy, _, _, _, sam, spare = exam.papers
    other = make_exam(tmp_path / "other", ROSTER, seed=2).papers[0]
    work = {
        "1.ipynb": handed_in(ann, oil=f"1 - {ann.short_answer('oil')}"),
        "2.ipynb": handed_in(ben, **ann.answers),  # He copied his neighbour.
        "3.ipynb": handed_in(cy, "", oil=f"1 - {cy.short_answer('oil')}"),  # She lost her name.
        "4.ipynb": handed_in(ann, "Di Roy"),
        "5.ipynb": handed_in(spare, "Ed Fox"),
        "6.ipynb": handed_in(sam),
        "7.ipynb": handed_in(other, "Flo Ash"),
    }
    lists = {"roster": upload(ROSTER), "gradebook": upload(ROSTER), "column": "Exam"}
    said = grade([zipped(tmp_path / "a.zip", work)], out, solutions=tmp_path / "exam", **lists)
    column = [line.split(",")[2] for line in (out / "gradebook.csv").read_text().splitlines()]
    assert column == ["Exam", "1", "0", "1", "3", "3", "", "3"]
    notes = [row["notes"] for row in grades(out)]
    assert notes[3] == "this is someone else's paper: it was made for Ann Lee"
    assert notes[1:3] == ["", ""] and notes[4:7] == ["", "not handed in", ""]
    assert "too" in notes[0] and "an exam that this class does not have" in notes[7]
    assert any(each.code.name == "WRONG_PAPERS" and "Di Roy" in each for each in said)
    assert "That is no oil. (2 students)" in (out / "report.html").read_text("utf-8")
    feedback = (out / "feedback" / "ben-ode-feedback.html").read_text("utf-8")
    assert ben.prompt("oil").split("\n")[-1] in feedback

    shutil.rmtree(tmp_path / "exam")  # The class has its own copy, for late work.
    grade([zipped(tmp_path / "late.zip", {"late.ipynb": handed_in(exam.papers[5])})], out)
    assert grades(out)[5]["total"] == "3"


@pytest.mark.kernel
def test_the_keys_earn_full_marks_and_the_blank_papers_none(tmp_path):
    make_exam(tmp_path / "exam", "Ann Lee\n", lessons=range(1, len(SHEETS) + 1), points=60)
    for folder, total in (("keys", "60"), ("sheets", "0")):
        grade([tmp_path / "exam" / folder], tmp_path / folder, solutions=tmp_path / "exam" / "keys")
        (row,) = grades(tmp_path / folder)
        assert (row["student"], row["total"], row["notes"]) == ("Ann Lee", total, "")


def test_a_paper_is_known_by_its_questions_when_its_code_is_changed_or_gone(tmp_path):
    exam = make_exam(tmp_path / "exam", ROSTER)
    ann, ben = exam.papers[:2]

    def found(text):
        return exam.paper_in(read_notebook(text.encode()))

    assert found(handed_in(ann).replace(ann.code, ben.code)) is ann
    assert found(handed_in(ann).replace(ann.code, "")) is ann
    assert found(handed_in(ann).replace("A deck has", "A dog has")) is ann
    assert found(handed_in(ann).replace("A deck has", "A dog has").replace(ann.code, "")) is None


class Desk:
    """A teacher at the page's exams, without a browser."""

    def __init__(self, folder):
        self.folder, self.office = folder / "9A", Office(folder, None, print)
        self.ask("create", name="9A", roster=None)
        self.give_list(ROSTER)

    def ask(self, do, exam_shown=None, **details):
        wish = {"do": do, "class": "9A", "view": "exams", "exam": exam_shown, "details": details}
        return self.office.hear(wish)

    def give_list(self, text):
        file = {"number": 1, "name": "list.csv", "when": 0}
        self.office.hear({"do": "upload", "details": {"file": file, "offset": 0}}, text.encode())
        return self.ask("list", kind="roster", file=file)

    def totals(self):
        self.ask("publish")
        return [row["total"] for row in grades(self.folder)]


def test_marks_from_paper_go_into_the_markbook_and_an_emptied_row_is_absent_again(tmp_path):
    desk, request = Desk(tmp_path), {"lessons": [1], "own": [], "points": 5}
    plan = desk.ask("sample", request=request, seed=1, questions=[], swap=None)
    names = [each["name"] for each in plan["questions"]]
    swap = {"place": 0, "refused": names[:1]}
    swapped = desk.ask("sample", request=request, seed=1, questions=names, swap=swap)
    now = [each["name"] for each in swapped["questions"]]
    assert now[0] not in names and now[1:] == names[1:]
    (exam,) = desk.ask("make_exam", request=request, seed=1, questions=names, spares=0)["exams"]
    grid = desk.ask("show", exam["name"])["grid"]

    def type_in(row, place, points, seen=None):
        code = grid["rows"][row]["code"]
        desk.ask("type_mark", exam=exam["name"], code=code, place=place, points=points, seen=seen)

    for place, most in enumerate(grid["most"]):
        type_in(0, place, most)
        type_in(6, place, 0)
    type_in(1, 0, 0.5)
    assert desk.totals() == ["5", "0.5", "", "", "", "", "0"]
    for points, seen, said in ((9, 0.5, "must be from 0 to"), (1, None, "another window")):
        with pytest.raises(kg.KidsGamesError, match=said):
            type_in(1, 0, points, seen)
    type_in(1, 0, None, 0.5)
    desk.ask("regrade")
    assert desk.totals() == ["5", "", "", "", "", "", "0"]
    assert grades(desk.folder)[1]["notes"] == "not handed in"

    before = json.loads(next(desk.folder.glob("exams/*.json")).read_bytes())["papers"]
    desk.give_list(f"{ROSTER}Al Abbot,aa@x.org,\r\n")
    assert desk.ask("commit")["exams"][0]["without"] == ["Al Abbot"]
    assert desk.ask("add_papers", exam=exam["name"], more_spares=1)["exams"][0]["papers"] == 9
    assert json.loads(next(desk.folder.glob("exams/*.json")).read_bytes())["papers"][:7] == before


@pytest.mark.kernel
def test_where_a_paper_does_not_settle_whose_it_is_the_teacher_is_asked(tmp_path):
    roster = "Ann Lee\nBen Ode\nSam Roe\nSam Roe\n"
    ann, _, sam, _ = make_exam(tmp_path / "exam", roster).papers
    page = next((tmp_path / "exam" / "pages").glob("Ann*")).read_bytes()
    work = {"Ben Ode.ipynb": handed_in(ann), "x.ipynb": handed_in(sam), "Ann Lee.html": page}
    files = [zipped(tmp_path / "a.zip", work)]
    grade(files, tmp_path / "out", solutions=tmp_path / "exam", roster=upload(roster))
    rows = grades(tmp_path / "out")
    assert [row["total"] for row in rows] == ["", "", "", "", "3", "3"]
    assert "Hand in" in rows[0]["notes"] and sam.code in rows[5]["notes"]
    assert "may be someone else's paper: it was made for Ann Lee" in rows[4]["notes"]
