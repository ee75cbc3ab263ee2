import numpy as np
import pandas as pd
import pytest

from rstyle import (
    NA,
    RError,
    RWarning,
    c,
    cumsum,
    data_frame,
    factor,
    is_na,
    margin_table,
    matrix,
    seq,
)


def test_columns_pair_by_position_whatever_their_labels():
    d = data_frame(x=[1.0, 2.0, 4.0])
    reversed_rows = d.r(drop=False)[3:1, :]
    assert list(d.x - reversed_rows.x) == [-3, 0, 3]
    assert list(reversed_rows.x.to_pandas() - d.x) == [3, 0, -3]
    assert (d - reversed_rows).to_numpy().ravel().tolist() == [-3, 0, 3]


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
