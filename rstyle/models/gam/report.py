"""The printout, summary and analysis of deviance of a generalised additive model."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import match_arg
from rstyle.format.nan import quotient
from rstyle.format.numbers import format_number, format_rounded
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import report_digits
from rstyle.format.statistics import QUARTILE_NAMES
from rstyle.formulas.model_terms import Terms
from rstyle.generics import anova, summary
from rstyle.models.anova.sums_of_squares import SumsOfSquares
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core import Call
from rstyle.models.core.p_values import chi_squared_tail, f_tail
from rstyle.models.gam.result import GamFit
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.reports import missingness
from rstyle.objects import Matrix, Vector, report
from rstyle.results import Result
from rstyle.typing import NumberLike


@dataclass(frozen=True, repr=False, eq=False)
class GamSummary(Result):
    """`anova` tests the nonlinear part of each smooth term, and `parametric_anova` the rest."""

    call: Call
    terms: Terms | None
    anova: AnovaTable | None
    parametric_anova: AnovaTable
    dispersion: Vector
    df: Vector
    deviance_resid: Vector | Matrix
    deviance: float
    null_deviance: float
    aic: float
    iter: int
    na_action: Vector | None
    _fit: GamFit

    r_class = "summary.Gam"


@summary.register
def _summary(object: GamFit, dispersion: NumberLike | None = None) -> GamSummary:
    """Tests of each term's linear part and of its nonlinear part.

    dispersion : float, optional
        A known dispersion, which makes the second kind chi-squared tests.
    """
    known = None if dispersion is None else number(dispersion, "dispersion")
    scale = object.dispersion if known is None else known
    return GamSummary(
        object.call,
        object.terms,
        _nonparametric_table(object, scale, known is not None or object.has_unit_dispersion),
        parametric_table(object),
        Vector(np.array([scale]), names=[object.family.family]),
        Vector(np.array([object.observations - object.df_residual, object.df_residual], float)),
        object.training.per_row(object.deviance_residuals()),
        object.deviance,
        object.null_deviance,
        object.aic,
        object.iter,
        object.na_action,
        object,
    )


def parametric_table(fit: GamFit) -> AnovaTable:
    """The sequential sums of squares of the linear parts, in the last weighted regression."""
    sums = SumsOfSquares.of_fit(fit)
    sums.squares[-1] = fit.working_weights @ np.square(fit.working_residuals)
    return sums.table("Anova for Parametric Effects")


def _nonparametric_table(fit: GamFit, dispersion: float, is_known: bool) -> AnovaTable | None:
    if fit.nl_df is None or fit.nl_chisq is None:
        return None
    rows = ["(Intercept)"] * fit.training.has_intercept + fit.training.labels
    smooth = [rows.index(label) for label in fit.smooth_labels]
    df, statistics = np.full((2, len(rows)), np.nan)
    df[smooth], statistics[smooth] = fit.nl_df.values, fit.nl_chisq.values / dispersion
    positive = np.maximum(statistics, 0)
    if is_known:
        tests = {"Npar Chisq": statistics, "P(Chi)": _as_complement(chi_squared_tail(positive, df))}
    else:
        p_values = f_tail(quotient(positive, df), df, fit.df_residual)
        tests = {"Npar F": quotient(statistics, df), "Pr(F)": _as_complement(p_values)}
    return anova_table(
        "Anova for Nonparametric Effects", rows, {"Npar Df": round_decimals(df, 1)} | tests
    )


def _as_complement(p_values: np.ndarray) -> np.ndarray:
    """Rounded as R rounds them, by subtracting the lower tail from 1."""
    return 1 - (1 - p_values)


@anova.register
def _anova(object: GamFit, *others: GlmFit, test: str | None = "Chisq") -> AnovaTable | None:
    """For one fit, the tests of its smooth terms; for several, the analysis of deviance.

    test : {"Chisq", "F", "Cp"} or None
    """
    if not others:
        return _nonparametric_table(object, object.dispersion, object.has_unit_dispersion)
    chosen = test and match_arg(test, ["Chisq", "F", "Cp"], "test")
    return anova.dispatch(GlmFit)(object, *others, test=chosen or False)


@report.register
def _report(x: GamFit, digits: int | None = None) -> str:
    decimals = 5 if digits is None else digits
    total = x.observations - x.training.has_intercept
    return "\n".join([
        f"Call:\n{x.call}\n",
        f"Degrees of Freedom: {total} total; {format_rounded(x.df_residual, decimals)} Residual",
        *missingness(x),
        f"Residual Deviance: {format_rounded(x.deviance, decimals)} ",
    ])  # fmt: skip


@report.register
def _summary_report(x: GamSummary, digits: int | None = None) -> str:
    digits, fit = report_digits(digits), x._fit
    residuals = fit.named_by_row(fit.deviance_residuals())
    if fit.df_residual > 5:
        residuals = Vector(
            np.quantile(residuals.values, np.linspace(0, 1, 5)), names=QUARTILE_NAMES
        )
    lines = [
        f"\nCall: {x.call}",
        *([f"Deviance Residuals:\n{report(residuals, digits)}"] if fit.df_residual > 0 else []),
        f"\n(Dispersion Parameter for {fit.family.family} family taken to be "
        f"{format_rounded(x.dispersion.item(), digits)})",
        f"\n    Null Deviance: {format_rounded(x.null_deviance, digits)} on {fit.df_null} "
        "degrees of freedom",
        f"Residual Deviance: {format_rounded(x.deviance, digits)} on "
        f"{format_rounded(fit.df_residual, digits)} degrees of freedom",
        f"AIC: {format_rounded(x.aic, digits)} ",
        *missingness(fit),
        f"\nNumber of Local Scoring Iterations: {format_number(float(x.iter))} \n",
        report(x.parametric_anova),
        "",
    ]
    return "\n".join(lines if x.anova is None else [*lines, report(x.anova)])
