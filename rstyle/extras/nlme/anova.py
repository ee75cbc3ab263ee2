"""F tests of the terms of a fit from `lme`, and likelihood ratios between fits."""

from collections.abc import Mapping

import numpy as np

from rstyle.errors import RError, match_arg, warn
from rstyle.extras.nlme.lme import LmeFit
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals, zap_small
from rstyle.format.settings import settings
from rstyle.generics import AIC, BIC, anova, logLik
from rstyle.models.core.p_values import chi_squared_tail, f_tail
from rstyle.objects import Frame, Vector, as_vector, report
from rstyle.objects.labels import as_labels
from rstyle.syntax.caller import call_site


class LmeAnova(Frame):
    """A frame of tests, whose p-values print to four decimals."""

    r_class = ("anova.lme", "data.frame")


@anova.register
def _anova(object: LmeFit, *others: LmeFit, type: str = "sequential") -> LmeAnova:
    """One fit from `lme` gives "sequential" or "marginal" F tests, and several are compared."""
    is_marginal = match_arg(type, ["sequential", "marginal"], "type") == "marginal"
    if not others:
        return _f_tests(object, is_marginal)
    fits = [object, *others]
    names = [name or str(i) for i, name in enumerate(call_site(anova).dots(fits), start=1)]
    return _likelihood_ratios(fits, names)


def _f_tests(fit: LmeFit, is_marginal: bool) -> LmeAnova:
    mixed, assign = fit.mixed, fit.mixed.training.design.assign
    beta, terms = mixed.estimate.beta, np.unique(assign)
    effects = mixed.estimate.rx @ beta / fit.sigma

    def wald(own: np.ndarray) -> float:
        if is_marginal:
            return beta[own] @ np.linalg.solve(mixed.covariance[np.ix_(own, own)], beta[own])
        return effects[own] @ effects[own]

    members = assign == terms[:, None]
    above, below = members.sum(axis=1), np.array([fit.denominator_df[own].min() for own in members])
    f = np.array([wald(own) for own in members]) / above / fit.inflation
    columns = {"numDF": above, "denDF": below, "F-value": f, "p-value": f_tail(f, above, below)}
    return _table(columns, [["(Intercept)", *mixed.training.labels][term] for term in terms])


def _likelihood_ratios(fits: list[LmeFit], names: list[str]) -> LmeAnova:
    if not all(isinstance(fit, LmeFit) for fit in fits):
        raise RError("a fit from lme can be compared only with others from lme")
    if len({fit.method for fit in fits}) > 1:
        raise RError("all fitted objects must have the same estimation method")
    if not all(np.array_equal(fit.mixed.problem.y, fits[0].mixed.problem.y) for fit in fits):
        raise RError("all fitted objects must have the same response and the same rows")
    if fits[0].method == "REML" and len({frozenset(fit.mixed.fixed_names) for fit in fits}) > 1:
        warn("fitted objects with different fixed effects. REML comparisons are not meaningful.")
    df, heights = np.array([logLik(fit).df for fit in fits]), [fit.logLik for fit in fits]
    columns: dict[str, object] = {"Model": np.arange(len(fits)) + 1, "df": df}
    columns |= {"AIC": [AIC(x) for x in fits], "BIC": [BIC(x) for x in fits], "logLik": heights}
    if (gaps := np.abs(np.diff(df, prepend=df[0]))).any():
        ratios = np.where(gaps, 2 * np.abs(np.diff(heights, prepend=np.nan)), np.nan)
        tests = [f"{i} vs {i + 1}" if gap else "" for i, gap in enumerate(gaps)]
        columns |= {"Test": tests, "L.Ratio": ratios, "p-value": chi_squared_tail(ratios, gaps)}
    return _table(columns, names)


def _table(columns: Mapping[str, object], rows: list[str]) -> LmeAnova:
    vectors = {name: as_vector(values) for name, values in columns.items()}
    return LmeAnova(Frame.of(vectors, as_labels(rows)))


@report.register
def _report(x: LmeAnova, digits: int | None = None) -> str:
    columns = dict(x.vectors())
    for name in columns.keys() & {"AIC", "BIC", "logLik", "F-value", "L.Ratio", "p-value"}:
        values = columns[name].values
        known, texts = ~np.isnan(values), np.full(len(values), "", dtype=object)
        if name == "p-value":
            texts[known] = _p_value_texts(round_decimals(values[known], 4))
        else:
            texts[known] = format_numbers(zap_small(values[known], settings.digits), digits)
        columns[name] = Vector(texts, "character")
    return report(Frame.of(columns, x.index))


def _p_value_texts(rounded: np.ndarray) -> list[str]:
    return [text if p else "<.0001" for p, text in zip(rounded, format_numbers(rounded))]
