"""The short ways to one cell, row or column agree with R's general rules for a subscript."""

import numpy as np
import pandas as pd
import pytest

import rstyle as R

SECOND = [2, 2.0, 2.9, np.int64(2), np.float64(2), next(iter(R.which(R.c(False, True))))]
VALUES = [7, 7.5, R.NA, R.NaN, True, "z", R.c(7.5), R.c(a=7.5), R.c(a=7.5).r["a"]]


def frame():
    return R.data_frame(x=R.c(1.5, 2.5, 3), k=R.seq(1, 3), b=R.c(True, False, True))


@pytest.mark.parametrize("i", SECOND, ids=repr)
def test_reading(i):
    d, m = frame(), R.matrix(R.seq(1, 6), 3)
    cells = [d.r[i, 1], d.r[i, "k"], d.b.r[i], R.c(d.k).r[i], m.r[i, i], R.as_list(d.k).r.item[i]]
    assert list(map(repr, cells)) == ["2.5", "2", "False", "2", "5", "2"]
    assert (list(m.r[i, :]), list(m.r[:, i])) == ([2, 5], [4, 5, 6])


@pytest.mark.parametrize("value", VALUES, ids=repr)
@pytest.mark.parametrize("i", [SECOND[1], SECOND[-1]], ids=repr)
def test_writing(i, value):
    def after_writes(i):
        d, x, m = frame(), R.c(1, 2, 3), R.matrix(0, 2, 2)
        x.r[i] = m.r[i, i] = d.r[i, 1] = d.k.r[i] = value
        return [repr(each) for each in (x, m, d, R.sapply(d, R.class_))]

    assert after_writes(i) == after_writes(R.c(2))


def test_filling_a_row_reaches_no_copy():
    m = R.matrix(0, 2, 3)
    m.r[1, :] = R.c(1, 2, 3)
    before, row = m.copy(), m.r[1, :]
    m.r[1, :] = R.c(4, 5, 6)
    m.r[:, 3] = R.c(a=8, b=9)
    assert m.tolist() == [[4, 5, 8], [0, 0, 9]]
    assert before.tolist() == [[1, 2, 3], [0, 0, 0]] and list(row) == [1, 2, 3]


def test_pandas_indexers_give_plain_series_of_their_own():
    d = frame()
    first = d.iloc[:, 0]
    first.name = "other"
    assert d.iloc[:, 0].name == "x" and type(first) is type(d.iloc[0]) is pd.Series


def test_one_cell_of_a_frame_is_a_condition():
    d = R.data_frame(x=R.c(1, 2, R.NA), f=R.factor(["a", "b", "a"]))
    assert d.r[1, :].x == 1 and not d.r[2, :].x == 1  # noqa: SIM201
    assert d.r(drop=False)[1, "x"] > 0
    for doubtful in (d.x > 0, d.r[3, :].x > 0, d.r[1, :].f, d):
        with pytest.raises(ValueError, match=r"length 3|missing value|ambiguous|neither"):
            bool(doubtful)
