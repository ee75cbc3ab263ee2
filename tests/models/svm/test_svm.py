import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.svm import SVC

import rstyle as R
from rstyle.models.resampling import loop
from rstyle.numerics.svm.machine import KERNELS

IRIS = R.data("iris")


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from(list(KERNELS)))
def test_decision_values_are_libsvms_own(seed, kernel):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(40, 3)), np.arange(40) % 3
    fit = R.svm(x, R.factor(y), scale=False, kernel=kernel)
    peer = SVC(kernel=KERNELS[kernel], gamma=1 / 3, decision_function_shape="ovo").fit(x, y)
    np.testing.assert_allclose(fit.decision_values.values, peer.decision_function(x), atol=1e-9)


def test_probabilities_sum_to_one_and_need_their_model():
    found = R.predict(R.svm("Species ~ .", IRIS, probability=True), IRIS, probability=True)
    np.testing.assert_allclose(R.attr(found, "probabilities").values.sum(axis=1), 1)
    with pytest.raises(R.RError, match="fit it with probability=True"):
        R.predict(R.svm("Species ~ .", IRIS), IRIS, probability=True)


def test_only_an_na_in_a_predictor_costs_a_prediction():
    air = R.data("airquality")
    fit = R.svm("Temp ~ Solar.R", air)
    assert len(R.predict(fit, air)) == 146
    assert R.sum_(R.is_na(R.predict(fit, air, na_action=R.na_exclude))) == 7


def test_a_long_fit_is_the_same_in_its_own_process(monkeypatch):
    expected = R.svm("Species ~ .", IRIS).rho.tolist()
    monkeypatch.setattr("rstyle.numerics.svm.waiting._ROWS_SOLVED_IN_PROCESS", 0)
    assert R.svm("Species ~ .", IRIS).rho.tolist() == expected


def test_tune_is_the_same_on_threads_and_through_any_function(monkeypatch):
    def errors(method):
        R.set_seed(1)
        tuned = R.tune(method, "Species ~ .", data=IRIS, ranges={"cost": [0.1, 1]})
        return tuned.performances.error.tolist()

    expected = errors(lambda *given, **named: R.svm(*given, **named))
    assert errors(R.svm) == expected
    monkeypatch.setattr(loop, "_CELLS_WORTH_THREADS", 1)
    assert errors(R.svm) == expected


def test_the_plot_crosses_the_support_vectors():
    rows = IRIS.r[R.seq(150, 41), :]
    fit = R.svm("Species ~ Petal.Width + Petal.Length", rows)
    R.plot(fit, rows)
    crosses = plt.gca().collections[-1].get_offsets()
    expected = rows.r[R.sort(fit.index), ["Petal.Length", "Petal.Width"]]
    np.testing.assert_allclose(crosses, expected.to_numpy())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.svm("Species ~ .", IRIS.head(60), type="nu-c", nu=0.9), "infeasible"),
        (lambda: R.svm("Species ~ .", IRIS, cost=0), "'cost' must be positive"),
        (lambda: R.svm("Species ~ .", IRIS.head(50)), "all of one class"),
        (lambda: R.svm("Species ~ .", IRIS, class_weights={"Setosa": 2}), "did you mean 'setosa'"),
        (lambda: R.svm("Sepal.Width ~ .", IRIS, type="C"), "factor or whole numbers"),
        (lambda: R.svm("Species ~ .", IRIS, scale=[True, False]), "each of 4 columns"),
        (lambda: R.svm(IRIS, IRIS.Species), "'Species' of 'x' is not numeric"),
        (lambda: R.tune(R.svm, "Temp ~ Ozone", data=R.data("airquality")), "missing values"),
        (lambda: R.tune(R.svm, "Species ~ .", data=IRIS, ranges=[1, 2]), "must name each"),
        (lambda: R.tune(R.rpart, "Species ~ .", data=IRIS), "predict_func"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(R.RError, match=message):
        call()
