import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import pyplot as plt

import rstyle as R
from rstyle import extras as X
from rstyle.extras.hmisc import describe
from rstyle.extras.model_metrics import auc
from rstyle.ggplot import ggcoef_model, ggscatmat

cars, mtcars, oats = R.data("cars"), R.data("mtcars"), R.data("oats")


@given(st.lists(st.integers(-99, 99), min_size=3, max_size=30, unique=True))
def test_the_pseudomedian_is_the_median_of_midpoints(values):
    midpoints = (np.add.outer(values, values) / 2)[np.triu_indices(len(values))]
    assert float(describe(values).counts["pMedian"]) == np.median(midpoints)


@given(st.integers(0, 1000))
def test_the_overall_band_holds_its_share_of_curves(seed):
    curves = np.random.default_rng(seed).normal(size=(199, 4))
    upper, lower = X.envelope(mat=curves, level=0.8).overall.values
    assert ((lower < curves) & (curves < upper)).all(axis=1).sum() >= 159


def test_left_censoring_mirrors_right_censoring():
    left = R.survreg('Surv(pmax(mpg, 17), mpg > 17, type="left") ~ wt', mtcars, dist="gaussian")
    right = R.survreg("Surv(-pmax(mpg, 17), mpg > 17) ~ wt", mtcars, dist="gaussian")
    assert R.coef(left).values == pytest.approx(-R.coef(right).values)


def test_a_new_group_has_no_prediction():
    fit, new = X.lme("Y ~ N", oats, "~ 1 | B"), R.data_frame(N="0.0cwt", B=["I", "new"])
    assert np.isnan(R.predict(fit, new).values).tolist() == [False, True]


@pytest.mark.parametrize(
    ("draw", "panels"),
    [
        (lambda: X.multi_hist(cars), 2),
        (lambda: X.lag_plot(R.data("lh"), 4), 4),
        (lambda: R.qqPlot(mtcars.mpg, groups=mtcars.cyl), 3),
    ],
)
def test_a_page_has_its_panels_and_restores_the_layout(draw, panels):
    draw()
    assert sum(axes.has_data() for axes in plt.gcf().axes) == panels
    assert list(R.par("mfrow")) == [1, 1]


def test_a_balloon_plot_writes_cells_and_totals():
    X.balloonplot(R.matrix(R.c(1, 2, 4, 8), 2))
    assert {"1", "2", "4", "8", "3", "12", "5", "10"} <= {t.get_text() for t in plt.gca().texts}


def test_a_coefficient_plot_has_the_intervals():
    fit = R.lm("mpg ~ wt + hp", mtcars)
    drawn = ggcoef_model(fit, conf_level=0.9).data[["conf_low", "conf_high"]]
    assert drawn.to_numpy() == pytest.approx(R.confint(fit, level=0.9).values[1:])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: X.lme("Y ~ N", oats, "~ 1"), "names its groups"),
        (lambda: X.lme("Y ~ N", oats, "~ 1 | B + V"), "nested"),
        (lambda: X.lme("Y ~ N + (1 | V)", oats, "~ 1 | B"), "no random terms"),
        (lambda: X.lme("Ozone ~ Wind", R.data("airquality"), "~ 1 | Month"), "missing"),
        (lambda: X.intervals(X.lme("dist ~ speed", cars, "~ 1 | I(speed > 15)")), "bound"),
        (lambda: X.lmList("Y ~ N", oats), "grouping factor"),
        (lambda: X.envelope(mat=np.ones((5, 3))), "too few"),
        (lambda: describe(R.as_Date("2020-01-01")), "dates"),
        (lambda: auc([1, 2, 3], [1, 2, 3]), "two classes"),
        (lambda: X.mse([1, 2], [1, 2, 3]), "2 values"),
        (lambda: X.agostino_test([1, 2, 3]), "at least 8"),
        (lambda: X.prplot(R.lm("dist ~ speed", cars), 2), "no coefficient"),
        (lambda: X.dose_p(R.lm("dist ~ speed", cars)), "glm"),
        (lambda: R.aggregate(R.data("AirPassengers"), 5), "cannot change frequency"),
        (lambda: R.coxph('Surv(mpg, am, type="left") ~ wt', mtcars), "only survreg"),
        (lambda: R.survfit('Surv(mpg, am, type="left") ~ 1', mtcars), "only survreg"),
        (lambda: ggscatmat(oats), "two numeric"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(R.RError, match=message):
        call()
