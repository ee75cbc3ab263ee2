"""Random chains of pandas' and numpy's operations, on one of our frames and on its plain twin.

The values are equal, or rstyle raises, or the case is one of the two exceptions: a comparison with
NA is NA, and other labels of equal length pair by position.
"""

import inspect
import operator
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

import rstyle as R
from rstyle.objects.pairing import share_labels

ROWS = 12
PANDAS_ERRORS = (
    *(ValueError, LookupError, AttributeError, TypeError),
    *(pd.errors.IndexingError, pd.errors.InvalidIndexError),
)


def start(seed):
    random = np.random.default_rng(seed)
    gaps = random.integers(0, 9, ROWS).astype(object)
    gaps[random.choice(ROWS, 2)] = None
    return R.data_frame(
        x=random.normal(size=ROWS).round(2),
        y=random.permutation(ROWS),
        k=list(gaps),
        g=R.factor(random.integers(1, 4, ROWS)),
        s=random.choice(list("abc"), ROWS),
        row_names=[f"r{i}" for i in random.permutation(ROWS)] if seed % 2 else None,
    )


# Each gives a frame with the same columns, and rows in another order or under other labels.
RELABELLINGS = {
    "same": lambda d: d,
    "sorted": lambda d: d.sort_values("x"),
    "reversed": lambda d: d.iloc[::-1],
    "filtered": lambda d: d[d.y > 3],
    "filtered with gaps": lambda d: d[d.k > 3],
    "duplicated": lambda d: d.sample(frac=1, replace=True, random_state=1),
    "doubled": lambda d: pd.concat([d, d]),
    "renumbered": lambda d: d.reset_index(drop=True),
    "shifted": lambda d: d.set_axis(range(2, len(d) + 2)),
    "grouped": lambda d: d.groupby("s").first().assign(s="a"),
    "grouped and sorted": lambda d: d.groupby("s").first().assign(s="a").sort_values("x"),
    "complete": lambda d: d.dropna(),
}

# Each gives a Series: a column of ours, or a plain one that a method has made.
SERIES = {
    "column": lambda d: d.x,
    "with gaps": lambda d: d.k,
    "arithmetic": lambda d: d.x * 2 - d.y / 3,
    "ufunc": lambda d: np.exp(d.x) + np.maximum(d.k, d.y),
    "method": lambda d: d.x.cumsum(),
    "lagged": lambda d: d.x - d.x.shift(),
    "by group": lambda d: d.x - d.groupby("g", observed=True).x.transform("mean"),
    "counts": lambda d: d.s.value_counts(),
    "filled": lambda d: d.k.fillna(d.k.mean()),
    "ranked": lambda d: (d.y % 4).rank(),
}
NUMBERS = ["x", "y", "k"]


def written(write):
    def step(d, other):
        d = d.copy()
        write(d, other)
        return d

    return step


def with_result(compute):
    return lambda d, other: d.assign(x=compute(d, other))


# pandas' methods and indexers, which must never differ.
METHODS = {
    "assign": lambda d, other: d.assign(x=other),
    "insert": written(lambda d, other: d.insert(0, f"z{d.shape[1]}", other)),
    "loc, a new column": written(lambda d, v: operator.setitem(d.loc, (slice(None), "z"), v)),
    "loc, some rows": written(lambda d, v: operator.setitem(d.loc, (d.y > 5, "x"), v)),
    "loc, a mask": lambda d, other: d.loc[other > 0],
    "update": written(lambda d, other: d.update(other.rename("x") * 1.0)),
    "where": with_result(lambda d, other: d.x.where(other > 0)),
    "mask": with_result(lambda d, other: d.x.mask(d.k > 3, other)),
    "add": with_result(lambda d, other: d.x.add(other, fill_value=0)),
    "gt": with_result(lambda d, other: d.k.gt(other) + 0),
    "between": with_result(lambda d, other: d.k.between(2, 6) + 0),
    "clip": lambda d, other: d[NUMBERS].clip(lower=other, axis=0),
    "sub": lambda d, other: d[NUMBERS].sub(other, axis=0),
    "fillna": with_result(lambda d, other: d.k.fillna(other)),
    "corr": with_result(lambda d, other: d.x.corr(other)),
    "join": lambda d, other: d.join(other.rename(f"z{d.shape[1]}")),
    "concat": lambda d, other: pd.concat([d, other.rename(f"z{d.shape[1]}")], axis=1),
    "groupby": with_result(lambda d, other: d.x.groupby(other.round()).transform("sum")),
    "eval": lambda d, other: d.eval("x = x + k * y").query("k > 1 or x < 0"),
    "np.where": with_result(lambda d, other: np.where(d.k > 3, d.x, 0)),
}

# Operators and plain brackets, which pair as the table in `pairing.py` says.
OPERATORS = {
    "plus": with_result(lambda d, other: d.x + other),
    "reflected": with_result(lambda d, other: other / d.y),
    "np.maximum": with_result(lambda d, other: np.maximum(d.x, other)),
    "greater": lambda d, other: d.loc[d.x > other],
    "both": lambda d, other: d.loc[(d.x > 0) & (other > 0)],
    "a mask": lambda d, other: d[other > 0],
    "a column's mask": with_result(lambda d, other: d.x[other > 0]),
    "a new column": written(lambda d, other: operator.setitem(d, "x", other)),
    "frames": lambda d, other: d[["x"]] - other.to_frame("x"),
    "centred": lambda d, other: d[NUMBERS] - d[NUMBERS].mean().sort_values(),
    "by numpy": lambda d, other: d[NUMBERS] * np.arange(3),
}


def assert_same(ours, plain):
    ours, plain = (pd.DataFrame(x).astype(object) for x in (ours, plain))
    assert ours.index.equals(plain.index) and ours.columns.equals(plain.columns)
    for (_, a), (_, b) in zip(ours.items(), plain.items()):
        assert a.isna().tolist() == b.isna().tolist()
        assert a.dropna().tolist() == pytest.approx(b.dropna().tolist())


def choice(options):
    return st.sampled_from(list(options))


steps = st.tuples(*map(choice, [RELABELLINGS, RELABELLINGS, SERIES, METHODS | OPERATORS]))


@settings(max_examples=300)
@given(st.integers(0, 20), st.lists(steps, min_size=1, max_size=3))
@pytest.mark.filterwarnings("ignore")
def test_a_chain_gives_what_it_gives_on_a_plain_frame(seed, chain):
    ours = start(seed)
    plain = ours.to_pandas()
    for left, right, series, name in chain:

        def operands(d, left=left, right=right, series=series):
            return RELABELLINGS[left](d), SERIES[series](RELABELLINGS[right](d))

        step = (METHODS | OPERATORS)[name]
        try:
            d, other = operands(plain)
            plain = step(d, other)
        except PANDAS_ERRORS:
            return event("pandas refuses")
        if len(d) == len(other) and not share_labels(d.index, other.index):
            return event("other labels")
        try:
            ours = step(*operands(ours))
        except R.RError:
            assert name in OPERATORS
            return event("rstyle refuses")
        if name in OPERATORS and 1 in (len(d), len(other)):
            return event("one cell is recycled")
        assert_same(ours, plain)
        ours = R.Frame(ours)
    return None


def without_arguments(cls):
    def needs_none(name):
        method = inspect.getattr_static(cls, name)
        if name.startswith("_") or not inspect.isfunction(method) or name in SKIPPED:
            return False
        _, *parameters = inspect.signature(method).parameters.values()
        return all(p.default is not p.empty or p.kind >= p.VAR_POSITIONAL for p in parameters)

    return list(filter(needs_none, dir(cls)))


SKIPPED = {"boxplot", "hist", "info", "sample", "to_clipboard", "memory_usage", "to_xarray"}


@pytest.mark.parametrize("part", [lambda d: d[NUMBERS], lambda d: d.k], ids=["frame", "column"])
def test_every_method_without_arguments_agrees(part):
    d, compared = start(0), 0
    for name in without_arguments(type(part(d.to_pandas()))):
        with warnings.catch_warnings(action="ignore"):
            try:
                expected = getattr(part(d.to_pandas()), name)()
            except (*PANDAS_ERRORS, AssertionError, ImportError):
                continue
            found = getattr(part(d), name)()
        if isinstance(expected, pd.DataFrame | pd.Series):
            assert_same(found, expected)
            compared += 1
    assert compared > 30
