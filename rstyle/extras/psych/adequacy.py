"""Whether variables have enough in common to be worth factoring."""

import numpy as np

from rstyle.base import cor, message
from rstyle.base.arguments import number, numeric_matrix
from rstyle.distributions import pchisq
from rstyle.errors import RError, warn
from rstyle.format.numbers import format_number
from rstyle.models.core import fitting_function, match_call
from rstyle.objects import Matrix, RList, Vector, report
from rstyle.typing import MatrixLike, NumberLike

_ASSUMED_ROWS = 100


class SamplingAdequacy(RList):
    """The measure `MSA` of all the variables, and `MSAi` of each."""

    r_class = ("psych", "KMO")


def is_data(x: Matrix) -> bool:
    """Whether `x` holds observations, rather than their correlations or covariances."""
    return x.shape[0] != x.shape[1] or not np.allclose(x.values, x.values.T, equal_nan=True)


def correlations(x: Matrix, use: str = "pairwise") -> Matrix:
    """The correlations of data, or those that covariances imply."""
    found = cor(x, use=use) if is_data(x) else x
    spreads = np.sqrt(found.values.diagonal())
    if len(spreads) < 2 or not (np.isfinite(found.values).all() and spreads.all()):
        raise RError("this needs two or more variables, each of which varies and has correlations")
    return Matrix(found.values / np.outer(spreads, spreads), dimnames=[x.dimnames[1]] * 2)


@fitting_function
def KMO(r: MatrixLike) -> SamplingAdequacy:
    """Kaiser's measure of sampling adequacy, from data or their correlations.

    It is near 1 if the partial correlations are small beside the plain ones.

    >>> round(KMO(data("USArrests")).MSA, 2)
    0.65
    """
    plain = correlations(numeric_matrix(r, "r"))
    if np.linalg.eigvalsh(plain.values)[0] < 1e-12:
        raise RError("the correlations must be positive definite; leave out a redundant variable")
    precision = np.linalg.inv(plain.values)
    scales = np.outer(*[1 / np.sqrt(precision.diagonal())] * 2)
    image = precision * scales
    shared, partial = ((each**2).sum(axis=0) - 1 for each in (plain.values, image))
    return SamplingAdequacy(
        {
            "MSA": float(shared.sum() / (shared + partial).sum()),
            "MSAi": Vector(shared / (shared + partial), names=plain.dimnames[1]),
            "Call": match_call(),
        }
    )


@report.register
def _report(x: SamplingAdequacy, digits: int | None = None) -> str:
    decimals = 2 if digits is None else digits
    return (
        f"Kaiser-Meyer-Olkin factor adequacy\nCall: {x.Call}\n"
        f"Overall MSA =  {format_number(round(x.MSA, decimals))}\n"
        f"MSA for each item = \n{report(round(x.MSAi, decimals))}"
    )


def cortest_bartlett(R: MatrixLike, n: NumberLike | None = None) -> RList:
    """Bartlett's test that all correlations are zero, from data or the correlations of `n` rows.

    >>> round(cortest_bartlett(cor(data("USArrests")), n=50).chisq, 2)
    88.29
    """
    given = numeric_matrix(R, "R")
    if is_data(given):
        message("R was not square, finding R from data")
        n = len(given)
    elif n is None:
        warn(f"n not specified, {_ASSUMED_ROWS} used")
    rows, size = _ASSUMED_ROWS if n is None else number(n, "n"), given.shape[1]
    with np.errstate(all="ignore"):
        log_determinant = float(np.log(np.linalg.det(correlations(given).values)))
    statistic, df = -log_determinant * (rows - 1 - (2 * size + 5) / 6), size * (size - 1) / 2
    return RList({"chisq": statistic, "p.value": pchisq(statistic, df, lower_tail=False), "df": df})
