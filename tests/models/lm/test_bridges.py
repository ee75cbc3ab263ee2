import pickle

import numpy as np
import pandas as pd
import pytest

from rstyle import (
    AIC,
    Gamma,
    RError,
    anova,
    augment,
    binomial,
    coef,
    confint,
    cooks_distance,
    data,
    glance,
    glm,
    hatvalues,
    lm,
    poisson,
    power,
    predict,
    quasi,
    quasipoisson,
    step,
    summary,
    tidy,
    update,
)

FITS = {
    "lm": lambda d: lm("mpg ~ wt + factor(cyl)", d),
    "weighted, aliased": lambda d: lm("mpg ~ wt + I(2 * wt) + offset(am)", d, weights="carb - 1"),
    "logistic": lambda d: glm("am ~ wt", binomial, d),
    "grouped": lambda d: glm("cbind(carb, gear) ~ wt", binomial, d),
    "rates": lambda d: glm("carb ~ wt + offset(log(hp))", poisson, d),
    "quasi": lambda d: glm("carb ~ wt", quasipoisson, d, weights="gear"),
    "gamma": lambda d: glm("mpg ~ wt", Gamma("log"), d),
    "power": lambda d: glm("mpg ~ wt", quasi(power(1 / 3), "mu"), d),
}


@pytest.fixture(params=FITS)
def fit(request):
    return FITS[request.param](data("mtcars"))


@pytest.mark.filterwarnings("ignore:The Power link")
def test_statsmodels_gives_the_same_table(fit):
    theirs, ours = fit.to_statsmodels(), summary(fit).coefficients.to_pandas()
    assert list(theirs.params.index) == list(ours.index)
    np.testing.assert_allclose(np.array([theirs.params, theirs.bse]).T, ours.iloc[:, :2], rtol=1e-3)
    np.testing.assert_allclose(np.log(theirs.pvalues), np.log(ours.iloc[:, 3]), rtol=1e-2)
    assert theirs.df_resid == fit.df_residual


@pytest.mark.parametrize("name", ["logistic", "grouped", "rates"])
def test_statsmodels_gives_the_same_aic(name):
    fit = FITS[name](data("mtcars"))
    assert fit.to_statsmodels().aic == pytest.approx(AIC(fit))


def test_tidy_glance_and_augment_are_plain_frames_of_the_same_numbers(fit):
    terms, whole, rows = tidy(fit, conf_int=True), glance(fit), augment(fit)
    assert {type(terms), type(whole), type(rows)} == {pd.DataFrame}
    np.testing.assert_array_equal(terms.estimate, coef(fit))
    np.testing.assert_array_equal(terms[["conf_low", "conf_high"]], confint(fit))
    np.testing.assert_array_equal(whole.AIC, [AIC(fit)])
    np.testing.assert_array_equal(rows[".fitted"], predict(fit))
    np.testing.assert_array_equal(rows[".cooksd"][rows[".hat"] > 0], cooks_distance(fit))


def test_a_pickled_fit_does_all_that_the_original_does(fit):
    copy = pickle.loads(pickle.dumps(fit))
    for method in (summary, anova, hatvalues, lambda each: update(each, ". ~ . - wt")):
        assert str(method(copy)) == str(method(fit))
    assert str(pickle.loads(pickle.dumps(anova(fit)))) == str(anova(fit))


def test_a_pickle_holds_no_other_columns_or_rows():
    frame = data("mtcars").assign(private="confidential")
    frame.loc["Valiant", "wt"] = hidden = 1234.5678
    fit = step(glm("mpg ~ wt + hp", data=frame, subset=frame.wt < 10, weights=frame.cyl), trace=0)
    saved = pickle.dumps(fit)
    assert b"confidential" not in saved and np.float64(hidden).tobytes() not in saved
    with pytest.raises(RError, match="keeps no 'data'"):
        update(pickle.loads(saved), family=Gamma)
