"""A test's result among Python's tools."""

import pickle

import numpy as np
import pandas as pd

from rstyle import chisq_test, data, t_test, tidy


def test_tidy_is_one_plain_row():
    result = t_test("len ~ supp", data("ToothGrowth"))
    row = tidy(result)
    assert type(row) is pd.DataFrame
    assert list(row.columns) == [
        "estimate", "estimate1", "estimate2", "statistic", "p_value", "parameter", "conf_low",
        "conf_high", "method", "alternative",
    ]  # fmt: skip
    assert row.estimate[0] == result.estimate[0] - result.estimate[1]
    assert [row.conf_low[0], row.conf_high[0]] == list(result.conf_int)


def test_a_result_pickles_and_does_not_follow_its_data():
    counts = np.array([[10, 20], [30, 15]])
    result = chisq_test(counts)
    counts[0, 0] = 0
    restored = pickle.loads(pickle.dumps(result))
    assert repr(restored) == repr(result)
    assert restored.observed.tolist() == [[10, 20], [30, 15]]
