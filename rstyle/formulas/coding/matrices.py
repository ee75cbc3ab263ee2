"""R's contrast matrices."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import allowed_length, count, doubles
from rstyle.errors import RError
from rstyle.formulas.bases.polynomials import orthonormal
from rstyle.objects import Matrix, as_vector
from rstyle.objects.storage import coerce
from rstyle.typing import VectorLike

_MOST_POLYNOMIAL_LEVELS = 95


def contr_treatment(n: VectorLike, base: int = 1, contrasts: bool = True) -> Matrix:
    """Compare each level with a baseline.

    Parameters
    ----------
    n : int or vector
        The number of levels, or the levels.
    base : int, default 1
        The position of the baseline.
    contrasts : bool, default True
        If false, give as many columns as levels.

    Returns
    -------
    Matrix
        A row for each level.

    Examples
    --------
    >>> contr_treatment(["a", "b", "c"], base=2)
      a c
    a 1 0
    b 0 0
    c 0 1
    """
    levels = _levels(n, contrasts)
    if not contrasts:
        return _identity(levels)
    baseline = count(base, "base") - 1
    if not 0 <= baseline < len(levels):
        raise RError(f"baseline group number out of range: there are {len(levels)} levels")
    others = levels[:baseline] + levels[baseline + 1 :]
    return Matrix(np.delete(np.eye(len(levels)), baseline, axis=1), "double", [levels, others])


def contr_SAS(n: VectorLike, contrasts: bool = True) -> Matrix:
    """Compare each level with the last.

    Parameters
    ----------
    n : int or vector
        The number of levels, or the levels.
    contrasts : bool, default True
        If false, give as many columns as levels.

    Returns
    -------
    Matrix
        A row for each level.

    Examples
    --------
    >>> contr_SAS(2)
      1
    1 1
    2 0
    """
    return contr_treatment(n, len(_levels(n, contrasts)), contrasts)


def contr_sum(n: VectorLike, contrasts: bool = True) -> Matrix:
    """Compare each level but the last with the mean of all levels.

    Parameters
    ----------
    n : int or vector
        The number of levels, or the levels.
    contrasts : bool, default True
        If false, give as many columns as levels.

    Returns
    -------
    Matrix
        A row for each level.

    Examples
    --------
    >>> contr_sum(3)
      [,1] [,2]
    1    1    0
    2    0    1
    3   -1   -1
    """
    levels = _levels(n, contrasts)
    if not contrasts:
        return _identity(levels)
    values = np.eye(len(levels), len(levels) - 1)
    values[-1] = -1
    return Matrix(values, "double", [levels, None])


def contr_helmert(n: VectorLike, contrasts: bool = True) -> Matrix:
    """Compare each level with the mean of those before it.

    Parameters
    ----------
    n : int or vector
        The number of levels, or the levels.
    contrasts : bool, default True
        If false, give as many columns as levels.

    Returns
    -------
    Matrix
        A row for each level.

    Examples
    --------
    >>> contr_helmert(3)
      [,1] [,2]
    1   -1   -1
    2    1   -1
    3    0    2
    """
    levels = _levels(n, contrasts)
    if not contrasts:
        return _identity(levels)
    row, column = np.ogrid[: len(levels), 1 : len(levels)]
    return Matrix(np.where(row < column, -1, row * (row == column)), "double", [levels, None])


def contr_poly(n: VectorLike, scores: VectorLike | None = None, contrasts: bool = True) -> Matrix:
    """Orthogonal polynomials in the levels' scores.

    Parameters
    ----------
    n : int or vector
        The number of levels, or the levels.
    scores : vector, optional
        A number for each level; by default, equally spaced.
    contrasts : bool, default True
        If false, give as many columns as levels.

    Returns
    -------
    Matrix
        A row for each level.

    Examples
    --------
    >>> contr_poly(3)
                 .L         .Q
    [1,] -0.7071068  0.4082483
    [2,]  0.0000000 -0.8164966
    [3,]  0.7071068  0.4082483
    """
    size = len(_levels(n, True))
    if size > _MOST_POLYNOMIAL_LEVELS:
        raise RError(
            f"orthogonal polynomials cannot be represented accurately enough for {size - 1} "
            "degrees of freedom"
        )
    points = np.arange(1.0, size + 1) if scores is None else doubles(scores, "scores")
    if len(np.unique(points[np.isfinite(points)])) != size or len(points) != size:
        raise RError(f"'scores' must be {size} different numbers")
    values = orthonormal(points, size - 1)[0]
    if scores is None and size % 2:
        values[size // 2, ::2] = 0  # Odd polynomials vanish at the middle, but for rounding.
    names = [f"^{degree}" for degree in range(size)]
    if not contrasts:
        return Matrix(np.column_stack([np.ones(size), values]), "double", [None, names])
    return Matrix(values, "double", [None, [".L", ".Q", ".C", *names[4:]][: size - 1]])


BY_NAME: dict[str, Callable[..., Matrix]] = {
    "contr.treatment": contr_treatment,
    "contr.SAS": contr_SAS,
    "contr.sum": contr_sum,
    "contr.helmert": contr_helmert,
    "contr.poly": contr_poly,
}


def _levels(n: VectorLike, contrasts: bool) -> list[str]:
    given = as_vector(n, "n")
    is_number = len(given) == 1 and given.kind != "character"
    size = count(given, "n") if is_number else len(given)
    if size < 2 and contrasts:
        raise RError(f"contrasts need 2 or more levels, not {size}")
    allowed_length(size**2)
    if is_number:
        return [str(level) for level in range(1, size + 1)]
    return coerce(given.values, given.kind, "character").tolist()


def _identity(levels: list[str]) -> Matrix:
    return Matrix(np.eye(len(levels)), "double", [levels, levels])
