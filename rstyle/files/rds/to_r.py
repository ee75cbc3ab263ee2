"""From rstyle's values to R's objects."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from rstyle.base.arguments import as_kind
from rstyle.base.time_series.series import Timed
from rstyle.base.vectors.classes import class_
from rstyle.base.vectors.conversion import time_attributes
from rstyle.errors import RError
from rstyle.files.rds.nodes import NA_DOUBLE_BITS, NA_INTEGER, NA_INTEGER64, Node, Type
from rstyle.format.kinds import is_temporal
from rstyle.format.nan import is_undefined
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_r
from rstyle.objects.convert import describe
from rstyle.objects.labels import distinct_labels, is_automatic, label_texts
from rstyle.objects.levels import NA_LEVEL
from rstyle.objects.list_matrix import ListMatrix
from rstyle.objects.storage import LARGEST_EXACT, LONGEST, NUMERIC_KINDS


def to_r(x: object) -> Node:
    """`x` as one of R's objects. Only data can be one."""
    value = as_r(x)
    if value is None:
        return Node(Type.NULL)
    if isinstance(value, Frame):
        return _frame(value)
    if isinstance(value, ListMatrix):
        return Node(Type.LIST, list(map(to_r, value)), _array(value.places).attributes)
    if isinstance(value, RList):
        return _with_names(Node(Type.LIST, list(map(to_r, value))), value.element_names)
    if isinstance(value, Factor):
        return _with_names(_factor(value), value.names)
    if isinstance(value, Vector):
        return _with_names(_with_attributes(_cells(value), value), value.names)
    if isinstance(value, Matrix):
        return _with_attributes(_array(value), value)
    raise RError(f"only data can be saved for R, not {describe(value)}; save a fit with pickle")


def _strings(texts: Iterable[str | None]) -> Node:
    return Node(Type.CHARACTER, list(texts))


def _integers(values: Iterable[int]) -> Node:
    return Node(Type.INTEGER, np.asarray(values))


def _with_names(node: Node, names: pd.Index | None) -> Node:
    if names is not None:
        node.attributes["names"] = _strings(label_texts(names))
    return node


def _with_attributes(node: Node, value: Vector | Factor | Matrix) -> Node:
    attributes = value.attributes | (value.r_attributes() if isinstance(value, Timed) else {})
    node.attributes |= {name: to_r(attribute) for name, attribute in attributes.items()}
    return node


def _doubles(values: np.ndarray) -> Node:
    bits = np.where(np.isnan(values), np.nan, values).view(np.uint64)  # Without our mark.
    bits[np.isnan(values) & ~is_undefined(values)] = NA_DOUBLE_BITS
    return Node(Type.DOUBLE, bits.view(np.float64))


def _cells(cells: Vector) -> Node:
    if cells.kind == "character":
        return _strings(cells.values)
    if is_temporal(cells.kind):
        return _times(cells)
    if cells.kind == "double":
        return _doubles(cells.values)
    if cells.kind not in NUMERIC_KINDS:
        return _times(cells.to_pandas())
    whole = cells.to_pandas().astype("Int64")
    largest = whole.abs().fillna(0).to_numpy(np.int64).max(initial=0)
    if largest <= LONGEST:
        stored = Type.LOGICAL if cells.kind == "logical" else Type.INTEGER
        return Node(stored, whole.to_numpy(np.int32, na_value=NA_INTEGER))
    if largest <= LARGEST_EXACT:  # R's integers have 32 bits.
        return _doubles(whole.to_numpy(np.float64, na_value=np.nan))
    bits = whole.to_numpy(np.int64, na_value=NA_INTEGER64).view(np.float64)
    return Node(Type.DOUBLE, bits, {"class": _strings(["integer64"])})


def _times(cells: Vector) -> Node:
    node = _doubles(as_kind(cells, "double"))
    described = {"class": class_(cells)} | time_attributes(cells.kind)
    node.attributes = {name: to_r(texts) for name, texts in described.items()}
    return node


def _factor(factor: Factor) -> Node:
    node = _integers(np.where(factor.codes < 0, NA_INTEGER, factor.codes.astype(np.int32) + 1))
    node.attributes["levels"] = _strings(None if x is NA_LEVEL else x for x in factor.levels)
    node.attributes["class"] = _strings(["ordered"] * factor.ordered + ["factor"])
    return _with_attributes(node, factor)


def _array(array: Matrix) -> Node:
    node = _cells(array.flat())
    node.attributes["dim"] = _integers(array.shape)
    if array.titles or any(labels is not None for labels in array.dimnames):
        along = [Node(Type.NULL) if x is None else _strings(label_texts(x)) for x in array.dimnames]
        titles = {"names": _strings(array.titles)} if array.titles else {}
        node.attributes["dimnames"] = Node(Type.LIST, along, titles)
    if isinstance(array, Table):
        node.attributes["class"] = _strings(["table"])
    return node


def _frame(frame: Frame) -> Node:
    columns = [to_r(cells) for _, cells in frame.vectors()]
    attributes = {"class": _strings(["data.frame"]), "row.names": _row_names(frame.index)}
    return _with_names(Node(Type.LIST, columns, attributes), frame.columns)


def _row_names(index: pd.Index) -> Node:
    if is_automatic(index) or not len(index):
        return _integers([NA_INTEGER, -len(index)] if len(index) else [])
    if not index.is_unique:
        index = distinct_labels(index)
    are_integers = index.dtype == np.int64 and np.abs(index).max() <= LONGEST
    return _integers(index) if are_integers else _strings(x or "NA" for x in label_texts(index))
