"""B-splines and natural cubic splines, with the knots that R chooses."""

from typing import Any

import numpy as np

from rstyle.base.arguments import (
    allowed_length,
    count,
    doubles,
    non_missing,
    numbers,
    without_time_class,
)
from rstyle.errors import RError, warn
from rstyle.formulas.predvars import Predvar, makepredictcall, with_settings
from rstyle.generics import predict
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike

_SETTINGS = ("knots", "Boundary_knots", "intercept")


class Splines(Matrix):
    """What `bs` and `ns` give. `predict` evaluates the same splines at other points."""

    @property
    def r_class(self) -> tuple[str, ...]:
        """R's class."""
        return self.attributes["class"]

    def predvar(self) -> Predvar:
        """The function from other points to their values in this basis. It holds no data."""
        known = self.attributes
        settings = {key: known[key.replace("_", ".")] for key in _SETTINGS}
        if "ns" in self.r_class:
            return with_settings(ns, **settings)
        return with_settings(bs, **settings, degree=known["degree"])


@predict.register
def _(object: Splines, newx: VectorLike | None = None) -> Matrix:
    return object if newx is None else object.predvar()(newx)


def bs(
    x: VectorLike,
    df: int | None = None,
    knots: VectorLike | None = None,
    degree: int = 3,
    intercept: bool = False,
    Boundary_knots: VectorLike | None = None,
    warn_outside: bool = True,
) -> Matrix:
    """A B-spline basis.

    Parameters
    ----------
    x : vector
        The variable.
    df : int, optional
        The number of columns. Without `knots`, it places them at quantiles of `x`.
    knots : vector, optional
        The interior knots.
    degree : int, default 3
        The degree of each piece.
    intercept : bool, default False
        Whether the basis spans the constant.
    Boundary_knots : two numbers, optional
        By default, the range of `x`.
    warn_outside : bool, default True
        Warn of values beyond the boundary knots.

    Returns
    -------
    Matrix
        A column for each spline. `predict` evaluates them at other points.

    Examples
    --------
    >>> dim(bs(seq(1, 10), df=5))
    [1] 10  5
    """
    x = without_time_class(x)
    values, degree = doubles(x), count(degree, "degree", least=1)
    ends = _boundary(values, Boundary_knots)
    inner = _inner_knots(values, ends, df, knots, degree + bool(intercept))
    if warn_outside and ((values < ends[0]) | (values > ends[1])).any():
        warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
    pieces = np.eye(len(inner) + degree + 1)[:, 0 if intercept else 1 :]
    basis = _spline(inner, ends, degree, pieces)(values)
    return _labelled(basis, x, "bs", degree, inner, ends, intercept)


def ns(
    x: VectorLike,
    df: int | None = None,
    knots: VectorLike | None = None,
    intercept: bool = False,
    Boundary_knots: VectorLike | None = None,
) -> Matrix:
    """A basis of natural cubic splines, which are straight beyond the boundary knots.

    Parameters
    ----------
    x : vector
        The variable.
    df : int, optional
        The number of columns. Without `knots`, it places them at quantiles of `x`.
    knots : vector, optional
        The interior knots.
    intercept : bool, default False
        Whether the basis spans the constant.
    Boundary_knots : two numbers, optional
        By default, the range of `x`.

    Returns
    -------
    Matrix
        A column for each spline. `predict` evaluates them at other points.

    Examples
    --------
    >>> dim(ns(seq(1, 10), df=3))
    [1] 10  3
    """
    x = without_time_class(x)
    values = doubles(x)
    ends = _boundary(values, Boundary_knots)
    inner = _inner_knots(values, ends, df, knots, 1 + bool(intercept))
    pieces = np.eye(len(inner) + 4)[:, 0 if intercept else 1 :]
    # Adding zero turns -0.0, which would flip a reflection, into 0.0.
    curvature = _spline(inner, ends, 3, pieces)(ends, nu=2) + 0.0
    straight_at_ends = np.linalg.qr(curvature.T, mode="complete").Q[:, 2:]
    spline = _spline(inner, ends, 3, pieces @ straight_at_ends)
    nearest = np.clip(values, *ends)
    basis = spline(nearest)
    beyond = np.flatnonzero(values != nearest)
    with np.errstate(invalid="ignore"):
        basis[beyond] += spline(nearest[beyond], nu=1) * (values - nearest)[beyond, None]
    return _labelled(basis, x, "ns", 3, inner, ends, intercept)


@makepredictcall(bs)
@makepredictcall(ns)
def spline_predvar(result: Splines, *args: object, **kwargs: object) -> Predvar:
    """New data takes the knots of the training data."""
    return result.predvar()


def _spline(inner: np.ndarray, ends: np.ndarray, degree: int, pieces: np.ndarray) -> Any:
    from scipy.interpolate import BSpline

    return BSpline(np.sort(np.r_[np.repeat(ends, degree + 1), inner]), pieces, degree)


def _boundary(values: np.ndarray, given: VectorLike | None) -> np.ndarray:
    if given is None:
        known = non_missing(values)
        ends = np.array([known.min(initial=np.inf), known.max(initial=-np.inf)])
    else:
        ends = np.sort(doubles(without_time_class(given), "Boundary_knots"))
    if len(ends) != 2 or not np.isfinite(ends).all() or ends[0] == ends[1]:
        raise RError(
            "a spline needs two finite, distinct boundary knots; by default they are range(x)"
        )
    return ends


def _inner_knots(
    values: np.ndarray, ends: np.ndarray, df: int | None, given: VectorLike | None, least_df: int
) -> np.ndarray:
    if given is not None or df is None:
        inner = doubles(without_time_class(given), "knots")
        if not np.isfinite(inner).all():
            raise RError("non-finite knots")
        return inner
    wanted = count(df, "df") - least_df
    allowed_length(max(wanted, len(values)) * max(wanted, 0))
    if wanted < 0:
        warn(f"'df' was too small; have used {least_df}")
    inside = values[(values >= ends[0]) & (values <= ends[1])]
    if wanted <= 0 or not len(inside):
        return np.empty(0)
    return _off_the_boundary(np.quantile(inside, np.linspace(0, 1, wanted + 2)[1:-1]), ends)


def _off_the_boundary(inner: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Ties can put a quantile on a boundary; it moves an eighth of the way to the next knot."""
    if not np.isin(inner, ends).any():
        return inner
    for end in ends:
        others = inner[inner != end]
        if not len(others):
            raise RError("all interior knots match a boundary knot; give 'knots' or a smaller 'df'")
        nearest = others[np.abs(others - end).argmin()]
        inner = np.where(inner == end, end + (nearest - end) / 8, inner)
    warn("shoving 'interior' knots matching boundary knots to inside")
    return inner


def _labelled(
    basis: np.ndarray,
    x: VectorLike,
    kind: str,
    degree: int,
    inner: np.ndarray,
    ends: np.ndarray,
    intercept: bool,
) -> Matrix:
    has_whole_ends = numbers(x).kind == "integer" and np.isin(ends, numbers(x).values).all()
    attributes = {
        "degree": degree,
        "knots": Vector(inner.copy()),
        "Boundary.knots": Vector(ends.astype(np.int64) if has_whole_ends else ends),
        "intercept": bool(intercept),
        "class": (kind, "basis", "matrix"),
    }
    dimnames = [numbers(x).names, range(1, basis.shape[1] + 1)]
    return Splines(basis, "double", dimnames, None, attributes)
