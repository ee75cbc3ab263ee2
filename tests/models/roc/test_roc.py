import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

import rstyle as R

Y, SCORES = [0, 1, 0, 0, 1, 1, 0, 1], [1, 2, 2, 3, 4, 4, 5, 6]


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.floats(0.05, 0.95))
def test_both_interfaces_give_one_area_and_its_parts_add_up(seed, cut):
    rng = np.random.default_rng(seed)
    y, scores = np.arange(30) % 3 == 0, rng.normal(size=30).round(1)
    area, curve = metrics.roc_auc_score(y, scores), R.roc(y, scores, direction="<", quiet=True)
    assert curve.auc == pytest.approx(area)
    assert R.performance(R.prediction(scores, y), "auc").y_values[0].item() == pytest.approx(area)
    parts = [R.auc(curve, partial_auc=bounds) for bounds in ((0, cut), (cut, 1))]
    assert sum(parts) == pytest.approx(area)


def test_every_form_of_the_data_gives_the_same_curve(capsys):
    d = R.data_frame(y=Y, score=SCORES)
    curves = [R.roc("y ~ score", d), R.roc(d, "y", "score"), R.roc(d.y, d.score)]
    curves.append(R.roc(controls=[1, 2, 3, 5], cases=[2, 4, 4, 6]))
    assert {float(pickle.loads(pickle.dumps(curve)).auc) for curve in curves} == {0.71875}
    assert "Setting direction: controls < cases" in capsys.readouterr().err


def test_the_curves_are_drawn():
    curve = R.roc(Y, SCORES, quiet=True, plot=True, print_auc=True)
    assert plt.gca().xaxis_inverted()
    assert plt.gca().lines[-1].get_ydata().tolist() == curve.sensitivities.tolist()
    found = R.performance(R.prediction(SCORES, Y), "tpr", "fpr")
    R.plot(found)
    assert plt.gca().lines[-1].get_xdata().tolist() == found.x_values[0].tolist()


def test_the_break_even_point_is_interpolated():
    found = R.performance(R.prediction([3, 2, 2, 1], [1, 1, 0, 0]), "prbe")
    assert (found.x_values[0].item(), found.y_values[0].item()) == pytest.approx((2.4, 0.8))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.roc(Y, R.factor(SCORES)), "numeric or ordered"),
        (lambda: R.roc(Y, SCORES[1:]), "has 8 values"),
        (lambda: R.roc(Y, SCORES, levels=[0, 2]), "No case observation"),
        (lambda: R.roc(Y, SCORES, smooth=True), '"smooth" is not an argument'),
        (lambda: R.coords(R.roc(Y, SCORES, quiet=True), 2, "sens"), "curve's range"),
        (lambda: R.prediction(np.ones((8, 2)), Y), "give one column"),
        (lambda: R.prediction(SCORES, SCORES), "two classes, not 6"),
        (lambda: R.performance(R.prediction(SCORES, Y), "auc", "fpr"), "no 'x_measure'"),
        (lambda: R.performance(R.prediction(SCORES, Y), "acc", alpha=1), "no option 'alpha'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(R.RError, match=message):
        call()
