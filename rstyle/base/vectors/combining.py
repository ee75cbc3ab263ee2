"""Joining values into one vector or list."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from rstyle.base.arguments import (
    as_indexable,
    copy_r_value,
    count,
    dots,
    in_common_kind,
    names_of,
    text_vector,
    wrong_type,
)
from rstyle.base.vectors.classes import is_null
from rstyle.format.kinds import Kind, Time, is_temporal, zone_of
from rstyle.format.time_zones import zone_name, zone_named
from rstyle.objects import Factor, Frame, Matrix, Positions, RList, Vector, as_r
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import label_texts
from rstyle.objects.null import Null
from rstyle.objects.protocol import Subsettable
from rstyle.objects.storage import LARGEST_EXACT, fits_kind
from rstyle.results import Result
from rstyle.typing import LikeInput, ListLike, NumberLike


def c(
    *values: object, recursive: bool = False, use_names: bool = True, **named: object
) -> Vector | LikeInput:
    """Join values into a vector of the least kind that holds them, or a list if one is a list.

    >>> c(1, b=2.5, k=c(3, NA))
          b  k1  k2
    1.0 2.5 3.0  NA
    """
    if values and not named and (plain := _plainly_joined(values)) is not None:
        return plain
    pairs = dots(values, named)
    are_numbers = named and use_names and all(type(x) in (int, float) for _, x in pairs)
    if are_numbers and (plain := _plainly_joined((*values, *named.values()))) is not None:
        names = [name for name, _ in pairs]
        return plain.with_names(names if any(names) else None)
    joined = _joined(pairs, recursive, use_names)
    if isinstance(joined, Factor) and is_null(pairs[0][1]):  # R goes by the first argument.
        return joined.numbers()
    return Null.new() if joined is None else joined


def _plainly_joined(values: tuple[Any, ...]) -> Vector | None:
    """The commonest cases, which need no names and no change of kind."""
    types = {*map(type, values)}
    if types <= {int, float}:
        is_exact = int not in types or not any(abs(x) > LARGEST_EXACT for x in values)
        return Vector(np.array(values, dtype=np.float64)) if is_exact else None
    if types == {str}:
        return text_vector(values)
    if not all(map(_is_plain_double, values)):
        return None
    return Vector(np.concatenate([x.values if type(x) is Vector else [float(x)] for x in values]))


def _is_plain_double(x: object) -> bool:
    if type(x) is Vector:
        return x.kind == "double" and x.names is None and not is_temporal(x.kind)
    return type(x) in (int, float, np.float64) and fits_kind(x, "double")


def unlist(x: object, recursive: bool = True, use_names: bool = True) -> Vector | LikeInput:
    """Flatten a list or a frame into one vector.

    >>> unlist(list_(a=1, b=list_(c=2, d=3)))
      a b.c b.d
      1   2   3
    """
    value = as_r(x)
    if not isinstance(value, RList | Frame | Result):
        return copy_r_value(value)
    return _joined(list(as_indexable(value).items()), recursive, use_names)


def append(x: object, values: object, after: NumberLike | None = None) -> Vector | LikeInput:
    """Insert `values` after a position of `x`, by default the last.

    >>> append(c(1, 2, 3), 0, after=1)
    [1] 1 0 2 3
    """
    if is_null(x):
        return c(values)
    if after is None:
        return c(x, values)
    whole = as_indexable(x)
    head, tail = np.split(np.arange(len(whole)), [count(after, "after")])
    return c(whole.at(head), values, whole.at(tail))


def list_(*values: object, **named: object) -> RList:
    """R's list. Later changes to a vector or frame do not reach its copy in the list.

    >>> list_(n=3).n
    3
    """
    pairs = dots(values, named)
    elements = [copy_r_value(x) for _, x in pairs]
    names = [name for name, _ in pairs]
    return RList(elements, names if any(names) else None)


def modifyList(x: ListLike | Frame, val: ListLike, keep_null: bool = False) -> RList | Frame:
    """`x` with the named elements of `val` put in, lists within lists too. None removes one.

    >>> unlist(modifyList(list_(a=1, b=2), list_(b=None, k=3)))
    a k
    1 3
    """
    changed, new = as_r(x), as_r(val)
    if isinstance(changed, Frame):
        changed = changed.copy()
        for name, value in as_indexable(new, "val").items():
            changed.r.item[name] = value
        return changed
    for argument, value in (("x", changed), ("val", new)):
        if not isinstance(value, RList):
            raise wrong_type(value, argument, "a list")
    changed = changed.copy()
    for name, value in new.items():
        if not name:
            continue
        if all(isinstance(part, RList | dict) for part in (changed.r.item[name], value)):
            value = modifyList(changed[name], value, keep_null)
        changed.r[name] = None if value is None and not keep_null else RList([value])
    return changed


def join_cells(parts: Sequence[Vector | Factor]) -> Any:
    """Unnamed cells end to end: a factor if all are factors, else with factors as their codes."""
    if all(isinstance(part, Factor) for part in parts):
        return join_factors(parts)
    vectors = [part.numbers() if isinstance(part, Factor) else part for part in parts]
    arrays, kind = in_common_kind(vectors)
    values = np.concatenate(arrays)
    are_positions = [isinstance(part, Positions) for part in parts if len(part)]
    return Positions(values) if are_positions and all(are_positions) else Vector(values, kind)


def join_factors(parts: Sequence[Any]) -> Factor:
    """Factors end to end, with their levels in order of appearance."""
    own = [part.levels for part in parts]
    levels = list(dict.fromkeys(chain.from_iterable(own)))
    position = dict(zip(levels, range(len(levels))))
    codes = [
        part.codes if each == levels else np.array([*map(position.get, each), -1])[part.codes]
        for part, each in zip(parts, own)
    ]
    ordered = all(part.ordered and each == own[0] for part, each in zip(parts, own))
    return Factor.of(np.concatenate(codes), levels, ordered)


def _joined(pairs: Sequence[tuple[str, Any]], recursive: bool, use_names: bool) -> Any:
    tagged = [
        (tag, part) for tag, value in pairs if (part := _as_part(value, recursive)) is not None
    ]
    if not tagged:
        return None
    parts = [part for _, part in tagged]
    if any(isinstance(part, RList) for part in parts):
        joined = RList(element for part in parts for element in _elements(part))
    else:
        joined = join_cells([part for part in parts if len(part) or part.dtype != bool] or parts)
        if isinstance(getattr(joined, "kind", None), Time):
            joined = _as_c_shows_times(joined, [getattr(part, "kind", "integer") for part in parts])
    if use_names and any((tag and len(part)) or names_of(part) is not None for tag, part in tagged):
        return joined.with_names([name for tag, part in tagged for name in _names(tag, part)])
    return joined


def _as_c_shows_times(joined: Vector, kinds: list[Kind]) -> Vector:
    """R's `c` keeps the class of its first argument, and a zone only if all have it."""
    if kinds[0] == "date" and not isinstance(kinds[0], Time) and zone_of(joined.kind) is not None:
        return Vector(joined.values.astype("M8[D]").astype("M8[s]"))
    zones = {zone_of(kind) and zone_name(zone_of(kind)) for kind in kinds}
    return joined if len(zones) == 1 else Vector(joined.values, Time(zone_named("")))


def _as_part(x: object, recursive: bool) -> Any:
    value = as_r(x)
    if value is None or isinstance(value, Null):
        return None
    if isinstance(value, Vector | Factor | Matrix):
        return as_cells(value)
    if not isinstance(value, Subsettable):
        return RList([value])
    whole = as_indexable(value)
    return _joined(list(whole.items()), True, True) if recursive else whole


def _elements(part: Vector | Factor | RList) -> Iterator[Any]:
    if isinstance(part, Factor):
        return (part[i : i + 1] for i in range(len(part)))
    return iter(part)


def _names(tag: str, part: Vector | Factor | RList) -> list[str]:
    """`tag` alone for one cell, and otherwise joined to each cell's own name or number."""
    own = [""] * len(part) if (names := names_of(part)) is None else label_texts(names)
    if not tag:
        return own
    if own == [""]:
        return [tag]
    return [f"{tag}.{name}" if name else f"{tag}{i}" for i, name in enumerate(own, start=1)]
