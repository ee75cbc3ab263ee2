"""Correlations with their tests."""

import numpy as np

from rstyle.base import abbreviate, cor, drop
from rstyle.base.arguments import doubles, flag, has_columns, number, numeric_matrix
from rstyle.distributions import pt, qnorm
from rstyle.errors import RError
from rstyle.format.rounding import round_decimals
from rstyle.inference import p_adjust
from rstyle.models.core import fitting_function, match_call
from rstyle.objects import Frame, Matrix, RList, Vector, report
from rstyle.objects.labels import as_labels
from rstyle.typing import MatrixLike, NumberLike

_SYMMETRIC = "Probability values (Entries above the diagonal are adjusted for multiple tests.) "
_UNADJUSTED = (
    "These are the unadjusted probability values.\n"
    "  The probability values  adjusted for multiple tests are in the p.adj object. "
)
_HINT = " To see confidence intervals of the correlations, print with the short=FALSE option"


class CorrelationTests(RList):
    """For each pair of columns: the correlation "r" of "n" rows, its "t" and its "p"."""

    r_class = ("psych", "corr.test")


@fitting_function
def corr_test(
    x: MatrixLike,
    y: MatrixLike | None = None,
    use: str = "pairwise",
    method: str = "pearson",
    adjust: str = "holm",
    alpha: NumberLike = 0.05,
    ci: bool = True,
    minlength: NumberLike = 5,
) -> CorrelationTests:
    """Test the correlation of each pair of columns of `x`, or of each with each of `y`.

    Parameters
    ----------
    x, y : matrix, frame or vector
        The columns.
    use, method : str
        As for `cor`.
    adjust : str
        The `method` of `p_adjust`. Without `y`, it changes `p` above the diagonal.
    alpha, ci : float and bool
        One less the confidence of Fisher's intervals, and whether to give them.
    minlength : int
        The length to which the intervals' labels abbreviate each name.

    Returns
    -------
    CorrelationTests
        `["r"]`, which needs its quotes, and `n`, `t`, `p`, `p_adj`, `se` and `ci`.

    Examples
    --------
    >>> round(corr_test(data("mtcars")[["drat", "qsec", "wt"]]).p, 2)
         drat qsec   wt
    drat 0.00 0.68 0.00
    qsec 0.62 0.00 0.68
    wt   0.00 0.34 0.00
    """
    left, right = numeric_matrix(x), numeric_matrix(x if y is None else y, "y")
    found = cor(left, None if y is None else right, use=use, method=method)
    r, known = found.values, [~np.isnan(each.values.astype(float)) for each in (left, right)]
    n = known[0].T.astype(float) @ known[1]
    if "complete.obs".startswith(use):
        n[:] = np.hstack(known).all(axis=1).sum()
    with np.errstate(all="ignore"):
        t, se = r * np.sqrt(n - 2) / np.sqrt(1 - r * r), np.sqrt((1 - r * r) / (n - 2))
    p = 2 * doubles(pt(-np.abs(t.ravel()), n.ravel() - 2)).reshape(r.shape)
    # Each pair once, down the columns.
    columns, rows = (
        np.triu_indices(len(r), 1) if y is None else np.indices(r.T.shape).reshape(2, -1)
    )
    raw = p[rows, columns]
    adjusted = doubles(p_adjust(raw, adjust))
    if y is None:
        p[columns, rows] = adjusted

    def shaped(values: np.ndarray) -> Matrix | Vector:
        table = Matrix(values, dimnames=found.dimnames)
        return table if has_columns(x) or has_columns(y) else drop(table)

    if y is not None:
        p_adj = shaped(adjusted.reshape(r.shape, order="F"))
    else:
        p_adj = shaped(p) if adjust == "none" else Vector(p.T[np.tril_indices(len(p), -1)])
    parts = {"r": shaped(r), "n": Vector(n[0, :1]) if np.ptp(n) == 0 else shaped(n), "t": shaped(t)}
    parts |= {"p": shaped(p), "p.adj": p_adj, "se": shaped(se)}
    intervals = None
    if flag(ci, "ci"):
        intervals = _intervals(r[rows, columns], n[rows, columns], raw, number(alpha, "alpha"))
        first, second = (_short_names(each, minlength) for each in (left, right))
        pairs = zip(columns, rows) if y is None else zip(rows, columns)
        if len(set(labels := [f"{first[i]}-{second[j]}" for i, j in pairs])) == len(labels):
            intervals.index = as_labels(labels)
    rest = {"adjust": adjust, "sym": y is None, "ci": intervals, "Call": match_call()}
    return CorrelationTests({**parts, **rest})


def _short_names(x: Matrix, length: NumberLike) -> list[str]:
    names = x.dimnames[1]
    return ["NA"] * x.shape[1] if names is None else list(abbreviate(list(names), length))


@np.errstate(all="ignore")
def _intervals(r: np.ndarray, n: np.ndarray, p: np.ndarray, alpha: float) -> Frame:
    z, margin = np.arctanh(r), qnorm(1 - alpha / 2) / np.sqrt(n - 3)
    columns = {"lower": np.tanh(z - margin), "r": r, "upper": np.tanh(z + margin), "p": p}
    return Frame.of({name: Vector(values) for name, values in columns.items()})


@report.register
def _report(x: CorrelationTests, digits: int | None = None) -> str:
    r, p = (report(round(x[name], 2 if digits is None else digits)) for name in ("r", "p"))
    heading = _SYMMETRIC if x.sym else _UNADJUSTED
    lines = [f"Call:{x.Call}", "Correlation matrix ", r, "Sample Size ", report(x.n), heading, p]
    return "\n".join([*lines, "", _HINT])


def phi(t: MatrixLike, digits: NumberLike = 2) -> float:
    """The correlation of two yes-or-no variables, from their four counts.

    >>> phi(c(3, 4, 5, 9))
    0.07
    """
    counts = doubles(t, "t")
    if len(counts) != 4:
        raise RError("'t' must be a 2 by 2 table, or its four counts")
    a, b, c, d = counts
    with np.errstate(invalid="ignore"):
        value = (a * d - b * c) / np.sqrt((a + b) * (c + d) * (a + c) * (b + d))
    return float(round_decimals(np.array([value]), int(number(digits, "digits")))[0])
