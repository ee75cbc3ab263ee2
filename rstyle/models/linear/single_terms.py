"""`drop1` and `add1`: what each term would change if it alone left or joined a model."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import format_number
from rstyle.models.linear.anova_table import AnovaTable, anova_table
from rstyle.models.linear.criteria import extractAIC, normal_misfit
from rstyle.models.linear.fitter import Fitter
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.result import Regression, require_regression
from rstyle.models.linear.scope import enlarged, terms_to_add, terms_to_drop
from rstyle.models.linear.tails import chi_squared_tail, f_tail, quotient
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.triangle import Columns


@dataclass(frozen=True)
class Options:
    """How models are compared: Mallows' `scale`, a `test`, and the penalty `k` a parameter."""

    scale: float
    test: str
    k: float

    @classmethod
    def of(cls, fit: Regression, scale: float | None, test: str, k: float) -> "Options":
        tests = ["none", "Chisq", "LRT", "F", *["Rao"] * isinstance(fit, GlmFit)]
        return cls(number(scale or 0, "scale"), match_arg(test, tests, "test"), number(k, "k"))


def drop1(
    object: Any, scope: Any = None, scale: float = 0, test: str = "none", k: float = 2
) -> AnovaTable:
    """The fit without each term in turn, by default for terms that no interaction contains.

    >>> drop1(lm("mpg ~ wt + hp", data("mtcars")))
    Single term deletions
    <BLANKLINE>
    Model:
    mpg ~ wt + hp
           Df Sum of Sq    RSS    AIC
    <none>              195.05 63.840
    wt      1   252.627 447.67 88.427
    hp      1    83.274 278.32 73.217
    """
    require_regression(object, "drop1")
    options, labels = Options.of(object, scale, test, k), terms_to_drop(object.spec, scope)
    return _table("deletions", object, labels, deletions(object, labels, options), options)


def add1(object: Any, scope: Any, scale: float = 0, test: str = "none", k: float = 2) -> AnovaTable:
    """The fit with each further term of `scope` in turn.

    >>> add1(lm("mpg ~ wt", data("mtcars")), "~ . + hp").AIC
    [1] 73.21736 63.84027
    """
    require_regression(object, "add1")
    options, labels = Options.of(object, scale, test, k), terms_to_add(object.spec, scope)
    if not labels:
        raise RError("no terms in scope for adding to object")
    return _table("additions", object, labels, additions(object, labels, options), options)


def _table(
    kind: str, fit: Regression, labels: list[str], columns: dict[str, Any], options: Options
) -> AnovaTable:
    heading = f"Single term {kind}\n\nModel:\n{fit.spec.formula_text}"
    if options.scale > 0:
        heading += f"\n\nscale:  {format_number(options.scale)} \n"
    return anova_table(heading, ["<none>", *labels], columns)


def deletions(fit: Regression, labels: list[str], options: Options) -> dict[str, Any]:
    """The columns of `drop1`, whose first row is the fit itself."""
    spec = fit.spec
    designs = [spec.assign != spec.labels.index(label) + 1 for label in labels]
    return _compared(fit, fit, [spec.assign >= 0, *designs], options, adding=False)


def additions(fit: Regression, labels: list[str], options: Options) -> dict[str, Any]:
    """The columns of `add1`, whose first row is the fit itself."""
    spec, terms = enlarged(fit.spec, labels)
    if spec.x.shape[0] < len(fit.observed):
        warn(f"using the {spec.x.shape[0]}/{len(fit.observed)} rows from a combined fit")
    present = ~np.isin(spec.assign, terms)
    designs = [present, *(present | (spec.assign == term) for term in terms)]
    # One triangle answers for every linear candidate, but each glm needs its own iterations.
    is_glm = isinstance(fit, GlmFit)
    source = Fitter.of(spec, fit.family, fit.fitter.control) if is_glm else fit.refitted(spec)
    return _compared(fit, source, designs, options, adding=True)


def _compared(
    fit: Regression, source: Any, designs: list[np.ndarray], options: Options, adding: bool
) -> dict[str, Any]:
    """Compare the first design with each other one; `source` can fit any of them."""
    chosen = [np.flatnonzero(design) for design in designs]
    fitted = [source.submodel(each) for each in with_progress(chosen, "terms", len(chosen))]
    ranks, deviances = np.array(fitted).T
    sign = -1 if adding else 1
    df, gains = sign * (ranks[0] - ranks), sign * (deviances - deviances[0])
    df[0] = np.nan
    gains = np.where(np.isnan(df), np.nan, np.maximum(gains, 0.0) * (df > 0))
    dispersion = options.scale or fit.dispersion
    misfits = _misfits(fit, deviances, len(source.spec.frame), options.scale)
    criterion = misfits + options.k * ranks
    if isinstance(fit, GlmFit):
        criterion += extractAIC(fit, k=options.k).values[1] - criterion[0]
        columns = {"Df": df, "Deviance": deviances}
        if not np.isnan(criterion).all():
            columns["AIC"] = criterion
    else:
        name = "Cp" if options.scale > 0 else "AIC"
        columns = {"Df": df, "Sum of Sq": gains, "RSS": deviances, name: criterion}
    if options.test == "F":
        if fit.has_unit_dispersion:
            warn(f"F test assumes 'quasi{fit.family.family}' family")
        residual_df = fit.df_residual - df if adding else fit.df_residual
        variance = quotient(deviances if adding else deviances[0], residual_df)
        f = np.where(df > 0, quotient(quotient(gains, df), variance), np.nan)
        return columns | {"F value": f, "Pr(>F)": f_tail(f, df, residual_df)}
    if options.test == "none":
        return columns
    if options.test == "Rao":
        name = "Rao score" if dispersion == 1 else "scaled Rao sc."
        statistic = (
            np.array([np.nan, *_scores(source if adding else fit.fitter, chosen, adding)])
            / dispersion
        )
    else:
        name = "LRT" if dispersion == 1 else "scaled dev."
        statistic = np.where(np.isnan(df), df, np.maximum(sign * (misfits - misfits[0]), 0.0))
    if isinstance(fit, GlmFit):
        columns[name] = statistic
    return columns | {"Pr(>Chi)": chi_squared_tail(statistic, df)}


def _misfits(fit: Regression, deviances: np.ndarray, rows: int, scale: float) -> np.ndarray:
    """Minus twice each log-likelihood, but for a shared constant."""
    if isinstance(fit, GlmFit) and fit.family.family != "gaussian":
        return quotient(deviances, scale or fit.dispersion)
    return normal_misfit(deviances, rows, scale)


def _scores(source: Fitter, chosen: list[np.ndarray], adding: bool) -> list[float]:
    first, *others = chosen
    if adding:
        smaller = source.on_columns(first)
        return [source.score(smaller, Columns(source.spec.x, each)) for each in others]
    return [source.score(source.on_columns(each), source.spec.x) for each in others]
