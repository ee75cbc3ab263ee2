import matplotlib.pyplot as plt
import numpy as np
import pytest

import rstyle as R
from tests.models.contract import sample_data


def test_without_censoring_the_curve_is_the_share_that_is_left():
    data = sample_data()
    curve = R.survfit("Surv(time) ~ 1", data)
    assert np.allclose(curve.surv, np.arange(len(data))[::-1] / len(data))
    assert R.median(curve).tolist() == pytest.approx([data.time.median()])


def test_the_log_rank_test_is_the_score_test_of_an_exact_cox_model():
    data = sample_data().assign(time=lambda d: np.ceil(4 * d.time))
    model = "Surv(time, event) ~ g + strata(binary)"
    assert R.survdiff(model, data).chisq == pytest.approx(R.coxph(model, data, ties="exact").score)


@pytest.mark.parametrize(
    ("options", "lines"), [({}, 3), ({"conf_int": True}, 9), ({"fun": "cloglog"}, 3)]
)
def test_plot_draws_each_curve(options, lines):
    R.plot(R.survfit("Surv(time, event) ~ g", sample_data()), **options)
    assert len(plt.gca().lines) == lines


@pytest.mark.parametrize(
    ("function", "model", "options", "message"),
    [
        (R.survfit, "time ~ g", {}, "survival object"),
        (R.survfit, "Surv(time, event) ~ g * kind", {}, "interaction"),
        (R.survfit, "Surv(time, event) ~ g", {"conf_int": 95}, "between 0 and 1"),
        (R.survfit, "Surv(time, event) ~ g", {"stype": 3}, "stype"),
        (R.survdiff, "Surv(time, event) ~ 1", {}, "no groups"),
        (R.survdiff, "Surv(time, event) ~ I(time > 0)", {}, "2 to"),
        (R.survdiff, "Surv(0 * time, time, event) ~ g", {}, "right-censored"),
    ],
)
def test_bad_input_is_refused(function, model, options, message):
    with pytest.raises(R.RError, match=message):
        function(model, sample_data(), **options)
