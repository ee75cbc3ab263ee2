import gzip
import lzma
import os
import shutil
import subprocess
import warnings
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import (
    NA,
    NaN,
    RError,
    RWarning,
    as_difftime,
    c,
    coef,
    data,
    data_frame,
    list_,
    lm,
    load,
    readRDS,
    sample,
    save,
    saveRDS,
    set_seed,
)

DATA = Path(__file__).parent / "data"


def words(x):
    return [line.split() for line in str(x).splitlines()]


@pytest.fixture
def workspace():
    with pytest.warns(RWarning, match="'helper' is not loaded"):
        return load(DATA / "workspace.RData")


def test_a_frame_keeps_its_types_and_missing_values():
    people = readRDS(DATA / "people.rds")
    assert words(people.r[1:6]) == [
        ["age", "height", "member", "name", "size", "born"],
        ["1", "31", "1.8", "TRUE", "Zoë", "S", "1993-02-01"],
        ["2", "NA", "NaN", "FALSE", "<NA>", "<NA>", "<NA>"],
        ["3", "4", "NA", "NA", "José", "L", "2020-12-31"],
    ]
    assert people.vector(0).kind == "integer"
    assert (people.vector(4).levels, people.vector(4).ordered) == (["S", "M", "L"], True)


def test_times_read_as_their_own_clock_showed():
    assert str(readRDS(DATA / "people.rds").loc[1, "seen"]).startswith("2024-07-01 09:30:00")


def test_row_names_survive(workspace):
    assert workspace.some_rows.index.tolist() == [3, 1]
    assert workspace.named_rows.index.tolist() == ["a", "b"]


def test_tables_matrices_and_lists_survive(workspace):
    assert words(workspace.counts) == [
        ["pet"],
        ["sex", "cat", "dog"],
        ["f", "1", "1"],
        ["m", "1", "0"],
    ]
    assert workspace.grid.values.tolist() == [[1, 3, 5], [2, 4, 6]]
    assert workspace.nested.weights["b"] == 2
    assert workspace.nested.inner[1] is None


def test_load_makes_variables_where_it_is_told_to():
    variables = {}
    with pytest.warns(RWarning):
        load(DATA / "workspace.RData", variables)
    assert set(variables) == {"some_rows", "named_rows", "counts", "grid", "nested"}


def test_each_reader_names_the_other():
    with pytest.raises(RError, match=r"with load\(\)"):
        readRDS(DATA / "workspace.RData")
    with pytest.raises(RError, match=r"with readRDS\(\)"):
        load(DATA / "people.rds")


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", (DATA / "people.rds").read_bytes()[:90]])
def test_other_and_damaged_files_are_refused(content):
    Path("x.rds").write_bytes(content)
    with pytest.raises(RError, match="cannot read"):
        readRDS("x.rds")


@pytest.fixture(scope="module", params=["awkward.RData", "awkward_ascii.RData"])
def awkward(request):
    with warnings.catch_warnings(record=True, action="always") as caught:
        return load(DATA / request.param), [str(each.message) for each in caught]


def test_compact_vectors_are_expanded_as_r_expands_them(awkward):
    objects, _ = awkward
    assert list(objects.descending) == [5, 4, 3, 2, 1]
    assert list(objects.wide_range) == [2**31 + 1, 2**31, 2**31 - 1]
    assert objects.number_text.values.tolist() == ["100000", "7", None]
    assert objects.double_text.values.tolist() == ["1e+05", "0.333333333333333", None, "NaN"]
    assert words(objects.sorted) == [["a", "b"], ["1.0", "2.5"]]


def test_contrasts_survive(awkward):
    assert list(coef(lm("y ~ g", awkward[0].with_contrasts))) == pytest.approx([3, -2, -1])


def test_odd_text_and_times_survive(awkward):
    objects, _ = awkward
    assert list(objects.latin1_byte) == ["plain", "caf\\xe9"]
    assert objects.escapes.values.tolist() == ["a b\n\\?", "", None]
    assert str(objects.offset_zone[0]).startswith("2024-07-01 12:00:00")
    assert list(objects.far_off) == [0.25, float("inf")]


def test_what_has_no_counterpart_is_refused_by_name_and_costs_nothing_else(awkward):
    objects, messages = awkward
    refused = {"bytes": "raw", "roots": "complex", "fit": "glm", "compiled": "function"}
    refused |= {"period": "Period", "months": "yearmon", "clock": "POSIXlt", "deep": "call"}
    for name, cause in refused.items():
        assert name not in objects
        assert any(text.startswith(repr(name)) and cause in text for text in messages)
    assert list(objects.last) == ["reached"]


def test_long_identifiers_stay_exact(awkward):
    saveRDS(pd.DataFrame({"id": awkward[0].ids.to_pandas()}), "x.rds")
    assert list(readRDS("x.rds").vector(0)) == [2**60 + 1, NA]


def test_an_na_level_is_not_the_text_na():
    saveRDS(readRDS(DATA / "na_level.rds"), "x.rds", compress=False)
    assert Path("x.rds").read_bytes().count(b"NA") == 1
    assert words(readRDS("x.rds")) == [["[1]", "NA", "EU", "<NA>"], ["Levels:", "EU", "NA", "<NA>"]]


def test_a_workspace_may_hold_many_objects():
    save(list_={f"x{i}": i for i in range(1100)}, file="many.RData")
    assert list(load("many.RData").x1099) == [1099]


@given(st.integers(0, 10**6), st.integers(0, 255))
@settings(max_examples=60)
def test_a_changed_byte_gives_a_value_or_an_explanation(position, byte):
    content = bytearray(lzma.decompress((DATA / "workspace.RData").read_bytes()))
    content[position % len(content)] = byte
    Path("x.RData").write_bytes(content)
    with warnings.catch_warnings(action="ignore"):
        try:
            assert len(load("x.RData")) <= 7
        except RError as error:
            assert "cannot read" in str(error) or "saveRDS" in str(error)


@pytest.mark.parametrize("name", ["iris", "mtcars", "airquality", "Titanic", "VADeaths", "shoes"])
@pytest.mark.parametrize("options", [{}, {"compress": False, "version": 2}, {"compress": "zstd"}])
def test_what_is_saved_is_read_back(name, options):
    saveRDS(data(name), "x.rds", **options)
    assert str(readRDS("x.rds")) == str(data(name))


def test_the_bytes_are_those_that_r_writes():
    original = gzip.decompress((DATA / "plain.rds").read_bytes())
    saveRDS(readRDS(DATA / "plain.rds"), "x.rds", compress=False)
    header = 23  # It has R's version.
    assert Path("x.rds").read_bytes()[header:] == original[header:]


def test_save_names_objects_by_their_variables():
    height, weight = c(1.8), c(70)
    save(height, weight, age=31, file="x.RData")
    assert load("x.RData").keys() == ["height", "weight", "age"]
    with pytest.raises(RError, match="a name"):
        save(height * 2, file="x.RData")


def test_a_fit_is_refused_and_the_old_file_stays():
    saveRDS(1, "x.rds")
    with pytest.raises(RError, match="pickle"):
        saveRDS(list_(fit=lm("dist ~ speed", data("cars"))), "x.rds")
    assert list(readRDS("x.rds")) == [1]


IN_R = """
load("ours.RData")
stopifnot(
  identical(flowers, iris), identical(cars, mtcars), identical(air, airquality[3:9, ]),
  identical(ship, Titanic), identical(deaths, VADeaths),
  identical(odd, list(a = c(x = NA, y = NaN, z = Inf), b = c("\\u00e9", NA),
                      c = NULL, d = c(TRUE, NA))),
  identical(times$day, as.Date(c("2024-07-01", NA))),
  identical(times$at, as.POSIXct(c("2024-07-01 09:30:00.5", NA), tz = "Europe/Paris")),
  identical(times$lag, as.difftime(c(90, NA), units = "secs")),
  identical(readRDS("ours.rds"), esoph))
"""


def test_r_reads_what_is_saved():
    if not (rscript := os.environ.get("RSCRIPT") or shutil.which("Rscript")):
        pytest.skip("R is not installed")
    times = pd.DataFrame(
        {
            "day": pd.to_datetime(["2024-07-01", None]),
            "at": pd.to_datetime(["2024-07-01 09:30:00.5", None]).tz_localize("Europe/Paris"),
        }
    )
    times = data_frame(times, lag=as_difftime([90, None], units="secs"))
    odd = list_(a=c(x=NA, y=NaN, z=float("inf")), b=c("é", NA), c=None, d=c(True, NA))
    sets = {"flowers": "iris", "cars": "mtcars", "ship": "Titanic", "deaths": "VADeaths"}
    objects = {name: data(source) for name, source in sets.items()}
    save(list_=objects, air=data("airquality").r[3:9, :], odd=odd, times=times, file="ours.RData")
    saveRDS(data("esoph"), "ours.rds", compress="xz")
    result = subprocess.run([rscript, "-e", IN_R], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_a_workspace_resumes_the_stream_only_where_it_makes_variables():
    set_seed(2)
    undisturbed = sample(1000, 3).tolist()
    set_seed(2)
    load(DATA / "stream.RData")
    assert sample(1000, 3).tolist() == undisturbed
    load(DATA / "stream.RData", {})
    assert sample(1000, 3).tolist() == [516, 676, 58]


def test_the_stream_of_another_generator_is_not_resumed():
    save(list_={".Random.seed": c(10407, 1, 2, 3, 4, 5, 6)}, file="other.RData")
    with pytest.warns(RWarning, match="not resumed"):
        load("other.RData", {})
