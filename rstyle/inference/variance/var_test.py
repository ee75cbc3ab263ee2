"""The F test of the ratio of two variances."""

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.generics import component, deviance
from rstyle.inference.result import (
    HypothesisTest,
    named,
    undefined_as_nan,
)
from rstyle.inference.samples import frame_if_formula, labels, samples_of
from rstyle.inference.sides import Sides
from rstyle.numerics.summation import column_variances
from rstyle.objects import Vector
from rstyle.results import Result
from rstyle.typing import DataLike, FormulaLike, FunctionLike, NumberLike, VectorLike


def var_test(
    x: VectorLike | Result | None = None,
    y: VectorLike | Result | None = None,
    ratio: NumberLike = 1,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> HypothesisTest:
    """Test the ratio of the variances of two normal samples, or of two linear models' errors.

    Parameters
    ----------
    x, y : vector, fit or formula
        Two samples, two linear models, or "y ~ group" and its data.
    ratio : float
        The ratio under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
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
    >>> round(var_test("len ~ supp", data=data("ToothGrowth")).p_value, 4)
    0.2331
    """
    from scipy.special import fdtr, fdtrc, fdtri

    sides, null = Sides.of(alternative, conf_level), number(ratio, "ratio")
    if null <= 0:
        raise RError("'ratio' must be a single positive number")
    options = {"formula": formula, "data": data, "subset": subset, "na_action": na_action}
    if isinstance(x, Result) and isinstance(y, Result):
        frame_if_formula(x, y, options)
        (top, df1), (bottom, df2) = _error_variance(x), _error_variance(y)
        name = " and ".join(labels(var_test, x=x, y=y))
    else:
        samples = samples_of(var_test, x, y, False, **options)
        if samples.y is None:
            raise RError("var_test needs two samples: give 'y', or a formula \"y ~ group\"")
        (top, df1), (bottom, df2) = _variance(samples.x, "x"), _variance(samples.y, "y")
        name = samples.name
    with np.errstate(all="ignore"):
        estimate = undefined_as_nan(np.divide(top, bottom))
    statistic = estimate / null
    return HypothesisTest(
        statistic=named({"F": statistic}),
        parameter=Vector(np.array([df1, df2], dtype=np.int64), "integer", ["num df", "denom df"]),
        p_value=sides.p_value(fdtr(df1, df2, statistic), fdtrc(df1, df2, statistic)),
        conf_int=sides.interval(
            lambda: estimate * fdtri(df2, df1, sides.tail),
            lambda: estimate / fdtri(df1, df2, sides.tail),
            (0, np.inf),
        ),
        estimate=named({"ratio of variances": estimate}),
        null_value=named({"ratio of variances": null}),
        alternative=sides.alternative,
        method="F test to compare two variances",
        data_name=name,
    )


def _variance(values: np.ndarray, argument: str) -> tuple[float, int]:
    finite = values[np.isfinite(values)]
    if len(finite) < 2:
        raise RError(f"not enough '{argument}' observations")
    return column_variances(finite), len(finite) - 1


def _error_variance(fit: Result) -> tuple[float, int]:
    df = count(component(var_test, fit, "df.residual"), "the residual degrees of freedom", least=1)
    return deviance(fit) / df, df
