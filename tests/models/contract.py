"""The contract that every model keeps. To enrol one, write this among its tests:

    class TestContract(contract.ModelContract):
        model = staticmethod(lda)
        response = "kind"

A model whose arguments have another shape overrides `call` or `predict`.
"""

import copy
import inspect
import pickle

import numpy as np
import pandas as pd
import pytest

import rstyle as R
from rstyle.objects import report

ROWS = 90


def sample_data():
    """Predictors `a`, `b` and `g`; a response of each sort; and a column that no model uses."""
    rng = np.random.default_rng(16)
    a, b, noise, other_noise = rng.normal(size=(4, ROWS))
    g = rng.choice(["p", "q", "r"], ROWS)
    signal = a - 0.5 * b + (g == "q")
    return pd.DataFrame(
        {
            "number": signal + noise,
            "kind": pd.cut(signal + noise, [-99, -0.4, 0.9, 99], labels=["low", "mid", "high"]),
            "binary": pd.Categorical(np.where(signal + 1.5 * noise > 0.3, "yes", "no")),
            "event": (signal + 1.5 * other_noise > 0).astype(int),
            "time": np.exp(noise - signal / 2),
            "a": a,
            "b": b,
            "g": pd.Categorical(g),
            "unused": [f"private {i}" for i in range(ROWS)],
        },
        index=pd.RangeIndex(1, ROWS + 1),
    ).assign(kind=lambda d: d.kind.cat.as_unordered())


class ModelContract:
    model = None
    """The fitting function, in `staticmethod`."""
    response = "number"
    """The formula's left side, from the columns of `sample_data`; "" for none."""
    predictors = ("a", "b", "g")
    """Its right side. Leave out `g` for a model that takes no factors."""
    arguments = {}  # noqa: RUF012
    """Further arguments for every fit, such as few trees or `trace=False`."""
    missing = "omit"
    """What it does by default with a row that has an NA: "omit", "keep" or "refuse"."""
    derived = ()
    """Other subclasses of `Fit` that only this model's fits give, such as its summary."""
    exceptions = {}  # noqa: RUF012
    """Each test that cannot apply, by name, with the reason."""

    def call(self, formula, data, **arguments):
        return self.model(formula, data=data, **arguments)

    def predict(self, fit, newdata):
        return R.predict(fit, newdata)

    def formula(self, predictors=None):
        return f"{self.response} ~ {' + '.join(predictors or self.predictors)}"

    def fit(self, data, predictors=None, **arguments):
        R.set_seed(1)
        return self.call(self.formula(predictors), data, **self.arguments | arguments)

    def predictions(self, fit, newdata=None):
        R.set_seed(2)
        return report(self.predict(fit, sample_data().head(20) if newdata is None else newdata), 7)

    def takes(self, argument):
        return argument in inspect.signature(self.model).parameters

    @pytest.fixture(autouse=True)
    def _skip_exceptions(self, request):
        if reason := self.exceptions.get(request.node.name):
            pytest.skip(reason)

    @pytest.fixture
    def data(self):
        return sample_data()

    def test_formula_and_nobs(self, data):
        fit = self.fit(data)
        assert R.all_vars(R.formula(fit)).tolist() == R.all_vars(self.formula()).tolist()
        assert R.nobs(fit) == ROWS

    def test_model_frame(self, data):
        frame = R.model_frame(self.fit(data))
        assert len(frame) == ROWS
        assert "unused" not in list(frame.columns)

    def test_rows_with_na(self, data):
        data.loc[[3, 8], "a"] = np.nan
        if self.missing == "refuse":
            with pytest.raises(R.RError):
                self.fit(data)
        else:
            assert R.nobs(self.fit(data)) == ROWS - 2 * (self.missing == "omit")
        if self.takes("na_action"):
            omitting, complete = self.fit(data, na_action=R.na_omit), self.fit(data.dropna())
            assert self.predictions(omitting) == self.predictions(complete)
            with pytest.raises(R.RError, match="missing values"):
                self.fit(data, na_action=R.na_fail)

    def test_subset(self, data):
        chosen = (data.b < 1).to_numpy()
        if not self.takes("subset"):
            with pytest.raises((TypeError, R.RError)):
                self.fit(data, subset=chosen)
            return
        expected = self.predictions(self.fit(data[chosen]))
        for subset in (chosen, "b < 1", np.flatnonzero(chosen) + 1):
            assert self.predictions(self.fit(data, subset=subset)) == expected

    def test_weights(self, data):
        weights = np.resize([1.0, 4.0, 2.0], ROWS)
        if not self.takes("weights"):
            with pytest.raises((TypeError, R.RError)):
                self.fit(data, weights=weights)
            return
        assert self.predictions(self.fit(data, weights=weights)) != self.predictions(self.fit(data))
        for bad in (-weights, 0 * weights, weights[1:], np.inf * weights):
            with pytest.raises(R.RError, match="weight"):
                self.fit(data, weights=bad)

    def test_unknown_argument(self, data):
        with pytest.raises((TypeError, R.RError), match="nonesuch"):
            self.fit(data, nonesuch=1)

    def test_new_level(self, data):
        new = data.head(20).assign(g="z")
        if "g" not in self.predictors:
            assert self.predictions(self.fit(data), new) == self.predictions(self.fit(data))
            return
        with pytest.raises(R.RError, match="new level"):
            self.predict(self.fit(data), new)

    def test_reordered_columns_and_levels(self, data):
        fit, new = self.fit(data), data.head(20).iloc[:, ::-1]
        new = new.assign(g=new.g.cat.reorder_categories(["r", "p", "q"]))
        assert self.predictions(fit, new) == self.predictions(fit)

    def test_absent_column(self, data):
        with pytest.raises(R.RError, match="'a'"):
            self.predict(self.fit(data), data.drop(columns="a"))

    def test_pickle(self, data):
        fit = self.fit(data)
        saved = pickle.dumps(fit)
        assert b"private 7" not in saved
        for restored in (pickle.loads(saved), copy.deepcopy(fit)):
            assert str(restored) == str(fit)
            assert self.predictions(restored) == self.predictions(fit)

    def test_update_data(self, data):
        fit = self.fit(data)
        R.set_seed(1)
        updated = R.update(fit, data=data.tail(80))
        assert self.predictions(updated) == self.predictions(self.fit(data.tail(80)))

    def test_update_formula(self, data):
        fit = self.fit(data)
        R.set_seed(1)
        updated = R.update(fit, "~ . + I(a * b)")
        direct = self.fit(data, [*self.predictors, "I(a * b)"])
        assert self.predictions(updated) == self.predictions(direct)

    def test_tidy_glance_and_augment(self, data):
        fit = self.fit(data)
        tidied, glanced, augmented = R.tidy(fit), R.glance(fit), R.augment(fit, data)
        assert {type(tidied), type(glanced), type(augmented)} == {pd.DataFrame}
        assert len(tidied) >= len(glanced) == 1
        assert len(augmented) == ROWS
        assert any(name.startswith(".") for name in augmented)
        assert len(R.augment(fit, newdata=data.head(7))) == 7

    def test_cross_validate(self, data):
        fit, folds = self.fit(data), np.resize([1, 2, 3], ROWS)
        if not self.response:
            with pytest.raises(R.RError, match="response"):
                R.cross_validate(fit, folds=folds)
            return
        found = R.cross_validate(fit, folds=folds)
        assert (len(found.predicted), len(found.errors)) == (ROWS, 3)
        assert 0 < found.error < np.inf

    def test_inputs_and_fit_are_independent(self, data):
        fit = self.fit(data)
        before = str(fit), self.predictions(fit, data)
        pd.testing.assert_frame_equal(data, sample_data())
        data.loc[:, "a"] = 0.0
        assert (str(fit), self.predictions(fit, sample_data())) == before
