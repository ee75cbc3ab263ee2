"""Names for the kinds of value that rstyle's functions take and return.

A parameter that takes any value at all is annotated `object`, and a flag `bool`.
"""

import datetime
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol, SupportsFloat, Union

import numpy as np
import pandas as pd
from typing_extensions import TypeAliasType

from rstyle.objects import Frame, Matrix, RList, Vector

if TYPE_CHECKING:
    from rstyle.formulas.model_terms import Terms
    from rstyle.formulas.notation import Formula


class ArrowLike(Protocol):
    """A polars or Arrow table or column."""

    def __arrow_c_stream__(self, requested_schema: None = None) -> object: ...


Scalar = TypeAliasType("Scalar", bool | int | float | str | np.generic | datetime.date)
"""One cell."""

NumberLike = TypeAliasType("NumberLike", SupportsFloat)
"""One number: Python's, numpy's, or a vector of length one."""

TextLike = TypeAliasType("TextLike", str | Vector)
"""One string: Python's, or a vector of length one."""

VectorLike = TypeAliasType("VectorLike", Scalar | Iterable[object] | ArrowLike)
"""A vector, factor, column, Series, array, list or range, or one cell."""

MatrixLike = TypeAliasType("MatrixLike", Matrix | pd.DataFrame | np.ndarray | VectorLike)
"""A matrix, table, frame, array or list of rows. A vector is one column."""

ListLike = TypeAliasType("ListLike", RList | Mapping[str, object] | Iterable[object])
"""R's list, or a dict, list or tuple in its place."""

DataLike = TypeAliasType("DataLike", pd.DataFrame | RList | Mapping[str, object] | ArrowLike)
"""A pandas, polars or Arrow table, or a dict or list of columns."""

FormulaLike = TypeAliasType("FormulaLike", Union[str, "Formula", "Terms"])
"""A formula, usually as text: "y ~ x"."""

FunctionLike = TypeAliasType("FunctionLike", Callable[..., Any] | str)
"""A function, or the name of one."""

FileLike = TypeAliasType("FileLike", str | os.PathLike[str])
"""A file's path, or a URL where one is read."""

Cellwise = TypeAliasType("Cellwise", Vector | Matrix | Frame | float)
"""The result of arithmetic on each cell, which has the form of its argument."""

# A type checker makes the caller rule out every member of a union. Overloads spare them that where
# the arguments' types settle the result. Where the values do, as when the mean of dates is a date,
# a return type gives its rarer members as a name for Any, as typeshed does.

LikeInput = TypeAliasType("LikeInput", Any)
"""Or the form of the argument: a Python scalar for a scalar, and a matrix, list or date for one."""

MaybeNone = TypeAliasType("MaybeNone", Any)
"""Or None, for an argument that lacks the thing asked for, as a vector lacks rows."""
