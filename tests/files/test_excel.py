"""The expected types and names are those that readxl gives for the same sheets."""

import datetime
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import NA, RError, RWarning, data, data_frame, excel_sheets, read_excel, write_xlsx

NOON = datetime.datetime(2020, 1, 2, 12)


def workbook(*rows, top=0, left=0):
    with xlsxwriter.Workbook("book.xlsx", {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet("My data")
        for i, row in enumerate(rows):
            sheet.write_row(top + i, left, row)
    return "book.xlsx"


def columns(frame):
    return {name: [None if x is NA else x for x in cells] for name, cells in frame.vectors()}


def test_each_column_takes_the_type_of_its_cells():
    path = workbook(
        ["n", "code", "ok", "when", "none"], [1, "007", True, NOON], [], [2, " b ", False]
    )
    frame = read_excel(path)
    assert [frame.vector(j).kind for j in (0, 1, 2, 4)] == ["double", "character", *["logical"] * 2]
    assert columns(frame)["code"] == ["007", None, "b"]
    assert str(frame.loc[1, "when"]).startswith("2020-01-02 12:00:00")


def test_names_are_repaired_as_the_tidyverse_repairs_them(capsys):
    path = workbook(["a", "a", None, " b c ", 2020], [1] * 5)
    assert list(read_excel(path)) == ["a...1", "a...2", "...3", "b c", "2020"]
    assert "`a` -> `a...1`" in capsys.readouterr().err
    assert list(read_excel(path, name_repair="universal"))[3:] == ["b.c", "...2020"]
    with pytest.raises(RError, match="distinct"):
        read_excel(path, name_repair="check_unique")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"B3": ["B4", "B5"], "C3": ["C4", "C5"]}),
        ({"skip": 3}, {"B4": ["B5"], "C4": ["C5"]}),
        ({"n_max": 1}, {"B3": ["B4"], "C3": ["C4"]}),
        ({"n_max": 0}, {"B3": [], "C3": []}),
        ({"range": "'My data'!C4:D6"}, {"C4": ["C5", None], "...2": [None, None]}),
        ({"col_types": ["skip", "text"], "na": "C4"}, {"C3": [None, "C5"]}),
        ({"col_names": ["x", "y"], "skip": 4}, {"x": ["B5"], "y": ["C5"]}),
    ],
)
def test_the_area_that_is_read(options, expected):
    path = workbook(["B3", "C3"], ["B4", "C4"], ["B5", "C5"], top=2, left=1)
    assert columns(read_excel(path, **options)) == expected


def test_a_late_word_among_numbers_is_kept_and_reported():
    path = workbook(["x"], *[[100000]] * 1100, ["?"])
    with pytest.warns(RWarning, match="row 1102"):
        assert columns(read_excel(path))["x"][-2:] == ["100000", "?"]
    assert columns(read_excel(path, na="?"))["x"][-2:] == [100000, None]


def test_a_declared_type_converts_what_it_can_and_reports_the_rest():
    path = workbook(["x"], [True], [NOON], ["12"], ["cabbage"])
    with pytest.warns(RWarning, match="row 5, which has 'cabbage'"):
        assert columns(read_excel(path, col_types="numeric"))["x"] == [1, 43832.5, 12, None]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sheet": "my data"}, "did you mean 'My data'"),
        ({"sheet": 2}, "no sheet 2"),
        ({"range": "C:D"}, "B3:D87"),
        ({"range": "A1:XFD1048576"}, "limit"),
        ({"col_types": "float"}, "among"),
        ({"col_names": ["a", "b"]}, "1 columns"),
    ],
)
def test_mistakes_are_named(options, cause):
    with pytest.raises(RError, match=cause):
        read_excel(workbook(["x"], [1]), **options)


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"PK\x03\x04 cut off"])
def test_what_is_no_workbook_is_refused(content):
    Path("x.xlsx").write_bytes(content)
    with pytest.raises(RError, match="workbook"):
        read_excel("x.xlsx")


def test_each_frame_is_a_sheet():
    path = write_xlsx({"Cars": data("cars"), "Air": data("airquality")}, "two.xlsx")
    assert list(excel_sheets(path)) == ["Cars", "Air"]
    assert columns(read_excel(path, "Air")) == columns(data("airquality"))


def test_text_is_never_a_formula_a_link_or_markup():
    texts = [
        "=1+1",
        "{=A1}",
        "+1",
        "@x",
        "007",
        "https://example.org",
        "<r><t>a</t></r>",
        "_x0041_",
    ]
    write_xlsx(data_frame(**{"=2": texts}, check_names=False), "x.xlsx")
    assert columns(read_excel("x.xlsx")) == {"=2": texts}
    with zipfile.ZipFile("x.xlsx") as parts:
        sheet = parts.read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet


@given(st.lists(st.text("ab=<>&'\"\n é", min_size=1).map("[{}]".format), min_size=1, max_size=4))
@settings(max_examples=20)
def test_any_text_survives_a_round_trip(texts):
    assert columns(read_excel(write_xlsx(data_frame(x=texts), "x.xlsx"))) == {"x": texts}


def test_long_identifiers_and_dates_are_written_exactly():
    frame = pd.DataFrame({"id": [2**60 + 1], "day": pd.to_datetime(["2024-02-29"])})
    back = read_excel(write_xlsx(frame, "x.xlsx"))
    assert list(back.id) == [str(2**60 + 1)]
    assert str(back.loc[1, "day"]).startswith("2024-02-29")


@pytest.mark.parametrize("x", [data_frame(x="a" * 40_000), {"a/b": data_frame(x=1)}])
def test_what_excel_cannot_hold_is_refused_and_the_old_file_stays(x):
    Path("x.xlsx").write_bytes(b"precious")
    with pytest.raises(RError):
        write_xlsx(x, "x.xlsx")
    assert Path("x.xlsx").read_bytes() == b"precious"


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        ([["x"], ["1.5"], ["2"]], "stored as text"),
        ([["x"], ["$1"], ["$2"]], "stored as text"),
        ([["who", "n"], ["a", 1], ["b", 2], ["Total", 3]], "n_max=2"),
        ([["Report"], ["x", "y"], [1, 2], [3, 4]], "skip="),
    ],
)
def test_a_likely_mistake_warns(rows, advice):
    with pytest.warns(RWarning, match=advice):
        read_excel(workbook(*rows))
