"""The teacher's page, from choosing a zip to downloading the results."""

import os
import zipfile

from classroom import filled, zipped
from playwright.sync_api import expect


def test_a_teacher_marks_a_class_without_a_terminal(page, lab, practice, tmp_path):
    solutions, sheet = practice
    files = {
        "Ana_1_assignsubmission_file/a.ipynb": filled(sheet),
        "Ana_1_assignsubmission_file/photo.jpg": os.urandom(11_000_000),  # Past one message's size.
        "<i>Bo_2_assignsubmission_file/a.ipynb": filled(sheet, six="six = 0"),
    }
    call = f"import kidsgames as kg\nkg.marking(solutions={str(solutions)!r})"
    lab.run_cells(page, call)
    page.get_by_label("Zip or notebooks").set_input_files(zipped(tmp_path / "11B.zip", files))
    page.get_by_role("button", name="Mark", exact=True).click()
    expect(page.locator(".kg-remarks")).to_contain_text("2 submissions graded", timeout=90_000)
    expect(page.get_by_text("It is <b>fair</b>.")).to_have_count(2)

    def enter(student, mark):
        page.get_by_label(f"Mark for {student}").fill(mark)
        page.keyboard.press("Tab")

    enter("Ana", "5")
    expect(page.locator(".kg-message")).to_contain_text("from 0 to 2")
    enter("Ana", "2")
    expect(page.get_by_role("cell", name="9 / 9")).to_be_visible()
    page.get_by_label("Question", exact=True).select_option("0")
    enter("<i>Bo", "0.5")
    expect(page.get_by_role("cell", name="6.5 / 9")).to_be_visible()

    lab.run_cells(page, call)  # Another day, another kernel.
    page.get_by_label("Or go on with an earlier class").first.select_option("11B")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the results").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert "Ana,practice,7,7,9,9" in archive.read("grades.csv").decode()
        assert "<i>Bo,practice,6.5,7,6.5,9" in archive.read("grades.csv").decode()
