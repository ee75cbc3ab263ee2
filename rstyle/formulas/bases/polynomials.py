"""Orthogonal and raw polynomials."""

import itertools
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, doubles, numeric_matrix, without_time_class
from rstyle.errors import RError
from rstyle.formulas.predvars import Predvar, makepredictcall
from rstyle.generics import predict
from rstyle.objects import Frame, Matrix, RList, Vector, as_r
from rstyle.typing import ListLike, MatrixLike, VectorLike

_MOST_PRODUCTS = 1_000_000


class Polynomials(Matrix):
    """What `poly` gives. `predict` evaluates the same polynomials at other points."""

    r_class = ("poly", "matrix")


def poly(
    x: MatrixLike,
    *others: VectorLike,
    degree: int | None = None,
    coefs: ListLike | None = None,
    raw: bool = False,
    simple: bool = False,
) -> Matrix:
    """Orthogonal polynomials in one or more variables or, if `raw`, their plain powers.

    Parameters
    ----------
    x, *others : vector or matrix
        The variables. One number after `x` is the degree, as in `poly(x, 2)`.
    degree : int, default 1
        The highest total degree.
    coefs : list, optional
        That attribute of an earlier result, to evaluate the same polynomials.
    raw : bool, default False
        Give plain powers.
    simple : bool, default False
        Give a plain matrix, without attributes.

    Returns
    -------
    Matrix
        A column for each polynomial. `predict` evaluates them at other points.

    Examples
    --------
    >>> poly([1, 2, 3], 2, raw=True, simple=True)
         1 2
    [1,] 1 1
    [2,] 2 4
    [3,] 3 9
    """
    if len(others) == 1 and degree is None and len(as_r(others[0])) == 1:
        degree, others = count(others[0], "degree", least=1), ()
    highest = 1 if degree is None else count(degree, "degree", least=1)
    variables = [column for value in (x, *others) for column in _columns(value)]
    if len({len(column) for column in variables}) != 1:
        raise RError("the variables of 'poly' must have one length")
    known = [coefs] if coefs is None or len(variables) == 1 else list(coefs)
    bases = [_basis(v, highest, raw, c) for v, c in zip(variables, itertools.cycle(known))]
    powers = _powers(len(variables), highest)
    values = bases[0][0] if len(bases) == 1 else _products([b for b, _ in bases], powers)
    attributes: dict[str, Any] = {"degree": Vector(np.array([sum(p) for p in powers]))}
    if not raw and len(bases) == 1:
        attributes = {"coefs": bases[0][1]} | attributes
    elif not raw:
        attributes["coefs"] = RList([recurrence for _, recurrence in bases])
    attributes["class"] = Polynomials.r_class
    names = [".".join(map(str, power)) for power in powers]
    if simple:
        return Matrix(values, "double", [None, names])
    return Polynomials(values, "double", [None, names], None, attributes)


@makepredictcall(poly)
def _predvar(result: Matrix, *args: Any, **kwargs: Any) -> Predvar:
    if kwargs.get("simple"):
        kwargs["simple"] = False
        result = poly(*args, **kwargs)
    return partial(_poly_with_coefs, result.attributes.get("coefs"))


def _poly_with_coefs(coefs: RList | None, /, *args: Any, **kwargs: Any) -> Matrix:
    kwargs["coefs"] = coefs
    return poly(*args, **kwargs)


@predict.register
def _(object: Polynomials, newdata: MatrixLike | None = None) -> Matrix:
    if newdata is None:
        return object
    coefs, degree = object.attributes.get("coefs"), max(object.attributes["degree"])
    return poly(newdata, degree=degree, coefs=coefs, raw=coefs is None, simple=True)


def orthonormal(x: np.ndarray, degree: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Polynomials of degrees 1 to `degree`, orthonormal over `x`, and their recurrence.

    This is Stieltjes' procedure: p[k+1] = (x - alpha[k]) p[k] - norm2[k+1] / norm2[k] p[k-1].
    """
    centre = x.mean()
    x = x - centre
    basis = np.empty((degree + 1, len(x)))
    basis[0] = len(x) ** -0.5
    alpha, ratios = np.empty(degree), np.empty(degree)
    for k in range(degree):
        raised = x * basis[k]
        alpha[k] = raised @ basis[k]
        # Projecting twice keeps high degrees orthogonal in spite of rounding.
        for _ in range(2):
            raised -= (basis[: k + 1] @ raised) @ basis[: k + 1]
        ratios[k] = raised @ raised
        basis[k + 1] = raised / np.sqrt(ratios[k])
    return basis[1:].T, alpha + centre, np.cumprod([1, len(x), *ratios])


def _columns(x: MatrixLike) -> list[np.ndarray]:
    value = as_r(x)
    if isinstance(value, Matrix | Frame):
        return list(numeric_matrix(value).values.astype(np.float64).T)
    return [doubles(without_time_class(value))]


def _basis(x: np.ndarray, degree: int, raw: bool, coefs: Any) -> tuple[np.ndarray, RList | None]:
    with np.errstate(all="ignore"):
        if raw:
            return np.power(x, np.arange(1.0, degree + 1)[:, None]).T, None
        if coefs is not None:
            return _by_recurrence(
                x, degree, doubles(coefs["alpha"]), doubles(coefs["norm2"])
            ), coefs
        if np.isnan(x).any():
            raise RError("missing values are not allowed in 'poly'; use raw=TRUE or na_omit(data)")
        if np.isinf(x).any():
            raise RError("infinite values are not allowed in 'poly'")
        if all(degree >= len(pd.unique(part)) for part in (x[: 10 * degree], x)):
            raise RError("'degree' must be less than number of unique points")
        basis, alpha, norm2 = orthonormal(x, degree)
    return basis, RList({"alpha": Vector(alpha), "norm2": Vector(norm2)})


def _by_recurrence(x: np.ndarray, degree: int, alpha: np.ndarray, norm2: np.ndarray) -> np.ndarray:
    if len(alpha) < degree or len(norm2) < degree + 2:
        raise RError(f"'coefs' does not reach degree {degree}")
    scales = np.sqrt(norm2[1:] / norm2[:-1])
    basis = np.zeros((degree + 2, len(x)))
    basis[1] = 1 / scales[0]
    for k in range(degree):
        basis[k + 2] = ((x - alpha[k]) * basis[k + 1] - scales[k] * basis[k]) / scales[k + 1]
    return basis[2:].T


def _powers(variables: int, degree: int) -> list[tuple[int, ...]]:
    """Each way to give the variables a total degree from 1, the first varying fastest."""
    powers: list[tuple[int, ...]] = [()]
    for _ in range(variables):
        powers = [(*p, k) for k in range(degree + 1) for p in powers if sum(p) + k <= degree]
        if len(powers) > _MOST_PRODUCTS:
            raise RError("'poly' would have too many columns; lower the degree")
    return powers[1:]


def _products(bases: list[np.ndarray], powers: list[tuple[int, ...]]) -> np.ndarray:
    products = np.ones((len(powers), len(bases[0])))
    for product, power in zip(products, powers):
        for basis, k in zip(bases, power):
            if k:
                product *= basis[:, k - 1]
    return products.T
