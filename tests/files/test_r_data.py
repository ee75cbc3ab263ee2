from pathlib import Path

import pytest

from rstyle import RError, RWarning, load, readRDS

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
    assert str(readRDS(DATA / "people.rds").loc[1, "seen"]) == "2024-07-01 09:30:00"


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
