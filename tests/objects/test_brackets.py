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
    order,
    r,
    seq,
    which,
    which_min,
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


def test_a_column_written_in_passing_changes_its_frame_but_a_named_one_does_not():
    d = data_frame(x=[1, 2])
    d.x.r[1] = 0.5
    x = d.x
    x.r[2] = "b"
    assert (list(d.x), list(x)) == ([0.5, 2], ["0.5", "b"])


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


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: [1, 2, 3][which_min([3, 1, 2])],
        lambda: [1, 2, 3][-which_min([3, 1, 2])],
        lambda: [1, 2, 3][order([3, 1, 2]).r[1]],
        lambda: np.arange(5)[order([3, 1, 2])],
        lambda: np.take(np.arange(5), order([3, 1, 2])),
        lambda: c(1, 2, 3)[which([True, False, False])],
        lambda: pd.DataFrame({"k": [1, 2]}).loc[which([True, False])],
        lambda: pd.DataFrame({"k": [1, 2]}).iloc[which([True, False])],
    ],
)
def test_positions_refuse_pythons_brackets(misuse):
    with pytest.raises(TypeError, match=r"r\(x\)\["):
        misuse()


def test_positions_less_one_are_pythons_indices():
    assert ["a", "b"][which_min([2, 1]) - 1] == "b"
    assert c(30, 10, 20)[order([30, 10, 20]) - 1].tolist() == [10, 20, 30]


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
