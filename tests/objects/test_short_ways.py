"""The short ways through operators and brackets agree with the general ones."""

import operator
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as R
from rstyle.objects import Frame, Matrix, Vector, as_r
from rstyle.objects.labels import distinct_labels
from rstyle.objects.operators import elementwise
from rstyle.objects.plain_numbers import COMPARISONS, on_plain_numbers
from rstyle.objects.plain_scalars import on_scalars

ARITHMETIC = [np.add, np.subtract, np.multiply, np.true_divide, np.power]
BINARY = [*ARITHMETIC, *sorted(COMPARISONS, key=str), np.bitwise_and, np.bitwise_or]
OPERATORS = dict(
    zip(ARITHMETIC, [operator.add, operator.sub, operator.mul, operator.truediv, operator.pow])
)
UNARY = [np.negative, np.absolute, np.sqrt, np.exp, np.log, np.invert]

numbers = st.sampled_from([0, 1, 2, -3, 0.5, -0.0, 1e308, np.inf, -np.inf, np.nan, R.NaN])
cells = st.one_of(
    *(
        st.lists(each, min_size=2, max_size=2).map(lambda x, dtype=dtype: np.array(x, dtype))
        for each, dtype in [(numbers, float), (st.integers(-2, 2), int), (st.booleans(), bool)]
    )
)
names = st.sampled_from([None, ["a", "b"], ["c", "d"]])
arrays = st.one_of(
    st.builds(lambda x, names: Vector(x, names=names), cells, names),
    st.builds(lambda x, names: Matrix(x[:, None], dimnames=[names, None]), cells, names),
    st.builds(lambda x, names: Vector(x[:1], names=names and names[:1]), cells, names),
    st.builds(lambda x, names: Matrix(x[None, :], dimnames=[None, names]), cells, names),
    st.just(R.c(a=1.5, b=2).r[2]),
    cells.map(lambda x: Matrix(x[:1, None])),
    cells.map(lambda x: R.data_frame(x=x).x),
    cells.map(R.order),
)


def whole(x):
    x = as_r(x)
    return type(x), x.kind, x.values.dtype, repr(x)


def assert_agrees(function, *operands):
    if (quick := on_plain_numbers(function, operands)) is not None:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            assert whole(quick) == whole(elementwise(function, *map(as_r, operands)))


@settings(max_examples=1000)
@given(st.sampled_from(BINARY), arrays | numbers, arrays | numbers)
def test_two_operands(function, left, right):
    assert_agrees(function, left, right)


@given(st.sampled_from(UNARY), arrays)
def test_one_operand(function, x):
    assert_agrees(function, x)


@given(st.sampled_from([*UNARY, np.floor, np.ceil, np.sin, np.log10, np.power]), numbers, numbers)
def test_scalars(function, x, y):
    operands = (x, y)[: function.nin]
    if (quick := on_scalars(function, operands)) is not None:
        assert whole(quick) == whole(elementwise(function, *map(as_r, operands)))


@pytest.mark.parametrize("extreme", [R.max_, R.min_])
@given(st.lists(numbers, min_size=1, max_size=3))
def test_extremes_of_scalars(extreme, values):
    assert repr(extreme(*values)) == repr(extreme(R.c(*values)))


@pytest.mark.parametrize("dtype", [object, "str", "string", "category"])
def test_a_cell_of_text(dtype):
    d = Frame(pd.DataFrame({"x": pd.Series(["a", None]).astype(dtype).where([True, False])}))
    for i in (1, 2):
        assert repr(d.r[i, "x"]) == repr(d.x.r[i]) == repr(as_r(d.x).r[i])


def test_a_new_nan_is_left_to_the_general_way():
    x = R.c(0, 1)
    assert on_plain_numbers(np.true_divide, (x, 2)) is not None
    assert on_plain_numbers(np.true_divide, (x, x)) is None
    assert repr(x / x) == "[1] NaN   1"


@pytest.mark.parametrize("dtype", [object, "string", "string[python]", "category"])
@pytest.mark.parametrize("label", ["a", "z"])
def test_a_column_against_a_label(dtype, label):
    texts = ["a", None, "b"]
    column = Frame(pd.DataFrame({"x": pd.array(texts, dtype=dtype)})).x
    assert whole(column == label) == whole(R.c(texts) == label)
    assert whole(column != label) == whole(R.c(texts) != label)


@pytest.mark.parametrize("levels", [["a", "b"], ["b", "a"]])
def test_a_factor_against_a_factor(levels):
    left, right = ["a", None, "b", "b"], ["a", "a", None, "a"]
    column, factor = R.data_frame(f=R.factor(left)).f, R.factor(right, levels)
    assert whole(column == factor) == whole(R.c(left) == R.c(right))
    assert whole(factor != column) == whole(R.c(right) != R.c(left))


@given(st.sampled_from(ARITHMETIC), numbers, numbers, st.booleans(), st.booleans())
def test_a_named_number_as_its_vector(function, x, y, is_other_named, reflected):
    named = R.c(z=0, a=x)
    other = R.c(b=y) if is_other_named else y
    quick = named.r["a"], R.r(other)[1] if is_other_named else y
    general = named.r[["a"]], as_r(other)
    way = slice(None, None, -1 if reflected else 1)
    assert whole(OPERATORS[function](*quick[way])) == whole(elementwise(function, *general[way]))


@given(names, names, st.integers(1, 2), st.integers(1, 2))
def test_a_matrix_by_number_as_by_vector(rows, columns, i, j):
    m = Matrix(np.arange(4.0).reshape(2, 2), dimnames=[rows, columns])
    assert whole(m.r[i, :]) == whole(m.r[[i], :])
    assert whole(m.r[:, j]) == whole(m.r[:, [j]])
    assert whole(as_r(m.r[i, j])) == whole(m.r[[i], [j]])


def test_rows_of_a_frame_as_pandas_takes_them():
    plain = pd.DataFrame(
        {
            "x": [1.5, 2.5, 3.5],
            "k": pd.array([1, None, 3], dtype="Int64"),
            "f": pd.Categorical(["a", "b", None]),
            "s": ["p", "q", "r"],
            "day": pd.date_range("2020-01-01", periods=3),
            "zoned": pd.date_range("2020-01-01", periods=3, tz="UTC"),
            "period": pd.period_range("2020-01", periods=3, freq="M"),
            "any": np.array([[1], "b", None], dtype=object),
        }
    )
    pd.testing.assert_frame_equal(R.r(plain)[[3, 1], :].to_pandas(), plain.iloc[[2, 0]])


def test_a_new_frame_shares_nothing_with_its_columns():
    x, day = np.array([1.0, 2.0]), np.array(["2020-01-01", "2020-01-02"], dtype="datetime64[D]")
    d = R.data_frame(x=x, day=day, f=(f := R.factor(["a", "b"])))
    d.iloc[0] = d.iloc[1]
    assert (x[0], str(day[0]), f[0]) == (1.0, "2020-01-01", "a")
    assert d.day.dtype == "datetime64[s]"


def test_long_repetitive_text_keeps_its_missing_cells():
    texts = ["a", None, "b"] * 2000
    assert as_r(pd.Series(texts, dtype="str")).values.tolist() == texts


@given(st.lists(st.integers(-3, 12), min_size=1))
def test_numbered_rows_repeat_as_named_ones_do(numbers):
    assert list(distinct_labels(pd.Index(numbers))) == list(R.make_unique(R.as_character(numbers)))


def test_text_in_which_pandas_left_a_nan():
    assert R.factor(R.c("a", "b").shift(1)).codes.tolist() == [-1, 0]


def test_sums_of_many_rows_and_no_columns():
    assert len(R.colSums(R.matrix(0, 30_000, 0))) == 0


def test_helpers_hide_no_column():
    d = R.data_frame(sharing=R.c(1, 2), on_rows=R.c(3, 4))
    assert list(d.sharing + d.on_rows) == [4, 6]


def test_a_few_rows_of_many_that_repeat():
    assert list(R.data_frame(x=R.seq(1, 100), y=0).r[[90, 90], :].index) == ["90", "90.1"]


@given(cells, names, st.integers(1, 6))
def test_a_matrix_by_one_subscript(values, rows, k):
    quick = Matrix(np.column_stack([values, values[::-1], values]), dimnames=[rows, None])
    general = quick.copy()
    assert repr(R.c(quick.r[k])) == repr(R.c(general.r[R.c(k)]))
    quick.r[k] = general.r[R.c(k)] = 7
    assert whole(quick) == whole(general)


@given(cells, names, numbers)
def test_growing_by_one(values, labels, number):
    quick = Vector(values, names=labels)
    general, before = quick.copy(), quick.copy()
    shared = Vector(quick.values, names=labels)
    quick.r[3] = general.r[R.c(3)] = number
    assert (whole(quick), whole(shared)) == (whole(general), whole(before))
