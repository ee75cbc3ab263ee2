import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import (
    I,
    RError,
    as_factor,
    as_numeric,
    c,
    data_frame,
    factor,
    list_,
    matrix,
    na_fail,
    na_pass,
    r,
    seq,
)


@given(st.lists(st.integers(-99, 99), min_size=1), st.data())
def test_excluding_is_the_complement_of_selecting(cells, data):
    positions = data.draw(st.sets(st.integers(1, len(cells)), min_size=1))
    kept, dropped = r(cells)[sorted(positions)], r(cells)[[-i for i in positions]]
    assert sorted([*kept, *dropped]) == sorted(cells)


@given(st.lists(st.floats(-9, 9), min_size=1), st.integers(1, 30), st.floats(-9, 9))
def test_what_is_written_is_read_back(cells, position, value):
    x = c(cells)
    x.r[position] = value
    assert x.r[position] == value
    assert len(x) == max(len(cells), position)


def test_writing_never_reaches_shared_cells():
    source = np.array([1.0, 2.0])
    x = as_numeric(source)
    x.r[1] = 5
    view, twin = np.asarray(x), x.with_names(None)
    x.r[2] = 6
    assert (source.tolist(), view.tolist(), list(twin), list(x)) == ([1, 2], [5, 2], [5, 2], [5, 6])


def test_a_write_to_a_column_changes_its_frame_but_one_to_a_copy_does_not():
    d = data_frame(x=[1, 2])
    d.x.r[1] = 0.5
    column, own = d.x, d.x.copy()
    column.r[2], own.r[2] = 7, "b"
    assert (list(d.x), list(column), list(own)) == ([0.5, 7], [0.5, 7], ["0.5", "b"])


def test_a_column_that_its_frame_has_replaced_changes_alone():
    d = data_frame(x=[1.0, 2.0])
    old = d.x
    d["x"] = [5.0, 6.0]
    old.r[1] = 0
    assert (list(d.x), list(old)) == ([5, 6], [0, 2])


@pytest.mark.parametrize(
    "key", [0, np.int64(0), range(2), [0, 1], np.arange(2.0), pd.Series([0]), slice(0, 3, 2)]
)
def test_pythons_zero_is_refused(key):
    x = c(10, 20, 30)
    with pytest.raises(RError, match=r"counts? from 1"):
        x.r[key]
    with pytest.raises(RError, match=r"counts? from 1"):
        x.r[key] = 0
    assert list(x) == [10, 20, 30]


def test_rs_zero_selects_nothing():
    assert list(c(10, 20, 30).r[seq(1, 3) - 1]) == [10, 20]
    assert data_frame(x=[1, 2]).r(drop=False)[c(0), :].shape == (0, 1)


def test_truth_values_with_gaps_are_a_logical_subscript():
    assert str(c(10, 20, 30).r[pd.Series([True, np.nan, False])]) == "[1] 10 NA"


def test_a_vector_taken_from_a_frame_outlives_changes_to_it():
    d = data_frame(x=[1.0, 2.0])
    taken = [d.r[:, "x"], as_numeric(d.x)]
    d.loc[1, "x"] = 9
    assert [x[0] for x in taken] == [1, 1]


def test_a_plain_frame_can_be_written_through_r():
    plain = pd.DataFrame({"x": [1, 2]})
    r(plain)[1, "x"] = 0.5
    assert plain.x.tolist() == [0.5, 2]


def test_a_failed_assignment_changes_nothing():
    d = data_frame(x=["u", "v"], g=factor(["a", "b"]))
    before = str(d)
    with pytest.raises(RError, match="'z' is not a level"):
        d.r[1, :] = "z"
    assert str(d) == before


@pytest.mark.parametrize(
    ("subset", "message"),
    [
        (lambda: c(1, 2).r[c(-1, 2)], "cannot be mixed"),
        (lambda: c(1, 2).r[1, 1], "2 subscripts for a vector"),
        (lambda: c(1, 2).r[[True, False, True]], "has 3 values, but there are 2"),
        (lambda: seq(1, 50).r[seq(1, 30) > 4], "has 30 values, but there are 50"),
        (lambda: matrix(0, 2, 2).r[3, 1], "no row 3, only 2"),
        (lambda: data_frame(speed=1).r[:, "sped"], "did you mean 'speed'"),
        (lambda: data_frame(speed=1).Speed, "did you mean 'speed'"),
        (lambda: c(1, 2).r.item[3], "out of bounds"),
    ],
)
def test_a_bad_subscript_names_its_fault(subset, message):
    with pytest.raises(RError, match=message):
        subset()


def test_lists_take_double_brackets_and_attributes():
    x = list_(a=1)
    x.r.item["b.c"] = "two"
    x.r.item[4] = 4
    x.a = None
    assert (list(x), x.b_c, x.r.item["nope"]) == (["two", None, 4], "two", None)


def test_a_trailing_comma_means_every_column():
    frame, grid = data_frame(x=[1, 2], y=[3, 4]), matrix(seq(1, 4), 2)
    assert str(frame.r[frame.x > 1,]) == str(frame.r[2, :])
    grid.r[1,] = 0
    assert list(grid.r[1,]) == [0, 0]


def test_rs_brackets_without_the_r_name_the_remedy():
    frame = data_frame(x=[1, 2])
    with pytest.raises(RError, match=r"d\.r\[i, j\]"):
        frame[frame.x > 1, :]
    with pytest.raises(RError, match=r"d\.r\[i, j\]"):
        frame[1, "x"] = 0


@pytest.mark.parametrize("key", [slice("a", "b"), slice(1, np.inf), slice(1, np.nan), 10**12])
def test_an_impossible_place_is_refused(key):
    x = c(1, 2)
    with pytest.raises(RError, match="2147483647"):
        x.r[key] = 0


def test_as_factor_of_a_factor_changes_independently():
    original = factor(["a", "b"])
    changed = as_factor(original)
    changed.r[1] = "b"
    assert list(original) == ["a", "b"]


@pytest.mark.parametrize("passing", [I, na_fail, na_pass])
def test_writing_to_what_a_function_passed_through_leaves_its_input_alone(passing):
    x = c(1, 2)
    y = passing(x)
    y.r[1] = 9
    assert (list(x), list(y)) == ([1, 2], [9, 2])
