"""Marginal means: what they must equal, what they refuse, and how they port."""

import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as R
from rstyle import emmeans as E
from rstyle.errors import RError


def looms(formula="breaks ~ wool * tension"):
    return R.lm(formula, R.data("warpbreaks"))


@given(st.integers(0, 10_000))
def test_means_are_the_unweighted_means_of_the_cells(seed):
    rng = np.random.default_rng(seed)
    cells = np.repeat(np.arange(6), rng.integers(2, 6, size=6))
    y = rng.normal(size=len(cells))
    d = R.data_frame(y=y, a=R.factor(cells % 3), b=R.factor(cells // 3))
    by_cell = np.array([y[cells == each].mean() for each in range(6)]).reshape(2, 3)
    found = R.summary(E.emmeans(R.lm("y ~ a * b", d), "a"))
    np.testing.assert_allclose(found["emmean"], by_cell.mean(axis=0), atol=1e-10)


def test_pairs_of_one_factor_are_tukeys():
    fit = R.aov("weight ~ feed", R.data("chickwts"))
    found = R.summary(E.pairs(E.emmeans(fit, "feed")), infer=True)
    expected = np.asarray(R.TukeyHSD(fit)["feed"])
    np.testing.assert_allclose(found["p.value"], expected[:, 3], atol=1e-8)
    np.testing.assert_allclose(-found["upper.CL"], expected[:, 1], rtol=1e-5)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: E.emmeans(looms(), "tensoin"), "did you mean 'tension'"),
        (lambda: E.emmeans(looms(), "wool", at={"x": 1}), "no variable 'x'"),
        (lambda: E.emmeans(looms(), "wool", at={"tension": "Z"}), "levels of tension"),
        (lambda: E.emmeans(looms(), "wool", at={"tension": ["L", "L"]}), "twice"),
        (lambda: E.emmeans(looms(), "wool", level=95), "between 0 and 1"),
        (lambda: E.emmeans(looms(), "wool", adjust="mvt"), "'adjust' should be"),
        (lambda: E.emmeans(looms("breaks ~ wool / tension"), "wool"), "nested"),
        (lambda: E.emmeans(looms("exp(breaks) ~ wool"), "wool"), "put any other in a column"),
        (lambda: E.emmeans(R.loess("dist ~ speed", R.data("cars")), "speed"), "takes a fit from"),
        (lambda: E.contrast(E.emmeans(looms(), "wool"), {"a": [1, 0, -1]}), "needs 2 numbers"),
        (lambda: E.contrast(E.emmeans(looms(), "wool"), "trt.vs.ctrl", ref=3), "'ref' must"),
        (lambda: R.summary(E.contrast(E.emmeans(looms(), "tension"), "consec")), "mvt"),
        (lambda: E.test(looms()), "result of emmeans"),
        (lambda: E.emmeans(looms(), "wool").r[1], "cannot be subset"),
        (
            lambda: R.as_data_frame(R.summary(E.emmeans(looms(), "pairwise ~ tension"))),
            "two tables",
        ),
    ],
)
def test_bad_input_is_refused(mistake, cause):
    with pytest.raises(RError, match=cause):
        mistake()


def test_an_interaction_is_pointed_out(capsys):
    E.emmeans(looms(), "~ wool | tension")
    assert capsys.readouterr().err == ""
    E.emmeans(looms(), "wool")
    assert "interactions" in capsys.readouterr().err


def test_means_can_be_pickled():
    means = E.emmeans(looms("log(breaks) ~ wool"), "pairwise ~ wool", type="response")
    assert str(pickle.loads(pickle.dumps(means))) == str(means)


def test_the_plot_spans_the_intervals():
    means = E.emmeans(looms(), "~ tension | wool")
    R.plot(means)
    (low, high), table = plt.gca().get_xlim(), R.summary(means)
    assert low < min(table["lower.CL"]) < max(table["upper.CL"]) < high


@pytest.mark.parametrize("specs", ["tension", "pairwise ~ tension"])
def test_a_control_that_no_contrast_uses_draws_a_warning(specs):
    with pytest.warns(R.RWarning, match="'ref' is unused"):
        E.emmeans(looms("breaks ~ tension"), specs, ref=2)
