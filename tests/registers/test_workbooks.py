"""Excel workbooks are read, and a copy differs only in our cells."""

import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font
from staffroom import work

from kidsgames.files import Upload, zip_of
from kidsgames.registers.register import registers_in

PART = "xl/worksheets/sheet1.xml"
SPARKLINE = '<extLst><ext uri="{05C60535}"><s:sparklineGroups xmlns:s="urn:s"/></ext></extLst>'
ROWS = [["Marks for 9A"], [], ["Surname", "First name", "Sheet 1", "Notes"]]
ROWS += [["Lee", "Ann", None, "<b> & co"], ["Ode", "Ben", "-"], ["Park", "Cy"]]


def workbook(**tabs):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
        tab["C5"].font = Font(bold=True)
    book.save(file)
    return file.getvalue()


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


WRITERS = {
    "plain": lambda xml: xml,
    "with a prefix": lambda xml: re.sub(r"<(/?)(\w+[ />])", r"<\1x:\2", xml).replace(
        "xmlns=", "xmlns:x="
    ),
    "with wrong dimensions": lambda xml: re.sub(
        r'dimension ref="[^"]*"', 'dimension ref="A1"', xml
    ),
    "indented": lambda xml: xml.replace("<c ", "\n  <c ").replace("</row>", "\n</row>"),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_copy_keeps_what_openpyxl_would_drop(writer):
    old = parts(workbook(Marks=ROWS)) | {"xl/drawings/drawing9.xml": b"<a text box/>"}
    xml = old[PART].decode().replace("</worksheet>", f"{SPARKLINE}</worksheet>")
    old[PART] = WRITERS[writer](xml).encode()
    (register,) = registers_in(Upload("a.xlsx", zip_of(old)))
    copy = register.grid.patched(
        {(p.row, 2): n for p, n in zip(register.people, [7.5, 0, 3], strict=True)}
    )
    with pytest.warns(UserWarning, match="extension"):
        tab = openpyxl.load_workbook(io.BytesIO(copy))["Marks"]
    assert [cell.value for cell in tab["C"][3:]] == [7.5, 0, 3] and tab["C5"].font.bold
    new, ours = parts(copy), rb'(?s)\s*<(x:)?c r="C[456]".*?</(x:)?c>'
    assert re.sub(ours, b"", new.pop(PART)) == re.sub(ours, b"", old.pop(PART))
    assert new == old


def test_a_formula_is_never_replaced_and_totals_are_worked_out_afresh(room):
    rows = [["Name", "Sheet 1", "Total"], ["Ann Lee", None, "=B2"], ["Ben Ode", "=1+1", "=B3"]]
    old = parts(workbook(Marks=rows))
    old["xl/workbook.xml"] = re.sub(rb"<calcPr.*?>", b"", old["xl/workbook.xml"])
    files = {"Ann Lee.ipynb": work(7), "Ben Ode.ipynb": work(5)}
    remarks = room.grade(files, gradebook=zip_of(old), replace=True)
    assert "Left out of the gradebook, as the cell holds a formula" in str(remarks)
    copy = openpyxl.load_workbook(room.out / "gradebook.xlsx")
    assert list(copy.active.values)[1:3] == [("Ann Lee", 7, "=B2"), ("Ben Ode", "=1+1", "=B3")]
    assert (
        b'<calcPr fullCalcOnLoad="1"/>'
        in parts((room.out / "gradebook.xlsx").read_bytes())["xl/workbook.xml"]
    )


def test_the_tab_that_has_the_class_in_it_is_the_one(room):
    other = [["Name", "Sheet 1"], ["Ann Lee"], ["Di Roy"]]
    content = workbook(Notes=[["Remember the dice"]], Other=other, Ours=ROWS)
    remarks = room.grade({"Ann Lee.ipynb": work(7), "Ben Ode.ipynb": work(5)}, content, content)
    assert "the tab “Ours”" in str(remarks)
    copy = openpyxl.load_workbook(room.out / "gradebook.xlsx")
    assert (copy["Ours"]["C4"].value, copy["Other"]["B2"].value) == (7, None)


def test_the_terms_workbook_has_numbers_a_chart_and_no_students_formula(room):
    room.grade({"a.ipynb": work(250, "=SUM(A1)\x07")})
    before = (room.out / "term.xlsx").read_bytes()
    book = openpyxl.load_workbook(io.BytesIO(before))
    name, total = book["Term"][2][:2]
    assert (name.value.strip(), name.data_type, total.value) == ("=SUM(A1)", "s", 250)
    hardest = [row[:2] for row in book["Hard questions"].values][1:]
    assert hardest == [("Sheet 1: Question 2", 100), ("Sheet 1: Question 1", 75)]
    assert "xl/charts/chart1.xml" in parts(before)


ANN = {"Ann Lee.ipynb": work(7)}


def filled_cells(room):
    book = openpyxl.load_workbook(room.out / "gradebook.xlsx")
    return [
        f"{tab.title}!{c.coordinate}" for tab in book for row in tab for c in row if c.value == 7
    ]


def test_tabs_with_the_same_students_are_told_apart_by_the_sheet_or_by_asking(room):
    plain, named = [["Name", "Mark"], ["Ann Lee"]], [["Name", "Sheet 1"], ["Ann Lee"]]
    room.grade(ANN, gradebook=workbook(Attendance=plain, Marks=named))
    assert filled_cells(room) == ["Marks!B2"]
    room.grade(gradebook=workbook(Sheet2=plain, Sheet1=plain), column="Mark")
    assert filled_cells(room) == ["Sheet1!B2"]
    for column in (None, "Sheet 1"):
        remarks = room.grade(gradebook=workbook(Done=named, Marks=named), column=column)
        assert '"Done!Sheet 1", "Marks!Sheet 1"' in str(remarks)
        assert not (room.out / "gradebook.xlsx").exists()
    room.grade(column="Marks!Sheet 1")
    assert filled_cells(room) == ["Marks!B2"]


def test_a_merged_cell_is_left_alone(room):
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(Marks=ROWS))), io.BytesIO()
    book.active.merge_cells("C4:C5")
    book.save(file)
    remarks = room.grade(ANN | {"Cy Park.ipynb": work(7)}, gradebook=file.getvalue())
    assert filled_cells(room) == ["Marks!C6"] and "is merged" in str(remarks)
