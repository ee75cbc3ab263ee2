"""The F test of equal means, with Welch's allowance for unequal variances."""

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError
from rstyle.format.nan import quotient
from rstyle.formulas.notation import to_formula
from rstyle.inference.result import HypothesisTest, named
from rstyle.inference.samples import grouped_samples
from rstyle.models.core.p_values import f_tail
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike


def oneway_test(
    formula: FormulaLike,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    var_equal: bool = False,
) -> HypothesisTest:
    """Test whether several groups of normal values share one mean.

    Parameters
    ----------
    formula : str
        As in "y ~ group".
    data, subset, na_action : optional
        As for `lm`.
    var_equal : bool
        Whether to assume that the groups share one variance.

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> round(oneway_test("weight ~ group", data("PlantGrowth")).p_value, 4)
    0.0174
    """
    options = {"data": data, "subset": subset, "na_action": na_action}
    formula = to_formula(formula)
    samples, name = grouped_samples(oneway_test, None, None, formula=formula, **options)
    if min(map(len, samples)) < 2:
        raise RError("not enough observations: each group needs at least 2")
    is_pooled = flag(var_equal, "var_equal")
    f, df, residual_df = classical_f(samples) if is_pooled else _welch_f(samples)
    return HypothesisTest(
        statistic=named({"F": f}),
        parameter=named({"num df": df, "denom df": residual_df}),
        p_value=float(f_tail(f, df, residual_df)),
        method="One-way analysis of means" + " (not assuming equal variances)" * (not is_pooled),
        data_name=" and ".join(name.rsplit(" by ", 1)),
    )


def classical_f(samples: list[np.ndarray]) -> tuple[float, float, float]:
    """The statistic of a one-way analysis of variance, with its two degrees of freedom."""
    if len(samples) < 2:
        raise RError("all observations are in the same group")
    sizes, means = np.array([(len(each), each.mean()) for each in samples]).T
    between = sizes @ np.square(means - np.average(means, weights=sizes))
    within = sizes @ [each.var() for each in samples]
    df, residual_df = len(samples) - 1, sizes.sum() - len(samples)
    return float(quotient(between * residual_df, within * df)), df, residual_df


@np.errstate(all="ignore")
def _welch_f(samples: list[np.ndarray]) -> tuple[float, float, float]:
    sizes, means, variances = np.array([(len(x), x.mean(), x.var(ddof=1)) for x in samples]).T
    precisions, groups = sizes / variances, len(samples)
    shares = precisions / precisions.sum()
    spread = np.sum(np.square(1 - shares) / (sizes - 1)) / (groups**2 - 1)
    between = precisions @ np.square(means - shares @ means) / (groups - 1)
    return between / (1 + 2 * (groups - 2) * spread), groups - 1, 1 / (3 * spread)
