"""The printout and summary of a Cox model."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import number
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.p_values import format_p_values
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.generics import summary
from rstyle.models.core import Call
from rstyle.models.core.p_values import chi_squared_tail, critical_value, two_sided
from rstyle.models.survival.cox_result import CoxFit
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.typing import NumberLike

_ROBUST_NOTE = (
    "  (Note: the likelihood ratio and score tests assume independence of\n"
    "     observations within a cluster, the Wald and robust score tests do not)."
)


@dataclass(frozen=True, repr=False, eq=False)
class CoxSummary(Result):
    """Each test is a vector of its statistic, its degrees of freedom and its p-value."""

    _fit: CoxFit
    call: Call
    fail: None
    na_action: Vector | None
    n: int
    loglik: Vector
    nevent: int
    coefficients: Matrix
    conf_int: Matrix | None
    logtest: Vector
    sctest: Vector
    rsq: Vector
    waldtest: Vector
    robscore: Vector | None
    used_robust: bool
    concordance: Vector

    r_class = "summary.coxph"

    def component_names(self) -> tuple[str, ...]:
        absent = [n for n in ("conf.int", "robscore") if getattr(self, n.replace(".", "_")) is None]
        return tuple(name for name in super().component_names() if name not in absent)


@summary.register
def _summary(
    object: CoxFit, conf_int: NumberLike = 0.95, scale: NumberLike = 1
) -> CoxSummary | CoxFit:
    """Hazard ratios, the concordance, and three tests of the whole model.

    conf_int : float
        The level of the hazard ratios' intervals, or False for none.
    scale : float
        The change in each predictor that a ratio is for.
    """
    if not len(object.beta):
        return object
    table, (null, final) = coefficient_table(object, number(scale, "scale")), object.maximum.logliks
    rsq = -np.expm1(2 * np.array([null - final, null]) / object.n)
    wald = _test(object.wald_test, object.rank)
    return CoxSummary(
        object,
        call=object.call,
        fail=None,
        na_action=object.na_action,
        n=object.n,
        loglik=object.loglik,
        nevent=object.nevent,
        coefficients=table,
        conf_int=_hazard_ratios(table, number(conf_int, "conf_int")) if conf_int else None,
        logtest=_test(2 * (final - null), object.rank),
        sctest=_test(object.score, object.rank),
        rsq=Vector(rsq, "double", ["rsq", "maxrsq"]),
        waldtest=wald.with_values(np.append(round_decimals(wald.values[0], 2), wald.values[1:])),
        robscore=None if (robust := object.rscore) is None else _test(robust, object.rank),
        used_robust=object.robust,
        concordance=Vector(object.concordance.values[-2:], "double", ["C", "se(C)"]),
    )


@np.errstate(all="ignore")
def coefficient_table(fit: CoxFit, scale: float = 1) -> Matrix:
    beta = np.where(fit.estimable, fit.beta, np.nan) * scale
    errors = np.sqrt(fit.covariance.diagonal()) * scale
    columns = {"coef": beta, "exp(coef)": np.exp(beta), "se(coef)": errors}
    if fit.robust:
        naive = np.sqrt(fit.maximum.covariance.diagonal()) * scale
        columns |= {"se(coef)": naive, "robust se": errors}
    columns |= {"z": beta / errors, "Pr(>|z|)": two_sided(beta / errors, np.inf)}
    return Matrix(np.column_stack(list(columns.values())), "double", [fit.column_names, [*columns]])


@np.errstate(over="ignore")
def _hazard_ratios(table: Matrix, level: float) -> Matrix:
    beta, reach = table.values[:, 0], table.values[:, -3] * critical_value(level, np.inf)
    percent = format_number(round_decimals(100 * level, 2))
    names = ["exp(coef)", "exp(-coef)", f"lower .{percent}", f"upper .{percent}"]
    ratios = np.exp(np.column_stack([beta, -beta, beta - reach, beta + reach]))
    return Matrix(ratios, "double", [table.dimnames[0], names])


def _test(statistic: float, df: int) -> Vector:
    values = np.array([statistic, df, chi_squared_tail(statistic, df)])
    return Vector(values, "double", ["test", "df", "pvalue"])


def _table_lines(table: Matrix, digits: int, stars: bool | None, p_name: str) -> list[str]:
    rows, columns = (label_texts(each) for each in table.dimnames)
    z = len(columns) - 2
    return statistics_lines(
        table.values,
        rows,
        [*columns[:-1], p_name],
        digits,
        estimates=range(z),
        tests=[z],
        signif_stars=stars,
    )


def _deleted(fit: CoxFit) -> list[str]:
    omitted = fit.training.omitted
    return [] if omitted is None else [f"   ({omitted.message})"]


@report.register
def _report(x: CoxFit, digits: int | None = None, *, signif_stars: bool = False) -> str:
    null, final = x.maximum.logliks
    if not len(x.beta):
        omitted = x.training.omitted
        size = f" {x.n} " if omitted is None else f"{x.n} ({omitted.message})"
        return (
            f"Call:  {x.call}\n\nNull model\n  log likelihood= {format_number(null)} \n  n={size}"
        )
    digits = max(1, settings.digits - 3) if digits is None else digits
    statistic, df, p = _test(2 * (final - null), x.rank).values
    lines = [
        f"Call:\n{x.call}\n",
        *_table_lines(coefficient_table(x), digits, signif_stars, "p"),
        f"\nLikelihood ratio test={format_number(round_decimals(statistic, 2), digits)}  "
        f"on {df:.0f} df, p={format_p_values([p], digits)[0]}",
        f"n= {x.n}, number of events= {x.nevent} ",
    ]
    return "\n".join(lines + _deleted(x))


@report.register
def _summary_report(
    x: CoxSummary, digits: int | None = None, *, signif_stars: bool | None = None
) -> str:
    digits = max(settings.digits - 3, 3) if digits is None else digits

    def parts(test: Vector) -> tuple[str, str, str]:
        statistic, df, p = test.values
        shown = format_numbers([round_decimals(statistic, 2)], digits)[0]
        return shown, f"{df:.0f}", format_p_values([p], max(1, digits - 4))[0]

    value, error = (format_number(round_decimals(each, 3), digits) for each in x.concordance.values)
    template = "{}  on {} df,   p={}"
    score = "Score (logrank) test = " + template.format(*parts(x.sctest))
    if x.robscore is not None:
        score += ",   Robust = {0}  p={2}".format(*parts(x.robscore))
    lines = [
        f"Call:\n{x.call}\n\n  n= {x.n}, number of events= {x.nevent} ",
        *_deleted(x._fit),
        "",
        *_table_lines(x.coefficients, digits, signif_stars, "Pr(>|z|)"),
        *([] if x.conf_int is None else ["", report(x.conf_int, digits)]),
        f"\nConcordance= {value}  (se = {error} )",
        "Likelihood ratio test= " + template.format(*parts(x.logtest)),
        "Wald test            = " + template.format(*parts(x.waldtest)),
        score + "\n",
    ]
    return "\n".join(lines + [_ROBUST_NOTE] * x.used_robust)
