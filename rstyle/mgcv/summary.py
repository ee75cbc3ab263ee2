"""The tests of a gam's coefficients and terms."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.formulas.notation import Formula
from rstyle.generics import summary
from rstyle.mgcv.result import MgcvFit
from rstyle.models.core.p_values import f_tail, two_sided
from rstyle.models.glm.families import Family
from rstyle.numerics.penalised.significance import smooth_test
from rstyle.objects import Matrix, Vector
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MgcvSummary(Result):
    """The result of `summary` for mgcv's `gam`. A table that would have no rows is None."""

    p_coeff: Vector
    se: Vector
    p_t: Vector
    p_pv: Vector
    residual_df: float
    m: int
    chi_sq: Vector
    s_pv: Vector
    scale: float
    r_sq: float
    family: Family
    formula: Formula
    n: int
    dev_expl: float
    edf: Vector
    dispersion: float
    cov_unscaled: Matrix
    cov_scaled: Matrix
    p_table: Matrix | None
    pTerms_table: Matrix | None
    s_table: Matrix | None
    method: str
    sp_criterion: Vector
    rank: int
    np: int

    r_class = "summary.gam"

    @classmethod
    def of(cls, fit: MgcvFit) -> Self:
        names, covariance = fit.design.names, fit.Vp.values
        fixed, smooths = names[: fit.nsdf], [smooth.label for smooth in fit.design.smooths]
        beta, errors = fit.beta[: fit.nsdf].copy(), np.sqrt(covariance.diagonal())
        ratios = beta / errors[: fit.nsdf]
        p_values = two_sided(ratios, fit.test_df)
        edf, statistics, ranks, smooth_p_values = _smooth_tests(fit).T
        t, f = ("t", "F") if fit.scale_estimated else ("z", "Chi.sq")
        coefficients = {"Estimate": beta, "Std. Error": errors[: fit.nsdf], f"{t} value": ratios}
        shown = statistics / ranks if fit.scale_estimated else statistics
        tests = {"edf": edf, "Ref.df": ranks, f: shown, "p-value": smooth_p_values}
        return cls(
            p_coeff=Vector(beta, "double", fixed),
            se=Vector(errors, "double", names),
            p_t=Vector(ratios, "double", fixed),
            p_pv=Vector(p_values, "double", fixed),
            residual_df=fit.df_residual,
            m=len(smooths),
            chi_sq=Vector(statistics, "double", smooths),
            s_pv=Vector(smooth_p_values),
            scale=fit.sig2,
            r_sq=adjusted_r_squared(fit),
            family=fit.family,
            formula=fit.formula,
            n=len(fit.training),
            dev_expl=1 - fit.deviance / fit.null_deviance,
            edf=Vector(edf),
            dispersion=fit.sig2,
            cov_unscaled=Matrix(fit.unscaled_covariance.copy(), "double", [names, names]),
            cov_scaled=Matrix(covariance, "double", [names, names]),
            p_table=_table(fixed, coefficients | {f"Pr(>|{t}|)": p_values}),
            pTerms_table=_parametric_tests(fit),
            s_table=_table(smooths, tests),
            method="-REML" if fit.method == "REML" else fit.method,
            sp_criterion=fit.gcv_ubre,
            rank=fit.rank,
            np=fit.rank,
        )


@summary.register
def _summary(object: MgcvFit) -> MgcvSummary:
    """Wald tests of the parametric coefficients, and approximate tests of the smooth terms."""
    return MgcvSummary.of(object)


def _table(rows: list[str], columns: dict[str, np.ndarray]) -> Matrix | None:
    values = np.column_stack(list(columns.values()))
    return Matrix(values, "double", [rows, list(columns)]) if rows else None


def _smooth_tests(fit: MgcvFit) -> np.ndarray:
    """A row for each smooth: its edf, and then its test's statistic, rank and p-value."""
    edf, edf1, covariance = fit.edf.values, fit.edf1.values, fit.Vp.values
    rows = np.empty((len(fit.design.smooths), 4))
    for row, smooth in zip(rows, fit.design.smooths):
        own = smooth.columns
        rank = len(edf[own]) if smooth.spec.fx else edf1[own].sum()
        x = fit.information_root[:, own]
        test = smooth_test(fit.beta[own], x, covariance[own, own], rank, fit.test_df)
        row[:] = edf[own].sum(), *test
    return rows


def _parametric_tests(fit: MgcvFit) -> Matrix | None:
    labels, covariance = list(fit.design.parametric.labels), fit.Vp.values
    df, statistics = np.empty((2, len(labels)))
    for j, label in enumerate(labels):
        own = fit.design.terms[label]
        df[j] = len(own)
        statistics[j] = fit.beta[own] @ np.linalg.solve(covariance[own][:, own], fit.beta[own])
    shown = {"F": statistics / df} if fit.scale_estimated else {"Chi.sq": statistics}
    return _table(labels, {"df": df, **shown, "p-value": f_tail(statistics / df, df, fit.test_df)})


def adjusted_r_squared(fit: MgcvFit) -> float:
    y, weights = fit.irls.response.y, fit.criterion.model.prior
    unexplained, total = (
        np.var(np.sqrt(weights) * (y - centre)) for centre in (fit.mu, weights @ y / weights.sum())
    )
    return float(1 - unexplained / total * (len(y) - 1) / fit.df_residual)
