"""Properties of the models of time series, their plots, and what they refuse."""

import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import toeplitz
from scipy.stats import multivariate_normal
from statsmodels.tsa.arima_process import arma_acovf
from statsmodels.tsa.seasonal import STL

from rstyle import (
    NA,
    ARMAacf,
    HoltWinters,
    RError,
    RWarning,
    ar,
    arima,
    ccf,
    data,
    fitted,
    plot,
    predict,
    residuals,
    stats_filter,
    stl,
    ts,
    ts_plot,
    tsdiag,
)

SEEDS, COEFFICIENTS = st.integers(0, 10**6), st.floats(-0.9, 0.9)
seeded = settings(max_examples=15, deadline=None, derandomize=True)
LH, GAS = data("lh"), data("UKgas")


def noise(seed, size):
    return np.random.default_rng(seed).normal(size=size)


@seeded
@given(SEEDS, COEFFICIENTS, COEFFICIENTS)
def test_the_likelihood_is_that_of_a_normal_vector_with_gaps(seed, phi, theta):
    x = noise(seed, 90)
    x[[3, 70, 71]] = np.nan
    fit = arima(x, (1, 0, 1), include_mean=False, fixed=(phi, theta))
    seen = ~np.isnan(x)
    covariance = toeplitz(arma_acovf([1, -phi], [1, theta], len(x), fit.sigma2))
    density = multivariate_normal(cov=covariance[np.ix_(seen, seen)])
    assert fit.loglik == pytest.approx(density.logpdf(x[seen]))


@seeded
@given(SEEDS)
def test_a_random_walk_is_forecast_to_stay_where_it_is(seed):
    x = noise(seed, 30).cumsum()
    fit = arima(x, (0, 1, 0))
    ahead = predict(fit, 4)
    assert ahead.pred.values == pytest.approx(x[-1])
    assert ahead.se.values**2 == pytest.approx(fit.sigma2 * np.arange(1, 5))
    assert fitted(fit).values[1:] == pytest.approx(x[:-1], abs=1e-4)


@seeded
@given(SEEDS, st.integers(2, 7))
def test_holt_winters_continues_an_exact_line_and_season(seed, period):
    whole = 0.5 * np.arange(5 * period) + np.tile(noise(seed, period), 5)
    x = ts(whole[: 4 * period - 1], frequency=period)
    exact = HoltWinters(
        x, 0.9, 0.3, 0.5, l_start=0.5 * (period - 1), s_start=noise(seed, period), b_start=0.5
    )
    assert predict(exact, period + 1).values == pytest.approx(whole[len(x) :])
    assert residuals(exact).values == pytest.approx(0, abs=1e-9)


@seeded
@given(SEEDS, st.booleans())
def test_stl_agrees_with_statsmodels(seed, robust):
    x = noise(seed, 48)
    ours = stl(ts(x, frequency=4), 7, 1, 9, robust=robust, inner=2, outer=3 * robust)
    theirs = STL(x, 4, 7, 9, 5, robust=robust).fit(inner_iter=2, outer_iter=3 * robust)
    assert ours.time_series.values[:, 0] == pytest.approx(theirs.seasonal)
    assert ours.time_series.values[:, 1] == pytest.approx(theirs.trend)


@seeded
@given(SEEDS, COEFFICIENTS)
def test_a_convolution_undoes_a_recursion(seed, phi):
    x = noise(seed, 12)
    undone = stats_filter(stats_filter(x, phi, "recursive"), (1, -phi), sides=1)
    assert undone.values[1:] == pytest.approx(x[1:])


def test_doubtful_intervals_come_with_a_warning():
    fit = HoltWinters(data("AirPassengers"), seasonal="mult")
    with pytest.warns(RWarning, match="wrong seasonal term"):
        predict(fit, 12, prediction_interval=True)


@pytest.mark.parametrize("model", [HoltWinters, ar, lambda x: arima(x, (1, 1, 0))])
def test_forecasts_survive_a_pickle_a_repeat_and_a_change_to_the_data(model):
    fit = model(x := GAS.copy())
    first = repr(predict(fit, n_ahead=3))
    x.r[len(x)] = 0
    assert repr(predict(pickle.loads(pickle.dumps(fit)), n_ahead=3)) == first


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HoltWinters(LH), "gamma=False"),
        (lambda: HoltWinters(GAS, alpha=0), "without level"),
        (lambda: HoltWinters(GAS, beta=2), "unit interval"),
        (lambda: HoltWinters(GAS, s_start=(1, 2)), "4 numbers"),
        (lambda: HoltWinters(GAS * 0, seasonal="mult"), "non-zero"),
        (lambda: HoltWinters([1, 2], gamma=False), "more than 2"),
        (lambda: HoltWinters(data("presidents")), "missing values"),
        (lambda: HoltWinters(GAS, optim_control={"maxit": 1}), "optimization failure"),
        (lambda: arima(data("Seatbelts")), "one series"),
        (lambda: arima(LH, (1, 0)), "three counts"),
        (lambda: arima(LH, seasonal={"period": 4}), "three counts"),
        (lambda: arima(LH, (1, 0, 0), fixed=[0.5]), "wrong length"),
        (lambda: arima(LH, (1, 0, 0), init=[2, NA], method="ML"), "non-stationary"),
        (lambda: arima(np.arange(30.0) ** 3, (1, 0, 0)), "from CSS"),
        (lambda: arima(LH, xreg=[1, 2]), "do not match"),
        (lambda: arima(LH, xreg=np.ones(48)), "independent"),
        (lambda: arima(np.ones(20), (1, 0, 0)), "constant"),
        (lambda: arima([1.0], (0, 1, 0)), "too few"),
        (lambda: predict(arima(LH, xreg=np.arange(48))), "numbers of columns"),
        (lambda: predict(arima(LH, xreg=np.arange(48)), newxreg=[1, 2]), "n_ahead"),
        (lambda: ar(LH, method="burg"), "not part of rstyle"),
        (lambda: ar(LH, order_max=48), "less than"),
        (lambda: ar(np.ones(9)), "zero-variance"),
        (lambda: predict(ar(LH), 5), "n_ahead"),
        (lambda: tsdiag(LH), "arima"),
        (lambda: stl(LH, 7), "not periodic"),
        (lambda: stl(GAS, "yearly"), "periodic"),
        (lambda: stl(GAS, 7, t_degree=2), "0 or 1"),
        (lambda: ccf(GAS, LH), "same frequency"),
        (lambda: ARMAacf(), "empty model"),
        (lambda: ARMAacf(1.1), "stationary"),
        (lambda: stats_filter([1, 2], [1, 1, 1]), "longer"),
        (lambda: stats_filter(LH, [1, 1], "recursive", init=1), "2 values"),
        (lambda: stats_filter(data("cars"), data("cars").speed > 9), "tidyverse"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_a_smoothing_is_drawn_as_far_as_its_forecasts():
    fit = HoltWinters(GAS)
    ahead = predict(fit, 40, prediction_interval=True)
    plot(fit, ahead)
    assert plt.gca().get_xlim()[1] > ahead.last.start
    assert plt.gca().get_ylim()[1] > ahead.values.max()


@pytest.mark.parametrize(
    ("draw", "panels"), [(lambda: plot(stl(GAS, 7)), 4), (lambda: tsdiag(arima(LH)), 3)]
)
def test_each_part_has_a_panel(draw, panels):
    draw()
    assert len(plt.gcf().axes) == panels


def test_a_plain_vector_is_drawn_at_the_times_of_a_series():
    ts_plot(GAS, np.arange(len(GAS)))
    assert plt.gca().get_xlim()[0] > 1950


def test_new_regressors_in_another_order_are_refused():
    regressors = data("Seatbelts").r[:, ["kms", "law"]]
    fit = arima(data("UKDriverDeaths"), (1, 0, 0), xreg=regressors)
    assert len(predict(fit, 2, regressors.r[1:2, :]).pred) == 2
    with pytest.raises(RError, match="in the order"):
        predict(fit, 2, regressors.r[1:2, ["law", "kms"]])
