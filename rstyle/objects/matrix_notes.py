"""A frame's columns that are a matrix in R, as those from `scale` and `aggregate` are.

pandas holds them as plain columns. A note in the frame's `attrs` tells what R would show. Each
is JSON text, since pandas writes `attrs` into some files and deep-copies them at every step.
"""

import json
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
        note = _Note(
            columns=list(columns) or [name],
            colnames=None if colnames is None else label_texts(colnames),
            has_rownames=rownames is not None,
            scaling={
                k: as_r(v).values.tolist() for k, v in value.attributes.items() if k in _SCALING
            },
        )
        notes[name] = json.dumps(note)
    _set_notes(frame, notes)


def forget_scaling(rows: pd.DataFrame) -> None:
    """Some rows of a matrix have none of its attributes."""
    if _NOTE in rows.attrs:
        plain = {name: _read(note) | {"scaling": {}} for name, note in _notes(rows).items()}
        _set_notes(rows, {name: json.dumps(note) for name, note in plain.items()})


def matrix_places(frame: pd.DataFrame, only: str | None = None) -> dict[str, range]:
    """The positions from 0 of each matrix whose columns are still numbers, and side by side."""
    notes = _notes(frame)
    if not (names := [name for name in notes if only in (None, name)]):
        return {}
    places, labels, dtypes = {}, list(frame.columns), list(frame.dtypes)
    starts = {label: j for j, label in reversed(list(enumerate(labels)))}
    for name in names:
        own = _read(notes[name])["columns"]
        at = range(start := starts.get(own[0], 0), start + len(own))
        types = set(dtypes[at.start : at.stop])
        if labels[at.start : at.stop] == own and len(types) == 1 and is_numeric_dtype(*types):
            places[name] = at
    return places


def columns_as_in_r(frame: "Frame") -> list[tuple[str, object]]:
    """Each column under its name, with a matrix in place of those that are one."""
    columns: list[tuple[str, object]] = list(frame.vectors())
    for name, at in sorted(matrix_places(frame).items(), key=lambda item: -item[1].start):
        columns[at.start : at.stop] = [(name, matrix_column(frame, name, at))]
    return columns


def matrix_column(frame: "Frame", name: str, at: range) -> Matrix:
    """One of the `matrix_places`, as the matrix that R has."""
    note, columns = _read(_notes(frame)[name]), [frame.vector(j) for j in at]
    values = np.column_stack([cells.values for cells in columns])
    dimnames = [frame.index if note["has_rownames"] else None, note["colnames"]]
    scaling = {k: Vector(np.array(v), names=note["colnames"]) for k, v in note["scaling"].items()}
    return Matrix(values, columns[0].kind, dimnames, attributes=scaling)


def _read(note: str) -> _Note:
    return json.loads(note)


def _notes(frame: pd.DataFrame) -> dict[str, str]:
    return frame.attrs.get(_NOTE, {})


def _set_notes(frame: pd.DataFrame, notes: dict[str, str]) -> None:
    others = {key: value for key, value in frame.attrs.items() if key != _NOTE}
    frame.attrs = others | {_NOTE: notes} if notes else others
