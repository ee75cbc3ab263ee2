"""Values of any shape set side by side as a frame: the core of `data_frame` and `cbind`."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.convert import as_cells, as_factor
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.labels import as_labels, as_names, is_automatic, label_texts, object_index
from rstyle.objects.list_matrix import ListMatrix
from rstyle.objects.matrix import Matrix, Table
from rstyle.objects.protocol import as_r
from rstyle.objects.rlist import RList, Tabular
from rstyle.objects.vector import Vector
from rstyle.syntax.caller import Given
from rstyle.syntax.names import syntactic_names

Columns = list[tuple[str, Any]]


def side_by_side(given: Sequence[Given], factors: bool = False) -> tuple[Columns, pd.Index | None]:
    """Every argument's named columns at one length, and the first usable row names.

    With `factors`, text becomes factors, unless it is in a frame already.
    """
    parts = [_part(x.value, x.name, x.label or f"V{j}") for j, x in enumerate(given, start=1)]
    if factors:
        parts = [
            (part if isinstance(x.value, pd.DataFrame) else text_as_factors(part), labels)
            for x, (part, labels) in zip(given, parts)
        ]
    columns = [column for part, _ in parts for column in part]
    rows = max((len(cells) for _, cells in columns), default=0)
    usable = [labels for _, labels in parts if labels is not None and can_name_rows(labels, rows)]
    index = min(usable, key=is_automatic, default=None)
    return [(name, _repeated(name, cells, rows)) for name, cells in columns], index


def text_as_factors(columns: Columns) -> Columns:
    """The columns, with a factor in place of each that holds text."""
    return [(name, as_factor(cells) if _is_text(cells) else cells) for name, cells in columns]


def _is_text(cells: Any) -> bool:
    return isinstance(cells, Vector) and cells.kind == "character"


def can_name_rows(labels: pd.Index, rows: int) -> bool:
    """Whether there is a distinct label for each row."""
    return len(labels) == rows and labels.is_unique and not labels.to_flat_index().hasnans


def as_row_names(labels: pd.Index | None) -> pd.Index | None:
    """A matrix's row names as a frame takes them: made into distinct names, if any repeats."""
    if labels is None or labels.is_unique:
        return labels
    return as_labels(syntactic_names([name or "NA" for name in label_texts(labels)], unique=True))


def matrix_columns(x: Matrix | ListMatrix, stem: str) -> Iterator[tuple[str, Vector]]:
    """Each column under its name, or else under `stem` and its number."""
    if isinstance(x, ListMatrix):
        yield from zip((name for name, _ in matrix_columns(x.places, stem)), x.columns())
        return
    columns = x.values.reshape(len(x), math.prod(x.shape[1:]), order="F").T
    labels = x.dimnames[1] if x.ndim == 2 else _crossed_names(x)
    names = [""] * len(columns) if labels is None else label_texts(labels)
    for j, (name, values) in enumerate(zip(names, columns), start=1):
        yield name or f"{stem if labels is None else 'V'}{j}", Vector(values, x.kind)


def _crossed_names(x: Matrix) -> pd.Index | None:
    """The names along every dimension but the first, or else numbers, joined by dots."""
    if all(names is None for names in x.dimnames[1:]):
        return None
    axes = [
        [str(i + 1) for i in range(extent)] if names is None else label_texts(names)
        for names, extent in zip(x.dimnames[:0:-1], x.shape[:0:-1])
    ]
    return object_index(".".join(x or "NA" for x in place[::-1]) for place in product(*axes))


def combinations(axes: Columns) -> Columns:
    """Every combination of the values, the first varying fastest."""
    extents = [len(cells) for _, cells in axes]
    places = np.unravel_index(np.arange(math.prod(extents)), extents, order="F") if axes else ()
    return [
        (name or f"Var{j}", cells.with_names(None).at(at))
        for j, ((name, cells), at) in enumerate(zip(axes, places), start=1)
    ]


def in_order_of_appearance(cells: Any) -> Any:
    """Text as a factor whose levels are not sorted; other cells as they are."""
    return Factor.of(*pd.factorize(cells.values)) if _is_text(cells) else cells


def cells_as_rows(x: Table, response: str = "Freq") -> Columns:
    """A table's levels as factors, and its cells."""
    levels = [
        as_r([str(i + 1) for i in range(extent)] if names is None else label_texts(names))
        for names, extent in zip(x.dimnames, x.shape)
    ]
    axes = list(zip(x.titles or [""] * x.ndim, map(in_order_of_appearance, levels)))
    names, columns = zip(*combinations(axes), (response, x.flat()))
    return list(zip(syntactic_names(names, unique=True), columns))


def _part(x: Any, name: str, source: str) -> tuple[Columns, pd.Index | None]:
    """The named columns that one argument brings, and the row names that it offers."""
    value = x.tabulated() if isinstance(x, Tabular) else as_r(x)
    if value is None:
        return [], None
    if isinstance(value, Table):
        columns, labels = cells_as_rows(value), None
    elif isinstance(value, Frame):
        columns, labels = list(value.vectors()), value.index
    elif isinstance(value, ListMatrix):
        columns, labels = list(matrix_columns(value, "")), value.places.dimnames[0]
    elif isinstance(value, RList):
        items = (Given("NA" if key is None else key, part, None) for key, part in value.items())
        columns, labels = side_by_side(list(items))
    elif isinstance(value, Matrix) and value.ndim > 1:
        labels = _from_names(as_row_names(value.dimnames[0]))
        if value.shape[1:] == (1,) and value.dimnames[1] is None:
            return [(source, value.flat())], labels
        columns = list(matrix_columns(value, ""))
    else:
        cells = as_cells(value, source)
        return [(source, cells)], _from_names(cells.names)
    if name and len(columns) > 1:
        columns = [(f"{name}.{inner}", cells) for inner, cells in columns]
    return columns, labels


def _from_names(names: pd.Index | None) -> pd.Index | None:
    return None if names is None else as_names(names)


def _repeated(name: str, cells: Any, rows: int) -> Any:
    if len(cells) == rows:
        return cells
    if not len(cells) or rows % len(cells):
        raise RError(
            f"the columns differ in length: {name!r} has {len(cells)} values "
            f"and the longest has {rows}"
        )
    return cells.at(np.arange(rows) % len(cells))


def assembled(columns: Columns, index: pd.Index | None, sources: Sequence[Given]) -> Frame:
    """A frame of what `side_by_side` found among the `sources`."""
    frame = Frame.of(columns, index)
    of_frames = (x.value.index for x in sources if isinstance(x.value, pd.DataFrame))
    is_inherited = not sources or any(index is labels for labels in of_frames)
    is_plain = index is None or is_automatic(index) or is_inherited
    return frame if is_plain else with_text_row_names(frame)


def with_text_row_names(frame: Frame) -> Frame:
    """`frame`, whose row labels were names of cells. They are text to R, even if they are 1..n."""
    if frame.index.dtype.kind == "i" and not is_automatic(index := as_names(frame.index)):
        frame.index = index
        frame.attrs["r"] = frame.attrs.get("r", {}) | {"text_row_names": True}
    return frame
