"""Fisher's exact test of independence."""

import math
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError, warn
from rstyle.inference.counts.odds_ratios import Conditional
from rstyle.inference.counts.tables import counts_of, simulated_p_value, simulation_note
from rstyle.inference.result import HypothesisTest, named
from rstyle.inference.sides import Sides
from rstyle.numerics.contingency.network import exact_p_value
from rstyle.numerics.contingency.random_tables import random_tables
from rstyle.objects.storage import LONGEST
from rstyle.typing import ListLike, MatrixLike, VectorLike

_TITLE = "Fisher's Exact Test for Count Data"
_OF_TWO_BY_TWO = (
    "p.value",
    "conf.int",
    "estimate",
    "null.value",
    "alternative",
    "method",
    "data.name",
)
_STEPS_PER_WORKSPACE = 60


def fisher_test(
    x: MatrixLike,
    y: VectorLike | None = None,
    workspace: float = 200000,
    hybrid: bool = False,
    hybridPars: VectorLike | None = None,
    control: ListLike | None = None,
    or_: float = 1,
    alternative: str = "two.sided",
    conf_int: bool = True,
    conf_level: float = 0.95,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> HypothesisTest:
    """Test a table, or two factors, for independence given the margins.

    `workspace` limits the work on a table larger than 2 by 2. The p-value is exact whatever
    `hybrid`, `hybridPars` and `control` say: in R they only trade accuracy and memory for time.

    Parameters
    ----------
    x : table or vector
        The counts, or a factor to cross with `y`.
    y : vector
        A second factor.
    workspace : int
        The limit on the work for a table larger than 2 by 2.
    hybrid, hybridPars, control
        R's settings for an approximation. The test here is exact, and says so.
    or_ : float
        The odds ratio under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
    conf_int : bool
        Whether to give a confidence interval.
    conf_level : float
        The coverage of the confidence interval.
    simulate_p_value : bool
        Whether to simulate the p-value, on R's random stream.
    B : int
        How many replicates to simulate.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> round(fisher_test(matrix(c(3, 1, 1, 3), 2), alternative="greater").p_value, 4)
    0.2429
    """
    sides = Sides.of(alternative, conf_level)
    counts, name = counts_of(fisher_test, x, y)
    table = _whole_table(counts.values)
    if table.shape == (2, 2):
        return _two_by_two(table, _odds_ratio(or_), sides, bool(conf_int), name)
    method = _TITLE
    if simulate_p_value:
        replicates = count(B, "B", least=1)
        p_value = _simulated(table, replicates)
        method += simulation_note(replicates)
    else:
        p_value = exact_p_value(table, _STEPS_PER_WORKSPACE * number(workspace, "workspace"))
    return HypothesisTest(
        p_value=p_value, alternative=sides.alternative, method=method, data_name=name
    )


def _whole_table(values: np.ndarray) -> np.ndarray:
    if values.ndim != 2:
        raise RError("'x' must have at least 2 rows and columns, or else 'y' must be given")
    if values.max() > LONGEST:
        raise RError("'x' has entries too large to be integer")
    whole = np.rint(values).astype(np.int64)
    if not np.allclose(whole, values, rtol=1e-8, atol=0):
        warn("'x' has been rounded to integer")
    return whole


def _odds_ratio(value: object) -> float:
    odds = doubles(value, "or_")
    if len(odds) != 1 or not odds[0] >= 0:
        raise RError("'or_' must be a single number between 0 and Inf")
    return float(odds[0])


def _two_by_two(
    table: np.ndarray, odds: float, sides: Sides, with_interval: bool, name: str
) -> HypothesisTest:
    cell, bounds = Conditional(table), None
    if with_interval:
        lower, upper = cell.lower_bound, cell.upper_bound
        bounds = sides.interval(lambda: lower(sides.tail), lambda: upper(sides.tail), (0, math.inf))
    return HypothesisTest(
        p_value=cell.no_more_probable(odds)
        if sides.count == 2
        else sides.p_value(*cell.tails(odds)),
        conf_int=bounds,
        estimate=named({"odds ratio": cell.estimate()}),
        null_value=named({"odds ratio": odds}),
        alternative=sides.alternative,
        method=_TITLE,
        data_name=name,
        listed=_OF_TWO_BY_TWO,
    )


def _simulated(table: np.ndarray, replicates: int) -> float:
    from scipy.special import gammaln

    def improbability(tables: np.ndarray) -> Any:
        return gammaln(tables + 1).sum(axis=(-2, -1))

    table = table[table.any(axis=1)][:, table.any(axis=0)]
    if min(table.shape) < 2:
        raise RError("need 2 or more non-zero row marginals, and as many column marginals")
    batches = map(improbability, random_tables(table, replicates))
    return simulated_p_value(improbability(table), batches, replicates)
