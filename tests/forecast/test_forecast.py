"""What the recorded cases cannot show: bad input, plots, and laws that hold for any series."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle.forecast as fc
from rstyle import NA, RError, arima, c, data, data_frame, factor, lm, par, plot, seq, summary, ts

POSITIVE = st.lists(st.floats(0.1, 100), min_size=2, max_size=20)


@given(POSITIVE, st.sampled_from([-1, -0.3, 0, 0.5, 2]))
def test_the_inverse_undoes_box_cox(values, power):
    assert fc.InvBoxCox(fc.BoxCox(values, power), power).values == pytest.approx(values)


@given(POSITIVE, st.floats(-5, 5))
def test_a_constant_error_is_its_own_mean(values, error):
    measures = fc.accuracy(np.subtract(values, error), values).values[0]
    assert measures[:3] == pytest.approx([error, abs(error), abs(error)], abs=1e-9)


@given(st.integers(1, 8))
def test_a_centred_average_keeps_a_line(order):
    smooth = fc.ma(seq(1, 20), order).values
    assert smooth[4:-4] == pytest.approx(np.arange(5, 17))


def test_a_drift_goes_on_from_the_last_value_despite_leading_gaps():
    x = data("austres").values
    fit = fc.auto_arima(c(NA, NA, x), d=1, max_p=0, max_q=0)
    assert fc.forecast(fit, 1).mean[0] == pytest.approx(x[-1] + np.diff(x).mean())


def test_ndiffs_tests_at_the_lowest_level_too():
    assert fc.ndiffs(data("co2"), alpha=0.01) == 1


def test_the_import_leaves_the_summary_of_a_plain_arima():
    assert "Training set" not in str(summary(arima(data("lh"))))


def test_the_star_import_leaves_it_out():
    code = "import sys, rstyle; sys.exit('rstyle.forecast' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("h", [1, 5])
def test_a_plot_has_room_for_the_intervals(h):
    plot(ahead := fc.forecast(fc.Arima(data("lh"), c(0, 1, 1)), h))
    _, right, bottom, top = par("usr")
    assert right > 48 + h
    assert bottom < ahead.lower.values.min() < ahead.upper.values.max() < top


def test_a_regression_is_plotted_against_its_predictor():
    plot(fc.forecast(lm("dist ~ speed", data("cars")), data_frame(speed=40)))
    assert 40 < par("usr")[1] < 45


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: fc.accuracy(x), "actual values"),
        (lambda x: fc.accuracy(fc.Arima(x), x), "a fit alone"),
        (lambda x: fc.accuracy(c(1, 2, 3), c(1, 2)), "3 forecasts for the 2"),
        (lambda x: fc.accuracy(fc.forecast(fc.Arima(x), 2), x), "no times in common"),
        (lambda x: fc.forecast(x), "no ets"),
        (lambda x: fc.forecast(fc.Arima(x), 0), "'h'"),
        (lambda x: fc.forecast(fc.Arima(x), level=100), "percentages"),
        (lambda x: fc.forecast(fc.Arima(x), xreg=c(1, 2)), "'xreg'"),
        (lambda x: fc.forecast(fc.Arima(x, xreg=seq(1, 48))), "'xreg'"),
        (lambda x: fc.forecast(lm("dist ~ speed", data("cars"))), "'newdata'"),
        (lambda x: fc.Arima(x - 2, lambda_=0), "must be positive"),
        (lambda x: fc.auto_arima(seq(1, 20)), "constant"),
        (lambda x: fc.auto_arima(c(NA, NA, NA, NA)), "too short"),
        (lambda x: fc.auto_arima(ts(c(x, NA, x), frequency=4)), "give 'D'"),
        (lambda x: fc.ndiffs(x, test="adf"), "kpss"),
        (lambda x: fc.ndiffs(x, alpha=0.5), "'alpha'"),
        (lambda x: fc.nsdiffs(x), "non-seasonal"),
        (lambda x: fc.BoxCox_lambda(-x), "above zero"),
        (lambda x: fc.adf_test(x, k=30), "too short"),
        (lambda x: fc.adf_test(seq(1, 30)), "nothing to test"),
        (lambda x: fc.kpss_test(c(x, NA)), "missing values"),
        (lambda x: fc.jarque_bera_test(x * 0), "constant"),
        (lambda x: fc.runs_test(x), "a factor"),
        (lambda x: fc.runs_test(factor(x)), "two different values"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(RError, match=message):
        call(data("lh"))


def test_the_accuracy_of_a_regression_is_that_of_its_complete_rows():
    air = data("airquality")
    omitted, excluded = (lm("Ozone ~ Wind", air, na_action=x) for x in ("na.omit", "na.exclude"))
    assert fc.accuracy(excluded).values == pytest.approx(fc.accuracy(omitted).values)
