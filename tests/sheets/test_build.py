"""From a solution to a student's sheet."""

import json
import re
import subprocess
import sys

import pytest
from classroom import SOLUTION, filled, write_solution

import kidsgames as kg
from kidsgames.checking.questions import Question
from kidsgames.sheets.build import build


def sources(sheet):
    return ["".join(cell["source"]) for cell in json.loads(sheet)["cells"]]


def test_a_sheet_has_blanks_a_name_cell_a_score_and_no_answer(practice):
    cells = sources(practice[1])
    assert cells[1].startswith('student_name = ""') and cells[-1] == "kg.check.score(out_of=7)"
    assert {"six = ...", "def double(n):\n    return ...", 'reason = """\n...\n"""'} < set(cells)
    assert not re.search(r"SOLUTION|Solution|Because|1, 6|3\.5|777", practice[1])
    _, *key = re.findall('"(.*)"', next(cell for cell in cells if 'check(\n    "double"' in cell))
    assert len(Question.from_key("double", "".join(key)).trials) == 2  # Not the hidden one.


def test_nbval_fails_exactly_the_checks_that_are_wrong_or_unanswered(practice, tmp_path):
    (tmp_path / "mine.ipynb").write_text(filled(practice[1], six="six = 5 / 6", mean="mean = ..."))
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "-rf", "mine.ipynb"]
    out = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, errors="replace"
    ).stdout
    assert re.findall(r"(?m)^FAILED mine.ipynb::Cell (\d+)", out) == ["3", "7"]
    assert "2 failed, 9 passed" in out


def test_an_assessed_copy_holds_nothing_about_the_answers(practice):
    (copy,) = build(practice[0], None, checks=False, force=False)
    assert copy.parent.name == "assessed" and "check" not in copy.read_text()


def test_a_students_work_is_not_overwritten(practice, tmp_path):
    (tmp_path / "practice.ipynb").write_text(work := filled(practice[1]))
    with pytest.raises(kg.KidsGamesError, match="someone has worked on"):
        build(practice[0], tmp_path, checks=True, force=False)
    assert (tmp_path / "practice.ipynb").read_text() == work


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("6)  # SOLUTION", "6)", "six is not marked"),
        ("Fraction(1, 6)  #", "Fraction(1, 5)  #", "fails in cell 6"),
        ("    # END SOLUTION", "", "cell 8: .*out of place"),
        ("'mean', 3.5", "'six', 3.5", "two questions"),
        ("points=1)", "mistakes={1 / 6: 'No.'})", "fails in cell 6"),
    ],
)
def test_a_faulty_solution_is_refused(tmp_path, old, new, words):
    cells = [cell.replace(old, new).replace("1 / 6:", "Fraction(1, 6):") for cell in SOLUTION]
    with pytest.raises(kg.KidsGamesError, match=words):
        build(write_solution(tmp_path / "mine", cells), None, checks=True, force=False)
