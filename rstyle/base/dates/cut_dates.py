"""The intervals of `cut` for dates and times."""

import numpy as np

from rstyle.base.arguments import as_kind, non_missing
from rstyle.base.dates.calendar_steps import Step, calendar_breaks
from rstyle.objects import Vector, as_vector
from rstyle.objects.storage import coerce


def numeric_breaks(x: Vector, breaks: object, monday: bool) -> np.ndarray:
    """`breaks` as numbers like those of `x`, if they are dates or a step such as "month"."""
    given = as_vector(breaks, "breaks")
    if given.kind == "character" and len(given) == 1:
        given = calendar_breaks(x, Step.of(given, x.kind, "breaks"), monday)
    elif given.kind not in ("character", "date"):
        return as_kind(given, "double")
    return coerce(as_kind(given, x.kind), x.kind, "double")


def interval_names(x: Vector, starts: np.ndarray, codes: np.ndarray | None) -> list[str]:
    """Each interval's start; or given the `codes` of equal intervals, its first value, as in R."""
    if codes is not None:
        firsts = np.full(len(starts) + 1, np.nan)
        np.fmin.at(firsts, codes, as_kind(x, "double"))
        starts = np.where(np.isnan(firsts[:-1]), starts, firsts[:-1])
    return non_missing(coerce(coerce(starts, "double", x.kind), x.kind, "character")).tolist()
