"""car's `S`: a regression's summary, with any covariance matrix."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rstyle.base.arguments import flag, wrong_type
from rstyle.base.text.strings import strwrap
from rstyle.errors import RError
from rstyle.format.layout import named_vector_lines
from rstyle.format.numbers import format_number, format_numbers, format_significant
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import report_digits, settings
from rstyle.generics import AIC, BIC, logLik, summary
from rstyle.inference.regression.coefficients import Confint
from rstyle.inference.regression.wald import CovarianceLike, Estimates
from rstyle.models.core.confint import wald_intervals
from rstyle.models.core.correlations import correlation_lines
from rstyle.models.glm.reports import deviance_lines, deviance_residual_lines
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.models.lm.reports import (
    deleted_lines,
    f_test_line,
    general_number,
    residual_lines,
    table_lines,
)
from rstyle.models.lm.result import LinearFit
from rstyle.models.lm.summary import LinearSummary, Summary, coefficient_table, summarise_linear
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.syntax.caller import call_site

_FITS = (("lm",), ("aov", "lm"), ("glm", "lm"))


@dataclass(frozen=True, repr=False, eq=False)
class CarSummary(Result):
    """The `usual` summary, with tests by the covariance that `source` names, and what to print."""

    usual: Summary
    source: str | None
    fstatistic: Vector | None
    exponentiated: Matrix | None
    header: bool
    resid_summary: bool
    adj_r2: bool

    @property
    def r_class(self) -> str:
        return "S.lm" if isinstance(self.usual, LinearSummary) else "S.glm"

    @property
    def fitstats(self) -> Vector:
        fit = self.usual.regression
        found = {"AIC": AIC(fit), "BIC": BIC(fit)}
        if isinstance(fit, GlmFit):
            found = {"logLik": logLik(fit), "df": logLik(fit).df, **found}
        return Vector(round_decimals(np.array(list(found.values())), 2), "double", list(found))

    def component_names(self) -> tuple[str, ...]:
        extra = ("exponentiated",) * (self.exponentiated is not None)
        return (*self.usual.component_names(), "fitstats", *extra)

    def __getitem__(self, name: str) -> Any:
        is_own = name in ("fitstats", "exponentiated", "fstatistic")
        return super().__getitem__(name) if is_own else self.usual[name]


def S(
    object: Regression,
    brief: bool = False,
    *,
    exponentiate: bool | None = None,
    correlation: bool = False,
    vcov_: CovarianceLike | None = None,
    header: bool = True,
    resid_summary: bool = False,
    adj_r2: bool = False,
) -> CarSummary:
    """Summarise a regression, as in car.

    Parameters
    ----------
    object : fit
        From `lm`, `aov` or `glm`.
    brief : bool
        Whether to leave out the call and all that is optional.
    exponentiate : bool, optional
        Whether to show a `glm`'s exponentiated coefficients and their intervals; by default, if
        its link is the log or the logit.
    vcov_ : matrix or function, optional
        The coefficients' covariance, such as `hccm`. The intervals are then Wald's.
    correlation, header, resid_summary, adj_r2 : bool
        Whether to show the estimates' correlations, the call, the residuals' quartiles, and the
        adjusted R-squared.

    Returns
    -------
    CarSummary
        With the components of `summary`, and `fitstats`.

    Examples
    --------
    >>> S(lm("dist ~ speed", data("cars")), vcov_=hccm).fitstats
       AIC    BIC
    419.16 424.89
    """
    if getattr(object, "r_class", None) not in _FITS:
        raise wrong_type(object, "object", "a fit from lm, aov or glm (others have summary)")
    if correlation and vcov_ is not None:
        raise RError("'correlation' cannot go with 'vcov_'; use cov2cor() on that matrix")
    is_glm, is_full = isinstance(object, GlmFit), not flag(brief, "brief")
    if isinstance(object, LinearFit):  # That of an aov too is by coefficient.
        usual = summarise_linear(object, correlation)
    else:
        usual = summary(object, correlation=correlation)
    fstatistic, source = None if is_glm else usual.fstatistic, None
    if vcov_ is not None:
        source, estimates = call_site(S).label("vcov_", vcov_), Estimates.of(object, vcov_)
        std_errors = np.sqrt(estimates.covariance.diagonal())
        names = usual.coefficients.dimnames[0]
        table = coefficient_table(names, estimates.values, std_errors, object.test_df)
        usual = replace(usual, coefficients=table)
        if fstatistic is not None:
            slopes = estimates.places >= object.training.has_intercept
            fstatistic.r[1] = estimates.against_zero(slopes) / slopes.sum()
    if exponentiate is None:
        exponentiate = isinstance(object, GlmFit) and object.family.link in ("log", "logit")
    elif not is_glm:
        raise RError("'exponentiate' is for a fit from glm")
    shown = {"header": header, "resid_summary": resid_summary, "adj_r2": adj_r2}
    return CarSummary(
        usual,
        source,
        fstatistic,
        _exponentiated(usual, vcov_ is not None) if exponentiate and is_full else None,
        **{name: flag(value, name) and is_full for name, value in shown.items()},
    )


def _exponentiated(usual: Summary, by_wald: bool) -> Matrix:
    table = usual.coefficients
    if not by_wald:
        intervals = Confint(usual.regression)
        return intervals.with_values(np.exp(intervals.values), "double")
    estimates = Vector(table.values[:, 0], "double", table.dimnames[0])
    limits = wald_intervals(estimates, Matrix(np.diag(table.values[:, 1] ** 2)), None, 0.95, np.inf)
    values = np.exp(np.column_stack([estimates.values, limits.values]))
    return Matrix(values, "double", [estimates.names, ["Estimate", "2.5 %", "97.5 %"]])


@report.register
def _report(x: CarSummary, digits: int | None = None, *, signif_stars: bool | None = None) -> str:
    usual, fit, digits = x.usual, x.usual.regression, report_digits(digits)
    lines: list[str] = []
    if x.header:
        call = f"Call: {' '.join(fit.call.lines())}"
        lines.extend(strwrap(call, settings.width, exdent=call.index("(") + 1))
        lines += [f"Standard errors computed by {x.source} "] * (x.source is not None)
    table = table_lines(usual, digits, signif_stars)
    if isinstance(usual, LinearSummary):
        lines += [""] * (x.header or x.resid_summary)
        lines += residual_lines(usual, digits) if x.resid_summary else []
        lines += [*table, "", *_linear_fit_lines(x, usual, digits), *_fitstats_lines(x)]
    else:
        lines += deviance_residual_lines(fit, digits) if x.resid_summary else [""] * x.header
        lines += [*table, *deviance_lines(usual, digits), "", *_fitstats_lines(x)]
        lines += ["", f"Number of Fisher Scoring iterations: {fit.iter}"]
    lines += correlation_lines(usual.correlation, digits, decimals=2)
    if x.exponentiated is not None:
        lines += ["", "Exponentiated Coefficients and Confidence Bounds", report(x.exponentiated)]
    return "\n".join([*lines, ""])


def _linear_fit_lines(x: CarSummary, usual: LinearSummary, digits: int) -> list[str]:
    fit, sigma = usual.regression, format_significant(usual.sigma, digits)
    lines = [f"Residual standard deviation: {sigma} on {fit.df_residual} degrees of freedom"]
    lines += deleted_lines(fit)
    if x.fstatistic is not None:
        adjusted = f",\tAdjusted R-squared: {general_number(usual.adj_r_squared, digits)}"
        lines += [
            f"Multiple R-squared: {general_number(usual.r_squared, digits)}{adjusted * x.adj_r2}",
            f_test_line(x.fstatistic, digits),
        ]
    return lines


def _fitstats_lines(x: CarSummary) -> list[str]:
    statistics = x.fitstats
    names = label_texts(statistics.names)
    cells = [
        format_number(value) if name == "df" else cell.strip()
        for name, value, cell in zip(names, statistics.values, format_numbers(statistics.values))
    ]
    return named_vector_lines(cells, names)
