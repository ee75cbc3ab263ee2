"""`rbind` where a data frame takes part."""

from collections.abc import Sequence, Sized
from typing import Any

import pandas as pd

from rstyle.base.arguments import as_elements, as_kind
from rstyle.base.vectors.classes import is_null
from rstyle.base.vectors.combining import join_cells, join_factors
from rstyle.base.vectors.repetition import resized
from rstyle.errors import RError
from rstyle.format.kinds import Duration
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_vector
from rstyle.objects.assembly import text_as_factors
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import as_labels, counts_rows, label_texts
from rstyle.syntax.names import unique_names

_Pairs = Sequence[tuple[str, Any]]


def stacked(pairs: _Pairs, make_row_names: bool, factors: bool = False) -> Frame:
    """A frame of all the rows. A vector or a list is one row.

    With `factors`, text becomes factors, unless a frame settles each column's kind.
    """
    frames = [value for _, value in pairs if isinstance(value, Frame)]
    given = [(name, x) for name, x in pairs if not is_null(x) and 0 not in getattr(x, "shape", ())]
    if not given:
        return next((frame for frame in frames if frame.shape[1]), frames[0]).copy()
    model = next((x for _, x in given if isinstance(x, Frame)), None)
    if model is None and not isinstance(given[0][1], Matrix):
        model = next((frame for frame in frames if frame.shape[1]), None)
    names = _default_names(given[0][1]) if model is None else label_texts(model.columns)
    blocks = [_block(value, names) for _, value in given]
    columns = [_joined_column(parts) for parts in zip(*blocks)]
    index = _stacked_labels(given, [len(block[0]) for block in blocks]) if make_row_names else None
    named = list(zip(names, columns))
    if model is None:
        return type(frames[0]).of(text_as_factors(named) if factors else named, index)
    return type(frames[0]).of(named, index).with_attributes_of(model)


def _row_labels(x: object) -> pd.Index | None:
    if isinstance(x, Frame):
        return x.index
    return x.dimnames[0] if isinstance(x, Matrix) and x.ndim == 2 else None


def _default_names(x: Sized) -> list[str]:
    if isinstance(x, Matrix) and x.ndim == 2:
        labels, width = x.dimnames[1], x.shape[1]
    else:
        labels, width = as_elements(x).element_names, len(x)
    return [f"V{j + 1}" for j in range(width)] if labels is None else label_texts(labels)


def _block(x: object, names: list[str]) -> list[Any]:
    """The cells that one argument adds to each column."""
    if isinstance(x, Frame):
        own, columns = label_texts(x.columns), [x.vector(j, False) for j in range(x.shape[1])]
    elif isinstance(x, Matrix) and x.ndim == 2:
        own, columns = _default_names(x), [Vector(values, x.kind) for values in x.values.T]
    elif isinstance(x, RList):
        own = names if x.element_names is None else x.keys()
        columns = [as_cells(element) for element in x]
    else:
        cells = as_cells(x)
        cells = resized(cells, len(names)) if len(cells) == 1 else cells
        own, columns = names, [cells[j : j + 1] for j in range(len(cells))]
    if len(columns) != len(names):
        raise RError(f"the frame has {len(names)} columns, but what is added has {len(columns)}")
    if own == names:
        return columns
    if lacking := [name for name in names if name not in own]:
        raise RError(f"the column names do not match: {lacking} are not among {own}")
    return [columns[own.index(name)] for name in names]


def _joined_column(parts: Sequence[Any]) -> Any:
    """A factor gains any new levels; below another kind of column, it gives its labels."""
    if not isinstance(parts[0], Factor):
        joined, first = join_cells([as_vector(part) for part in parts]), parts[0].kind
        return Vector(as_kind(joined, first), first) if isinstance(first, Duration) else joined
    return join_factors([_as_factor_like(part, parts[0]) for part in parts])


def _as_factor_like(cells: Vector | Factor, model: Factor) -> Factor:
    if isinstance(cells, Factor):
        return cells
    labels = as_kind(cells, "character")
    levels = pd.Index(dict.fromkeys([*model.levels, *filter(pd.notna, labels)]), dtype=object)
    return Factor.of(levels.get_indexer(labels), levels, model.ordered)


def _stacked_labels(given: _Pairs, heights: list[int]) -> pd.Index | None:
    """Rows that were merely numbered are numbered on; true names are kept and made distinct."""
    if all(not name and _is_numbered(value) for name, value in given):
        return None
    labels: list[str] = []
    is_plain = True
    for (name, value), height in zip(given, heights):
        own = _row_labels(value)
        is_plain &= not name and _is_numbered(value)
        if own is None or (is_plain and _is_numbered(value)):
            first = 1 if name or (isinstance(value, Matrix) and not is_plain) else len(labels) + 1
            own = pd.RangeIndex(first, first + height)
        texts = label_texts(own)
        labels += [name] if name and height == 1 else [f"{name}.{t}" if name else t for t in texts]
    return as_labels(unique_names(labels, sep=""))


def _is_numbered(x: object) -> bool:
    labels = _row_labels(x)
    return labels is None or counts_rows(labels)
