import numpy as np
import pandas as pd
import pytest

from rstyle import NA, RError, as_matrix, c, data, data_frame, matrix, r, which_max


def test_a_list_changes_and_grows():
    errors, rows = [0.0, 0.0], [[1, 2], [3, 4]]
    r(errors)[c(1, 3)] = c(0.5, 0.25)
    r(rows)[1, :] = 0
    assert (errors, rows) == ([0.5, 0, 0.25], [[0, 0], [3, 4]])


def test_a_dict_is_a_named_list():
    settings = {"a": 1, "b": 2}
    r(settings)["a"] = None
    r(settings).item["c"] = [1, 2]
    assert settings == {"b": 2, "c": [1, 2]}


def test_an_array_changes_in_place():
    grid, counts = np.zeros((2, 2)), np.arange(3)
    r(grid)[1, 2] = 0.5
    r(counts)[-1] = 7
    assert (grid.tolist(), counts.tolist()) == ([[0, 0.5], [0, 0]], [0, 7, 7])


@pytest.mark.parametrize(("key", "value"), [(1, 0.5), (1, NA), (1, "a"), (4, 1)])
def test_an_array_refuses_what_it_cannot_hold(key, value):
    counts = np.arange(3)
    with pytest.raises(RError, match="cannot grow, nor change its type"):
        r(counts)[key] = value
    assert counts.tolist() == [0, 1, 2]


def test_a_series_changes_by_position_and_keeps_its_labels():
    series = pd.Series([1, 2], index=[2, 1], name="x")
    r(series)[1] = 0.5
    assert (series.to_dict(), series.name) == ({2: 0.5, 1: 2}, "x")


def test_double_brackets_on_a_column_change_its_frame():
    frame = data_frame(x=[1, 2])
    frame.x.r.item[2] = 0
    assert list(frame.x) == [1, 0]


def test_arrays_taken_from_a_value_cannot_change_it():
    x, m = c(1, 2), matrix(0, 2, 2)
    for array in np.asarray(x), x.to_numpy(), np.asarray(m):
        array += 1
    with pytest.raises(ValueError, match="read-only"):
        m[0][1] = 5
    assert (list(x), sum(m)) == ([1, 2], 0)


def test_a_number_plus_a_position_is_a_position():
    with pytest.raises(TypeError, match="counted from 1"):
        [5, 6, 7, 8][1 + which_max([1, 3])]


def test_a_matrix_of_several_columns_is_refused_as_one_column():
    d = data("women")
    with pytest.raises(RError, match="cannot hold a matrix"):
        d["both"] = as_matrix(d)
    assert list(d.columns) == ["height", "weight"]
