"""The Cochran-Mantel-Haenszel test of independence within strata."""

import math
from dataclasses import replace

import numpy as np

from rstyle.base.arguments import as_r_view, flag
from rstyle.errors import RError
from rstyle.frames.tables.table import cross_tabulate
from rstyle.inference.result import HypothesisTest, chi_squared_test, named, undefined_as_nan
from rstyle.inference.samples import labels
from rstyle.inference.sides import Sides
from rstyle.objects import Matrix, as_factor
from rstyle.typing import MatrixLike, VectorLike


def mantelhaen_test(
    x: MatrixLike,
    y: VectorLike | None = None,
    z: VectorLike | None = None,
    alternative: str = "two.sided",
    correct: bool = True,
    *,
    conf_level: float = 0.95,
) -> HypothesisTest:
    """Test whether two factors are independent at each level of a third.

    Parameters
    ----------
    x, y, z
        A table of three dimensions whose last is the strata, or the three factors.
    alternative, correct, conf_level
        For 2 by 2 tables: the alternative about their common odds ratio, whether to correct for
        continuity, and the coverage of its interval.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> round(mantelhaen_test(data("UCBAdmissions")).p_value, 4)
    0.2323
    """
    sides = Sides.of(alternative, conf_level)
    name = " and ".join(labels(mantelhaen_test, x=x, y=y, z=z))
    table = as_r_view(x)
    if y is not None and z is not None:
        factors = [as_factor(each).without_unused_levels() for each in (x, y, z)]
        table = cross_tabulate(factors, ["x", "y", "z"])
    if not isinstance(table, Matrix) or table.ndim != 3 or min(table.shape) < 2:
        raise RError("give a table of three dimensions, or three factors, with 2 or more levels")
    counts = np.moveaxis(table.values.astype(np.float64), 2, 0)
    if not (counts >= 0).all() or counts.sum(axis=(1, 2)).min() < 2:
        raise RError("the counts must not be NA or negative, and each stratum needs at least 2")
    gaps, covariance = _departures(counts)
    if np.linalg.matrix_rank(covariance) < len(gaps):
        raise RError("some level never varies within a stratum, so there is nothing to test")
    if len(gaps) == 1:
        return _two_by_two(counts, gaps[0], covariance[0, 0], sides, flag(correct, "correct"), name)
    statistic, title = gaps @ np.linalg.solve(covariance, gaps), "Cochran-Mantel-Haenszel"
    return chi_squared_test(f"{title} M^2", statistic, len(gaps), f"{title} test", name)


def _departures(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The free cells' totals less their expectations given the margins, and their covariance."""
    gaps, covariances = [], []
    for table in counts:
        n, rows, columns = table.sum(), table.sum(axis=1)[:-1], table.sum(axis=0)[:-1]
        gaps.append((table[:-1, :-1] - np.outer(rows, columns) / n).ravel())
        spreads = (n * np.diag(each) - np.outer(each, each) for each in (rows, columns))
        covariances.append(np.kron(*spreads) / (n * n * (n - 1)))
    return np.sum(gaps, axis=0), np.sum(covariances, axis=0)


def _two_by_two(
    counts: np.ndarray, gap: float, variance: float, sides: Sides, correct: bool, name: str
) -> HypothesisTest:
    """The interval has the variance of Robins, Breslow and Greenland (1986)."""
    correction = 0.5 * (correct and abs(gap) >= 0.5)
    z = math.copysign(abs(gap) - correction, gap) / math.sqrt(variance)
    (a, b, c, d), n = counts.reshape(-1, 4).T, counts.sum(axis=(1, 2))
    on, off = a * d / n, b * c / n
    with np.errstate(all="ignore"):
        odds = on.sum() / off.sum()
        weights = (a + d) / on.sum() + (b + c) / off.sum()
        error = np.sqrt(weights / n @ (on / on.sum() + off / off.sum()) / 2)
        low, high = map(
            undefined_as_nan, odds * np.exp(sides.normal_quantile() * error * np.array([-1, 1]))
        )
    method = (
        f"Mantel-Haenszel chi-squared test with{'out' * (not correction)} continuity correction"
    )
    return replace(
        chi_squared_test("Mantel-Haenszel X-squared", z * z, 1, method, name),
        p_value=sides.normal_p_value(z),
        conf_int=sides.interval(lambda: low, lambda: high, (0, math.inf)),
        estimate=named({"common odds ratio": odds}),
        null_value=named({"common odds ratio": 1}),
        alternative=sides.alternative,
    )
