"""What `c()` gives: R's NULL, in a form that a loop can fill."""

from typing import Any

import numpy as np

from rstyle.objects.protocol import assign, extract, report
from rstyle.objects.rlist import RList
from rstyle.objects.vector import Vector


class Null(Vector):
    """A vector of no cells that prints as NULL, until a write makes it an ordinary vector.

    >>> x = c()
    >>> x
    NULL
    >>> x.r[2] = 5
    >>> x
    [1] NA  5
    """

    r_class = "NULL"

    @classmethod
    def new(cls) -> "Null":
        """One of its own, since a write changes it in place."""
        return cls(np.empty(0, dtype=bool))

    def at(self, positions: np.ndarray) -> Vector:
        """NULL again, unless NA are asked for to pad it."""
        return super().at(positions) if len(positions) else self.new()


class NullList(RList):
    """R's NULL in a variable that `$` or `[[` may make a list. Until then it is NULL still."""


@extract.register
def _extract(x: Null, key: Any, drop: bool | None = None) -> Null:
    return Null.new()


@report.register
def _report(x: Null, digits: int | None = None, **options: object) -> str:
    return "NULL"


@assign.register
def _assign(x: Null, key: Any, value: Any) -> None:
    assign.dispatch(Vector)(x, key, value)
    x.__class__ = Vector


@report.register
def _report_list(x: NullList, digits: int | None = None, **options: object) -> str:
    return report.dispatch(RList)(x, digits, **options) if len(x) else "NULL"
