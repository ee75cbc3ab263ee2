"""What lda, qda and naiveBayes all promise."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as R
from rstyle.generics import held_out, observed

each_model = pytest.mark.parametrize("model", [R.lda, R.qda, R.naiveBayes])


def posterior(fit, newdata=None):
    if fit.r_class == "naiveBayes":
        return np.asarray(R.predict(fit, newdata, type="raw"))
    return np.asarray(R.predict(fit, newdata).posterior)


@pytest.fixture
def iris():
    return R.data("iris").to_pandas()


@each_model
@given(seed=st.integers(0, 10**6))
def test_posteriors_do_not_depend_on_units_or_row_order(model, seed):
    rng = np.random.default_rng(seed)
    y = np.arange(30) % 3
    x = rng.normal(size=(30, 2)) + y[:, None] / 2
    order, moved = rng.permutation(30), x * rng.uniform(0.1, 100, 2) + rng.normal(size=2) * 100
    expected = posterior(model(x, y), x)
    np.testing.assert_allclose(expected.sum(axis=1), 1)
    np.testing.assert_allclose(posterior(model(moved[order], y[order]), moved), expected, atol=1e-9)


@each_model
def test_every_form_of_the_data_gives_one_fit(model, iris):
    x, y = iris.iloc[:, :4], iris["Species"]
    expected = posterior(model("Species ~ .", iris))
    forms = [(x, y), (x.to_numpy(), y.tolist()), (x.to_numpy().tolist(), y.astype("str"))]
    for given_x, given_y in [*forms, (x.astype("Float64"), y.cat.codes)]:
        np.testing.assert_allclose(posterior(model(given_x, given_y)), expected, atol=1e-12)


@each_model
@pytest.mark.parametrize("form", ["formula", "frame", "array"])
def test_a_fit_does_not_change_when_its_data_does(model, form, iris):
    x = iris.iloc[:, :4].copy() if form == "frame" else iris.iloc[:, :4].to_numpy(copy=True)
    fit = model("Species ~ .", iris) if form == "formula" else model(x, iris["Species"])
    before = posterior(fit), str(observed(fit))
    iris.iloc[:50] = iris.iloc[100:].to_numpy()
    (x.iloc if form == "frame" else x)[:50] = 0
    assert (posterior(fit) == before[0]).all()
    assert str(observed(fit)) == before[1]


@each_model
def test_a_pickle_predicts_and_holds_no_other_column(model, iris):
    data = iris.assign(private="confidential remark")
    fit = model("Species ~ log(Petal.Width) + Sepal.Width", data)
    saved = pickle.dumps(fit)
    assert b"confidential" not in saved
    assert (posterior(pickle.loads(saved), iris) == posterior(fit, iris)).all()


@each_model
@pytest.mark.parametrize("by_formula", [True, False])
def test_held_out_rows_are_predicted_by_a_fit_to_the_others(model, by_formula, iris):
    x, y = iris.iloc[:, :2], iris["Species"]
    fit = model("Species ~ Sepal.Length + Sepal.Width", iris) if by_formula else model(x, y)
    train, test = np.arange(0, 150, 3), np.arange(1, 150, 3)
    expected = posterior(model(x.iloc[train], y.iloc[train]), x.iloc[test]).argmax(axis=1)
    assert (held_out(fit, train, test).codes == expected).all()


@each_model
def test_the_plain_frames(model, iris):
    fit = model("Species ~ .", iris)
    shuffled = iris.sample(frac=1, random_state=1)
    augmented = R.augment(fit, newdata=shuffled)
    assert {type(frame) for frame in (R.tidy(fit), R.glance(fit), augmented)} == {pd.DataFrame}
    assert R.glance(fit).to_dict("records") == [{"classes": 3, "predictors": 4, "nobs": 150}]
    assert set(R.tidy(fit)["class"]) == set(iris["Species"])
    assert augmented.index.equals(shuffled.index)
    assert (augmented[".posterior_setosa"] == posterior(fit, shuffled)[:, 0]).all()
    assert (R.augment(fit)[".truth"].to_numpy() == iris["Species"].to_numpy()).all()
