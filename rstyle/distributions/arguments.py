"""The counts, flags and numeric parameters that the distributions take."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.errors import RError
from rstyle.objects.convert import as_cells, describe
from rstyle.objects.factor import Factor
from rstyle.objects.storage import NUMERIC_KINDS

MAX_INTEGER = 2**31 - 1
MAX_DRAWS = 2**32


def numbers(x: Any, argument: str) -> NDArray[np.float64]:
    """The cells of a numeric argument, as doubles."""
    if type(x) in (int, float):
        return np.array([x], dtype=np.float64)
    cells = as_cells(x, argument)
    if isinstance(cells, Factor) or cells.kind not in NUMERIC_KINDS:
        raise RError(f"'{argument}' must be numeric, not {describe(cells)}")
    return cells.values.astype(np.float64, copy=False)


def one_number(x: Any, argument: str) -> float:
    """An argument that must be a single number, which may be NA."""
    if type(x) in (int, float):
        return x
    cells = numbers(x, argument)
    if len(cells) != 1:
        raise RError(f"invalid '{argument}' argument: it must be one number, not {len(cells)}")
    return cells.item()


def count_of(x: Any, argument: str, most: float = MAX_DRAWS) -> int:
    """A count, with any fraction dropped."""
    count = one_number(x, argument)
    if not 0 <= count <= most:
        shown = "NA" if math.isnan(count) else f"{count:g}"
        raise RError(f"invalid '{argument}' argument: {shown} is not a count from 0 to {most:,}")
    return int(count)


def flag(x: Any, argument: str) -> bool:
    """An argument that must be True or False."""
    if type(x) is bool:
        return x
    cells = numbers(x, argument)
    if len(cells) != 1 or np.isnan(cells[0]):
        raise RError(f"invalid '{argument}' argument: it must be True or False")
    return bool(cells[0])


def recycled(values: NDArray[np.float64], length: int) -> Any:
    """`length` values, or one scalar that stands for them all; NA if there are none."""
    if len(values) <= 1:
        return values[0] if len(values) else np.float64(np.nan)
    return values if len(values) == length else np.tile(values, -(-length // len(values)))[:length]


def gamma_scale(rate: Any, scale: Any) -> Any:
    """The scale of a gamma distribution that is given by either its rate or its scale."""
    if scale is None:
        with np.errstate(divide="ignore"):
            return 1 / (np.float64(rate) if type(rate) in (int, float) else numbers(rate, "rate"))
    if not np.array_equal(numbers(rate, "rate"), [1]):
        raise RError("specify 'rate' or 'scale' but not both")
    return scale
