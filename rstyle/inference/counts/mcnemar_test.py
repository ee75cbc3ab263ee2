"""McNemar's test of symmetry."""

import numpy as np

from rstyle.errors import RError
from rstyle.inference.counts.tables import counts_of
from rstyle.inference.result import (
    HypothesisTest,
    chi_squared_test,
)
from rstyle.objects import Matrix
from rstyle.typing import MatrixLike, VectorLike


def mcnemar_test(
    x: MatrixLike, y: VectorLike | None = None, correct: bool = True
) -> HypothesisTest:
    """Test whether a square table of paired outcomes is symmetric.

    Parameters
    ----------
    x : table or vector
        The counts, or a factor to cross with `y`.
    y : vector
        A second factor.
    correct : bool
        Whether to correct for continuity.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> mcnemar_test(matrix(c(794, 86, 150, 570), 2)).statistic
    McNemar's chi-squared
                  16.8178
    """
    counts, name = counts_of(mcnemar_test, x, y, drop_empty=False)
    if not isinstance(counts, Matrix) or counts.ndim != 2 or counts.shape[0] != counts.shape[1]:
        raise RError(
            "'x' must be square with at least two rows and columns, or 'y' have its levels"
        )
    cells = counts.values.astype(np.float64)
    pairs = np.triu_indices(len(cells), 1)
    gaps, totals = np.abs(cells - cells.T)[pairs], (cells + cells.T)[pairs]
    is_corrected = bool(correct) and len(cells) == 2 and bool(gaps.any())
    with np.errstate(all="ignore"):
        statistic = ((gaps - is_corrected) ** 2 / totals).sum()
    method = "McNemar's Chi-squared test" + " with continuity correction" * is_corrected
    return chi_squared_test("McNemar's chi-squared", statistic, len(gaps), method, name)
