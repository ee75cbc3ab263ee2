"""What `c()` gives: R's NULL, in a form that a loop can fill."""

from typing import Any

import numpy as np

from rstyle.objects.protocol import assign, report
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


@report.register
def _report(x: Null, digits: int | None = None, **options: object) -> str:
    return "NULL"


@assign.register
def _assign(x: Null, key: Any, value: Any) -> None:
    assign.dispatch(Vector)(x, key, value)
    x.__class__ = Vector  # type: ignore[assignment]
