"""`ls_diag` and `ls_print`: the diagnostics and the tests of a fit from `lsfit`."""

import numpy as np

from rstyle.base.arguments import count, doubles, flag, non_missing, wrong_type
from rstyle.base.matrices.qr import qr_X
from rstyle.errors import RError, warn
from rstyle.format.numbers import format_rounded
from rstyle.generics import vcov
from rstyle.graphics.page.invisible import invisible
from rstyle.models.core.p_values import f_tail, two_sided
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.lm.lm import lm
from rstyle.models.lm.regression import Regression
from rstyle.objects import Matrix, RList, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.objects.storage import text_array

_SUMMARY = ["Mean Sum Sq", "R Squared", "F-value", "Df 1", "Df 2", "Pr(>F)"]


def ls_diag(ls_out: RList | Regression) -> RList:
    """The influence of each row on a least-squares fit, and its coefficients' covariance.

    Parameters
    ----------
    ls_out : list or fit
        From `lsfit`, or from `lm` without weights.

    Returns
    -------
    RList
        `std_dev`; each row's `hat`, `std_res`, `stud_res`, `cooks` and `dfits`; and the
        coefficients' `correlation`, `std_err`, `cov_scaled` and `cov_unscaled`.

    Examples
    --------
    >>> ls_diag(lsfit(c(1, 2, 3, 4), c(1, 3, 2, 5))).hat
    [1] 0.7 0.3 0.3 0.7
    """
    fit, names = _as_lm(ls_out)
    rows, is_used = Influence(fit, "ls_diag"), ~np.isnan(doubles(ls_out["residuals"]))
    if not is_used.all():
        warn("missing observations deleted")
    by_row = {
        "hat": rows.hat,
        "std.res": rows.standardised(rows.residuals),
        "stud.res": rows.studentised(),
        "cooks": rows.cooks(),
        "dfits": rows.fit_changes(),
    }
    parts: dict[str, object] = {"std.dev": rows.overall_sigma}
    for name, values in by_row.items():
        whole = np.full(len(is_used), np.nan)
        whole[is_used] = values
        parts[name] = Vector(whole)
    covariance = vcov(fit).values
    errors = np.sqrt(covariance.diagonal())
    parts["correlation"] = Matrix(covariance / np.outer(errors, errors), dimnames=[names, names])
    parts["std.err"] = Matrix(errors[:, None], dimnames=[names, None])
    parts["cov.scaled"] = Matrix(covariance, dimnames=[names, names])
    parts["cov.unscaled"] = Matrix(covariance / fit.dispersion, dimnames=[names, names])
    return RList(parts)


def ls_print(ls_out: RList, digits: int = 4, print_it: bool = True) -> RList:
    """Print the F test of a least-squares fit, and the t test of each coefficient.

    Parameters
    ----------
    ls_out : list
        From `lsfit`.
    digits : int
        How many decimals to show.
    print_it : bool
        Whether to print.

    Returns
    -------
    RList
        The `summary`, as text, and a list that holds the `coef_table`.

    Examples
    --------
    >>> ls_print(lsfit(c(1, 2, 3, 4), c(1, 3, 2, 5)), digits=2)
    Residual Standard Error=1.16
    R-Square=0.69
    F-statistic (df=1, 2)=4.48
    p-value=0.17
    <BLANKLINE>
              Estimate Std.Err t-value Pr(>|t|)
    Intercept      0.0    1.42    0.00     1.00
    X              1.1    0.52    2.12     0.17
    <BLANKLINE>
    <BLANKLINE>
    """
    if not isinstance(ls_out, RList):
        raise wrong_type(ls_out, "ls_out", "a fit from lsfit()")
    (fit, names), digits = _as_lm(ls_out), count(digits, "digits")
    intercept, df = int(ls_out["intercept"]), fit.df_residual
    explained = np.square(fit.effects.values[intercept : fit.rank]).sum()
    f = explained / (terms := fit.rank - intercept) / fit.dispersion
    share = explained / (explained + fit.deviance)
    figures = np.sqrt(fit.dispersion), share, f, terms, df, f_tail(f, terms, df)
    texts = [format_rounded(float(each), digits) for each in figures]
    estimates, errors = doubles(ls_out["coefficients"]), np.sqrt(vcov(fit).values.diagonal())
    t = estimates / errors
    table = Matrix(
        np.column_stack([estimates, errors, t, two_sided(t, df)]),
        dimnames=[names, ["Estimate", "Std.Err", "t-value", "Pr(>|t|)"]],
    )
    if flag(print_it, "print_it"):
        heading = "Residual Standard Error={0}\nR-Square={1}\nF-statistic (df={3}, {4})={2}\n"
        print(f"{heading.format(*texts)}p-value={texts[5]}\n\n{report(round(table, digits))}")
        print("\n")
    summary = Matrix(text_array(texts)[None, :], "character", [None, _SUMMARY])
    return invisible(RList({"summary": summary, "coef.table": RList([table])}))


def _as_lm(ls_out: RList | Regression) -> tuple[Regression, list[str]]:
    """The same fit by `lm`, to the weighted rows that were used, and its coefficients' names."""
    is_plain_lm = isinstance(ls_out, Regression) and ls_out.working_weights is None
    parts = dict(ls_out.items()) if isinstance(ls_out, RList) else {}
    if not (is_plain_lm or "intercept" in parts):
        raise wrong_type(ls_out, "ls_out", "a fit from lsfit(), or from lm() without weights")
    coefficients, x = ls_out["coefficients"], qr_X(ls_out["qr"]).values
    if np.isnan(coefficients.values).any():
        raise RError("the fit's columns are collinear; leave out those whose coefficient is NA")
    weights = doubles(parts.get("wt", 1))
    if not weights.all():  # R would count those rows among the degrees of freedom.
        raise RError("some weights are 0; leave those rows out of the fit")
    residuals = non_missing(doubles(ls_out["residuals"]) * np.sqrt(weights))
    fit = lm("y ~ 0 + x", {"x": x, "y": x @ coefficients.values + residuals})
    return fit, label_texts(coefficients.names)
