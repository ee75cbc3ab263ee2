import numpy as np
import pytest

import rstyle
from rstyle import RError, RWarning, coef, data, drop1, gam, glm, plot, predict, preplot, runif
from tests.models import contract


class TestContract(contract.ModelContract):
    model = staticmethod(gam)

    def formula(self, predictors=None):
        return super().formula(predictors).replace("~ a + b", "~ s(a, 3) + lo(b, span=0.9)")


def test_without_smooth_terms_it_is_a_glm():
    fits = [model("am ~ wt", "binomial", data("mtcars")) for model in (gam, glm)]
    assert np.allclose(coef(fits[0]), coef(fits[1]), rtol=1e-5)


def test_s_is_known_in_the_formula_and_nowhere_else():
    cars = data("cars")
    expected = predict(gam("dist ~ s(speed, 3)", data=cars), cars).values
    s, lo = 3, print  # noqa: F841
    assert np.array_equal(predict(gam("dist ~ s(speed, s)", data=cars), cars).values, expected)
    assert gam("dist ~ lo(speed)", data=cars).nl_df.item() > 0
    assert not {"s", "lo"} & set(rstyle.__all__)


def test_the_terms_add_up_to_the_predictor():
    cars = data("mtcars")
    fit = gam("mpg ~ s(wt) + lo(hp, qsec, span=0.9) + factor(am)", data=cars, bf_maxit=200)
    terms = predict(fit, cars, type="terms")
    total = terms.values.sum(axis=1) + terms.attributes["constant"]
    assert np.allclose(total, predict(fit, cars).values)
    assert np.allclose(total, fit.additive_predictors.values, atol=1e-4)


def test_new_rows_beyond_a_surface_or_with_na():
    fit = gam("mpg ~ lo(wt, drat, span=0.9)", data=data("mtcars"))
    with pytest.warns(RWarning, match="beyond the range"):
        found = predict(fit, {"wt": [9, None], "drat": [3, 3]})
    assert np.isnan(found.values).tolist() == [False, True]


def test_each_kind_of_panel_is_drawn_with_rs_jitter():
    fit = gam("mpg ~ s(log(wt)) + factor(cyl) + lo(hp, qsec, span=1)", data=data("mtcars"))
    assert [panel.xlab.tolist() for panel in preplot(fit)] == [
        ["wt"], ["factor(cyl)"], ["hp", "qsec"],
    ]  # fmt: skip
    rstyle.set_seed(1)
    after_two_rugs = runif(65).values[-1]
    rstyle.set_seed(1)
    plot(fit, se=True, residuals=True)
    assert runif(1).item() == after_two_rugs


def test_terms_are_not_changed_as_if_they_were_linear():
    fit = gam("mpg ~ s(wt) + hp", data=data("mtcars"))
    for attempt in (lambda: drop1(fit), lambda: rstyle.add1(fit, "~ . + qsec")):
        with pytest.raises(RError, match="update"):
            attempt()


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("mpg ~ s(cyl)", "at least 4 distinct"),
        ("mpg ~ s(factor(carb))", "not a factor"),
        ("mpg ~ s(wt, 0.5)", "at least 1"),
        ("mpg ~ s(wt, k=3)", "'k'"),
        ("mpg ~ lo(wt, 0.5)", "by name"),
        ("mpg ~ lo(wt, span=0.01)", "span is too small"),
        ("mpg ~ s(log(carb - 1))", "Inf in row"),
    ],
)
def test_bad_input_names_its_cause(formula, message):
    with pytest.raises(RError, match=message):
        gam(formula, data=data("mtcars"))


def test_augment_reads_its_scale_as_predict_does():
    fit = gam("am ~ s(wt, 2)", "binomial", data("mtcars"))
    assert np.allclose(rstyle.augment(fit, type_predict="resp")[".fitted"], rstyle.fitted(fit))
    with pytest.raises(RError, match="'type_predict' should be one of"):
        rstyle.augment(fit, type_predict="probability")


def test_the_predictions_without_new_rows_are_the_fitted_values():
    fit = gam("am ~ s(wt, 3)", "binomial", data("mtcars"))
    assert predict(fit, type="response").values == pytest.approx(fit.mu, rel=1e-12)
