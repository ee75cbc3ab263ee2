"""P-values adjusted for the number of comparisons."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import count, like_inputs, numbers
from rstyle.base.constants import P_ADJUSTMENTS
from rstyle.errors import RError, match_arg
from rstyle.objects import Vector
from rstyle.typing import NumberLike, VectorLike


def p_adjust(p: VectorLike, method: str = "holm", n: NumberLike | None = None) -> Vector | float:
    """Adjust by "holm", "hochberg", "hommel", "bonferroni", "BH" (or "fdr"), "BY" or "none".

    `n` counts the comparisons, by default those of `p` that are not NA.

    Parameters
    ----------
    p : vector
        The p-values.
    method : str
        The adjustment.
    n : int
        How many comparisons there are.

    Returns
    -------
    Vector or float
        The adjusted p-values, with the names of `p`.

    Examples
    --------
    >>> p_adjust(c(0.01, 0.02, NA, 0.3), "BH")
    [1] 0.03 0.03   NA 0.30
    """
    method = match_arg(method, P_ADJUSTMENTS, "method")
    given = numbers(p, "p")
    values = given.values.astype(np.float64)
    known = np.flatnonzero(~np.isnan(values))
    comparisons = len(known) if n is None else count(n, "n", least=len(known))
    if ((values < 0) | (values > 1)).any():
        raise RError("p-values must be between 0 and 1")
    if method == "bonferroni":
        values *= comparisons
    elif method != "none" and len(known) and comparisons > 1:
        rising = known[np.argsort(values[known])]
        values[rising] = _STEPWISE[method](values[rising], comparisons)
    return like_inputs(given.with_values(np.minimum(values, 1), "double"), p)


def _least_from_here(values: np.ndarray) -> np.ndarray:
    return np.minimum.accumulate(values[::-1])[::-1]


def _holm(p: np.ndarray, n: int) -> np.ndarray:
    return np.maximum.accumulate((n - np.arange(len(p))) * p)


def _hochberg(p: np.ndarray, n: int) -> np.ndarray:
    return _least_from_here((n - np.arange(len(p))) * p)


def _benjamini_hochberg(p: np.ndarray, n: int) -> np.ndarray:
    return _least_from_here(n / np.arange(1, len(p) + 1) * p)


def _benjamini_yekutieli(p: np.ndarray, n: int) -> np.ndarray:
    from scipy.special import digamma

    harmonic_number = digamma(n + 1) + np.euler_gamma
    return harmonic_number * _benjamini_hochberg(p, n)


def _hommel(p: np.ndarray, n: int) -> np.ndarray:
    """statsmodels has no `n`, so the comparisons that were not given count as p-values of 1."""
    from statsmodels.stats.multitest import multipletests

    padded = np.append(p, np.ones(n - len(p)))
    return multipletests(padded, method="hommel", is_sorted=True)[1][: len(p)]


_STEPWISE: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "holm": _holm,
    "hochberg": _hochberg,
    "hommel": _hommel,
    "BH": _benjamini_hochberg,
    "BY": _benjamini_yekutieli,
    "fdr": _benjamini_hochberg,
}
