import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle
from rstyle import RError, c, cbind, data, diff, end, lag, na_omit, plot, start, ts, tsp, window


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.integers(3, 30), st.sampled_from([1, 4, 7, 12, 52]), st.integers(1, 60), st.integers(1, 2)
)
def test_a_series_less_its_lag_is_its_difference(size, frequency, period, k):
    x = ts(np.arange(size) ** 2.0, start=c(2000, period), frequency=frequency)
    by_lag, by_diff = x - lag(x, -k), diff(x, k)
    assert list(by_lag) == list(by_diff)
    assert list(tsp(by_lag)) == pytest.approx(list(tsp(by_diff)))
    assert repr(window(x, start(x), end(x))) == repr(x)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lag(c(1, 2, 3), -1), "plain vector"),
        (lambda: ts([1, 2]) + ts([1, 2], frequency=4), "same frequency"),
        (lambda: ts([1, 2]) + ts([1, 2], start=1.5), "same phase"),
        (lambda: ts([1, 2]) + ts([1, 2], start=5), "no times in common"),
        (lambda: cbind(ts([1, 2, 3]), c(1, 2)), "2 values"),
        (lambda: na_omit(ts([1, None, 3])), "internal NAs"),
        (lambda: window(ts([1, 2, 3]), 3, 2), "after 'end'"),
        (lambda: ts([]), "one or more"),
        (lambda: ts([1], frequency=0), "positive"),
    ],
)
def test_what_would_mislead_is_refused(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_a_change_to_a_result_leaves_the_series_alone():
    x = ts(c(1, 2, 3))
    for made in (lag(x), ts(x), window(x), x.copy()):
        made.r[1] = 9
    assert list(x) == [1, 2, 3]


def test_a_series_is_pickled_with_its_times():
    assert repr(pickle.loads(pickle.dumps(data("UKgas")))) == repr(data("UKgas"))


def test_a_series_is_drawn_against_its_times():
    plot(data("Nile"))
    assert plt.gca().get_xlim() == pytest.approx((1867.04, 1973.96))


def test_the_star_import_leaves_the_time_module_alone():
    assert "time" not in rstyle.__all__


@pytest.mark.parametrize("name", ["UKgas", "Seatbelts"])
def test_a_series_is_saved_for_r_with_its_times(name, tmp_path):
    rstyle.saveRDS(data(name), tmp_path / "x.rds")
    assert repr(rstyle.readRDS(tmp_path / "x.rds")) == repr(data(name))
