import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import model_matrix
from rstyle.numerics.adjacent import adjacent_runs


@given(st.lists(st.integers(0, 11)), st.sampled_from("CF"))
def test_runs_hold_the_columns_in_their_order(chosen, order):
    first = np.arange(15.0).reshape(5, 3).copy(order)
    columns = [*first, *(-first), first[::-1, 0][:3], np.arange(3)]
    wanted = [columns[j] for j in chosen]
    found = [row for run in adjacent_runs(wanted) for row in run]
    assert [row.tolist() for row in found] == [column.tolist() for column in wanted]


@pytest.mark.parametrize("copy", [True, False])
def test_a_long_design_has_its_columns_in_the_order_of_the_formula(copy):
    x = np.random.default_rng(1).normal(size=(30_000, 5))
    d = pd.DataFrame(x, columns=list("abcde"), copy=copy)
    found = model_matrix("~ c + b + a + I(2 * e) + d + e + a:b - 1", d).values
    assert (found == np.column_stack([x[:, 2::-1], 2 * x[:, 4], x[:, 3:], x[:, 0] * x[:, 1]])).all()
