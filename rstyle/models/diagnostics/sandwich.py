"""`vcovHC` and `vcovCL`: covariances that allow for unequal variances, or for clusters."""

import itertools
from collections.abc import Callable
from typing import Any, cast

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg, warn
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.numerics.regression.blocks import by_rows
from rstyle.objects import Factor, Frame, Matrix, RList, as_factor, as_frame, as_r
from rstyle.typing import DataLike, FormulaLike, VectorLike

# The power of 1 - h that divides each squared residual, from h over its mean.
_LEVERAGE_POWERS: dict[str, Callable[[np.ndarray], Any]] = {
    "HC2": lambda relative: 1.0,
    "HC3": lambda relative: 2.0,
    "HC4": lambda relative: np.minimum(relative, 4),
    "HC4m": lambda relative: np.minimum(relative, 1) + np.minimum(relative, 1.5),
    "HC5": lambda relative: np.minimum(relative, max(4, 0.7 * relative.max())) / 2,
}


def vcovHC(x: Regression, type: str = "HC3") -> Matrix:
    """The heteroscedasticity-consistent covariance of the coefficients, as in sandwich.

    Parameters
    ----------
    x : fit
        From `lm`, `glm` or `aov`.
    type : str, default "HC3"
        "HC0" to "HC5", "HC4m" or "const".

    Returns
    -------
    Matrix
        A row and a column for each estimable coefficient.

    Examples
    --------
    >>> round(vcovHC(lm("dist ~ speed", data("cars"))), 2)
                (Intercept) speed
    (Intercept)       35.19 -2.39
    speed             -2.39  0.18
    """
    from statsmodels.stats.sandwich_covariance import cov_white_simple

    require_regression(x, "vcovHC")
    type = match_arg(type, ["const", "HC", "HC0", "HC1", *_LEVERAGE_POWERS], "type")
    with np.errstate(all="ignore"):
        covariance = cov_white_simple((_scores(x, type), x.solution.inverse), False)
    return x.per_coefficient_pair(covariance)


def vcovCL(
    x: Regression,
    cluster: FormulaLike | VectorLike | DataLike | None = None,
    type: str | None = None,
    *,
    cadjust: bool = True,
) -> Matrix:
    """The covariance of the coefficients when errors are correlated within clusters.

    Parameters
    ----------
    x : fit
        From `lm`, `glm` or `aov`.
    cluster : formula, vector, list or frame, optional
        Each row's cluster, in one way or several. By default each row is its own.
    type : {"HC0", "HC1"}, optional
        Whether to multiply by (n - 1) / (n - k). The default is "HC1", but "HC0" for a `glm`.
    cadjust : bool
        Whether to multiply by G / (G - 1), for G clusters or levels of a factor.

    Returns
    -------
    Matrix
        A row and a column for each estimable coefficient.

    Examples
    --------
    >>> round(vcovCL(lm("mpg ~ wt", data("mtcars")), cluster="~ cyl"), 2)
                (Intercept)    wt
    (Intercept)       15.38 -3.76
    wt                -3.76  0.92
    """
    require_regression(x, "vcovCL")
    type = match_arg(type or ("HC0" if isinstance(x, GlmFit) else "HC1"), ["HC0", "HC1"], "type")
    effects, ways = _scores(x, "HC0") @ x.solution.inverse.T, _clusters(x, cluster)
    covariance = np.zeros((x.rank, x.rank))
    # Rows that share clusters in several ways are counted once, by inclusion and exclusion.
    for size in range(1, len(ways) + 1):
        for crossed in itertools.combinations(ways, size):
            combinations = np.column_stack([way.codes for way in crossed])
            cells, codes = np.unique(combinations, axis=0, return_inverse=True)
            if len(cells) < 2:
                raise RError("'cluster' must divide the rows into at least two clusters")
            totals = np.zeros((len(cells), x.rank))
            np.add.at(totals, codes.ravel(), effects)
            # As in R, a factor's unused levels count among its clusters.
            clusters = len(crossed[0].levels) if size == 1 else len(cells)
            adjustment = clusters / (clusters - 1) if flag(cadjust, "cadjust") else 1
            covariance -= (-1) ** size * adjustment * totals.T @ totals
    if type == "HC1":
        covariance *= np.divide(len(effects) - 1, len(effects) - x.rank)
    return x.per_coefficient_pair(covariance)


def _clusters(fit: Regression, cluster: FormulaLike | VectorLike | DataLike | None) -> list[Factor]:
    """For each way of clustering, the cluster of each of the fit's rows."""
    own = fit.training.frame
    if cluster is None:
        return [as_factor(np.arange(len(own)))]
    if is_formula(cluster):
        formula = cast(FormulaLike, cluster)
        whole = build_frame(formula, own.data, na_action="pass", drop_unused_levels=False)
        columns = [cells for _, cells in own.on_same_rows(whole).as_frame().vectors()]
    elif isinstance(given := as_r(cluster), Frame | RList | Matrix):
        columns = [cells for _, cells in as_frame(given).vectors()]
    else:
        columns = [given]
    if own.omitted and all(len(column) == len(own.omitted.rows) for column in columns):
        columns = [column.r[-(own.omitted.positions + 1)] for column in columns]
    ways = [as_factor(column) for column in columns]
    if not ways or any(len(way) != len(own) or (way.codes < 0).any() for way in ways):
        raise RError(f"'cluster' must give a cluster, not NA, for each of the {len(own)} rows")
    return ways


def _scores(fit: Regression, type: str) -> np.ndarray:
    """In the orthogonal basis, where the bread is the triangle's inverse and no digits are lost."""
    to_basis = fit.solution.to_basis
    scores = by_rows(lambda block: block @ to_basis, fit.training.matrix)
    scores *= _adjusted_residuals(fit, type)[:, None]
    return scores


def _adjusted_residuals(fit: Regression, type: str) -> np.ndarray:
    weights = fit.working_weights
    residuals = fit.working_residuals * (1.0 if weights is None else weights)
    rows = len(residuals)
    if type == "const":
        return np.full(rows, np.sqrt(residuals @ residuals / (rows - fit.rank)))
    if type == "HC1":
        return residuals * np.sqrt(np.divide(rows, rows - fit.rank))
    if type not in _LEVERAGE_POWERS:
        return residuals
    hat = Influence(fit, "vcovHC").hat
    if hat.max() == 1:
        warn(f"{type} covariances are undefined where a hat value is 1; use type='HC1'")
    return residuals / (1 - hat) ** (_LEVERAGE_POWERS[type](hat / hat.mean()) / 2)
