import numpy as np
import pandas as pd
import pytest

from rstyle import (
    NA,
    Frame,
    RError,
    RWarning,
    as_data_frame,
    as_Date,
    c,
    cumsum,
    data_frame,
    factor,
    is_na,
    margin_table,
    matrix,
    seq,
    table,
)
from rstyle.objects import Column


def test_the_same_rows_in_another_order_pair_only_as_spelled():
    d = data_frame(x=[1.0, 2.0, 4.0])
    turned = d.r(drop=False)[3:1, :]
    for ambiguous in (lambda: d.x - turned.x, lambda: d - turned, lambda: d[turned.x > 1]):
        with pytest.raises(RError, match=r"c\(x\).*to_pandas"):
            ambiguous()
    with pytest.raises(RError, match="another order"):
        d["y"] = turned.x
    assert list(d.x - c(turned.x)) == [-3, 0, 3]
    assert list(d.x - turned.x.to_pandas()) == list((d - turned.to_pandas()).x) == [0, 0, 0]


def test_other_rows_pair_by_position():
    d = data_frame(x=[1.0, 2.0, 4.0])
    assert list(d.tail(2).x - d.head(2).x) == [1, 2]
    assert list(d[pd.Series([True, False, True])].x) == [1, 4]


def test_a_column_enters_a_plain_frame_by_label_or_by_position():
    d = data_frame(x=[1.0, 2.0, 4.0])
    assert list(d.to_pandas().assign(y=d.sort_values("x", ascending=False).x).y) == [1, 2, 4]
    plain = pd.DataFrame({"k": range(3)})
    plain["x"] = d.x
    assert list(plain.x) == [1, 2, 4]
    plain.index = [7, 1, 9]
    with pytest.raises(TypeError, match=r"c\(x\)"):
        plain["y"] = d.x


def test_a_column_keeps_the_names_of_a_vector():
    result = data_frame(x=[1, 2]).x * c(a=1, b=2)
    assert isinstance(result, pd.Series)
    assert (str(result), result.r["b"]) == (str(c(a=1, b=4)), 4)


def test_names_in_another_order_than_a_series_labels_are_refused():
    with pytest.raises(RError, match="unname"):
        c(a=1, b=2) * pd.Series({"b": 1, "a": 2})
    assert list(table(["a", "b", "b"]) / pd.Series({"b": 2, "a": 1})) == [1, 1]


@pytest.mark.parametrize("convert", [lambda x: x, as_data_frame])
def test_one_value_for_each_column(convert):
    x = convert(matrix(seq(1, 6), 3))
    for values in ([1, 4], np.array([1, 4]), np.array([[1, 4]]), pd.Series([1, 4])):
        assert np.asarray(x - values).tolist() == [[0, 0], [1, 1], [2, 2]]
    with pytest.raises(RError, match="sweep"):
        x - c(1, 4)
    assert np.asarray(x - c(1, 2, 3)).tolist() == [[0, 3]] * 3


def test_a_square_matrix_takes_an_r_vector_or_labelled_values():
    x = matrix(seq(1, 4), 2, dimnames=[None, ["a", "b"]])
    assert (x / c(1, 2)).tolist() == [[1, 3], [1, 2]]
    assert (x - pd.Series({"b": 3, "a": 1})).tolist() == [[0, 0], [1, 1]]
    for ambiguous in (lambda: x - [1, 2], lambda: np.asarray(x) - c(1, 2)):
        with pytest.raises(RError, match="square"):
            ambiguous()


def test_operators_that_pandas_reads_otherwise_are_refused_where_it_matters():
    d = data_frame(text=["b", "C"], lower=["b", "c"], flags=[1, 4], am=[0, 1])
    assert (list(d.lower < "c"), list(~d.am)) == ([True, False], [True, False])
    for ambiguous in (lambda: d.text < "c", lambda: d["flags"] & 4):
        with pytest.raises(RError, match="to_pandas"):
            ambiguous()


def test_what_only_pandas_can_compute_is_left_to_it():
    d = data_frame(a=["x", "y"])
    d["wait"] = pd.to_timedelta([1, 2], unit="h")
    assert list(d.a + "-" + d.a) == ["x-x", "y-y"]
    assert list(d.wait / pd.Timedelta(minutes=30)) == [2, 4]


def test_a_plain_series_joins_a_frame_by_position():
    d = data_frame(x=[1, 2, 3])
    d["y"] = pd.Series([7, 8, 9])
    assert list(d.y) == [7, 8, 9]
    with pytest.raises(RError, match="'z' has 2 values, but there are 3 rows"):
        d["z"] = pd.Series([7, 8])


def test_unequal_lengths_are_refused():
    with pytest.raises(RError, match="lengths are 4 and 2"):
        seq(1, 4) + c(1, 2)
    with pytest.raises(RError, match="2 x 2 and 1 x 4"):
        matrix(seq(1, 4), 2) + matrix(seq(1, 4), 1)


def test_a_series_labelled_by_the_columns_pairs_with_them():
    d = data_frame(a=[1.0, 3.0], b=[10.0, 30.0])
    assert (d - d.mean()).to_numpy().tolist() == [[-1, -10], [1, 10]]


def test_logic_has_three_values():
    x, y = c(True, False, NA), c(NA, NA, NA)
    assert str(x & y) == "[1]    NA FALSE    NA"
    assert str(x | y) == "[1] TRUE   NA   NA"
    assert str(~x) == "[1] FALSE  TRUE    NA"


def test_undefined_results_differ_from_missing_ones():
    assert str(c(0, NA) / 0) == "[1] NaN  NA"
    with pytest.warns(RWarning, match="NaNs produced"):
        assert str(np.sqrt(c(-1, NA))) == "[1] NaN  NA"


def test_pythons_builtins_spread_na_or_refuse_it():
    assert is_na(sum(c(1, NA)))
    for x in (c(NA, 1), c(1, NA), data_frame(x=[1, NA]).x):
        with pytest.raises(RError, match="min_"):
            min(x)


def test_a_caret_is_not_taken_for_a_power():
    with pytest.raises(RError, match=r"\*\*"):
        seq(1, 3) ^ 2


def test_integers_do_not_wrap_round():
    big = seq(1, 1) * seq(2**31 - 1, 2**31 - 1)
    assert float(big * big * big) == float(2**31 - 1) ** 3


def test_factors_compare_by_label_and_refuse_arithmetic():
    f = factor(["a", "b"], levels=["b", "a"])
    assert list(f == factor(["a", "a"], levels=["a", "b"])) == [True, False]
    with pytest.raises(RError, match="not meaningful"):
        f + 1
    with pytest.raises(RError, match="ordered"):
        _ = f < "b"


def test_augmented_assignment_leaves_other_names_alone():
    d = data_frame(x=[1, 2])
    before = d.x
    d["x"] += 1
    assert (list(before), list(d.x)) == ([1, 2], [2, 3])


def test_sums_of_huge_integers_do_not_wrap_round():
    huge = c(np.array([2**62] * 3))
    assert (huge + huge)[0] == cumsum(huge)[1] == 2.0**63
    assert margin_table(huge) == 3 * 2.0**62


def test_dates_against_text_with_a_clock_time_are_refused():
    d = data_frame(day=as_Date(c("2020-01-20", "2020-01-21")))
    assert list(d.day >= "2020-01-21") == [False, True]
    with pytest.raises(RError, match="as_Date"):
        _ = d.day >= "2020-01-20 12:00"


def test_a_frames_product_is_pandas():
    d = data_frame(a=c(1, 2), b=c(3, 4))
    plain = d.to_pandas()
    assert type(d.T @ d) is Frame and type(d.T @ d.a) is Column
    assert (d.T @ d).to_pandas().equals(plain.T @ plain)
    assert (d.T @ d.a).to_pandas().equals(plain.T @ plain.a)


def test_a_shorter_column_names_the_way_to_pair_by_label():
    d = data_frame(a=c(1, 2, 3))
    with pytest.raises(RError, match="to_pandas"):
        d["b"] = d[d.a > 1].a
