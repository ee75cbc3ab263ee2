"""One cell of a frame is read and written in place, and no other value sees the change."""

import pandas as pd
import pytest

import rstyle as R
from rstyle.objects import report
from rstyle.objects.pandas_versions import COPIES_ON_WRITE

NEW = {"x": 9.5, "flag": False, "f": "b", "s": "z", "k": 7, "day": R.as_Date("2021-05-05")}


def frame():
    return R.data_frame(
        x=R.c(1, 2, 3),
        flag=R.c(True, True, False),
        f=R.factor(["a", "a", "b"]),
        s=R.c("p", R.NA, "r"),
        k=R.c(R.seq(1, 2), R.NA),
        day=R.as_Date("2020-01-01") + R.seq(1, 3),
    )


def by_frame(d, name, value):
    d.r[1, name] = value


def by_column(d, name, value):
    d[name].r[1] = value


@pytest.mark.parametrize("name", NEW)
@pytest.mark.parametrize("key", [1, 2, 2.0, 5, -1, R.c(0), [3, 1], [1, None], slice(2, 3)], ids=str)
def test_a_column_reads_as_its_vector_does(name, key):
    d = frame()
    expected = d.r[:, name].r[key]
    for found in (d.r[key, name], d[name].r[key]):
        assert report(found) == report(expected)


@pytest.mark.parametrize("name", NEW)
@pytest.mark.parametrize("write", [by_frame, by_column])
def test_a_write_changes_that_frame_alone(name, write):
    d, expected = frame(), frame()
    earlier = [d[name], d.r[:, name], d[name].r[1], d.r[1:2, :], R.c(d[name]), d.copy(deep=False)]
    printed = list(map(repr, earlier))
    write(d, name, NEW[name])
    expected.r[[1], name] = NEW[name]
    pd.testing.assert_frame_equal(d, expected)
    assert list(map(repr, earlier)) == printed


@pytest.mark.parametrize("name", NEW)
def test_a_copy_of_a_column_changes_alone(name):
    d, expected = frame(), frame().r[:, name]
    column = d[name].copy()
    for i in (1, 2):
        column.r[i] = expected.r[i] = NEW[name]
        assert report(column.r[i]) == report(expected.r[i])
    pd.testing.assert_frame_equal(d, frame())


def test_a_fit_keeps_its_data():
    d = R.data("cars")
    fit = R.lm("dist ~ speed", d)
    d.r[1, "speed"] = d.dist.r[1] = 0.5
    d.r[2, "speed"] = d.dist.r[2] = 0.5
    assert repr(fit.model) == repr(R.lm("dist ~ speed", R.data("cars")).model)


def test_a_plain_frame_is_written_in_place():
    d = pd.DataFrame({"x": [1.0, 2.0]})
    R.r(d)[2, "x"] = 5
    R.r(d)[1, "x"] = R.r(d)[2, "x"] + 1
    assert d.x.tolist() == [6.0, 5.0]


def test_a_list_is_filled_and_grown_without_touching_its_copy():
    x, value = R.vector("list", 1), R.c(1, 2)
    twin = x.copy()
    x.r.item[1] = x.r.item[2] = value
    value.r[1] = 0
    assert ([list(each) for each in x], list(twin)) == ([[1, 2], [1, 2]], [None])


@pytest.mark.parametrize("write", [by_frame, by_column])
@pytest.mark.parametrize("name", ["x", "flag", "f"])
def test_a_write_does_not_reach_a_plain_copy_taken_earlier(write, name):
    d = frame()
    write(d, name, d.r[:, name][0])  # Now the frame has the column to itself.
    taken = d.to_pandas()
    before = report(taken[name])
    write(d, name, NEW[name])
    assert report(taken[name]) == before != repr(d[name])


@pytest.mark.skipif(not COPIES_ON_WRITE, reason="pandas 2 cannot tell who shares a column")
@pytest.mark.parametrize("write", [by_frame, by_column])
def test_a_loop_of_writes_copies_the_column_at_most_once(write):
    d, addresses = frame(), set()
    for value in range(4):
        write(d, "x", value)
        addresses.add(d.x.values.ctypes.data)
    assert len(addresses) == 1


def test_a_write_keeps_nan_apart_from_na():
    column = frame().x
    column.r[1], column.r[2], column.r[3] = R.NaN, R.NaN, R.NA
    assert repr(column) == "[1] NaN NaN  NA"


def test_kept_brackets_go_on_working():
    d = frame()
    brackets = d.x.r
    brackets[1] = 8
    brackets[2] = brackets[1] + 1
    assert d.x.tolist() == [8, 9, 3]


def test_a_loop_over_a_list_does_not_see_changes_made_in_it():
    x = R.list_(1, 2)
    for element in x:
        x.r.item[len(x) + 1] = element
    assert list(x) == [1, 2, 1, 2]
