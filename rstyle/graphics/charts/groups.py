"""Values by group, from a formula, a list, a frame, a matrix or several vectors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.functions.groups import split
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.graphics.elements.coordinates import positions
from rstyle.objects import Frame, Matrix, RList, Table, Vector, as_r
from rstyle.objects.labels import label_texts


class Groups(NamedTuple):
    """Each group's values and name, and the labels of the axes of groups and of values."""

    values: list[np.ndarray]
    names: list[str]
    by: str = ""
    of: str = ""


def as_groups(x: Any, more: Sequence[Any] = (), data: Any = None, subset: Any = None) -> Groups:
    """The groups in a chart's first argument, and in any that follow it."""
    if is_formula(x):
        return _by_formula(x, more[0] if more else data, subset)
    if data is not None or subset is not None:
        raise RError("'data' and 'subset' need a formula, as in \"y ~ group\"")
    members, names = ([x, *more], None) if more else _members(x)
    if not members:
        raise RError("there are no groups to draw")
    names = names or [str(i + 1) for i in range(len(members))]
    return Groups([positions(member, name) for member, name in zip(members, names)], names)


def split_groups(values: Any, factors: dict[str, Any], label: str) -> Groups:
    """The values at each combination of the factors' levels."""
    parts = split(Vector(positions(values, label)), RList(factors))
    return Groups([part.values for part in parts], parts.keys(), " : ".join(factors), label)


def _members(x: Any) -> tuple[list[Any], list[str] | None]:
    # A list of lists is of groups, even where they are equally long.
    nested = isinstance(x, list | tuple) and all(isinstance(item, list | tuple) for item in x)
    value = RList(x) if nested else as_r(x)
    if isinstance(value, Frame):
        return [cells for _, cells in value.vectors()], label_texts(value.columns)
    if isinstance(value, RList):
        return list(value), value.keys() if any(value.keys()) else None
    if isinstance(value, Matrix) and value.ndim == 2 and not isinstance(value, Table):
        columns = value.dimnames[1]
        return list(value.values.T), None if columns is None else label_texts(columns)
    return [value], None


def _by_formula(formula: Any, data: Any, subset: Any) -> Groups:
    frame = build_frame(formula, data, subset=subset, na_action="pass", drop_unused_levels=False)
    if frame.terms.response is None or not frame.predictors:
        raise RError('the formula must have values and groups, as in "y ~ group"')
    return split_groups(frame.response, dict(frame.predictors), frame.terms.response)
