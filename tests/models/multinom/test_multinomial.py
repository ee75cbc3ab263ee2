import pickle

import numpy as np
import pytest

from rstyle import (
    RError,
    RWarning,
    augment,
    coef,
    data,
    glance,
    glm,
    multinom,
    predict,
    summary,
    tidy,
    vcov,
)


def test_two_classes_are_logistic_regression():
    cars = data("mtcars")
    ours, logistic = multinom("am ~ wt", cars, trace=False), glm("am ~ wt", "binomial", cars)
    assert np.allclose(coef(ours), coef(logistic))
    assert np.allclose(vcov(ours), vcov(logistic), rtol=1e-3)
    assert "Values Std. Err." in str(summary(ours))


def test_weights_count_as_repeated_rows():
    housing = data("housing")
    weighted = multinom("Sat ~ Infl", housing, "Freq", trace=False)
    repeated = multinom("Sat ~ Infl", housing.loc[housing.index.repeat(housing.Freq)], trace=False)
    assert np.allclose(coef(weighted), coef(repeated))
    assert np.allclose(vcov(weighted), vcov(repeated))


def test_the_scale_of_a_column_changes_nothing():
    fits = [multinom(f"gear ~ I(wt * {k})", data("mtcars"), trace=False) for k in (1e-6, 1e9)]
    assert fits[0].deviance == pytest.approx(fits[1].deviance)


def test_separation_is_reported():
    with pytest.warns(RWarning, match="separated"):
        fit = multinom("Species ~ .", data("iris"), trace=False)
    assert fit.deviance == pytest.approx(11.8985, abs=1e-3)


def test_plain_frames_and_pickles():
    fit = multinom("gear ~ wt", data("mtcars"), trace=False)
    assert (len(tidy(fit)), glance(fit).edf.item(), augment(fit).shape) == (4, 4, (32, 3))
    assert str(predict(pickle.loads(pickle.dumps(fit)), {"wt": [2, None]})).startswith(
        "[1] 4    <NA>"
    )


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("I(gear > 0) ~ wt", "two or more classes"),
        ("gear ~ wt + I(2 * wt)", "collinear"),
        ("gear ~ log(am)", "must be finite"),
    ],
)
def test_bad_input_names_its_cause(formula, message):
    with pytest.raises(RError, match=message):
        multinom(formula, data("mtcars"))
