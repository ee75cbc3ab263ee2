"""Turning one kind of value into another. A Python scalar gives a Python scalar."""

from collections.abc import Callable
from typing import Any, overload

import numpy as np

from rstyle.base.arguments import (
    as_elements,
    as_indexable,
    as_kind,
    comparison_as_matrix,
    is_scalar,
    like_inputs,
    text_vector,
    without_time_class,
)
from rstyle.base.vectors.combining import unlist
from rstyle.base.vectors.shape import length
from rstyle.errors import RError, match_arg
from rstyle.format.kinds import SECONDS_IN, Duration, Kind, Time
from rstyle.format.time_zones import zone_name
from rstyle.objects import Factor, Matrix, RList, Vector, as_r
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import label_texts
from rstyle.objects.named_number import NamedNumber
from rstyle.syntax.names import quote_name, quote_string
from rstyle.typing import LikeInput


@overload
def as_numeric(x: Vector, *, units: str | None = ...) -> Vector: ...
@overload
def as_numeric(x: float | str | np.number, *, units: str | None = ...) -> float: ...  # type: ignore[overload-overlap]
@overload
def as_numeric(x: object, *, units: str | None = ...) -> Vector: ...
def as_numeric(x: object, *, units: str | None = None) -> Vector | float:
    """Doubles without names; a factor gives its codes. `as_double` is the same.

    Dates give days since 1970, times seconds, and differences of them their own or other `units`.

    >>> as_numeric(c("1.5", "2")), as_numeric(factor(c("b", "a")))
    ([1] 1.5 2.0, [1] 2 1)
    """
    if units is not None:
        cells, kind = as_cells(x), Duration(match_arg(units, list(SECONDS_IN), "units"))
        if not isinstance(getattr(cells, "kind", None), Duration):
            raise RError("'units' is only for differences of times")
        x = as_kind(cells, kind)
    return _converted(x, "double")


as_double = as_numeric


@overload
def as_integer(x: Vector) -> Vector: ...
@overload
def as_integer(x: float | str | np.number) -> int: ...  # type: ignore[overload-overlap]
@overload
def as_integer(x: object) -> Vector: ...
def as_integer(x: object) -> Vector | int:
    """Integers without names, cut towards zero; a factor gives its codes.

    >>> as_integer(c(2.9, -2.9))
    [1]  2 -2
    """
    return _converted(x, "integer")


def as_logical(x: object) -> Vector | LikeInput:
    """Logical values without names, from numbers or from text such as "TRUE" and "F".

    >>> as_logical(c(0, 2, NA))
    [1] FALSE  TRUE    NA
    """
    return _converted(x, "logical")


@overload
def as_character(x: Vector) -> Vector: ...
@overload
def as_character(x: float | str | np.number) -> str: ...  # type: ignore[overload-overlap]
@overload
def as_character(x: object) -> Vector: ...
def as_character(x: object) -> Vector | str:
    """Text without names, with numbers to 15 digits; a factor gives its labels.

    >>> as_character(c(1, 0.1 + 0.2, NA))
    [1] "1"   "0.3" NA
    """
    if type(x) in (str, int):
        return str(x)
    return like_inputs(Vector(strings(x).values, "character"), x)


def as_vector(x: object, mode: str = "any") -> Any:
    """The bare cells of `x`, without names, dimensions or levels.

    >>> as_vector(matrix(seq(1, 4), 2))
    [1] 1 2 3 4
    """
    converters: dict[str, Callable[[object], Any]] = {
        "numeric": as_numeric,
        "double": as_numeric,
        "integer": as_integer,
        "logical": as_logical,
        "character": as_character,
        "list": as_list,
    }
    if (mode := match_arg(mode, ["any", *converters], "mode")) != "any":
        return converters[mode](x)
    if isinstance(x, float) and x == x:  # It may have a name or a class.
        return x.item() if isinstance(x, NamedNumber) else float(x)
    if x is None or is_scalar(x):
        return x
    whole = as_indexable(x)
    if isinstance(whole, Factor):
        return as_character(whole)
    return (
        whole
        if isinstance(whole, RList)
        else Vector((plain := without_time_class(whole)).values, plain.kind)
    )


def as_list(x: object) -> RList:
    """A list of a vector's cells, a frame's columns or a fit's components.

    >>> as_list(c(a=1, b=2)).b
    2.0
    """
    return as_elements(x, "x").copy()


def unclass(x: object) -> Any:
    """What is left without the class: a factor's codes, a table's matrix or a frame's list.

    >>> unclass(factor(c("u", "v")))
    [1] 1 2
    attr(,"levels")
    [1] "u" "v"
    """
    value = as_r(x)
    if isinstance(value, RList):
        return RList(value.copy(), value.element_names)
    if isinstance(value, Factor):
        return Vector(value.numbers().values, "integer", value.names, {"levels": value.levels})
    if isinstance(value, Matrix):
        return Matrix(value.values, value.kind, value.dimnames, value.titles, _classless(value))
    if isinstance(value, Vector):
        plain = without_time_class(value)
        others = _classless(value) | time_attributes(value.kind)
        return Vector(plain.values.copy(), plain.kind, plain.names, others)
    return None if value is None else as_list(value)


def _classless(x: Vector | Matrix) -> dict[str, object]:
    declared = x.r_attributes() if hasattr(x, "r_attributes") else {}
    return {name: value for name, value in (declared | x.attributes).items() if name != "class"}


def time_attributes(kind: Kind) -> dict[str, str]:
    """R's attributes of times or their differences, apart from the class."""
    if isinstance(kind, Duration):
        return {"units": kind.units}
    return {"tzone": zone_name(kind.zone)} if isinstance(kind, Time) else {}


def as_r_for_text(x: object) -> Any:
    """`x` as an R value to be written out. A Python int is then a count, and never 1e+05."""
    return as_r([x] if type(x) is int else x)


def strings(x: Any, argument: str = "x") -> Vector:
    """`x` as text, with its names. A formula says itself what its parts are."""
    if hasattr(type(x), "as_character"):
        return x.as_character()
    whole = as_indexable(as_r_for_text(x), argument)
    if isinstance(whole, RList):
        return text_vector(map(_element_text, whole), whole.element_names)
    if isinstance(whole, Factor):
        return whole.labels()
    return Vector(as_kind(whole, "character"), "character", whole.names)


def _element_text(element: object) -> str | None:
    """One element of a list: a single value as it is, and anything longer as R code."""
    if element is None:
        return "NULL"
    whole, texts = as_indexable(element), strings(element).values.tolist()
    kind, names = (whole.kind, whole.names) if isinstance(whole, Vector) else ("character", None)
    if len(texts) == 1 and (names is None or kind == "character"):
        return texts[0]
    if kind == "integer" and len(texts) > 1 and (np.diff(whole.values) == 1).all():
        return f"{texts[0]}:{texts[-1]}"
    write = quote_string if kind == "character" else str
    cells = ["NA" if text is None else write(text) for text in texts]
    if names is not None:
        cells = [f"{quote_name(n)} = {x}" if n else x for n, x in zip(label_texts(names), cells)]
    return f"c({', '.join(cells)})"


def _converted(x: object, kind: Kind) -> Any:
    whole = as_indexable(comparison_as_matrix(x))
    if isinstance(whole, RList):
        if any(length(element) != 1 for element in whole):
            raise RError(f"a list or frame cannot be made {kind} as a whole; use unlist(x) first")
        whole = as_cells(unlist(whole))
    if isinstance(whole, Factor):
        whole = whole.labels() if kind == "logical" else whole.numbers()
    return like_inputs(Vector(as_kind(whole, kind), kind), x)
