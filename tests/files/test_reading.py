"""Files as people save them give the clean file's result, or an error whose remedy gives it."""

import io
import re
import warnings

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import RError, RWarning, read_csv, read_csv2, read_table, write_csv, write_table
from rstyle.files import columns

CLEAN = "id,name,pay\n1,Ann Lee,1200.5\n2,Bob,-3\n3,Cy,40\n"
HEADER, BODY = CLEAN.split("\n", 1)
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture(params=["split in Python", "parsed by pandas"])
def each_parser(request, monkeypatch):
    if request.param == "parsed by pandas":
        monkeypatch.setattr(columns, "FEW_ROWS", 0)


HARMLESS = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final line end": CLEAN.strip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n  \n"),
    "rows of bare separators": CLEAN.replace("\n", "\n,,\n"),
    "padded cells": CLEAN.replace(",", " ,\t "),
    "padded quotes": re.sub(r"[^,\n]+", r' "\g<0>" ', CLEAN),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separator under the header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "trailing separator in the header": HEADER + ",\n" + BODY,
}
NEEDING_AN_ARGUMENT = {
    "semicolons": (SEMICOLONS, "sep=';'", {"sep": ";"}),
    "tabs": (CLEAN.replace(",", "\t"), r"sep='\t'", {"sep": "\t"}),
    "decimal commas": (SEMICOLONS.replace(".", ","), "dec=','", {"sep": ";", "dec": ","}),
    "quoted semicolons": (re.sub(r"[^;\n]+", r'"\g<0>"', SEMICOLONS), "sep=';'", {"sep": ";"}),
    "title": ("Staff\n\n" + CLEAN, "skip=2", {"skip": 2}),
    "title with a comma": ("Staff, May\n" + CLEAN, "skip=1", {"skip": 1}),
    "padded title": ("Staff,,\n,,\n" + CLEAN, "skip=2", {"skip": 2}),
    "title and semicolons": ("Staff\n" + SEMICOLONS, "sep=';'", {"skip": 1, "sep": ";"}),
    "two header rows": ("Who,,Money\n" + CLEAN, "skip=1", {"skip": 1}),
    "Excel's hint": ("sep=;\n" + SEMICOLONS, "skip=1, sep=';'", {"skip": 1, "sep": ";"}),
    "units": (
        f"{HEADER}\n,,EUR\n{BODY}",
        "skip=2, header=False",
        {"skip": 2, "header": False, "col_names": HEADER.split(",")},
    ),
    "total among numbers": (CLEAN + "Total,,1237.5", "nrows=3", {"nrows": 3}),
    "total among names": (CLEAN + ",Total,1237.5", "nrows=3", {"nrows": 3}),
    "footer": (CLEAN + "Source: payroll", "nrows=3", {"nrows": 3}),
    "thousands": (CLEAN.replace("1200.5", '"1,200.5"'), "thousands=','", {"thousands": ","}),
    "brackets": (CLEAN.replace("-3", "(3)"), "colClasses", {"colClasses": {"pay": "numeric"}}),
    "extra field": (CLEAN.replace("40", "40,late"), "flush=True", {"flush": True}),
    "NUL": (CLEAN.replace("Bob", "Bob\0"), "skipNul=True", {"skipNul": True}),
}


@pytest.mark.usefixtures("each_parser")
@pytest.mark.parametrize("text", HARMLESS.values(), ids=HARMLESS)
def test_harmless_differences_make_none(text):
    assert read_csv(text=text).equals(read_csv(text=CLEAN))


@pytest.mark.usefixtures("each_parser")
@pytest.mark.parametrize(
    ("text", "remedy", "options"), NEEDING_AN_ARGUMENT.values(), ids=NEEDING_AN_ARGUMENT
)
def test_the_error_names_the_argument_that_gives_the_clean_result(text, remedy, options):
    with pytest.raises(RError, match=re.escape(remedy)):
        read_csv(text=text)
    assert read_csv(text=text, **options).equals(read_csv(text=CLEAN))


@pytest.mark.parametrize(
    ("reader", "text", "remedy"),
    [
        (read_table, "x y\n1 2\n3 4", "header=True"),
        (read_table, "1,2,3\n4,5,6", "sep=','"),
        (read_table, "1, 2, 3\n4, 5, 6", "sep=','"),
        (read_table, "1,5 2\n4,5 6", "dec=','"),
        (read_table, "1\t\t3\n4\t5\t6\n7\t8\t9", r"sep='\t'"),
        (read_table, "Annual report\n\n1 2 3\n4 5 6", "skip=2"),
        (read_table, "1 2 3\n4 5", "fill=True"),
        (read_table, "1 't\n2 u", "quote='\"'"),
        (read_csv, "x y\n1 2\n3 4", "sep=''"),
        (read_csv, 'a,b\n"p\nq",1\n"x,2\n', "line 4 opens a quotation"),
        (read_csv, "a,b\n" + "1,2\n" * 9 + "1,2,3", "line 11 has 3 fields"),
        (read_csv, "a,b\n1,2\n3,4,5\n6,7", "line 3 has 3 fields"),
        (read_csv, "id,x\n1,2,5\n2,3,25", "one field short"),
        (read_csv, "Staff\n\nname,city\nAnn,Rome", "skip=2"),
        (read_csv2, "a;b\n1.5;2", "dec='.'"),
        (read_csv2, CLEAN, "sep=','"),
    ],
)
def test_columns_are_never_glued_shifted_or_turned_to_text(reader, text, remedy):
    with pytest.raises(RError, match=re.escape(remedy)):
        reader(text=text)


def test_a_late_empty_cell_between_tabs_does_not_shift_a_filled_row():
    with pytest.raises(RError, match="tabs"):
        read_table(text="1\t2\t3\n" * 50 + "4\t\t6\n", fill=True)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("name\nAnn Lee\nBob Ray", (2, 1)),
        ("tags\na;b\nc;d", (2, 1)),
        ("id,tags\n1,a;b\n2,c;d", (2, 2)),
        ('id,size\n1,5" disk\n2,3" disk', (2, 2)),
        ("ticket,n\nA/5 21171,1\n113803,2\nPC 17599,3\n373450,4", (4, 2)),
        ("day,n\n31.01.2024,1\n01.02.2024,2", (2, 2)),
        ("country,2020,2021\nFR,1,2", (1, 3)),
        ("kind,n\na,1\nb,2\ntotal,9", (3, 2)),
    ],
)
def test_unusual_but_sound_files_pass_without_a_word(text, shape):
    assert read_csv(text=text).shape == shape


@pytest.mark.usefixtures("each_parser")
@pytest.mark.parametrize("word", ["?", "N/A", "#DIV/0!", "about 5"])
def test_a_word_among_numbers_is_kept_and_reported(word):
    text = "x,y\n" + "1,2\n" * 30 + f"{word},3"
    with pytest.warns(RWarning, match="line 32.*na_strings"):
        assert read_csv(text=text).x.r[31] == word
    assert read_csv(text=text, na_strings=word).vector(0).kind == "integer"


def test_a_missing_marker_may_be_named_with_its_padding():
    assert read_csv(text="x, y\n1, ?\n2, 3", na_strings=" ?").vector(1).kind == "integer"


def test_an_unknown_argument_is_an_error():
    with pytest.raises(TypeError):
        read_csv(text=CLEAN, index_col=0)


def outcome(reader, text):
    with warnings.catch_warnings(action="ignore", category=RWarning):
        try:
            frame = reader(text=text)
        except RError as error:
            return str(error)
    return [(name, cells.kind, repr(list(cells))) for name, cells in frame.vectors()]


CELLS = st.sampled_from(
    [
        *[
            "1",
            "-0",
            "+2",
            "2.0",
            "1e3",
            "1e",
            "1d2",
            ".5",
            "0x1F",
            "Inf",
            "-inf",
            "NaN",
            "nan",
            "NA",
            "T",
            "true",
            "1_0",
            "3000000000",
        ],
        "",
        '" 1"',
        '"1 "',
        "9" * 19,
        "9" * 25,
        "0.1234567890123456789",
        "1e999",
    ]
)


@given(st.lists(st.lists(CELLS, min_size=1, max_size=3), max_size=3))
@settings(max_examples=150)
def test_long_files_are_typed_as_short_ones_are(rows):
    text = "a,b,c\n" + "1,2.5,NA\n" * 20 + "\n".join(map(",".join, rows))
    expected = outcome(read_csv, text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columns, "FEW_ROWS", 0)
        assert outcome(read_csv, text) == expected


@given(
    st.text("a1.,; \t\n\"'#\\-", max_size=30), st.sampled_from([read_table, read_csv, read_csv2])
)
@settings(max_examples=300)
def test_any_text_gives_a_frame_or_an_explanation(text, reader):
    assert isinstance(outcome(reader, text), list | str)


@given(
    st.lists(
        st.tuples(st.text("ab ,;\t\n\"'#é"), st.integers(-(10**9), 10**9)), min_size=1, max_size=6
    ),
    st.sampled_from([(write_csv, read_csv, {"row_names": 1}), (write_table, read_table, {})]),
)
def test_text_and_integers_survive_a_round_trip(rows, functions):
    write, read, options = functions
    rows = [("x", 0), *rows]
    file = io.StringIO()
    write(pd.DataFrame(rows, columns=["text", "n"]), file)
    assert list(read(text=file.getvalue(), **options).itertuples(index=False, name=None)) == rows
