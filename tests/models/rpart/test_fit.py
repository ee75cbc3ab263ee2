"""What R cannot judge: our refusals, our answers where R fails, and the Python side of a tree."""

import pickle

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from rstyle.generics import held_out, observed


@pytest.fixture
def d():
    x = np.arange(1.0, 41)
    return pd.DataFrame({"x": x, "y": x // 10, "g": np.where(x > 15, "b", "a")})


@pytest.mark.parametrize(
    ("formula", "change", "options", "message"),
    [
        ("y ~ x", {"y": np.nan}, {}, "no rows"),
        ("y ~ x", {"x": np.nan}, {}, "no rows"),
        ("y ~ x", {"y": np.inf}, {}, "infinite"),
        ("y ~ x", {"y": 1e200}, {}, "rescale"),
        ("y ~ 1", {}, {}, "at least one predictor"),
        ("~ x", {}, {}, "needs a response"),
        ("y ~ x", {}, {"minspilt": 2}, "did you mean 'minsplit'"),
        ("y ~ x", {}, {"control": {"foo": 2}}, "foo not matched"),
        ("y ~ x", {}, {"control": 0.1}, "named list"),
        ("y ~ x", {}, {"cp": "small"}, "'cp' must be numeric"),
        ("y ~ x", {}, {"weights": [0] * 40}, "every weight is zero"),
        ("y ~ x", {}, {"weights": [np.nan] + [1] * 39}, "missing, infinite"),
        ("y ~ x", {}, {"method": "exp"}, "Invalid method"),
        ("y ~ x", {}, {"parms": {"split": "gini"}, "method": "poisson"}, "not matched: split"),
        ("g ~ x", {}, {"parms": {"split": "foo"}}, "'split' should be one of"),
        ("cbind(x, y) ~ g", {}, {"method": "anova"}, "one column"),
        ("factor(y) ~ factor(x)", {}, {}, "40 levels.* limit is 25"),
    ],
)
def test_bad_input_is_named(d, formula, change, options, message):
    with pytest.raises(r.RError, match=message):
        r.rpart(formula, d.assign(**change), **options)


def test_settings_beside_control_are_not_dropped_in_silence(d):
    with pytest.warns(r.RWarning, match="overrides 'minsplit'"):
        assert r.rpart("y ~ x", d, minsplit=2, control={"cp": 0.1}).control.minsplit == 20


def test_one_row_is_a_root(d):
    assert r.predict(r.rpart("y ~ x", d.tail(1)), d.head(1)).values.tolist() == [4]


def test_classes_that_the_rows_lack_get_probability_zero():
    iris = r.data("iris")
    for rows in (50, 100):
        fit = r.rpart("Species ~ .", iris.r[1:rows, :])
        assert r.predict(fit, iris.r[1, :]).values.tolist() == [[1, 0, 0]]


def test_poisson_residuals_add_up_to_the_deviance():
    fit = r.rpart("breaks ~ .", r.data("warpbreaks"), method="poisson")
    leaves, expected = r.tidy(fit).query("leaf"), r.fitted(fit).values
    assert sum(r.residuals(fit, "deviance") ** 2) == pytest.approx(leaves.deviance.sum())
    pearson = r.residuals(fit).values / np.sqrt(expected)
    np.testing.assert_allclose(r.residuals(fit, "pearson").values, pearson)


def test_held_out_rows_that_stop_at_a_split_get_its_prediction():
    air = r.na_omit(r.data("airquality").r[:, ["Ozone", "Temp", "Wind"]])
    air.r[r.seq(1, 110, 7), "Temp"] = r.NA
    folds, options = np.arange(len(air)) % 2, {"usesurrogate": 0, "maxdepth": 1}
    fit = r.rpart("Ozone ~ .", air, xval=folds, **options)
    errors = 0
    for fold in (0, 1):
        part = r.rpart("Ozone ~ .", air.r[folds != fold, :], **options)
        test = air.r[folds == fold, :]
        errors += sum((r.predict(part, test) - test.Ozone) ** 2)
    assert fit.cptable.r[2, "xerror"] == pytest.approx(errors / fit.frame.r[1, "dev"])


def test_a_fit_is_untouched_by_its_data_and_survives_pickling(d):
    d["secret"] = "not a model variable"
    fit = r.rpart("g ~ x", d)
    before, new = str(r.summary(fit)), d.head(3).copy()
    d.loc[:, "x"] = 0.0
    saved = pickle.dumps(fit)
    assert b"not a model variable" not in saved
    assert str(r.summary(pickle.loads(saved))) == before
    assert str(r.predict(pickle.loads(saved), new)) == str(r.predict(fit, new))


def test_plain_tables(d):
    d.loc[0, "g"] = None
    fit = r.rpart("g ~ x", d)
    assert r.tidy(fit).condition.tolist() == ["root", "x< 15.5", "x>=15.5"]
    assert r.tidy(fit).prediction.tolist() == ["b", "a", "b"]
    assert r.glance(fit).loc[0, ["nobs", "leaves", "rel_error"]].tolist() == [39, 2, 0]
    own = r.augment(fit)
    assert type(own) is pd.DataFrame
    assert own[".class"].tolist() == d.g[1:].tolist()
    assert r.augment(fit, newdata=d)[".node"].tolist() == [2] * 15 + [3] * 25
    assert r.augment(r.rpart("y ~ x", d, minsplit=2))[".fitted"].tolist() == d.y.tolist()


def test_refitting_on_some_rows_keeps_the_classes_and_the_random_stream(d):
    fit = r.rpart("y ~ x", d, method="class", minsplit=2)
    r.set_seed(1)
    predicted = held_out(fit, np.arange(9, 40), np.array([0, 25]))
    assert list(predicted) == ["1", "2"]
    assert predicted.levels == observed(fit).levels
    drawn = r.runif(1)
    r.set_seed(1)
    assert drawn == r.runif(1)


def test_weights_that_sum_to_one_must_be_rescaled():
    with pytest.raises(r.RError, match="rescale"):
        r.rpart("Species ~ .", r.data("iris"), weights=np.full(150, 1 / 150))


def test_cross_validation_reads_the_loss_as_growing_does():
    loss = np.array([[0, 1], [3, 0]])
    fit = r.rpart("Kyphosis ~ .", r.data("kyphosis"), parms={"loss": loss}, xval=np.arange(81))
    assert fit.cptable.r[1, "xerror"] == pytest.approx(1)


def test_a_root_alone_has_no_cross_validated_error_at_a_glance():
    assert np.isnan(r.glance(r.rpart("mpg ~ wt", r.data("mtcars"), cp=1)).xerror[0])
