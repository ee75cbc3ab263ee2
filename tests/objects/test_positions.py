"""Positions serve as values, and never as Python's indices or labels."""

import collections

import numpy as np
import pandas as pd
import pytest

import rstyle as R

MAKERS = {
    "which": lambda: R.which([True, False, True]),
    "order": lambda: R.order([30, 10, 20]),
    "sample": lambda: R.sample(4, 2),
    "sample of 1..n": lambda: R.sample(R.seq(1, 4), 2),
    "negated": lambda: -R.sample(4, 2),
    "subset": lambda: R.sample(4).r[1:2],
    "sorted": lambda: R.sort(R.sample(4, 2)),
    "the rest": lambda: R.setdiff(R.seq(1, 4), R.sample(4, 2)),
    "listed": lambda: list(R.sample(4, 2)),
}


def write(indexer, key):
    indexer[key] = 0


DOORS = {
    "numpy": lambda d, at: np.arange(9)[at],
    "np.take": lambda d, at: np.take(np.arange(9), at),
    "vector": lambda d, at: R.seq(1, 9)[at],
    "matrix": lambda d, at: R.matrix(0, 9, 2)[at, :],
    "iloc": lambda d, at: d.iloc[at],
    "iloc, a column": lambda d, at: d.iloc[at, 0],
    "loc": lambda d, at: d.loc[at],
    "loc, a column": lambda d, at: d.loc[at, "a"],
    "writing by loc": lambda d, at: write(d.loc, (at, "a")),
    "a series": lambda d, at: d.a[at],
    "take": lambda d, at: d.take(at),
    "drop": lambda d, at: d.drop(at),
    "index": lambda d, at: d.index[at],
    "a categorical": lambda d, at: pd.Categorical(list("abcdefghi"))[at],
}


@pytest.mark.parametrize("frame", [pd.DataFrame, R.Frame])
@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("maker", MAKERS)
def test_indexers_refuse_positions(maker, door, frame):
    with pytest.raises((TypeError, LookupError)):
        DOORS[door](frame({"a": range(9)}), MAKERS[maker]())


@pytest.mark.parametrize(
    "misuse",
    [
        lambda d: [1, 2, 3][R.which_min([3, 1, 2])],
        lambda d: [1, 2, 3][R.order([3, 1, 2]).r[1]],
        lambda d: [[1, 2, 3][i] for i in R.which([True, False])],
        lambda d: d.reindex(R.order([2, 1])),
        lambda d: d.columns[R.which_max([2, 1])],
        lambda d: d.loc[R.which([True, False])],
    ],
)
def test_the_refusal_gives_both_spellings(misuse):
    with pytest.raises(TypeError, match=r"r\(x\)\[.*positions - 1"):
        misuse(pd.DataFrame({"a": [1, 2], "b": [3, 4]}))


def test_positions_less_one_are_pythons_indices():
    assert ["a", "b"][R.which_min([2, 1]) - 1] == "b"
    assert R.c(30, 10, 20)[R.order([30, 10, 20]) - 1].tolist() == [10, 20, 30]
    assert ["ab"[i - 1] for i in R.order([2, 1])] == ["b", "a"]


def test_positions_are_values():
    R.set_seed(1)
    dice = R.sample(6, 10, replace=True)
    plain = dice.tolist()
    assert np.asarray(dice).tolist() == list(pd.Series(dice)) == list(dice) == plain
    assert np.bincount(dice).tolist() == np.bincount(plain).tolist()
    assert collections.Counter(dice) == collections.Counter(plain)
    assert (sum(dice), max(dice), f"{dice[0]:02d}") == (sum(plain), max(plain), f"0{plain[0]}")
    assert R.class_(R.data_frame(die=dice).die) == "integer"


def test_a_loop_over_positions_feeds_rs_brackets():
    x = R.c(10, 20, 30)
    for i in R.which(x > 10):
        x.r[i] = x.r[i] + i + R.length(x.r[-i])
    assert list(x) == [10, 24, 35]
