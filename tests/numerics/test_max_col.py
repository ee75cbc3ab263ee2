import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from rstyle.numerics import max_col as module
from rstyle.numerics.max_col import NO_WINNER, max_col
from rstyle.numerics.random.stream import stream


@given(arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-2, 2)))
def test_the_winner_is_a_largest_entry(scores):
    assert (scores[np.arange(len(scores)), max_col(scores)] == scores.max(axis=1)).all()


def test_tied_columns_win_equally_often():
    stream.seed(1)
    shares = np.bincount(max_col(np.ones((30_000, 3)))) / 30_000
    assert np.abs(shares - 1 / 3).max() < 0.01


def test_a_row_with_nan_has_no_winner_and_draws_nothing():
    upcoming = stream.peek(1).item()
    assert max_col(np.array([[1, 1, np.nan]])).tolist() == [NO_WINNER]
    assert stream.uniform() == upcoming


def test_blocks_do_not_change_the_draws(monkeypatch):
    scores = np.random.default_rng(1).integers(3, size=(500, 4)).astype(float)
    outcomes = []
    for rows in (7, 1000):
        monkeypatch.setattr(module, "_BLOCK_ROWS", rows)
        stream.seed(1)
        outcomes.append((max_col(scores).tolist(), stream.uniform()))
    assert outcomes[0] == outcomes[1]
