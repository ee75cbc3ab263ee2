"""The gamma function and its kin, and combinations."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.base.arguments import allowed_length, as_indexable, count
from rstyle.base.functions.match_fun import match_fun
from rstyle.base.functions.simplify import simplified
from rstyle.base.maths.elementwise import cell_by_cell
from rstyle.base.vectors.sequences import seq_len
from rstyle.base.vectors.shape import length
from rstyle.errors import RError
from rstyle.objects import Matrix, RList, Vector, as_vector
from rstyle.typing import Cellwise, FunctionLike, MatrixLike, NumberLike, VectorLike


def gamma(x: MatrixLike) -> Cellwise:
    """The gamma function.

    >>> gamma(c(5, 0.5))
    [1] 24.000000  1.772454
    """

    def gamma(values: np.ndarray) -> np.ndarray:
        return np.where(_is_pole(values), np.nan, _special().gamma(values))

    return cell_by_cell(gamma, x)


def lgamma(x: MatrixLike) -> Cellwise:
    """The logarithm of the absolute value of the gamma function.

    >>> lgamma(c(1, 100))
    [1]   0.0000 359.1342
    """
    return cell_by_cell(_special().gammaln, x)


def digamma(x: MatrixLike) -> Cellwise:
    """The first derivative of `lgamma`.

    >>> digamma(c(1, 2))
    [1] -0.5772157  0.4227843
    """

    def digamma(values: np.ndarray) -> np.ndarray:
        return np.where(_is_pole(values), np.nan, _special().digamma(values))

    return cell_by_cell(digamma, x)


def trigamma(x: MatrixLike) -> Cellwise:
    """The second derivative of `lgamma`.

    >>> trigamma(c(1, 2))
    [1] 1.6449341 0.6449341
    """
    return cell_by_cell(lambda values: _special().polygamma(1, values), x)


def beta(a: MatrixLike, b: MatrixLike) -> Cellwise:
    """The beta function.

    >>> beta(2, c(1, 3))
    [1] 0.50000000 0.08333333
    """
    return cell_by_cell(_special().beta, a, b)


def lbeta(a: MatrixLike, b: MatrixLike) -> Cellwise:
    """The logarithm of the beta function.

    >>> lbeta(2, c(1, 3))
    [1] -0.6931472 -2.4849066
    """
    return cell_by_cell(_special().betaln, a, b)


def factorial(x: MatrixLike) -> Cellwise:
    """`gamma(x + 1)`.

    >>> factorial(5)
    120.0
    """
    return gamma(cell_by_cell(np.add, x, 1))


def lfactorial(x: MatrixLike) -> Cellwise:
    """The logarithm of the factorial.

    >>> lfactorial(c(1, 5))
    [1] 0.000000 4.787492
    """
    return lgamma(cell_by_cell(np.add, x, 1))


def choose(n: MatrixLike, k: MatrixLike) -> Cellwise:
    """The binomial coefficient, for any real `n`.

    >>> choose(4, seq(0, 5))
    [1] 1 4 6 4 1 0
    """
    return cell_by_cell(_binomial, n, k)


def lchoose(n: MatrixLike, k: MatrixLike) -> Cellwise:
    """The logarithm of the absolute value of the binomial coefficient.

    >>> lchoose(5000, c(1, 2000))
    [1]    8.517193 3360.594305
    """
    return cell_by_cell(_log_binomial, n, k)


def combn(
    x: VectorLike,
    m: NumberLike,
    FUN: FunctionLike | None = None,
    simplify: bool = True,
    **kwargs: object,
) -> Any:
    """Every choice of `m` elements, one to a column, or `FUN` of each. A number x means 1:x.

    >>> combn(3, 2)
         [,1] [,2] [,3]
    [1,]    1    1    2
    [2,]    2    3    3
    """
    pool, size = as_indexable(x).with_names(None), count(m, "m")
    if isinstance(pool, Vector) and len(pool) == 1 and pool.kind in ("integer", "double"):
        pool = seq_len(pool)
    if size > len(pool):
        raise RError(f"{size} cannot be chosen from {len(pool)} elements")
    if FUN is None and kwargs:
        raise RError(f"unused argument {next(iter(kwargs))!r}")
    total = math.comb(len(pool), size)
    flat = itertools.chain.from_iterable(itertools.combinations(range(len(pool)), size))
    choices = np.fromiter(flat, np.intp, allowed_length(total * size)).reshape(total, size)
    if FUN is None and simplify:
        cells = as_vector(pool)
        return Matrix(cells.values[choices.T], cells.kind)
    function = match_fun(FUN or (lambda chosen: chosen))
    results = RList(function(pool.at(chosen), **kwargs) for chosen in choices)
    if not simplify:
        return results
    if not any(map(length, results)):
        return Matrix(np.empty((0, total)), as_vector(results[0]).kind)
    cells = simplified(results, higher=True)
    return Matrix(cells.values, cells.kind) if isinstance(cells, Vector) else cells


def _special() -> Any:
    import scipy.special

    return scipy.special


def _is_pole(values: np.ndarray) -> np.ndarray:
    return (values <= 0) & (values == np.floor(values))


def _reflected(n: np.ndarray, k: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """choose(n, k) for a negative n is that for k - n - 1, but for its sign."""
    k = np.rint(k)
    return np.where(n < 0, k - n - 1, n), k


def _binomial(n: np.ndarray, k: np.ndarray) -> np.ndarray:
    top, k = _reflected(n, k)
    size = np.where(k < 0, 0, _special().binom(top, k))
    size = np.where(top % 1 == 0, np.rint(size), size)
    return np.where((n < 0) & (k % 2 == 1), -size, size)


def _log_binomial(n: np.ndarray, k: np.ndarray) -> np.ndarray:
    top, k = _reflected(n, k)
    size = np.abs(_binomial(n, k))
    return np.where(
        np.isinf(size), -np.log1p(top) - _special().betaln(top - k + 1, k + 1), np.log(size)
    )
