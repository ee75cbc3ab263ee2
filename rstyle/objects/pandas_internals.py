"""Every use of what pandas does not publish. `test_pandas_internals.py` checks each assumption.

The constructors here skip checks that cost more than a small fit does.
"""

import functools
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import Any, NoReturn, Self, TypeVar

import numpy as np
import pandas as pd
from pandas._libs.arrays import NDArrayBacked
from pandas.api.extensions import ExtensionArray, ExtensionDtype
from pandas.core.dtypes.dtypes import NumpyEADtype
from pandas.core.indexing import _LocIndexer
from typing_extensions import TypeAliasType

from rstyle.objects.pandas_versions import COPIES_ON_WRITE, TEXT

Stored = TypeAliasType("Stored", Any)
"""A column's cells as pandas holds them: a numpy array or an extension array."""

FrameT = TypeVar("FrameT", bound=pd.DataFrame)
CategoricalT = TypeVar("CategoricalT", bound=pd.Categorical)

stored_cells: Callable[[pd.Series | pd.Index], Stored] = attrgetter("_values")
"""The array under a Series or an Index, without a wrapper or a copy."""


def stored_column(frame: pd.DataFrame, position: int) -> Stored:
    """The array under a column, without building a Series."""
    return frame._get_column_array(position)


def frame_over(
    cls: type[FrameT], columns: Sequence[Stored], names: pd.Index, index: pd.Index
) -> FrameT:
    """A frame of columns of the right length. It copies numpy's arrays, and keeps the others."""
    return cls._from_arrays(columns, names, index, verify_integrity=False)


def index_over(labels: np.ndarray, name: Hashable = None) -> pd.Index:
    """An Index that keeps this array of integers or objects, and its type."""
    return pd.Index._simple_new(labels, name)


def text_index_over(texts: np.ndarray) -> pd.Index:
    """An Index of pandas' text type. It keeps Python's strings, as Arrow's are slow for so few."""
    if not isinstance(TEXT, pd.StringDtype):
        return index_over(texts)
    return pd.Index._simple_new(pd.arrays.StringArray._simple_new(texts, _python_text()))


@functools.cache
def _python_text() -> pd.StringDtype:
    return pd.StringDtype("python", na_value=np.nan)


def categorical_over(
    cls: type[CategoricalT], codes: np.ndarray, dtype: pd.CategoricalDtype
) -> CategoricalT:
    """A categorical of codes that are known to be in range."""
    return cls._simple_new(codes, dtype)


replace_cells: Callable[[ExtensionArray, np.ndarray, ExtensionDtype], None] = NDArrayBacked.__init__
"""Give a vector or a categorical other cells, in place."""

numpy_backed_dtype: Callable[[np.dtype], ExtensionDtype] = NumpyEADtype


class _EitherTag(str):
    """pandas 2 takes only an "extension" as a mask, and unwraps only an "npy_extension"."""

    def __eq__(self, other: object) -> bool:
        return other in ("extension", "npy_extension")

    __hash__ = str.__hash__


class NumpyBacked(pd.arrays.NumpyExtensionArray):
    """An extension array that pandas unwraps, so that it enters a frame as a bare array."""

    _typ = "npy_extension" if COPIES_ON_WRITE else _EitherTag("extension")
    values: np.ndarray = property(attrgetter("_ndarray"))  # type: ignore[assignment]

    def rebuilt(self, values: np.ndarray) -> Self:
        """What pandas' inherited methods should return for the cells that they have computed."""
        raise NotImplementedError

    def _from_backing_data(self, arr: np.ndarray) -> Self:
        return self.rebuilt(arr)

    _wrap_ndarray_result = _from_backing_data

    def take(self, indices: Sequence[int] | np.ndarray, **options: object) -> Self:
        """pandas' method."""
        return self.rebuilt(
            pd.arrays.NumpyExtensionArray(self.values).take(indices, **options)._ndarray
        )

    @classmethod
    def _simple_new(cls, values: np.ndarray, dtype: ExtensionDtype) -> Self:
        return cls(values)


class CategoricalBacked(pd.Categorical):
    """A categorical whose subsets can inherit from it."""

    def pass_on(self, subset: Self) -> None:
        """Called with each array that pandas makes from this one's codes."""

    def _from_backing_data(self, arr: np.ndarray) -> Self:
        subset = super()._from_backing_data(arr)
        self.pass_on(subset)
        return subset


class FrameSubclass(pd.DataFrame):
    """A DataFrame whose methods return its own class, without a second pass through `__init__`."""

    @property
    def _constructor(self) -> type[Self]:
        return type(self)

    @staticmethod
    def _constructor_sliced(data: object = None, *args: Any, **options: Any) -> pd.Series:
        """pandas' hook for a subclass's columns. Ours are Series, so one is kept as it is."""
        is_ready = type(data) is pd.Series and not args and not options
        return data if is_ready else pd.Series(data, *args, **options)

    def _constructor_from_mgr(self, mgr: object, axes: Sequence[pd.Index]) -> Self:
        return self._from_mgr(mgr, axes)


class LocIndexer(_LocIndexer):
    """`d.loc`, in which a Series always pairs by label.

    For a new column pandas would call `d[name] = series`, which a frame of ours reads otherwise.
    """

    def __setitem__(self, key: object, value: object) -> None:
        if type(key) is tuple and isinstance(value, pd.Series) and len(key) == 2:
            is_new = pd.api.types.is_scalar(key[1]) and key[1] not in self.obj.columns
            if is_new and isinstance(key[0], slice) and len(self.obj):
                value = pd.Series(value).reindex(self.obj.index)
        super().__setitem__(key, value)


def refusing_dtype(dtype: np.dtype, refuse: Callable[[], NoReturn]) -> ExtensionDtype:
    """A dtype that no indexer accepts: each of them first asks whether its key is a mask."""

    class Refusing(NumpyEADtype):
        _is_boolean = property(lambda self: refuse())

    return Refusing(dtype)


class RefusesToReindex:
    """`reindex` first asks its labels whether they are the frame's own Index."""

    def refuse(self) -> NoReturn:
        """Raise the error that says why."""
        raise NotImplementedError

    _id = property(lambda self: self.refuse())
