"""What to do with rows that have an NA."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.library import library_object
from rstyle.numerics.extremes import smallest
from rstyle.numerics.parallel import ROWS_WORTH_THREADS, in_threads
from rstyle.objects import Factor, Vector
from rstyle.objects.protocol import detached
from rstyle.objects.storage import is_missing
from rstyle.typing import FunctionLike

T = TypeVar("T")

Action = Literal["omit", "exclude", "fail", "pass"]
_ACTIONS: tuple[Action, ...] = ("omit", "exclude", "fail", "pass")


@dataclass(frozen=True, eq=False)
class Omitted:
    """The rows that were dropped, by position from 0 among all the rows, which `rows` labels."""

    positions: np.ndarray
    rows: pd.Index
    exclude: bool

    @property
    def labels(self) -> pd.Index:
        """The names of the dropped rows."""
        return self.rows.take(self.positions)

    @property
    def message(self) -> str:
        """R's `naprint`."""
        count = len(self.positions)
        return f"{count} observation{'s' * (count != 1)} deleted due to missingness"

    def as_vector(self) -> Vector:
        """R's `na.action` component."""
        kind = "exclude" if self.exclude else "omit"
        return Vector(self.positions + 1, "integer", self.labels, {"class": kind})


def na_exclude(object: T) -> T:
    """`na_omit`; but as a model's `na_action` it puts NA back in residuals and fitted values.

    >>> nrow(na_exclude(data("airquality")))
    111
    """
    kept = library_object("na.omit")(object)
    if not isinstance(kept, pd.DataFrame) and "na.action" in getattr(kept, "attributes", {}):
        kept.attributes["na.action"].attributes["class"] = "exclude"
    return kept


def na_fail(object: T) -> T:
    """`object`, or an error if it has an NA.

    >>> na_fail(c(1, 2))
    [1] 1 2
    """
    if not library_object("complete.cases")(object).values.all():
        raise RError("missing values in object")
    return detached(object)


def na_pass(object: T) -> T:
    """`object` as it is. As a model's `na_action`, it keeps every row.

    >>> na_pass(c(1, NA))
    [1]  1 NA
    """
    return detached(object)


def action_of(na_action: FunctionLike | None) -> Action:
    """The action that a function or a name stands for; None is R's default."""
    if na_action is None:
        return "omit"
    name = str(getattr(na_action, "__name__", na_action)).replace(".", "_").removeprefix("na_")
    for action in _ACTIONS:
        if name == action:
            return action
    raise RError("'na_action' must be one of na_omit, na_exclude, na_fail and na_pass")


def incomplete_rows(variables: Mapping[str, Any], rows: int) -> dict[str, np.ndarray]:
    """For each variable that has an NA, which rows have one."""
    columns = list(variables.values())
    masks = (in_threads if rows >= ROWS_WORTH_THREADS else map)(_incomplete, columns)
    return {name: mask for name, mask in zip(variables, list(masks)) if mask is not None}


def _incomplete(cells: Any) -> np.ndarray | None:
    if isinstance(cells, Factor):
        return cells.codes < 0 if cells.codes.min(initial=0) < 0 else None
    values = cells.values
    # The least value is NaN if any is, and finding it needs no memory.
    if values.dtype.kind in "bi" or (values.dtype.kind == "f" and not math.isnan(smallest(values))):
        return None
    missing: Any = is_missing(values)
    missing = missing if missing.ndim == 1 else missing.any(axis=1)
    return missing if missing.any() else None
