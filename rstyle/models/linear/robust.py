"""Covariances that allow for unequal variances, and tests of coefficients that can use them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.errors import RError, match_arg, warn
from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.generics import confint, vcov
from rstyle.models.linear.diagnostics import Influence
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.intervals import flat_coefficients, wald_intervals
from rstyle.models.linear.result import Regression, require_regression
from rstyle.models.linear.summaries import coefficient_table
from rstyle.numerics.regression.blocks import by_rows
from rstyle.objects import Matrix, Vector, report, to_matrix
from rstyle.objects.labels import find_labels, label_texts

# The power of 1 - h that divides each squared residual, from h over its mean.
_LEVERAGE_POWERS: dict[str, Callable[[np.ndarray], Any]] = {
    "HC2": lambda relative: 1.0,
    "HC3": lambda relative: 2.0,
    "HC4": lambda relative: np.minimum(relative, 4),
    "HC4m": lambda relative: np.minimum(relative, 1) + np.minimum(relative, 1.5),
    "HC5": lambda relative: np.minimum(relative, max(4, 0.7 * relative.max())) / 2,
}


def vcovHC(x: Any, type: str = "HC3") -> Matrix:
    """The sandwich covariance of the coefficients, of `type` "HC0" to "HC5", "HC4m" or "const".

    >>> round(vcovHC(lm("dist ~ speed", data("cars"))), 2)
                (Intercept) speed
    (Intercept)       35.19 -2.39
    speed             -2.39  0.18
    """
    from statsmodels.stats.sandwich_covariance import cov_white_simple

    require_regression(x, "vcovHC")
    type = match_arg(type, ["const", "HC", "HC0", "HC1", *_LEVERAGE_POWERS], "type")
    to_basis = x.solution.to_basis
    # In the orthogonal basis the bread is the triangle's inverse, and no digits are lost.
    scores = by_rows(lambda block: block @ to_basis, x.spec.x)
    with np.errstate(all="ignore"):
        scores *= _adjusted_residuals(x, type)[:, None]
        return x.per_coefficient_pair(cov_white_simple((scores, x.solution.inverse), False))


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


class CoefficientTests(Matrix):
    """A coefficient table that prints with stars."""

    df: float = np.inf


def coeftest(x: Any, vcov_: Any = None, df: float | None = None, **options: Any) -> Matrix:
    """Test each coefficient. `vcov_` is a covariance matrix, or a function given the `options`.

    >>> round(coeftest(lm("dist ~ speed", data("cars")), vcovHC, type="HC1").r["speed", 2], 4)
    0.4069
    """
    given = options.pop("vcov", vcov_)
    if options and not callable(given):
        raise RError(f"unused argument {next(iter(options))!r}: only a function vcov_ takes it")
    if callable(given):
        given = given(x, **options)
    covariance = vcov(x) if given is None else to_matrix(given, "vcov_")
    estimates, variances = _paired(flat_coefficients(x), covariance)
    if df is None:
        df = x.df_residual if isinstance(x, Regression) and not isinstance(x, GlmFit) else np.inf
    df = df if df > 0 else np.inf
    with np.errstate(invalid="ignore"):
        errors = np.sqrt(variances)
    table = coefficient_table(estimates.names, estimates.values, errors, df)
    tests = CoefficientTests(table.values, "double", table.dimnames)
    tests.df = df
    return tests


def _paired(estimates: Vector, covariance: Matrix) -> tuple[Vector, np.ndarray]:
    """The estimates that have a variance, and those variances; by name where there are names."""
    variances = covariance.values.diagonal()
    if covariance.dimnames[0] is not None:
        places = find_labels(covariance.dimnames[0], label_texts(estimates.names))
        return estimates.at(np.flatnonzero(places >= 0)), variances[places[places >= 0]]
    if covariance.shape != (len(estimates),) * 2:
        raise RError(f"'vcov_' must be a square matrix for the {len(estimates)} coefficients")
    return estimates, variances


@confint.register
def _confint(object: CoefficientTests, parm: Any = None, level: float = 0.95) -> Matrix:
    estimates = Vector(object.values[:, 0], "double", object.dimnames[0])
    covariance = Matrix(np.diag(object.values[:, 1] ** 2))
    return wald_intervals(estimates, covariance, parm, level, object.df)


@report.register
def _report(
    x: CoefficientTests, digits: int | None = None, *, signif_stars: bool | None = None
) -> str:
    rows, columns = map(label_texts, x.dimnames)
    digits = max(3, settings.digits - 2) if digits is None else digits
    lines = statistics_lines(
        x.values, rows, columns, digits, estimates=[0, 1], tests=[2], signif_stars=signif_stars
    )
    return "\n".join([f"\n{columns[2][0]} test of coefficients:\n", *lines, ""])
