"""The shortcuts of tree growing must never change what grows."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import rpart
from rstyle.numerics import parallel
from rstyle.numerics.rpart import fitting, growth, ordering, search
from rstyle.numerics.rpart.screening import UNKNOWN

OPTIONS = [
    {"method": "anova"},
    {"method": "poisson"},
    {"method": "class"},
    {"method": "class", "parms": {"split": "information", "prior": [0.25, 0.75]}},
]
MANY_CLASSES = [
    ({"method": "class"}, 4),
    ({"method": "class", "parms": {"split": "information", "prior": [0.2, 0.5, 0.3]}}, 3),
]


def awkward_data(seed, method, rows=150, classes=2):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 7)) * [1, 1, 1, 1, 1e-9, 1e9, 1]
    x[:, :2] = x[:, :2].round()
    data = pd.DataFrame(x, columns=list("abcdefg"))
    data["h"] = pd.Categorical(rng.choice(list("pqrst"), rows, p=[0.4, 0.3, 0.2, 0.08, 0.02]))
    signal = x[:, 0] + x[:, 2] * x[:, 3] + (data.h == "q") + rng.normal(size=rows)
    data = data.mask(rng.random(data.shape) < [0.1, 0, 0.2, 0, 0, 0, 0, 0.1])
    counts = rng.poisson(np.exp(signal.clip(-3, 3)))
    labels = pd.qcut(signal, classes, labels=False)
    data["y"] = {"anova": 1000 + signal, "poisson": counts, "class": labels}[method]
    return data


def grown(seed, options, classes=2):
    data = awkward_data(seed, options["method"], classes=classes)
    weights = np.random.default_rng(seed).choice([0, 0.3, 1, 2.5], len(data)) if seed % 2 else None
    folds = np.arange(len(data)) % 3
    fit = rpart("y ~ .", data, weights, minsplit=8, maxcompete=1, xval=folds, **options)
    return [fit.splits.values, fit.cptable.values, fit.where.values, fit.complexities]


def assert_same(first, second):
    for one, other in zip(first, second, strict=True):
        np.testing.assert_allclose(one, other, rtol=1e-12)


@pytest.fixture
def interpreted(monkeypatch):
    monkeypatch.setattr(growth.advance, "sized", lambda *_: growth.advance.interpreted)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(("options", "classes"), [*((o, 2) for o in OPTIONS), *MANY_CLASSES])
def test_machine_code_on_threads_agrees(interpreted, monkeypatch, seed, options, classes):
    expected = grown(seed, options, classes)
    monkeypatch.setattr(growth.advance, "sized", lambda *_: growth.advance.compiled)
    monkeypatch.setattr(fitting, "_CELLS_WORTH_THREADS", 0)
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    assert_same(grown(seed, options, classes), expected)


@pytest.mark.parametrize("seed", [2, 3])
@pytest.mark.parametrize("options", OPTIONS)
def test_screening_drafts_and_batches_change_nothing(interpreted, monkeypatch, seed, options):
    monkeypatch.setattr(fitting, "_ROWS_WORTH_A_DRAFT", 0)
    monkeypatch.setattr(growth, "_STEPS_PER_BATCH", 1)
    hurried = grown(seed, options)
    monkeypatch.setattr(fitting, "_ROWS_WORTH_A_DRAFT", np.inf)
    monkeypatch.setattr(growth, "_STEPS_PER_BATCH", 10**9)
    monkeypatch.setattr(search, "set_bounds", lambda *args: args[-1].bounds.fill(UNKNOWN))
    assert_same(hurried, grown(seed, options))


@pytest.mark.parametrize("options", OPTIONS)
def test_screening_factors_changes_nothing(interpreted, monkeypatch, options):
    """Only compiled code screens a factor. One of two levels reaches its bound."""
    data = awkward_data(4, options["method"], rows=400)
    groups = {"c": 2, "d": 5, "e": 2, "f": 3, "g": 2}
    factors = {
        name: pd.qcut(data[name], count).cat.as_unordered() for name, count in groups.items()
    }
    data = data.assign(**factors).drop(columns=["a", "b"])
    expected = rpart("y ~ .", data, maxcompete=1, xval=0, **options).splits.values
    monkeypatch.setattr(growth.advance, "sized", lambda *_: growth.advance.compiled)
    assert_same([rpart("y ~ .", data, maxcompete=1, xval=0, **options).splits.values], [expected])


@given(st.integers(0, 10**6), st.integers(2, 4))
def test_a_factor_gets_the_best_of_all_groupings(seed, classes):
    rng = np.random.default_rng(seed)
    level, y = rng.integers(5, size=40), rng.integers(classes, size=40)

    def impurity(labels):
        return len(labels) - (np.bincount(labels) ** 2).sum() / max(len(labels), 1)

    groups = (np.array(sides)[level] for sides in itertools.product([True, False], repeat=5))
    best = max(impurity(y) - impurity(y[left]) - impurity(y[~left]) for left in groups)
    data = {"f": pd.Categorical(level), "y": pd.Categorical(y)}
    fit = rpart("y ~ f", data, minbucket=1, maxdepth=1, cp=-1, xval=0)
    assert fit.splits.r[1, "improve"] == pytest.approx(best)


@given(st.lists(st.floats(allow_nan=False), min_size=1, max_size=6), st.integers(0, 99))
def test_order_is_stable_even_between_neighbouring_doubles(values, seed):
    x = np.random.default_rng(seed).choice([*values, *np.nextafter(values, 0), 0.0, -0.0], 2500)
    assert (ordering.stable_order(x) == np.argsort(x, kind="stable")).all()


def test_an_interruption_stops_the_other_threads(monkeypatch):
    batches = itertools.count()

    def endless(sample, criterion, rules, *args):
        if rules.all_surrogates and next(batches) == 3:  # in the whole tree, which is awaited first
            raise KeyboardInterrupt
        return 0, 0, False

    monkeypatch.setattr(growth.advance, "sized", lambda *_: endless)
    monkeypatch.setattr(fitting, "_CELLS_WORTH_THREADS", 0)
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    with pytest.raises(KeyboardInterrupt):
        grown(0, OPTIONS[0])
