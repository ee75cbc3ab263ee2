"""car's `Anova`: tests of each term that do not depend on the order of the terms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import number, wrong_type
from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import quotient
from rstyle.format.numbers import number_label
from rstyle.inference.regression.wald import (
    CovarianceLike,
    Estimates,
    statistic_columns,
    white_covariance,
)
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core.p_values import chi_squared_tail, f_tail
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.lm.result import LinearFit
from rstyle.models.multinom.result import MultinomialFit
from rstyle.models.polr.result import OrdinalFit

_TYPES = {"II": "II", "2": "II", "III": "III", "3": "III"}
_ERROR_ESTIMATES = {
    "pearson": "Pearson residuals",
    "dispersion": "estimated dispersion",
    "deviance": "deviance",
}


_Testable = Regression | OrdinalFit | MultinomialFit


class _Term(NamedTuple):
    """Masks of the design's columns: a term's own, and those that are left out to test it."""

    label: str
    own: np.ndarray
    ignored: np.ndarray


def Anova(
    mod: Regression | OrdinalFit | MultinomialFit,
    *,
    error: Regression | None = None,
    type: str | int = "II",
    test_statistic: str | None = None,
    white_adjust: bool | str = False,
    error_estimate: str = "pearson",
    vcov_: CovarianceLike | None = None,
    singular_ok: bool | None = None,
    test: str | None = None,
) -> AnovaTable:
    """Test each term after the others, as in car.

    Parameters
    ----------
    mod : fit
        From `lm`, `aov`, `glm`, `glm_nb`, `polr` or `multinom`.
    error : fit, optional
        Another fit, whose residuals are to estimate the variance in F tests.
    type : {"II", "III", 2, 3}
        Type II leaves out the interactions that contain a term; type III keeps every other term.
    test_statistic, test : {"LR", "Wald", "F"}
        For a glm; by default "LR". As in R, the name may be shortened to `test`.
    white_adjust : bool or {"hc3", "hc0", "hc1", "hc2", "hc4"}
        For an lm: allow for unequal variances.
    error_estimate : {"pearson", "dispersion", "deviance"}
        Where the F test of a glm takes the dispersion from.
    vcov_ : matrix or function, optional
        The coefficients' covariance, for Wald tests.
    singular_ok : bool, optional
        Whether to allow aliased coefficients; by default only for type II.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> round(Anova(lm("mpg ~ wt + hp", data("mtcars")))["Sum Sq"], 1)
    [1] 252.6  83.3 195.0
    """
    if not isinstance(mod, _Testable):
        raise wrong_type(mod, "mod", "a fit from lm, aov, glm, glm_nb, polr or multinom")
    written = type if isinstance(type, str) else number_label(number(type, "type"))
    type = _TYPES[match_arg(written, list(_TYPES), "type")]
    is_aliased = isinstance(mod, Regression) and mod.solution.aliased.any()
    if is_aliased and not (type == "II" if singular_ok is None else singular_ok):
        raise RError("there are aliased coefficients in the model: see alias(), or use type II")
    is_linear = isinstance(mod, LinearFit)
    choices = ["F"] if is_linear else ["LR", "Wald", "F"] if isinstance(mod, GlmFit) else ["LR"]
    test = match_arg(test or test_statistic or choices[0], choices, "test_statistic")
    vcov_ = vcov_ if white_adjust is False else white_covariance(mod, white_adjust)
    if vcov_ is not None and not is_linear and test != "Wald":
        raise RError("'vcov_' needs test_statistic=\"Wald\"")
    is_wald = test == "Wald" or vcov_ is not None
    if error is not None and (is_wald or test != "F"):
        raise RError("'error' serves only F tests on sums of squares")
    response = f"(Type {type} tests)\n\nResponse: {mod.training.response_name}"
    heading = f"Analysis of Deviance Table {response}"
    terms = list(_terms(mod, type, with_intercept=is_linear or is_wald))
    if test == "LR" or not isinstance(mod, Regression):
        return _likelihood_table(heading, mod, terms)
    if is_wald:
        return _wald_table(heading, mod, terms, Estimates.of(mod, vcov_))
    error = mod if error is None else error
    require_regression(error, "Anova")
    if is_linear:
        return _f_table(f"Anova Table {response}", mod, terms, error.deviance, error.df_residual)
    source = match_arg(error_estimate, list(_ERROR_ESTIMATES), "error_estimate")
    if source == "dispersion" and error.has_unit_dispersion:
        warn("dispersion parameter estimated from the Pearson residuals, not taken as 1")
        source = "pearson"
    squares = error.deviance if source == "deviance" else np.square(error.pearson_residuals()).sum()
    heading += f"\nError estimate based on {_ERROR_ESTIMATES[source]} \n"
    title = "F value" if type == "II" else "F values"  # As car spells it.
    return _f_table(heading, mod, terms, squares, error.df_residual, title)


def _terms(fit: _Testable, type: str, with_intercept: bool) -> Iterator[_Term]:
    training = fit.training
    if type == "III" and with_intercept and training.has_intercept:
        yield _Term("(Intercept)", training.assign == 0, np.zeros(len(training.assign), bool))
    variables = training.term_variables
    for i, label in enumerate(training.labels):
        above = [
            j + 1 for j, other in enumerate(variables) if type == "II" and variables[i] < other
        ]
        yield _Term(label, training.assign == i + 1, np.isin(training.assign, above))


def _reductions(fit: _Testable, terms: list[_Term]) -> tuple[np.ndarray, np.ndarray]:
    """The deviance that each term removes, and its degrees of freedom."""
    reductions, df = np.empty((2, len(terms)))
    for i, term in enumerate(terms):
        larger = fit.submodel(np.flatnonzero(~term.ignored))
        smaller = fit.submodel(np.flatnonzero(~(term.ignored | term.own)))
        df[i] = larger.rank - smaller.rank
        reductions[i] = max(smaller.deviance - larger.deviance, 0) if df[i] else np.nan
    return reductions, df


def _f_table(
    heading: str,
    fit: Regression,
    terms: list[_Term],
    error: float,
    error_df: int,
    title: str = "F value",
) -> AnovaTable:
    if not error_df:
        raise RError("residual df = 0: the model leaves nothing to estimate the variance from")
    squares, df = _reductions(fit, terms)
    f = np.append(quotient(quotient(squares, df), error / error_df), np.nan)
    df = np.append(df, error_df)
    columns = {"Sum Sq": np.append(squares, error), "Df": df, title: f}
    rows = [*(term.label for term in terms), "Residuals"]
    return anova_table(heading, rows, columns | {"Pr(>F)": f_tail(f, df, error_df)})


def _likelihood_table(heading: str, fit: _Testable, terms: list[_Term]) -> AnovaTable:
    reductions, df = _reductions(fit, terms)
    scaled = quotient(reductions, fit.dispersion)
    columns = {"LR Chisq": scaled, "Df": df, "Pr(>Chisq)": chi_squared_tail(scaled, df)}
    return anova_table(heading, [term.label for term in terms], columns)


def _wald_table(
    heading: str, fit: Regression, terms: list[_Term], estimates: Estimates
) -> AnovaTable:
    statistics, df = np.empty((2, len(terms)))
    for i, term in enumerate(terms):
        own, ignored = term.own[estimates.places], term.ignored[estimates.places]
        df[i] = own.sum()
        gain = estimates.against_zero(own | ignored) - estimates.against_zero(ignored)
        statistics[i] = gain if df[i] else np.nan
    rows, test = [term.label for term in terms], "Chisq" if isinstance(fit, GlmFit) else "F"
    if test == "F":
        rows.append("Residuals")
        statistics, df = np.append(statistics, np.nan), np.append(df, fit.df_residual)
    tests = statistic_columns(test, statistics, df, fit.df_residual)
    return anova_table(heading, rows, {"Df": df} | tests)
