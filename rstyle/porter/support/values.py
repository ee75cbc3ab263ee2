"""Copies, elements and components of R's values."""

import copy
import dataclasses
from collections.abc import Iterable
from functools import partial
from typing import Any

from rstyle.base import as_integer, as_list, c, is_character, is_factor, is_null, names
from rstyle.base.arguments import as_r_view, string
from rstyle.base.classes.changed_result import added_parts, changed_result
from rstyle.base.dates.as_posixct import ClockTimes
from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, r
from rstyle.objects.labels import NoSuchName, find_component, find_label
from rstyle.porter.recorded.components import is_absent_in_r
from rstyle.porter.writing.code import identifier
from rstyle.results import Result


def copy_of(x: object) -> object:
    """`x` as an R value of its own, which can change without changing anything else."""
    value = c() if x is None else as_r(x)
    return (
        value.copy()
        if isinstance(value, Vector | Factor | Matrix | Frame | RList)
        else copy.copy(value)
    )


def elements(x: object) -> Iterable[object]:
    """What R's `for` runs over: a frame's columns, a list's elements, or a scalar once."""
    value = as_r(x)
    return () if x is None else as_list(value) if isinstance(value, Frame | Result) else value


def component(x: object, key: object, exact: bool = False) -> object:
    """R's `x$key`, or if `exact` its `x[[key]]`, which is NULL where R's `x` has no such name.

    >>> component(list_(alpha=1), "al"), component(list_(alpha=1), "beta")
    (1, NULL)
    """
    if is_null(x):
        return c()
    if isinstance(x, RList) and isinstance(key, str) and key in x:
        return x[key]
    if isinstance(x, Frame) and isinstance(key, str) and (j := find_label(x.columns, key)) >= 0:
        return x.vector(j)
    if isinstance(x, ClockTimes) and isinstance(key, str) and key in vars(ClockTimes):
        return x[key]
    if isinstance(x, Exception) and key == "message":
        return str(x)
    is_searchable = isinstance(as_r_view(x), Result | RList | Frame | Vector | Factor | Matrix)
    if not (is_character(key) and is_searchable):
        return r(x).item[key]
    name, known = string(key, "name"), list(c(names(x)))
    position = find_component(name, known) if name in known or not exact else None
    if position is not None:
        return r(x).item[known[position]]
    # An optional component, such as `weights`, is None where a fit has none.
    is_unset = isinstance(x, Result) and getattr(x, identifier(name), x) is None
    if isinstance(x, Result) and not (is_unset or is_absent_in_r(type(x), name)):
        raise NoSuchName.among(name, known, "component")
    return c()


def column_starting(x: Any, name: str) -> object:
    """R's `x$name`, where the name may abbreviate a column's.

    >>> column_starting(data_frame(cylinders=4), "cyl")
    [1] 4
    """
    found = component(x, name)
    return x[name] if is_null(found) else found


def as_stored(value: object, target: object) -> object:
    """What R writes into a part of `target`: a factor's codes, unless that is a factor or a frame.

    >>> as_stored(factor("b", levels=c("a", "b")), numeric(3))
    [1] 2
    """
    takes_codes = isinstance(as_r_view(target), Vector | Matrix | RList)
    return as_integer(value) if takes_codes and is_factor(value) else value


def with_component(fit: object, name: str, value: object) -> object:
    """A copy of a fit, a list or a frame, after R's `fit$name <- value`."""
    if not isinstance(fit, Result):
        whole = RList() if is_null(fit) else copy_of(fit)
        r(whole).item[name] = value
        return whole
    field, known = identifier(name), fit.component_names()
    if field in (each.name for each in dataclasses.fields(fit)) or field in added_parts(fit):  # type: ignore[arg-type]
        return changed_result(fit, **{field: value})
    if name in known or hasattr(type(fit), field):
        raise RError(f"{name!r} cannot be replaced: this result computes it from its other parts")
    return changed_result(fit, **{field: value}, component_names=partial(tuple, (*known, name)))
