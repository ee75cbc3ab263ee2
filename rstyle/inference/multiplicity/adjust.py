"""P-values adjusted for the number of comparisons."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, like_inputs, numbers
from rstyle.errors import RError, match_arg

_IN_STATSMODELS = {
    "holm": "holm",
    "hochberg": "simes-hochberg",
    "hommel": "hommel",
    "BH": "fdr_bh",
    "BY": "fdr_by",
    "fdr": "fdr_bh",
}


def p_adjust(p: Any, method: str = "holm", n: Any = None) -> Any:
    """Adjust by "holm", "hochberg", "hommel", "bonferroni", "BH" (or "fdr"), "BY" or "none".

    `n` counts the comparisons, by default those of `p` that are not NA.

    >>> p_adjust(c(0.01, 0.02, NA, 0.3), "BH")
    [1] 0.03 0.03   NA 0.30
    """
    method = match_arg(method, [*_IN_STATSMODELS, "bonferroni", "none"], "method")
    given = numbers(p, "p")
    values = given.values.astype(np.float64)
    known = ~np.isnan(values)
    size = int(known.sum())
    comparisons = size if n is None else count(n, "n", least=size)
    if ((values < 0) | (values > 1)).any():
        raise RError("p-values must be between 0 and 1")
    if method == "bonferroni":
        values = np.minimum(1, comparisons * values)
    elif method != "none" and size and comparisons > 1:
        from statsmodels.stats.multitest import multipletests

        # Comparisons that were not given count as p-values of 1.
        padded = np.append(values[known], np.ones(comparisons - size))
        values[known] = multipletests(padded, method=_IN_STATSMODELS[method])[1][:size]
    return like_inputs(given.with_values(values, "double"), p)
