"""purrr's `map` family."""

import functools
from collections.abc import Callable
from inspect import signature
from types import EllipsisType
from typing import Any

from rstyle import base
from rstyle.base import names
from rstyle.base.arguments import as_elements, as_kind
from rstyle.errors import RError
from rstyle.format.cells import Kind
from rstyle.objects import Frame, RList, Vector, as_vector, r
from rstyle.tidyverse.core.combining import combined, counted, missing, read_cells, type_label
from rstyle.tidyverse.dplyr.bind import bind_cols, bind_rows
from rstyle.typing import ListLike, VectorLike

Mapper = Callable[..., Any] | str | int
"""A function, or the name or the position from 1 of a part to take from each element."""

_ACCEPTED: dict[Kind, set[str]] = {
    "logical": {"lgl"}, "integer": {"lgl", "int", "dbl"}, "double": {"lgl", "int", "dbl"},
    "character": {"chr", "fct", "ord"},
}  # fmt: skip


def as_mapper(f: Mapper) -> Callable[..., Any]:
    """A function as it is, or one that takes a part of its argument."""
    if callable(f):
        return f
    return lambda x: (
        x[f] if isinstance(f, str) and not isinstance(x, RList | Frame) else r(x).item[f]
    )


def map_(_x: ListLike, _f: Mapper, *args: object, **kwargs: object) -> RList:
    """A list of a function's value for each element. Further arguments go to the function.

    >>> map_(data("cars"), max_).dist
    120.0
    """
    return pmap([_x], _f, *args, **kwargs)


def map2(_x: ListLike, _y: ListLike, _f: Mapper, *args: object, **kwargs: object) -> RList:
    """Like `map_`, for the elements of two lists in step.

    >>> unlist(map2([1, 2], [10, 20], lambda x, y: x + y))
    [1] 11 22
    """
    return pmap([_x, _y], _f, *args, **kwargs)


def imap(_x: ListLike, _f: Mapper, *args: object, **kwargs: object) -> RList:
    """Like `map_`, but the function also gets each element's name, or else its position.

    >>> unlist(imap(["a", "b"], paste0))
    [1] "a1" "b2"
    """
    labels = names(_x)
    keys = range(1, len(as_elements(_x)) + 1) if labels is None else labels
    return map2(_x, keys, _f, *args, **kwargs)


def pmap(_l: ListLike, _f: Mapper, *args: object, **kwargs: object) -> RList:
    """Like `map_`, for several lists in step. Those that have names are passed by name.

    >>> unlist(pmap({"x": [1, 2], "y": [10, 20]}, lambda x, y: x + y))
    [1] 11 22
    """
    outer = RList(_l) if isinstance(_l, list | tuple) else as_elements(_l, "_l")
    lists, function = [as_elements(each, "_x") for each in outer], as_mapper(_f)
    lengths = {len(each) for each in lists} - {1}
    if len(lengths) > 1:
        raise RError(f"the lists must have one length, or length 1, not {sorted(lengths)}")
    length = lengths.pop() if lengths else min(len(lists), 1)
    keys = [key.replace(".", "_") for key in outer.keys()]  # noqa: SIM118
    results = []
    for i in range(length):
        row = [(key, each[i % len(each)]) for key, each in zip(keys, lists)]
        named = {key: value for key, value in row if key}
        results.append(function(*(x for key, x in row if not key), *args, **named, **kwargs))
    return RList(results, lists[0].element_names if lists and len(lists[0]) == length else None)


def as_vector_of(kind: Kind, results: RList) -> Vector:
    """Single values as a vector of one kind."""
    cells = [read_cells(each, "a result") for each in results]
    for position, cell in enumerate(cells, start=1):
        is_fit = len(cell) == 1 and (type_label(cell) in _ACCEPTED[kind] or missing(cell).all())
        if not is_fit or (kind == "integer" and cell.values[0] % 1 > 0):
            raise RError(
                f"result {position} must be one {kind} value, not <{type_label(cell)}> "
                f"of length {len(cell)}"
            )
    whole = as_vector(combined(cells, "the results"))
    return Vector(as_kind(whole, kind), kind, results.element_names)


def _typed(mapper: Callable[..., RList], kind: Kind, suffix: str) -> Callable[..., Vector]:
    def typed(*args: object, **kwargs: object) -> Vector:
        return as_vector_of(kind, mapper(*args, **kwargs))

    typed.__signature__ = signature(mapper).replace(return_annotation=Vector)  # type: ignore[attr-defined]
    typed.__name__ = typed.__qualname__ = name = f"{mapper.__name__.rstrip('_')}_{suffix}"
    value = {"logical": "True", "character": '"a"'}.get(kind, "1")
    lists = {map2: "[1], [2]", pmap: "[[1], [2]]"}.get(mapper, "[1]")
    typed.__doc__ = f"""Like `{mapper.__name__}`, but gives a vector of {kind} values.

    >>> typeof({name}({lists}, lambda *_: {value}))
    {kind!r}
    """
    return typed


def _all_typed(mapper: Callable[..., RList]) -> list[Callable[..., Vector]]:
    return [_typed(mapper, *each) for each in zip(_ACCEPTED, ("lgl", "int", "dbl", "chr"))]


map_lgl, map_int, map_dbl, map_chr = _all_typed(map_)
map2_lgl, map2_int, map2_dbl, map2_chr = _all_typed(map2)
imap_lgl, imap_int, imap_dbl, imap_chr = _all_typed(imap)
pmap_lgl, pmap_int, pmap_dbl, pmap_chr = _all_typed(pmap)


def map_dfr(
    _x: ListLike, _f: Mapper, *args: object, _id: str | None = None, **kwargs: object
) -> Frame:
    """Like `map_`, with the results bound as rows.

    >>> map_dfr([1, 2], lambda k: data_frame(k=k, square=k**2))
      k square
    1 1      1
    2 2      4
    """
    return pmap_dfr([_x], _f, *args, _id=_id, **kwargs)


map_df = map_dfr


def map2_dfr(
    _x: ListLike, _y: ListLike, _f: Mapper, *args: object, _id: str | None = None, **kwargs: object
) -> Frame:
    """Like `map2`, with the results bound as rows.

    >>> nrow(map2_dfr([1, 2], [3, 4], lambda x, y: tibble(x=x, y=y)))
    2
    """
    return pmap_dfr([_x, _y], _f, *args, _id=_id, **kwargs)


def imap_dfr(
    _x: ListLike, _f: Mapper, *args: object, _id: str | None = None, **kwargs: object
) -> Frame:
    """Like `imap`, with the results bound as rows.

    >>> pull(imap_dfr(data("cars"), lambda x, name: tibble(name=name)))
    [1] "speed" "dist"
    """
    return bind_rows(_with_counts(imap(_x, _f, *args, **kwargs)), _id=_id)


def pmap_dfr(
    _l: ListLike, _f: Mapper, *args: object, _id: str | None = None, **kwargs: object
) -> Frame:
    """Like `pmap`, with the results bound as rows.

    >>> nrow(pmap_dfr(data("cars"), tibble))
    50
    """
    return bind_rows(_with_counts(pmap(_l, _f, *args, **kwargs)), _id=_id)


map2_df, pmap_df = map2_dfr, pmap_dfr


def _with_counts(results: RList) -> RList:
    """As for `sapply`, a result that is Python's `int` is an integer."""
    return RList(map(counted, results), results.element_names)


def map_dfc(_x: ListLike, _f: Mapper, *args: object, **kwargs: object) -> Frame:
    """Like `map_`, with the results bound as columns.

    >>> dim(map_dfc(data("cars"), range_))
    [1] 2 2
    """
    return bind_cols(_with_counts(map_(_x, _f, *args, **kwargs)))


def list_rbind(x: ListLike, *, names_to: str | None = None) -> Frame:
    """A list of frames as one.

    >>> nrow(list_rbind([data("cars"), data("cars")]))
    100
    """
    return bind_rows(x, _id=names_to)


def walk(_x: ListLike, _f: Mapper, *args: object, **kwargs: object) -> None:
    """Call a function on each element, for what it does.

    >>> walk(["a", "b"], writeLines)
    a
    b
    """
    map_(_x, _f, *args, **kwargs)


def walk2(_x: ListLike, _y: ListLike, _f: Mapper, *args: object, **kwargs: object) -> None:
    """Like `walk`, for the elements of two lists in step.

    >>> walk2(["a"], ["\\n"], cat)
    a
    """
    map2(_x, _y, _f, *args, **kwargs)


def iwalk(_x: ListLike, _f: Mapper, *args: object, **kwargs: object) -> None:
    """Like `walk`, but the function also gets each element's name, or else its position.

    >>> iwalk(data("cars"), lambda x, name: writeLines(name))
    speed
    dist
    """
    imap(_x, _f, *args, **kwargs)


def keep(_x: ListLike, _p: Mapper, *args: object, **kwargs: object) -> object:
    """The elements, or the columns, that pass a test.

    >>> names(keep(data("iris"), is_factor))
    [1] "Species"
    """
    return r(_x)[map_lgl(_x, _p, *args, **kwargs).with_names(None)]


def discard(_x: ListLike, _p: Mapper, *args: object, **kwargs: object) -> object:
    """The elements, or the columns, that fail a test.

    >>> discard(c(1, NA, 3), is_na)
    [1] 1 3
    """
    return r(_x)[~map_lgl(_x, _p, *args, **kwargs).with_names(None)]


def reduce(
    _x: ListLike, _f: Callable[..., Any], *args: object, _init: object = None, **kwargs: object
) -> object:
    """Combine the elements from left to right with a function of two.

    >>> reduce([1, 2, 3], lambda total, x: total + x)
    6
    """
    items = [_init] * (_init is not None) + list(as_elements(_x, "_x"))
    if not items:
        raise RError("'_init' must be given when there are no elements")
    return functools.reduce(lambda left, right: _f(left, right, *args, **kwargs), items)


def set_names(x: VectorLike, nm: VectorLike | EllipsisType | None = ...) -> object:
    """`x` with new names, which are by default its own values.

    >>> map_int(set_names(["fig", "pear"]), nchar)
     fig pear
       3    4
    """
    return base.set_names(x, x if nm is ... else nm)
