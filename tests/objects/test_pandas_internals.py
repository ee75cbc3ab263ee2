"""What `objects/pandas_internals.py` assumes. A failure here means that pandas has changed."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rstyle as R
from rstyle.objects import pandas_internals as internals


def test_the_stored_arrays_are_not_copies():
    d = pd.DataFrame({"x": [1.0, 2.0], "g": pd.Categorical(["a", "b"])})
    assert np.shares_memory(internals.stored_column(d, 0), internals.stored_cells(d.x))
    assert (
        type(internals.stored_column(d, 1)) is type(internals.stored_cells(d.g)) is pd.Categorical
    )


def test_the_quick_constructors_agree_with_the_public_ones():
    numbers, texts = np.array([3, 1]), np.array(["a", "b"], dtype=object)
    pd.testing.assert_index_equal(internals.index_over(numbers), pd.Index(numbers))
    names = internals.text_index_over(texts)
    assert names.equals(pd.Index(["a", "b"])) and names.dtype.name == pd.Index(["a"]).dtype.name
    cells = internals.categorical_over(
        pd.Categorical, np.array([1, -1]), pd.CategoricalDtype(names)
    )
    assert cells.equals(pd.Categorical(["b", None], categories=names))
    frame = internals.frame_over(pd.DataFrame, [numbers, cells], names, pd.RangeIndex(2))
    assert frame.equals(pd.DataFrame({"a": numbers, "b": cells}))
    assert not np.shares_memory(frame.a.to_numpy(), numbers)


def test_a_vector_enters_a_series_as_a_bare_array():
    assert type(internals.stored_cells(pd.Series(R.c(1, 2)))) is np.ndarray


def test_inherited_methods_build_their_results_through_our_hooks():
    assert R.c(True, R.NA).take([0, 1]).kind == "logical"
    assert type(R.Frame({"a": [1]}).head()) is R.Frame
    coded = R.set_contrasts(R.factor(["a", "b"]), R.contr_sum(2))
    assert "contrasts" in coded.take([0]).attributes


def test_loc_adds_a_column_by_label():
    d = R.data_frame(x=[1.0, 2.0])
    d.loc[:, "y"] = d.x.iloc[::-1].to_frame().pipe(R.Frame).x
    assert list(d.y) == [1, 2]


@pytest.mark.parametrize("ask", [lambda d, at: d.loc[at], lambda d, at: d.reindex(at)])
def test_pandas_asks_what_positions_refuse_to_answer(ask):
    with pytest.raises(TypeError, match="R's positions"):
        ask(pd.DataFrame({"a": range(3)}), R.which([True]))


def test_no_other_module_uses_pandas_internals():
    private = re.compile(r"pandas\.(core|_libs)|\._(mgr|ndarray|simple_new|get_column_array)\b")
    sources = Path(R.__file__).parent.rglob("*.py")
    users = [path.name for path in sources if private.search(path.read_text(encoding="utf-8"))]
    assert users == ["pandas_internals.py"]
