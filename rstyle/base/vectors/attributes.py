"""R's attributes, by name."""

from collections.abc import Callable
from typing import Any

from rstyle.base.arguments import string, wrong_type
from rstyle.base.dates.as_date import is_date
from rstyle.base.dates.as_posixct import as_POSIXct
from rstyle.base.factors.levels import levels, set_levels
from rstyle.base.vectors.classes import class_
from rstyle.base.vectors.conversion import time_attributes
from rstyle.base.vectors.names import (
    dimnames,
    names,
    rownames,
    set_dimnames,
    set_names,
    set_rownames,
)
from rstyle.base.vectors.shape import dim, set_dim
from rstyle.format.kinds import is_temporal
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_r
from rstyle.typing import LikeInput, MaybeNone

_SETTERS: dict[str, Callable[[Any, Any], Any]] = {
    "names": set_names,
    "dim": set_dim,
    "dimnames": set_dimnames,
    "row.names": set_rownames,
    "levels": set_levels,
}


def attributes(x: object) -> RList | MaybeNone:
    """A list of every attribute of `x`; None if it has none.

    >>> attributes(c(a=1))
    $names
    [1] "a"
    <BLANKLINE>
    """
    value = as_r(x)
    if isinstance(value, Frame):
        found = {"names": names(value), **value.r_attributes()}
        found |= {"class": class_(value), "row.names": _row_labels(value)}
    elif isinstance(value, Matrix):
        found = {"dim": dim(value), "dimnames": dimnames(value)}
    else:
        found = {"names": names(value), "levels": levels(value)}
    if isinstance(value, Factor | Table):
        found["class"] = class_(value)
    if isinstance(value, Vector) and is_temporal(value.kind):
        found |= {"class": class_(value)} | time_attributes(value.kind)
    if isinstance(value, Vector | Matrix) and hasattr(value, "r_attributes"):
        found |= value.r_attributes()
    if isinstance(x, Vector | Matrix) or hasattr(type(x), "attributes"):
        found |= getattr(x, "attributes", {})
    found = {name: attribute for name, attribute in found.items() if attribute is not None}
    return RList(found) if found else None


def _row_labels(frame: Frame) -> Any:
    """Unlike `rownames`, the attribute keeps row numbers as integers."""
    is_numbered = frame.index.dtype.kind == "i"
    return Vector(frame.index.to_numpy(copy=True)) if is_numbered else rownames(frame)


def attr(x: object, which: str, exact: bool = False) -> Any:
    """The attribute that `which` names or uniquely abbreviates; None if there is none.

    >>> attr(scale(c(1, 2, 6)), "scaled:center")
    [1] 3
    """
    which, known = string(which, "which"), dict((attributes(x) or RList()).items())
    started = [name for name in known if name.startswith(which)]
    return known.get(started[0] if len(started) == 1 and not exact else which)


def set_attr(x: object, which: str, value: object) -> Vector | LikeInput:
    """R's `attr(x, which) <- value`. None removes the attribute.

    >>> set_attr(c(1, 2), "unit", "cm")
    [1] 1 2
    attr(,"unit")
    [1] "cm"
    """
    if (which := string(which, "which")) in _SETTERS:
        return _SETTERS[which](x, value)
    if which == "tzone" and is_date(x):
        return as_POSIXct(as_r(x), string(value or "", "value"))
    whole = as_r(x)
    if not isinstance(whole, Vector | Factor | Matrix):
        raise wrong_type(whole, "x", "a vector, a factor or a matrix")
    changed = whole.copy()
    changed.attributes[which] = value
    if value is None:
        del changed.attributes[which]
    return changed
