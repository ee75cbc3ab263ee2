"""A frame's columns that are a matrix in R, as those from `scale` and `aggregate` are.

pandas holds them as plain columns. A note in the frame's `attrs` tells what R would show. It has
only lists, text and numbers, since pandas writes `attrs` into some files.
"""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, TypedDict

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from rstyle.objects.labels import label_texts
from rstyle.objects.matrix import Matrix
from rstyle.objects.protocol import as_r
from rstyle.objects.vector import Vector

if TYPE_CHECKING:
    from rstyle.objects.frame import Frame

_NOTE = "matrix columns"
_SCALING = ("scaled:center", "scaled:scale")


class _Note(TypedDict):
    columns: list[str]
    """The labels that its columns have in the frame."""
    colnames: list[str] | None
    has_rownames: bool
    scaling: dict[str, list[float]]


def note_matrix(
    frame: pd.DataFrame, name: Hashable, value: object, columns: Sequence[str] = ()
) -> None:
    """Record whether `value`, from which the column `name` or these `columns` come, is a matrix."""
    is_matrix = type(value) is Matrix and value.shape == (len(frame), len(columns) or 1)
    if not (isinstance(name, str) and (is_matrix or _NOTE in frame.attrs)):
        return
    notes = {key: note for key, note in _notes(frame).items() if key != name}
    if is_matrix and isinstance(value, Matrix):
        rownames, colnames = value.dimnames
        notes[name] = _Note(
            columns=list(columns) or [name],
            colnames=None if colnames is None else label_texts(colnames),
            has_rownames=rownames is not None,
            scaling={
                k: as_r(v).values.tolist() for k, v in value.attributes.items() if k in _SCALING
            },
        )
    _set_notes(frame, notes)


def forget_scaling(rows: pd.DataFrame) -> None:
    """Some rows of a matrix have none of its attributes."""
    if _NOTE in rows.attrs:
        _set_notes(rows, {name: note | {"scaling": {}} for name, note in _notes(rows).items()})


def matrix_places(frame: pd.DataFrame) -> dict[str, range]:
    """The positions from 0 of each matrix whose columns are still numbers, and side by side."""
    places, labels = {}, list(frame.columns) if _NOTE in frame.attrs else []
    for name, note in _notes(frame).items():
        own = note["columns"]
        start = labels.index(own[0]) if own[0] in labels else 0
        at = range(start, start + len(own))
        types = set(frame.dtypes.iloc[at.start : at.stop])
        if labels[at.start : at.stop] == own and len(types) == 1 and is_numeric_dtype(*types):
            places[name] = at
    return places


def columns_as_in_r(frame: "Frame") -> list[tuple[str, object]]:
    """Each column under its name, with a matrix in place of those that are one."""
    columns: list[tuple[str, object]] = list(frame.vectors())
    for name, at in sorted(matrix_places(frame).items(), key=lambda item: -item[1].start):
        columns[at.start : at.stop] = [(name, matrix_column(frame, name))]
    return columns


def matrix_column(frame: "Frame", name: str) -> Matrix:
    """One of the `matrix_places`, as the matrix that R has."""
    note = _notes(frame)[name]
    columns = [frame.vector(j) for j in matrix_places(frame)[name]]
    values = np.column_stack([cells.values for cells in columns])
    dimnames = [frame.index if note["has_rownames"] else None, note["colnames"]]
    scaling = {k: Vector(np.array(v), names=note["colnames"]) for k, v in note["scaling"].items()}
    return Matrix(values, columns[0].kind, dimnames, attributes=scaling)


def _notes(frame: pd.DataFrame) -> dict[str, _Note]:
    return frame.attrs.get(_NOTE, {})


def _set_notes(frame: pd.DataFrame, notes: dict[str, _Note]) -> None:
    others = {key: value for key, value in frame.attrs.items() if key != _NOTE}
    frame.attrs = others | {_NOTE: notes} if notes else others
