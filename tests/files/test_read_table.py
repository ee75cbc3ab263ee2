"""Files as people save them give the clean file's result, or advice that leads to it."""

import io
import re
import tracemalloc
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rstyle import NA, RError, RWarning, read_csv, read_csv2, read_table, write_csv, write_table
from rstyle.files import columns, parsing, records, streams

CLEAN = "id,name,pay\n1,Ann Lee,1200.5\n2,Bob,-3\n3,Cy,40\n"
HEADER, BODY = CLEAN.split("\n", 1)
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture(params=["split in Python", "parsed by pandas"])
def each_parser(request, monkeypatch):
    if request.param == "parsed by pandas":
        monkeypatch.setattr(columns, "FEW_ROWS", 0)


def messages(reader, text):
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            reader(text=text)
        except RError as error:
            return str(error)
    return " ".join(str(each.message) for each in caught)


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
    "Excel's hint": ("sep=;\n" + SEMICOLONS, "sep=';'", {"skip": 1, "sep": ";"}),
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
def test_a_message_names_the_argument_that_gives_the_clean_result(text, remedy, options):
    assert remedy in messages(read_csv, text)
    assert read_csv(text=text, **options).equals(read_csv(text=CLEAN))


@pytest.mark.parametrize(
    ("reader", "text", "remedy"),
    [
        (read_table, "x y\n1 2\n3 4", "header=True"),
        (read_table, "1,2,3\n4,5,6", "sep=','"),
        (read_table, "1, 2, 3\n4, 5, 6", "sep=','"),
        (read_table, "1,5 2\n4,5 6", "dec=','"),
        (read_table, "1\t\t3\n4\t5\t6\n7\t8\t9", "check sep"),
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
def test_columns_are_never_glued_shifted_or_turned_to_text_in_silence(reader, text, remedy):
    assert remedy in messages(reader, text)


@pytest.mark.parametrize(
    ("reader", "text", "first_column"),
    [
        (read_csv, "grade\nK\n1\n2\n3", ["K", "1", "2", "3"]),
        (read_csv, "kind,n\na,1\nb,2\nTotal,3", ["a", "b", "Total"]),
        (read_csv, "a;b\n1;2", ["1;2"]),
        (read_csv, 'pay\n"1,200"', ["1,200"]),
        (read_csv, "a,b,c\n1,2,3\n4,5", [1, 4]),
        (read_table, "mpg name\n18 a\n15 b", ["mpg", "18", "15"]),
    ],
)
def test_a_guess_only_warns_and_the_file_is_read_as_r_reads_it(reader, text, first_column):
    with pytest.warns(RWarning):
        assert list(reader(text=text).vector(0)) == first_column


@pytest.mark.parametrize("text", ["a,b\n1,2\n3,4,5", 'a,b\n"x,2\n', "Title\na,b,c\n1,2,3"])
def test_broken_structure_is_an_error(text):
    with pytest.raises(RError):
        read_csv(text=text)


def test_short_rows_are_padded_in_silence_on_request():
    assert read_csv(text="a,b\n1,2\n3", fill=True).b.isna().tolist() == [False, True]


@pytest.mark.usefixtures("each_parser")
def test_long_identifiers_stay_exact():
    text = "id,n\n1234567890123456789,1\nNA,2\n-1234567890123456790,3\n"
    file = io.StringIO()
    write_csv(read_csv(text=text), file, row_names=False, quote=False)
    assert file.getvalue() == text
    assert read_csv(text="id\n3000000000").vector(0).kind == "double"
    with pytest.warns(RWarning, match="too many digits"):
        assert list(read_csv(text="id\n89014103211118510721").id) == ["89014103211118510721"]


def test_integers_with_gaps_are_written_as_integers(capsys):
    write_csv(read_csv(text="n\n100000\nNA"), row_names=False)
    assert capsys.readouterr().out == '"n"\n100000\nNA\n'


@pytest.mark.parametrize("nrows", [1, 2])
def test_a_longer_row_beyond_nrows_makes_no_header(nrows):
    assert read_table(text="1 2\n3 4\n5 6 7", nrows=nrows).V1.tolist() == [1, 3][:nrows]


@pytest.mark.parametrize("rows", [2, 300])
def test_a_blank_after_a_whole_number_makes_it_a_double_as_in_r(rows):
    table = read_csv(text="a,b\n" + "1 , 2\n" * rows, strip_white=False)
    assert table.dtypes.tolist() == [np.float64, np.int64]


def test_rows_beyond_nrows_are_not_read():
    assert read_csv(text='a,b\n1,2\n3,4,5\n"open', nrows=1).shape == (1, 2)
    assert read_table(text="1 2\n3 4\n5 6", nrows=2).shape == (2, 2)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("text", ["words", "identifiers", "times"])
def test_memory_stays_under_four_times_the_file(monkeypatch, text):
    monkeypatch.setattr(streams, "BLOCK_CHARACTERS", 2**14)
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.normal(size=(20_000, 4)).round(6))
    table["text"] = {
        "words": rng.choice(["control", "treated"], 20_000),
        "identifiers": [f"user{row:08}" for row in table.index],
        "times": pd.date_range("2020", periods=20_000, freq="s"),
    }[text]
    table.to_csv("big.csv", index=False)
    size = Path("big.csv").stat().st_size
    assert peak_bytes(lambda: read_csv("big.csv")) < 4 * size
    assert peak_bytes(lambda: read_csv("big.csv", nrows=5)) < size / 2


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
@example([["-0"], ["3000000000"]])
@settings(max_examples=80)
def test_long_files_are_typed_as_short_ones_are(rows):
    text = "a,b,c\n" + "1,2.5,x\n" * 20 + "\n".join(map(",".join, rows))
    expected = outcome(read_csv, text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columns, "FEW_ROWS", 0)
        patch.setattr(streams, "BLOCK_CHARACTERS", 24)
        assert outcome(read_csv, text) == expected


@given(st.text('a,"\n ', max_size=14))
@settings(max_examples=300)
def test_simple_quotes_are_read_as_any_others_are(text):
    expected = outcome(read_csv, "u,v\n" + text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "_extract_simple", lambda *_: None)
        assert outcome(read_csv, "u,v\n" + text) == expected


def test_a_long_table_is_the_frame_that_a_short_one_is():
    rows = 'a,NA,1,x\nNA,2.5,NA,y\n,1,3,"NA"\n'
    short, long = (
        read_csv(text="w,w,n,f\n" + rows * n, colClasses=[NA, NA, NA, "factor"], check_names=False)
        for n in (1, 17_000)
    )
    assert long.iloc[:3].equals(short) and type(long) is type(short)
    assert long.vector(2).kind == "integer"


@given(
    st.lists(st.sampled_from(['"a\nb",1', '"x""\n",2', "", "c,3", '"d', "#'", " 'e\n' 4"])),
    st.sampled_from([read_table, read_csv]),
)
def test_the_size_of_the_blocks_makes_no_difference(lines, reader):
    text = "\n".join(["u,v", *lines])
    expected = outcome(reader, text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "BLOCK_CHARACTERS", 1)
        patch.setattr(parsing, "separator_hint", lambda *_: None)
        found = outcome(reader, text)
    assert found == expected or (isinstance(found, str) and expected.endswith(found))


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


def test_without_stripping_the_empty_last_columns_stay_as_in_r(each_parser):
    text = "a,b,,\n1, x,,\n2,y,,\n"
    assert list(read_csv(text=text).columns) == ["a", "b"]
    kept = read_csv(text=text, strip_white=False)
    assert list(kept.columns) == ["a", "b", "X", "X.1"]
    assert kept.b.tolist() == [" x", "y"] and kept.X.isna().all()
