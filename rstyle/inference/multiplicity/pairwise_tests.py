"""A test for each pair of groups."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import noquote
from rstyle.base.arguments import doubles, has_columns, number, numeric_matrix
from rstyle.base.constants import P_ADJUSTMENTS
from rstyle.errors import RError, match_arg
from rstyle.format.p_values import format_p_values
from rstyle.format.settings import settings
from rstyle.generics import tidy
from rstyle.inference.counts.prop_test import prop_test
from rstyle.inference.location.t_test import t_test
from rstyle.inference.location.wilcox_test import wilcox_test
from rstyle.inference.multiplicity.p_adjust import p_adjust
from rstyle.inference.samples import by_group, labels
from rstyle.inference.sides import Sides
from rstyle.objects import Matrix, as_vector, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.typing import MatrixLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False)
class PairwiseTests(Result):
    """The adjusted p-values, in the lower triangle of `p_value`."""

    method: str
    data_name: str
    p_value: Matrix
    p_adjust_method: str
    r_class = "pairwise.htest"


def pairwise_t_test(
    x: VectorLike,
    g: VectorLike,
    p_adjust_method: str = "holm",
    pool_sd: bool | None = None,
    paired: bool = False,
    alternative: str = "two.sided",
    *,
    mu: float = 0,
    var_equal: bool = False,
) -> PairwiseTests:
    """Compare the means of each pair of groups, and adjust the p-values for their number.

    Parameters
    ----------
    x : vector
        The values.
    g : vector
        Each value's group.
    p_adjust_method : str
        The `method` of `p_adjust`.
    pool_sd : bool
        Whether all groups share one standard deviation; by default they do unless `paired`.
    paired : bool
        Whether the observations are in pairs.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
    mu : float
        The location, or the difference of two, under the null hypothesis.
    var_equal : bool
        Without `pool_sd`, whether each pair shares one.

    Returns
    -------
    PairwiseTests
        `p_value` is the matrix of adjusted p-values.

    Examples
    --------
    >>> plants = data("PlantGrowth")
    >>> round(pairwise_t_test(plants.weight, plants.group).p_value, 3)
          ctrl  trt1
    trt1 0.194    NA
    trt2 0.175 0.013
    """
    sides, is_pooled = Sides.of(alternative, 0.95), not paired if pool_sd is None else pool_sd
    if paired and is_pooled:
        raise RError("pooling of SD is incompatible with paired tests")
    groups = by_group(x, g, keep_na=not is_pooled)
    samples, (rows, columns) = list(groups.values()), _pairs(groups)
    if is_pooled:
        method, raw = "t tests with pooled SD", _pooled(samples, rows, columns, sides, mu)
    else:
        method = "paired t tests" if paired else "t tests with non-pooled SD"
        options = sides.alternative, mu, paired, var_equal
        raw = [t_test(samples[i], samples[j], *options).p_value for i, j in zip(rows, columns)]
    return _adjusted(raw, groups, p_adjust_method, method, labels(pairwise_t_test, x=x, g=g))


def pairwise_wilcox_test(
    x: VectorLike,
    g: VectorLike,
    p_adjust_method: str = "holm",
    paired: bool = False,
    **options: Any,
) -> PairwiseTests:
    """Compare each pair of groups by ranks, and adjust the p-values for their number.

    Parameters
    ----------
    x, g, p_adjust_method, paired
        As for `pairwise_t_test`.
    **options
        Further arguments of `wilcox_test`.

    Returns
    -------
    PairwiseTests

    Examples
    --------
    >>> looms = data("warpbreaks")
    >>> round(pairwise_wilcox_test(looms.breaks, looms.tension, exact=False).p_value.r["H", "L"], 4)
    0.0052
    """
    groups = by_group(x, g, keep_na=True)
    samples = list(groups.values())
    tests = [
        wilcox_test(samples[i], samples[j], paired=paired, **options)
        for i, j in zip(*_pairs(groups))
    ]
    raw, names = [test.p_value for test in tests], labels(pairwise_wilcox_test, x=x, g=g)
    return _adjusted(raw, groups, p_adjust_method, tests[0].method, names)


def pairwise_prop_test(
    x: MatrixLike, n: VectorLike | None = None, p_adjust_method: str = "holm", **options: Any
) -> PairwiseTests:
    """Compare the proportions of each pair of groups, and adjust the p-values for their number.

    Parameters
    ----------
    x, n : vector
        The successes and the trials; or `x` alone, with columns of successes and of failures.
        A group with an NA is left out.
    p_adjust_method : str
        The `method` of `p_adjust`.
    **options
        Further arguments of `prop_test`.

    Returns
    -------
    PairwiseTests

    Examples
    --------
    >>> round(pairwise_prop_test(c(15, 25, 9), c(50, 50, 40)).p_value, 3)
          1     2
    2 0.132    NA
    3 0.576 0.042
    """
    if has_columns(x) and (table := numeric_matrix(x)).shape[1] == 2:
        successes, trials, names = table.values[:, 0], table.values.sum(axis=1), table.dimnames[0]
    elif n is not None and len(successes := doubles(x)) == len(trials := doubles(n, "n")):
        names = as_vector(x).names
    else:
        raise RError("give 'x' and 'n' of one length, or a table with two columns")
    groups = [str(k + 1) for k in range(len(trials))] if names is None else label_texts(names)
    known = np.flatnonzero(~np.isnan(successes + trials))
    successes, trials, groups = successes[known], trials[known], [groups[k] for k in known]
    raw = [
        prop_test(successes[[i, j]], trials[[i, j]], **options).p_value
        for i, j in zip(*_pairs(groups))
    ]
    data_name = " out of ".join(labels(pairwise_prop_test, x=x, n=n))
    return _adjusted(
        raw, groups, p_adjust_method, "Pairwise comparison of proportions", [data_name]
    )


def _pairs(levels: Collection[str]) -> tuple[np.ndarray, ...]:
    """The places of the later and of the earlier group in each pair."""
    if len(levels) < 2:
        raise RError("all observations are in the same group")
    return np.tril_indices(len(levels), -1)


def _adjusted(
    raw: list[float], groups: Collection[str], adjustment: str, method: str, names: list[str]
) -> PairwiseTests:
    adjustment, levels = match_arg(adjustment, P_ADJUSTMENTS, "p_adjust_method"), list(groups)
    table, (rows, columns) = np.full((len(levels) - 1,) * 2, np.nan), _pairs(levels)
    table[rows - 1, columns] = doubles(p_adjust(np.array(raw), adjustment))
    p_values = Matrix(table, dimnames=[levels[1:], levels[:-1]])
    return PairwiseTests(method, " and ".join(names), p_values, adjustment)


def _pooled(
    samples: list[np.ndarray], rows: np.ndarray, columns: np.ndarray, sides: Sides, mu: float
) -> list[float]:
    sizes = np.array([len(sample) for sample in samples])
    if not sizes.all() or (df := int(sizes.sum()) - len(sizes)) < 1:
        raise RError("not enough observations: each group needs one, and some group two")
    means = np.array([sample.mean() for sample in samples])
    variance = sum(((sample - mean) ** 2).sum() for sample, mean in zip(samples, means)) / df
    errors = np.sqrt(variance * (1 / sizes[rows] + 1 / sizes[columns]))
    with np.errstate(all="ignore"):
        statistics = (means[rows] - means[columns] - number(mu, "mu")) / errors
    return [sides.t_p_value(t, df) for t in statistics]


@report.register
def _report(x: PairwiseTests, digits: int | None = None) -> str:
    table = x.p_value
    shown = max(1, settings.digits - 5) if digits is None else digits
    texts = np.array(format_p_values(table.values.ravel(), shown, na="-"), dtype=object)
    cells = Matrix(texts.reshape(table.shape), "character", table.dimnames)
    return (
        f"\n\tPairwise comparisons using {x.method} \n\ndata:  {x.data_name} \n\n"
        f"{report(noquote(cells))}\n\nP value adjustment method: {x.p_adjust_method} "
    )


@tidy.register
def _tidy(x: PairwiseTests) -> pd.DataFrame:
    rows, columns = np.tril_indices(x.p_value.shape[0])
    later, earlier = (np.array(names) for names in x.p_value.dimnames)
    return pd.DataFrame(
        {
            "group1": later[rows],
            "group2": earlier[columns],
            "p_value": x.p_value.values[rows, columns],
        }
    )
