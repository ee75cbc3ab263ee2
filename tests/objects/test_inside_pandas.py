"""Frames, columns and vectors in ordinary pandas code."""

import numpy as np
import pandas as pd
import pytest

import rstyle as R


@pytest.fixture
def plain():
    columns = {"a": [1.5, np.nan, 3, -2], "b": [2, 5, 1, 1], "g": list("xyxy")}
    return pd.DataFrame(columns, index=[4, 2, 9, 1])


@pytest.mark.parametrize(
    "step",
    [
        lambda d: d.loc[d.a > 1],
        lambda d: d.query("a > 1"),
        lambda d: d.a.where(d.a > 1),
        lambda d: d.a.mask(d.a > 1, 0),
        lambda d: d[["a", "b"]].mask(d[["a", "b"]] > 1, 0),
        lambda d: d.a.between(0, 2),
        lambda d: d.a.compare(d.b),
        lambda d: d.a.pct_change(),
        lambda d: d.a.rolling(2).corr(d.b),
        lambda d: d[["a", "b"]].ewm(1).std(),
        lambda d: d.groupby("g").ewm(1).std(),
        lambda d: d.groupby("g")[["a"]].ewm(1).std(),
        lambda d: d.groupby("g").ewm(1)[["a"]].agg(["mean", "std"]),
        lambda d: d.groupby("g")["a"].ewm(1).std(),
        lambda d: d.groupby(d.b > 1).a.sum().rename_axis(None),
        lambda d: np.where(d.a > 1, 1, 0),
        lambda d: (
            d.assign(t=pd.date_range("2020", periods=4, tz="UTC")).t + pd.DateOffset(months=1)
        ),
    ],
)
def test_pandas_code_gives_what_it_gives_on_a_plain_frame(plain, step):
    pd.testing.assert_frame_equal(pd.DataFrame(step(R.Frame(plain))), pd.DataFrame(step(plain)))


def test_a_mask_with_na_selects_from_a_plain_frame(plain):
    assert plain[R.c(1, R.NA, 3, 0) > 0].index.tolist() == [4, 9]


def test_assigning_an_attribute_assigns_the_column():
    iris = R.head(R.data("iris"), 2)
    iris.Sepal_Length = [1, 2]
    iris.size = 0
    iris.new = ["a", "b"]
    assert iris["Sepal.Length"].tolist() == [1, 2]
    assert list(iris.columns[-2:]) == ["size", "new"]


def test_a_frame_is_a_mask_for_assignment():
    frame = R.data_frame(x=[1.0, 9.0], y=[R.NA, 7.0])
    frame[frame > 5] = 0
    assert str(frame) == "  x  y\n1 1 NA\n2 0  0"


def test_a_column_is_a_series_to_python():
    column = R.data_frame(x=[7, 8]).x
    assert (1 in column, list(reversed(column)), dict(column)) == (True, [8, 7], {1: 7, 2: 8})


def test_rows_may_have_several_levels_of_labels(plain):
    assert R.cbind(plain.set_index(["g", "b"]), z=0).shape == (4, 2)


def test_the_mean_of_times_keeps_the_time_of_day():
    times = pd.Series(pd.date_range("2020-03-01 06:00", periods=3, freq="h"))
    assert R.mean(times)[0] == R.median(times)[0] == times[1]


@pytest.mark.parametrize("reduce", [np.sum, np.mean, np.std, np.max])
def test_na_spreads_through_numpys_reductions(reduce):
    assert np.isnan(reduce(R.c(1, R.NA, 3)))
    assert reduce(R.c(1, 3)) == reduce([1, 3])
