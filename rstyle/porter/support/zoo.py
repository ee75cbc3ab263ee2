"""As much of zoo as it takes to shift a column."""

from typing import NoReturn

import numpy as np

from rstyle.base import seq_along
from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.frames import data_frame
from rstyle.generics import summary
from rstyle.objects import Vector, as_r, as_vector, report
from rstyle.syntax.caller import call_site
from rstyle.typing import NumberLike, VectorLike


class Lagged:
    """A zoo series, which `coredata` opens: as a plain vector it would not act as R's does."""

    def __init__(self, cells: Vector) -> None:
        self.cells = cells

    def __iter__(self) -> NoReturn:
        _refuse(self)

    __len__ = __iter__  # With both, pandas does not take it for one cell to repeat down a column.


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
    return Lagged(cells.at(np.where((at >= 0) & (at < len(cells)), at, -1)))


def coredata(x: object) -> Vector:
    """The values of a series, without its times."""
    if not isinstance(x, Lagged):
        raise RError("rstyle has coredata() only of lag(zoo(x), k, na.pad = TRUE)")
    return x.cells.copy()


@as_r.register(Lagged)
@report.register(Lagged)
def _refuse(x: Lagged, *args: object, **kwargs: object) -> NoReturn:
    raise RError("rstyle has no zoo series: take coredata() of this one first")


@summary.register
def _summary(object: Lagged) -> object:
    """A zoo series is summarised beside its index."""
    name = call_site(summary).label("object", object) or "x"
    return summary(data_frame({"Index": seq_along(object.cells), name: object.cells}))
