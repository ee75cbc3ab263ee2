"""Joining vectors and matrices side by side, or one above another."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.base.arguments import as_elements, dots, flag, shaped_like, without_time_class
from rstyle.base.matrices.lists import list_matrix
from rstyle.base.matrices.rbind_frames import stacked
from rstyle.base.time_series.series import Timed
from rstyle.base.time_series.window import bind_series
from rstyle.base.vectors.classes import is_null
from rstyle.base.vectors.repetition import resized
from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, to_matrix
from rstyle.objects.assembly import assembled, side_by_side
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import label_texts
from rstyle.objects.list_matrix import ListMatrix
from rstyle.objects.storage import coerce, common_kind
from rstyle.syntax.caller import Given, call_site


def cbind(
    *values: object, deparse_level: int = 1, stringsAsFactors: bool = False, **named: object
) -> Any:
    """Columns side by side: a frame if any argument is one, and otherwise a matrix.

    >>> cbind(a=c(1, 2), b=0)
         a b
    [1,] 1 0
    [2,] 2 0
    """
    given = _arguments(cbind, values, named)
    if any(isinstance(argument.value, Frame) for argument in given):
        present = [x for x in given if not is_null(x.value)]
        return assembled(
            *side_by_side(present, flag(stringsAsFactors, "stringsAsFactors")), present
        )
    _refuse_factors(stringsAsFactors)
    if any(isinstance(argument.value, Timed) for argument in given):
        return bind_series(call_site(cbind).arguments(values, named), union=True)
    return _bound(_labelled(given, deparse_level), by_row=False)


def rbind(
    *values: object,
    deparse_level: int = 1,
    make_row_names: bool = True,
    stringsAsFactors: bool = False,
    **named: object,
) -> Any:
    """Rows one above another. Frames are matched by their column names.

    >>> rbind(first=c(1, 2), second=c(3, 4))
           [,1] [,2]
    first     1    2
    second    3    4
    """
    given = _arguments(rbind, values, named)
    if any(isinstance(argument.value, Frame) for argument in given):
        return stacked(
            _labelled(given, 0), make_row_names, flag(stringsAsFactors, "stringsAsFactors")
        )
    _refuse_factors(stringsAsFactors)
    return _bound(_labelled(given, deparse_level), by_row=True)


def _refuse_factors(stringsAsFactors: bool) -> None:
    if flag(stringsAsFactors, "stringsAsFactors"):
        raise RError("a matrix cannot hold factors; for stringsAsFactors, use data_frame")


def _is_matrix(x: object) -> bool:
    return isinstance(x, Matrix) and x.ndim == 2


def _is_line(x: object) -> bool:
    return type(x) is RList or getattr(x, "ndim", 2) == 1


def _arguments(
    function: Callable[..., Any], values: tuple[Any, ...], named: dict[str, Any]
) -> list[Given]:
    """The arguments as R values, with the source of unnamed vectors, which may label them."""
    given = [Given(name, as_r(value), None) for name, value in dots(values, named)]
    has_frame = any(isinstance(value, Frame) for _, value, _ in given)
    unnamed = (value for name, value, _ in given if not name)
    if not any(_is_line(x) or (has_frame and isinstance(x, Matrix)) for x in unnamed):
        return given
    written = call_site(function).arguments(values, named)
    return [argument._replace(node=source.node) for argument, source in zip(given, written)]


def _labelled(given: Sequence[Given], level: int) -> list[tuple[str, Any]]:
    """At level 1 an unnamed vector takes its variable's name, and at level 2 any source text."""
    return [((x.name, x.heading, x.label)[min(int(level), 2)] or "", x.value) for x in given]


def _bound(pairs: Sequence[tuple[str, Any]], by_row: bool) -> Matrix | ListMatrix | None:
    if any(isinstance(x, RList) for _, x in pairs):
        return _bound_lists(pairs, by_row)
    if not by_row:
        return _columns(pairs, "rows")
    bound = _columns([(name, x.T if _is_matrix(x) else x) for name, x in pairs], "columns")
    return None if bound is None else bound.T


def _bound_lists(pairs: Sequence[tuple[str, Any]], by_row: bool) -> Matrix | ListMatrix:
    """Bind the elements' positions, and then put each element in its place."""
    elements: list[Any] = []
    numbered = []
    for name, x in pairs:
        own = as_elements(x)
        positions = np.arange(len(own)) + len(elements)
        shaped = x.places if isinstance(x, ListMatrix) else x
        numbered.append((name, None if is_null(x) else shaped_like(shaped, positions)))
        elements += own
    return list_matrix(elements, to_matrix(_bound(numbered, by_row)))


def _columns(pairs: Sequence[tuple[str, Any]], across: str) -> Matrix | None:
    parts = [(name, x if _is_matrix(x) else _codes(x)) for name, x in pairs if not is_null(x)]
    if not parts:
        return None
    height = _height([part for _, part in parts], across)
    parts = [(name, x) for name, x in parts if _is_matrix(x) or len(x) or not height]
    blocks = [x if _is_matrix(x) else _as_column(name, x, height) for name, x in parts]
    kind = common_kind(block.kind for block in blocks)
    values = np.concatenate([coerce(block.values, block.kind, kind).T for block in blocks]).T
    rows = next((block.dimnames[0] for block in blocks if block.dimnames[0] is not None), None)
    sparse = next((x for x in blocks if hasattr(type(x), "is_s4")), None)
    family = sparse.family if sparse is not None and kind == "double" else Matrix
    return family(values, kind, [rows, _column_names(blocks)])


def _codes(x: object) -> Any:
    cells = as_cells(x)
    if isinstance(cells, Factor):
        return cells.numbers().with_names(cells.names)
    return without_time_class(cells)


def _height(parts: Sequence[Any], across: str) -> int:
    heights = [len(part) for part in parts if _is_matrix(part)] or [max(map(len, parts))]
    if len(set(heights)) > 1:
        raise RError(f"the matrices must have the same number of {across}, not {heights}")
    for part in parts:
        if len(part) and (heights[0] % len(part) or len(part) > max(heights[0], 1)):
            raise RError(f"a vector of {len(part)} values cannot fill {heights[0]} {across}")
    return heights[0]


def _as_column(name: str, cells: Vector, height: int) -> Matrix:
    rows = cells.names if len(cells) == height else None
    values = resized(cells, height).values[:, None]
    return Matrix(values, cells.kind, [rows, [name] if name else None])


def _column_names(blocks: Sequence[Matrix]) -> list[str] | None:
    if all(block.dimnames[1] is None for block in blocks):
        return None
    return [
        name
        for block in blocks
        for name in (
            [""] * block.shape[1] if block.dimnames[1] is None else label_texts(block.dimnames[1])
        )
    ]
