"""`coeftest`: tests of coefficients with any covariance matrix."""

from collections.abc import Callable

import numpy as np

from rstyle.errors import RError
from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.generics import confint, vcov
from rstyle.models.core import Fit
from rstyle.models.core.confint import wald_intervals
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.confint import flat_coefficients
from rstyle.models.lm.regression import Regression
from rstyle.models.lm.summary import coefficient_table
from rstyle.models.polr.result import OrdinalFit
from rstyle.objects import Matrix, Vector, report, to_matrix
from rstyle.objects.labels import find_labels, label_texts
from rstyle.typing import MatrixLike, VectorLike


class CoefficientTests(Matrix):
    """A coefficient table that prints with stars."""

    df: float = np.inf


def coeftest(
    x: Fit,
    vcov_: MatrixLike | Callable[..., MatrixLike] | None = None,
    df: float | None = None,
    **options: object,
) -> Matrix:
    """Test each coefficient against zero, as in lmtest.

    Parameters
    ----------
    x : fit
        Any fit that has `coef` and `vcov`.
    vcov_ : matrix or function, optional
        A covariance matrix, or a function such as `vcovHC`. It may be spelled `vcov`.
    df : float, optional
        Degrees of freedom for t tests. By default those of lm or polr, and else z tests.
    **options
        Passed to the function `vcov_`.

    Returns
    -------
    Matrix
        Estimates, standard errors, statistics and p-values.

    Examples
    --------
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
        df = (
            x.df_residual
            if isinstance(x, Regression | OrdinalFit) and not isinstance(x, GlmFit)
            else np.inf
        )
    df = df if df > 0 else np.inf
    with np.errstate(invalid="ignore"):
        std_errors = np.sqrt(variances)
    table = coefficient_table(estimates.names, estimates.values, std_errors, df)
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
def _confint(
    object: CoefficientTests, parm: VectorLike | None = None, level: float = 0.95
) -> Matrix:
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
