"""As much of zoo as it takes to shift a column."""

from typing import NoReturn

import numpy as np

from rstyle.base import seq_along
from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.frames.data_frame import data_frame
from rstyle.generics import summary
from rstyle.objects import Vector, as_r, as_vector
from rstyle.objects.labels import row_numbers
from rstyle.objects.protocol import extract
from rstyle.syntax.caller import call_site
from rstyle.typing import NumberLike, VectorLike


class Lagged(Vector):
    """A zoo series at the times 1..n, which are its names."""

    r_class = "zoo"


def lag_zoo(x: VectorLike, k: NumberLike) -> Lagged:
    """`lag(zoo(x), k, na.pad = TRUE)`: at each position, the value `k` places later or NA.

    >>> from rstyle.porter.support import coredata, lag_zoo
    >>> coredata(lag_zoo(c(5, 7, 6), -1))
    [1] NA  5  7
    """
    cells, shift = as_vector(x), number(k, "k")
    if shift % 1 or type(as_r(x)) is not Vector or cells.names is not None:
        raise RError("rstyle lags a zoo series only of a plain vector, and by whole steps")
    at = np.arange(len(cells)) + int(shift)
    shifted = cells.at(np.where((at >= 0) & (at < len(cells)), at, -1))
    return Lagged(shifted.values, shifted.kind, row_numbers(len(cells)))


def coredata(x: object) -> Vector:
    """The values of a series, without its times."""
    if not isinstance(x, Lagged):
        raise RError("rstyle has coredata() only of lag(zoo(x), k, na.pad = TRUE)")
    return Vector(x.values.copy(), x.kind)


@extract.register
def _refuse_part(x: Lagged, key: object, drop: bool | None = None) -> NoReturn:
    """R would pair two parts by their times."""
    raise RError("rstyle takes no part of a zoo series: take coredata() of it first")


@summary.register
def _summary(object: Lagged) -> object:
    """A zoo series is summarised beside its index."""
    name = call_site(summary).label("object", object) or "x"
    return summary(data_frame({"Index": seq_along(object), name: coredata(object)}))
