"""The arguments that readers and writers share: classes, choices of columns, and row names."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, doubles
from rstyle.errors import RError, did_you_mean, warn
from rstyle.objects.convert import as_vector
from rstyle.objects.labels import label_texts, text_index
from rstyle.objects.storage import LONGEST, coerce, is_missing
from rstyle.objects.vector import Vector

_CLASSES = (
    "logical",
    "integer",
    "numeric",
    "double",
    "character",
    "factor",
    "Date",
    "POSIXct",
    "NULL",
)


def texts_of(x: object, argument: str) -> list[Any]:
    """An argument's values as text, with None for NA."""
    if isinstance(x, str):
        return [x]
    cells = as_vector(x, argument)
    return coerce(cells.values, cells.kind, "character").tolist()


def optional_limit(x: object, argument: str) -> int | None:
    """The most to read. As in R, anything but a positive number means no limit."""
    limit = doubles(x, argument)
    return count(x, argument) if ((limit >= 1) & (limit <= LONGEST)).any() else None


def column_classes(colClasses: object, names: list[str]) -> list[str | None]:
    """The class declared for each column, or None where it is to be inferred."""
    if colClasses is None:
        return [None] * len(names)
    classes = texts_of(colClasses, "colClasses") or [None]
    for class_ in classes:
        if class_ is not None and class_ not in _CLASSES:
            raise RError(f"'colClasses' must be among {', '.join(_CLASSES)} and NA, not {class_!r}")
    labels = as_vector(colClasses).names
    if labels is None:
        if len(classes) > len(names):
            warn(f"there are {len(names)} columns, but {len(classes)} colClasses")
        return [classes[j % len(classes)] for j in range(len(names))]
    by_name = dict(zip(label_texts(labels), classes))
    for unknown in sorted(by_name.keys() - set(names)):
        warn(f"colClasses names {unknown!r}, which is no column{did_you_mean(unknown, names)}")
    return [by_name.get(name) for name in names]


def kept_as_is(as_is: object, names: list[str]) -> list[bool]:
    """Whether each column's text stays text, from flags, column numbers or column names."""
    if isinstance(as_is, bool):
        return [as_is] * len(names)
    cells = as_vector(as_is, "as_is")
    if cells.kind != "logical":
        chosen = {column_position(each, names, "as_is") for each in cells}
        return [j in chosen for j in range(len(names))]
    if len(cells) not in (1, len(names)) or is_missing(cells.values).any():
        raise RError(f"'as_is' must be True or False, once or for each of {len(names)} columns")
    return np.resize(cells.values, len(names)).tolist()


def column_position(column: str | float, names: list[str], argument: str) -> int:
    """The position from 0 of a column that is given by its name or by its number from 1."""
    if isinstance(column, str):
        if column in names:
            return names.index(column)
        raise RError(
            f"'{argument}' names {column!r}, which is no column{did_you_mean(column, names)}"
        )
    if isinstance(column, bool) or not 1 <= float(column) <= len(names):
        raise RError(
            f"'{argument}' must name a column or number it from 1 to {len(names)}, not {column}"
        )
    return int(column) - 1


def row_index(labels: Vector, rows: int, remedy: str = "") -> pd.Index:
    """Row names, which R wants complete and distinct."""
    if len(labels) != rows:
        raise RError(f"invalid 'row_names' length: {len(labels)} names for {rows} rows")
    if is_missing(labels.values).any():
        raise RError(f"missing values in 'row_names' are not allowed{remedy}")
    if labels.kind == "integer":
        index = pd.Index(labels.values)
    else:
        index = text_index(coerce(labels.values, labels.kind, "character"))
    if not index.is_unique:
        repeated = index[index.duplicated()][0]
        raise RError(f"duplicate 'row_names' are not allowed, but {repeated} repeats{remedy}")
    return index
