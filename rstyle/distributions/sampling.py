"""Random samples and permutations, and jitter."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.distributions.arguments import check_weights
from rstyle.distributions.random_continuous import runif
from rstyle.errors import RError
from rstyle.format.rounding import round_decimals
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.random.weighted import weighted_indices
from rstyle.numerics.typing import Indices
from rstyle.objects.convert import as_cells, as_vector, describe
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.matrix import Matrix
from rstyle.objects.positions import Positions
from rstyle.objects.protocol import as_r
from rstyle.objects.rlist import RList
from rstyle.objects.storage import LONGEST
from rstyle.objects.vector import Vector
from rstyle.typing import NumberLike, VectorLike

_MAX_POPULATION = 45 * 10**14


def sample(
    x: VectorLike,
    size: VectorLike | None = None,
    replace: bool = False,
    prob: VectorLike | None = None,
) -> Any:
    """Draw `size` elements of `x`, or all of them. One number `x` stands for 1..x, as in R.

    A sample of 1..n is of positions, which only R's brackets take as a subscript.

    >>> set_seed(1)
    >>> sample(10, 3)
    [1] 9 4 7
    >>> sample(["heads", "tails"], 2, replace=True, prob=[0.9, 0.1])
    [1] "tails" "heads"
    """
    if type(x) is int and x >= 1:
        return sample_int(x, size, replace, prob)
    items = as_r(x)
    if isinstance(items, Frame):
        return items.r[sample_int(items.shape[1], size, replace, prob)]
    if not isinstance(items, RList):
        items = as_cells(items)
    if _is_population_size(items):
        return sample_int(items, size, replace, prob)
    drawn = _indices(len(items), size, replace, prob)
    return Positions(drawn + 1) if _is_one_to_n(items) else items.at(drawn)


def sample_int(
    n: NumberLike,
    size: VectorLike | None = None,
    replace: bool = False,
    prob: VectorLike | None = None,
) -> Vector:
    """Draw `size` of the numbers 1..n, or all of them.

    >>> set_seed(1)
    >>> sample_int(5)
    [1] 1 4 3 5 2
    """
    population = int(number(n, "n"))
    if not 0 <= population <= _MAX_POPULATION:
        raise RError(f"'n' must be from 0 to {_MAX_POPULATION:g}, not {population}")
    drawn = _indices(population, size, replace, prob)
    drawn += 1
    return Positions(drawn) if population <= LONGEST else Vector(drawn, "double")


def _is_one_to_n(x: object) -> bool:
    if type(x) is not Vector or x.kind != "integer" or x.names is not None or not len(x):
        return False
    return x.values[0] == 1 and np.array_equal(x.values, np.arange(1, len(x) + 1))


def _is_population_size(x: object) -> bool:
    if not (isinstance(x, Vector) and x.kind in ("integer", "double") and len(x) == 1):
        return False
    return 1 <= x.values[0] < math.inf


def _indices(n: int, size: object, replace: bool, prob: object) -> Indices:
    size, replace = count(n if size is None else size, "size"), flag(replace, "replace")
    if n == 0 and size > 0:
        raise RError("invalid first argument: there is nothing to sample from")
    if size > n and not replace:
        raise RError(
            "cannot take a sample larger than the population when 'replace = FALSE' "
            f"({size} from {n})"
        )
    if prob is None:
        return sample_indices(n, size, replace)
    weights = doubles(prob, "prob")
    if len(weights) != n:
        raise RError(f"incorrect number of probabilities: {len(weights)} for {n} elements")
    check_weights(weights, positive=1 if replace else max(size, 1))
    return weighted_indices(weights, size, replace)


def jitter(
    x: VectorLike, factor: NumberLike = 1, amount: NumberLike | None = None
) -> Vector | Matrix | float:
    """Add uniform noise of up to `amount`: by default a fifth of the smallest gap between values.

    `amount=0` means a fiftieth of the range. `factor` scales either of the two.

    >>> set_seed(1)
    >>> jitter([1, 2, 2])
    [1] 0.9062035 1.9488496 2.0291413
    """
    cells = as_r(x)
    if not isinstance(cells, Matrix | Factor):
        cells = as_vector(cells)
    if cells.size == 0:
        return cells
    if isinstance(cells, Factor) or cells.kind not in ("integer", "double"):
        raise RError(f"'x' must be numeric, not {describe(cells)}; convert it with as_numeric(x)")
    finite = cells.values[np.isfinite(cells.values)].astype(np.float64)
    if not len(finite):
        raise RError("'x' has no finite values to jitter")
    span = np.ptp(finite) or abs(finite[0]) or 1.0
    if amount is None:
        reach = number(factor, "factor") / 5 * _smallest_gap(finite, span)
    else:
        reach = number(amount, "amount") or number(factor, "factor") * (span / 50)
    noise = runif(cells.size, -reach, reach).values.reshape(cells.shape, order="F")
    return cells.with_values(cells.values + noise, "double")


def _smallest_gap(values: NDArray[np.float64], span: float) -> float:
    """Between values that differ by more than about a thousandth of their span."""
    distinct = np.unique(round_decimals(pd.unique(values), 3 - math.floor(math.log10(span))))
    return np.diff(distinct).min() if len(distinct) > 1 else (abs(distinct[0]) or span) / 10
