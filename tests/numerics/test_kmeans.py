import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle.numerics.distinct import distinct_rows
from rstyle.numerics.kmeans import algorithms, passes, starts
from rstyle.numerics.kmeans.algorithms import Fault, hartigan_wong, lloyd, macqueen


def cloud(seed, rows):
    x = np.random.default_rng(seed).normal(size=(rows, 3)).round(1)
    return x, x[distinct_rows(x)[0]]


def outcomes(algorithm, x, centres):
    runs = dict(starts.run_starts(algorithm, x, centres, 50))
    return [
        (run.labels.tolist(), run.within.tolist(), run.iterations)
        for _, run in sorted(runs.items())
    ]


@given(st.integers(0, 10**6), st.integers(2, 6))
def test_hartigan_wong_leaves_no_transfer_that_pays(seed, k):
    x, distinct = cloud(seed, 40)
    ((_, run),) = starts.run_starts(hartigan_wong, x, [distinct[:k]], 50)
    assert run.fault is Fault.NONE
    distances = ((x[:, None] - run.centres) ** 2).sum(axis=2)
    own, sizes = (np.arange(len(x)), run.labels), run.sizes[run.labels]
    saving = distances[own] * sizes / np.maximum(sizes - 1, 1)
    costs = distances * run.sizes / (run.sizes + 1)
    costs[own] = np.inf
    assert (costs.min(axis=1) >= saving - 1e-9).all()


@pytest.mark.parametrize("algorithm", [hartigan_wong, lloyd, macqueen])
def test_compiling_threads_and_pauses_change_no_bit(monkeypatch, algorithm):
    x, distinct = cloud(1, 300)
    centres = [distinct[first : first + 5] for first in range(4)]
    plain = outcomes(algorithm, x, centres)
    monkeypatch.setattr(starts, "_STEPS_WORTH_A_THREAD", 0)
    monkeypatch.setattr(starts, "_SLICE_SECONDS", 1e-4)
    monkeypatch.setattr(passes.assign, "sized", lambda *_: passes.assign.compiled)
    monkeypatch.setattr(algorithms, "_STEPS_BETWEEN_PAUSES", 1000)
    assert outcomes(algorithm, x, centres) == plain


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from([0.0, -0.0, 1.5])), min_size=1))
def test_distinct_rows_are_first_appearances(rows):
    x = np.array(rows)
    first, kinds = distinct_rows(x)
    assert first.tolist() == [rows.index(row) for row in dict.fromkeys(rows)]
    assert (x[first][kinds] == x).all()
