"""Student's and Welch's t tests."""

import math
import sys
from typing import NamedTuple

import numpy as np
import scipy

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.inference.result import HypothesisTest, named
from rstyle.inference.samples import Samples, samples_of
from rstyle.inference.sides import Sides
from rstyle.numerics.summation import refined_means, widened
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike


class _Estimate(NamedTuple):
    means: list[float]
    stderr: float
    df: float


def t_test(
    x: VectorLike | FormulaLike | None = None,
    y: VectorLike | None = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> HypothesisTest:
    """Test a mean, or the difference of two, against `mu`. `x` may be a formula, "y ~ group".

    Parameters
    ----------
    x : vector or formula
        A sample, or "y ~ group", "y ~ 1" or "Pair(a, b) ~ 1".
    y : vector
        A second sample or, after a formula, its data.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
    mu : float
        The location, or the difference of two, under the null hypothesis.
    paired : bool
        Whether the observations are in pairs.
    var_equal : bool
        Whether to assume equal variances, and not use Welch's approximation.
    conf_level : float
        The coverage of the confidence interval.
    formula : str
        The formula, if it is not given as `x`.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    na_action : function
        What to do with rows that have an NA; by default they are left out.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> round(t_test("len ~ supp", data=data("ToothGrowth")).p_value, 4)
    0.0606
    """
    sides, mu = Sides.of(alternative, conf_level), number(mu, "mu")
    samples = samples_of(
        t_test, x, y, paired, formula=formula, data=data, subset=subset, na_action=na_action
    )
    if samples.y is None:
        means, stderr, df = _one_sample(samples.x)
    else:
        means, stderr, df = (_pooled if var_equal else _welch)(samples.x, samples.y)
    if stderr <= 10 * sys.float_info.epsilon * max(map(abs, means)):
        raise RError("data are essentially constant")
    centre = means[0] - sum(means[1:])
    t, reach = (centre - mu) / stderr, -scipy.special.stdtrit(df, sides.tail) * stderr
    method, estimated, tested = _wording(samples, var_equal)
    return HypothesisTest(
        statistic=named({"t": t}),
        parameter=named({"df": df}),
        p_value=sides.t_p_value(t, df),
        conf_int=sides.interval(lambda: centre - reach, lambda: centre + reach),
        estimate=named(dict(zip(estimated, means))),
        null_value=named({tested: mu}),
        stderr=stderr,
        alternative=sides.alternative,
        method=method,
        data_name=samples.name,
    )


def _moments(values: np.ndarray, argument: str, least: int) -> tuple[float, float]:
    """The mean, and the sum of squares about it."""
    if len(values) < least:
        raise RError(f"not enough '{argument}' observations: {len(values)} without NA")
    mean = float(refined_means(values))
    squares = float(np.square(widened(values) - mean).sum()) if math.isfinite(mean) else math.inf
    if math.isinf(squares):
        raise RError(f"'{argument}' has infinite values")
    return mean, squares


def _one_sample(x: np.ndarray) -> _Estimate:
    mean, squares = _moments(x, "x", 2)
    return _Estimate([mean], math.sqrt(squares / (len(x) - 1) / len(x)), len(x) - 1)


def _pooled(x: np.ndarray, y: np.ndarray) -> _Estimate:
    means, squares = zip(_moments(x, "x", 1), _moments(y, "y", 1))
    df = len(x) + len(y) - 2
    if df < 1:
        raise RError("not enough observations: at least 3 are needed")
    return _Estimate(list(means), math.sqrt(sum(squares) / df * (1 / len(x) + 1 / len(y))), df)


def _welch(x: np.ndarray, y: np.ndarray) -> _Estimate:
    means, squares = zip(_moments(x, "x", 2), _moments(y, "y", 2))
    sizes = len(x), len(y)
    variances = [total / (n - 1) / n for total, n in zip(squares, sizes)]
    whole = sum(variances)
    df = 1 / sum((part / whole) ** 2 / (n - 1) for part, n in zip(variances, sizes)) if whole else 0
    return _Estimate(list(means), math.sqrt(whole), df)


def _wording(samples: Samples, var_equal: bool) -> tuple[str, list[str], str]:
    """The test's title, and the names of its estimates and of its null value."""
    if samples.paired:
        return "Paired t-test", ["mean difference"], "mean difference"
    if samples.y is None:
        return "One Sample t-test", ["mean of x"], "mean"
    method = f"{'' if var_equal else 'Welch'} Two Sample t-test"
    if not samples.groups:
        return method, ["mean of x", "mean of y"], "difference in means"
    groups = [f"group {level}" for level in samples.groups]
    tested = f"difference in means between {' and '.join(groups)}"
    return method, [f"mean in {group}" for group in groups], tested
