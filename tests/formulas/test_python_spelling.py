"""patsy's spelling, and Python's, give the columns that patsy gives."""

import numpy as np
import pandas as pd
import patsy
import pytest

from rstyle import RError, colnames, model_matrix

RNG = np.random.default_rng(1)
FRAME = pd.DataFrame(
    {
        "x": RNG.uniform(1, 9, 30),
        "z": RNG.normal(size=30),
        "k": np.resize([4, 8, 6], 30),
        "s": np.resize(["b", "a", "c", "a"], 30),
        "done": np.resize([True, False], 30),
        "unit price": RNG.normal(size=30),
    }
)


@pytest.mark.parametrize(
    "term",
    [
        "np.log(x)",
        "I(x ** 2 // 3)",
        "I(k % 3) + I(k % 4)",
        "I(~done)",
        "I((x > 3).astype(int))",
        "np.log(x).clip(0, 1)",
        "np.where(z > 0, x, 0)",
        "s.str.upper()",
        "Q('unit price')",
        "center(x) + standardize(z, ddof=1)",
        "cr(x, df=4)",
        "cc(x, df=3)",
        "te(cr(x, df=3), cr(z, df=3))",
        "bs(x, df=5, degree=2, include_intercept=True, lower_bound=0)",
        "C(k)",
        "C(k, Treatment(reference=8))",
        "C(s, Treatment(1))",
        "C(s, levels=['c', 'a', 'b'])",
        "C(s, Sum)",
        "C(s, Helmert)",
        "C(s, Poly)",
        "C(s, Diff)",
        "C(s, [[1], [2], [4]])",
        "C(s, ContrastMatrix([[1], [2], [4]], ['score']))",
        "(x + z + k) ** 2",
    ],
)
def test_columns_are_patsys(term):
    expected = patsy.dmatrix(term, FRAME)
    np.testing.assert_allclose(model_matrix(f"~ {term}", FRAME).values, expected, atol=1e-12)


def test_a_caret_is_a_power_in_python_code_too():
    found = model_matrix("~ I(k^2 // 10 + `unit price` * 0) - 1", FRAME).values[:, 0]
    np.testing.assert_array_equal(found, FRAME.k**2 // 10)


def test_lambdas_and_comprehensions():
    found = model_matrix("~ 0 + k.apply(lambda v: v + 1) + I([v * 2 for v in k])", FRAME)
    assert found.values[:2].tolist() == [[5, 8], [9, 16]]


def test_columns_are_named_as_in_r():
    names = colnames(model_matrix("~ C(k, Treatment(8))", FRAME))
    assert list(names) == ["(Intercept)", "C(k, Treatment(8))4", "C(k, Treatment(8))6"]


def test_a_column_does_not_hide_a_function():
    frame = pd.DataFrame({"C": [1, 2], "np": [1.0, np.e], "lambda": [3, 4]})
    found = model_matrix("~ C(C) + np.log(np) + lambda", frame).values
    np.testing.assert_allclose(found, [[1, 0, 0, 3], [1, 1, 1, 4]])


def test_a_function_cannot_change_the_data():
    def spoil(column):
        column.iloc[0] = 0
        return column

    before = FRAME.copy()
    assert model_matrix("~ spoil(x)", FRAME).values[0, 1] == 0
    pd.testing.assert_frame_equal(FRAME, before)


def test_an_unknown_reference_level_lists_the_levels():
    with pytest.raises(RError, match=r"levels are \['a', 'b', 'c'\]"):
        model_matrix("~ C(s, Treatment('d'))", FRAME)
