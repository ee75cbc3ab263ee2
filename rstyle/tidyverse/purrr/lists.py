"""Reshaping lists, and changing some of their elements."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base import is_element, length, names, unlist
from rstyle.base.arguments import as_elements
from rstyle.errors import RError
from rstyle.objects import Frame, RList, Vector, as_r, r
from rstyle.tidyverse.dplyr.bind import bind_cols
from rstyle.tidyverse.purrr.map import Mapper, as_mapper, as_vector_of, keep, map_, map_lgl
from rstyle.typing import ListLike, VectorLike


def flatten(_x: ListLike) -> RList:
    """The elements of the elements, as one list.

    >>> length(flatten([[1, 2], [3]]))
    3
    """
    pairs = [
        (inner or name * (length(each) == 1), value)
        for name, each in as_elements(_x, "_x").items()
        for inner, value in as_elements(each).items()
    ]
    labels = [label for label, _ in pairs]
    return RList((value for _, value in pairs), labels if any(labels) else None)


def flatten_dbl(_x: ListLike) -> Vector:
    """Like `flatten`, but gives a vector of doubles.

    >>> flatten_dbl([c(1, 2), 3])
    [1] 1 2 3
    """
    return as_vector_of("double", flatten(_x))


def flatten_int(_x: ListLike) -> Vector:
    """Like `flatten`, but gives a vector of integers.

    >>> flatten_int([seq(1, 2), 3])
    [1] 1 2 3
    """
    return as_vector_of("integer", flatten(_x))


def flatten_chr(_x: ListLike) -> Vector:
    """Like `flatten`, but gives a vector of text.

    >>> flatten_chr([c("a", "b"), "c"])
    [1] "a" "b" "c"
    """
    return as_vector_of("character", flatten(_x))


def list_c(x: ListLike) -> object:
    """The elements end to end, without the list's own names.

    >>> list_c({"a": c(1, 2), "b": 3})
    [1] 1 2 3
    """
    return unlist(as_elements(x, "x").with_names(None))


def list_cbind(x: ListLike) -> Frame:
    """A list of frames side by side.

    >>> names(list_cbind([data("cars"), tibble(k=1)]))
    [1] "speed" "dist"  "k"
    """
    return bind_cols(x)


def transpose(_l: ListLike) -> RList:
    """A list of lists inside out.

    >>> unlist(transpose([list_(a=1, b=2), list_(a=3, b=4)]).b)
    [1] 2 4
    """
    rows = as_elements(_l, "_l")
    first = as_elements(rows[0]) if len(rows) else RList()
    keys = [key or place for place, key in enumerate(first.keys(), start=1)]
    return RList((map_(rows, key) for key in keys), first.element_names)


def pluck(_x: object, *keys: Mapper, _default: object = None) -> object:
    """A part of a part, by names or by positions from 1; `_default` if there is none.

    >>> pluck({"a": {"b": 5}}, "a", 1)
    5
    """
    for key in keys:
        is_named = isinstance(key, str) and key not in as_elements(_x)
        if is_named or not (isinstance(key, str) or callable(key) or 1 <= key <= length(_x)):
            return _default
        _x = as_mapper(key)(as_r(_x))
    return _x


def compact(_x: ListLike) -> object:
    """The elements that are not empty.

    >>> length(compact([1, None]))
    1
    """
    return keep(_x, lambda element: not is_empty(element))


def is_empty(x: object) -> bool:
    """Whether `x` has length 0.

    >>> is_empty(c())
    True
    """
    return length(x) == 0


def every(_x: ListLike, _p: Mapper, *args: object, **kwargs: object) -> bool:
    """Whether every element passes a test.

    >>> every(data("cars"), is_numeric)
    True
    """
    return bool((map_lgl(_x, _p, *args, **kwargs).values == 1).all())


def some(_x: ListLike, _p: Mapper, *args: object, **kwargs: object) -> bool:
    """Whether any element passes a test.

    >>> some(data("iris"), is_factor)
    True
    """
    return bool((map_lgl(_x, _p, *args, **kwargs).values == 1).any())


def accumulate(
    _x: ListLike, _f: Callable[..., Any], *args: object, _init: object = None, **kwargs: object
) -> object:
    """Like `reduce`, but gives the result after each step.

    >>> accumulate([1, 2, 3], lambda total, x: total + x)
    [1] 1 3 6
    """
    items = as_elements(_x, "_x")
    steps = itertools.accumulate(items, lambda a, b: _f(a, b, *args, **kwargs), initial=_init)
    results = RList(steps, items.element_names if _init is None else None)
    is_flat = all(isinstance(as_r(x), Vector) and length(x) == 1 for x in results)
    return unlist(results) if is_flat else results


def map_if(_x: ListLike, _p: Mapper, _f: Mapper, *args: object, **kwargs: object) -> RList:
    """Like `map_`, but the elements that fail a test stay as they are.

    >>> map_if(data("iris"), is_factor, nlevels).Species
    3
    """
    return _changed(_x, map_lgl(_x, _p), _f, *args, **kwargs)


def map_at(_x: ListLike, _at: VectorLike, _f: Mapper, *args: object, **kwargs: object) -> RList:
    """Like `map_`, but only for the elements with these names, or positions from 1.

    >>> map_at(data("cars"), "dist", max_).dist
    120.0
    """
    keys = names(_x) if as_r(_at).kind == "character" else np.arange(length(_x)) + 1
    return _changed(_x, is_element(keys, _at), _f, *args, **kwargs)


def modify(_x: ListLike, _f: Mapper, *args: object, **kwargs: object) -> object:
    """Like `map_`, but a frame stays a frame and a vector a vector.

    >>> modify(head(data("cars"), 1), sqrt)
      speed     dist
    1     2 1.414214
    """
    return _in_form_of(_x, map_(_x, _f, *args, **kwargs))


def modify_if(_x: ListLike, _p: Mapper, _f: Mapper, *args: object, **kwargs: object) -> object:
    """Like `map_if`, but a frame stays a frame and a vector a vector.

    >>> class_(modify_if(data("iris"), is_factor, as_character).Species)
    [1] "character"
    """
    return _in_form_of(_x, map_if(_x, _p, _f, *args, **kwargs))


def possibly(_f: Callable[..., Any], otherwise: object = None) -> Callable[..., Any]:
    """A function that gives `otherwise` where `_f` raises an `RError`.

    >>> possibly(log, NA)("a")
    NA
    """

    def attempt(*args: object, **kwargs: object) -> object:
        try:
            return _f(*args, **kwargs)
        except RError:
            return otherwise

    return attempt


def _changed(x: ListLike, where: VectorLike, f: Mapper, *args: object, **kwargs: object) -> RList:
    items, function = as_elements(x, "_x"), as_mapper(f)
    pairs = zip(items, as_r(where).values == 1)
    return RList(
        (function(item, *args, **kwargs) if is_chosen else item for item, is_chosen in pairs),
        items.element_names,
    )


def _in_form_of(model: ListLike, results: RList) -> object:
    value = as_r(model)
    if not isinstance(value, Frame):
        return results if isinstance(value, RList) else unlist(results)
    frame = value.copy()
    for position, column in enumerate(results, start=1):
        r(frame).item[position] = column
    return frame
