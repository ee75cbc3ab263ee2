"""Hmisc's `rcorr`: a matrix of correlations, with their sample sizes and p-values."""

import numpy as np

from rstyle.base.arguments import numeric_matrix
from rstyle.base.matrices.cbind import cbind
from rstyle.base.statistics.correlation import cor
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.models.core.p_values import two_sided_by_complement
from rstyle.objects import Matrix, RList, report
from rstyle.topics import declare_topic
from rstyle.typing import MatrixLike

declare_topic(__name__, "Hypothesis tests", packages=["Hmisc"])

_LEAST_ROWS = 5


class Correlations(RList):
    """For each pair of columns: the correlation "r", of "n" complete rows, and its p-value "P"."""

    r_class = "rcorr"


def rcorr(x: MatrixLike, y: MatrixLike | None = None, type: str = "pearson") -> Correlations:
    """Test the correlation of each pair of columns, on the rows in which both are known.

    Parameters
    ----------
    x, y : matrix or vector
        The columns, of at least five rows.
    type : {"pearson", "spearman"}

    Returns
    -------
    Correlations
        The matrices `n`, `P` and `["r"]`, which needs its quotes since `.r` is R's brackets.

    Examples
    --------
    >>> round(rcorr(data("mtcars")[["mpg", "qsec"]]).P, 4)
            mpg   qsec
    mpg      NA 0.0171
    qsec 0.0171     NA
    """
    type = match_arg(type, ["pearson", "spearman"], "type")
    columns = numeric_matrix(x if y is None else cbind(x=x, y=y))
    if len(columns) < _LEAST_ROWS or columns.shape[1] < 2:
        raise RError(f"rcorr() needs at least {_LEAST_ROWS} rows and two columns")
    found = cor(columns, use="pairwise.complete.obs", method=type)
    r, known = found.values.copy(), ~np.isnan(columns.values.astype(np.float64))
    n = known.T.astype(np.int64) @ known
    with np.errstate(all="ignore"):
        t = r * np.sqrt((n - 2) / (1 - r * r))
        p = np.where(n > 2, two_sided_by_complement(t, n - 2), np.nan)
    np.fill_diagonal(r, 1)
    np.fill_diagonal(p, np.nan)
    named = {"r": r, "n": n, "P": p}.items()
    matrices = {name: Matrix(values, dimnames=found.dimnames) for name, values in named}
    return Correlations({**matrices, "type": type})


@report.register
def _report(x: Correlations, digits: int | None = None) -> str:
    sizes = x.n.values
    counts = f"n= {int(sizes[0, 0])} \n" if np.ptp(sizes) == 0 else f"n\n{report(x.n)}"
    p = round_decimals(np.where(x.P.values < 1e-4, 0, x.P.values), 4)
    texts = np.array(format_numbers(p), dtype=object)
    cells = np.where(np.isnan(p), "", texts.reshape(p.shape, order="F"))
    p_values = report(Matrix(cells, "character", x.P.dimnames), quote=False)
    return "\n".join([report(round(x["r"], 2)), "", counts, "", "P", p_values])
