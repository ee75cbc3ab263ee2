"""Least squares on a matrix, without a formula: `lm_fit`, `lsfit` and `hat`."""

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import warn
from rstyle.models.core.columns import read_columns
from rstyle.models.lm.lm import lm
from rstyle.models.lm.regression import Regression
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects import Matrix, RList, Vector, as_r, to_matrix
from rstyle.objects.labels import label_texts
from rstyle.typing import MatrixLike, VectorLike


def column_names(x: Matrix, prefix: str) -> list[str]:
    """A matrix's own, or else the prefix and a number."""
    numbered = [f"{prefix}{j + 1}" for j in range(x.shape[1])]
    return numbered if x.dimnames[1] is None else label_texts(x.dimnames[1])


def bare_components(fit: Regression, wanted: str, names: list[str], y: VectorLike) -> RList:
    """Some components, under the names that the columns and the response were given with."""
    rows, parts = getattr(as_r(y), "names", None), RList()
    for name in wanted.split():
        value = fit[name]
        if name == "coefficients":
            value = value.with_names(names)
        elif name == "effects":
            value = value.with_names(
                [names[j] for j in fit.solution.kept] + [""] * (len(value) - fit.rank)
            )
        elif isinstance(value, Vector) and value.names is not None:
            value = value.with_names(rows)
        parts[name] = value
    return parts


def lm_fit(
    x: MatrixLike, y: VectorLike, offset: VectorLike | None = None, *, tol: float = 1e-7
) -> RList:
    """Regress `y` on the columns of `x`, to which no intercept is added.

    Parameters
    ----------
    x, y : matrix and vector
    offset, tol
        As for `lm`.

    Returns
    -------
    list
        `coefficients`, `residuals`, `fitted_values` and the others that need no formula.

    Examples
    --------
    >>> lm_fit(cbind(1, c(1, 2, 3)), c(3, 5, 7)).coefficients
    x1 x2
     1  2
    """
    x = to_matrix(x, "x")
    fit = lm("y ~ 0 + x", {"x": x, "y": y}, na_action="na.fail", offset=offset, tol=tol)
    wanted = "coefficients residuals effects rank fitted.values assign qr df.residual"
    return bare_components(fit, wanted, column_names(x, "x"), y)


def lsfit(
    x: MatrixLike,
    y: VectorLike,
    wt: VectorLike | None = None,
    intercept: bool = True,
    tolerance: float = 1e-7,
) -> RList:
    """Regress `y` on the columns of `x`. `abline` takes the result.

    Parameters
    ----------
    x, y, wt : matrix or vector, vector, and the rows' weights
    intercept : bool
    tolerance : float
        As `tol` in `lm`.

    Returns
    -------
    list
        `coefficients` and `residuals`, which are NA in a row with an NA.

    Examples
    --------
    >>> lsfit(c(1, 2, 3), c(3, 5, 7)).coefficients
    Intercept         X
            1         2
    """
    x, intercept = to_matrix(x, "x"), flag(intercept, "intercept")
    formula = f"y ~ {int(intercept)} + x"
    fit = lm(formula, {"x": x, "y": y}, weights=wt, na_action="na.exclude", tol=tolerance)
    if omitted := fit.training.omitted:
        deleted = len(omitted.positions)
        warn(f"{deleted} missing value{'s' * (deleted > 1)} deleted")
    names = ["X"] if x.shape[1] == 1 and x.dimnames[1] is None else column_names(x, "X")
    parts = {
        "coefficients": fit.coefficients.with_names(["Intercept"] * intercept + names),
        "residuals": Vector(fit.training.per_row(fit.residuals.values).values),
    }
    weights = {} if wt is None else {"wt": as_r(wt)}
    return RList(parts | weights | {"intercept": intercept, "qr": fit.qr})


def hat(x: MatrixLike, intercept: bool = True) -> Vector:
    """The leverage of each row of a matrix of predictors.

    >>> hat(c(1, 2, 3))
    [1] 0.8333333 0.3333333 0.8333333
    """
    columns = read_columns(x, "x")[0].finite_array()
    if flag(intercept, "intercept"):
        columns = np.column_stack([np.ones(len(columns)), columns])
    basis = columns @ least_squares(columns, np.zeros(len(columns))).solution.to_basis
    return Vector(np.square(basis).sum(axis=1))
