"""The multivariate analysis of variance."""

from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.generics import anova, summary
from rstyle.models.anova.anova import comparison_table, with_same_response
from rstyle.models.anova.sums_of_squares import SumsOfSquares
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core import fitting_function, match_call
from rstyle.models.core.p_values import f_tail
from rstyle.models.lm.data import read_regression
from rstyle.models.lm.mlm import MultivariateFit
from rstyle.models.lm.reports import missingness
from rstyle.objects import Matrix, RList, as_vector, report, to_matrix
from rstyle.results import Result
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike

_TESTS = ["Pillai", "Wilks", "Hotelling-Lawley", "Roy"]
_NO_TEST: tuple[float, ...] = (np.nan,) * 4


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ManovaFit(MultivariateFit):
    """The result of `manova`."""

    r_class = ("manova", "maov", "aov", "mlm", "lm")


@dataclass(frozen=True, repr=False, eq=False)
class ManovaSummary(Result):
    """Each term's sums of squares and products, their roots against the residuals', and a test."""

    r_class = "summary.manova"
    components = ("row.names", "SS", "Eigenvalues", "stats")

    SS: RList
    Eigenvalues: Matrix
    table: AnovaTable

    row_names = property(lambda self: as_vector(self.SS.keys()))
    stats = property(lambda self: to_matrix(self.table))


@fitting_function
def manova(
    formula: FormulaLike | MultivariateFit,
    data: DataLike | None = None,
    *,
    contrasts: ListLike | None = None,
    subset: VectorLike | None = None,
    weights: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> ManovaFit:
    """Fit a linear model to several responses, whose summary tests each term on them all.

    Parameters
    ----------
    formula : str or fit
        The model, as in "cbind(y1, y2) ~ a", or such a fit from `lm`.
    data, contrasts, subset, weights, na_action : optional
        As for `lm`.

    Returns
    -------
    ManovaFit
        `summary` gives the tests, and `summary_aov` a table for each response.

    Examples
    --------
    >>> round(summary(manova("cbind(mpg, qsec) ~ wt", data("mtcars"))).stats.r[1, "Pillai"], 3)
    0.796
    """
    training = read_regression(
        formula, contrasts, data=data, subset=subset, na_action=na_action, weights=weights
    )
    if not training.has_many_responses:
        raise RError('manova() needs several responses, as in "cbind(y1, y2) ~ x"')
    return ManovaFit.of(match_call().as_written(), training, tol=1e-7)


@report.register
def _report(x: ManovaFit, digits: int | None = None) -> str:
    sums = [SumsOfSquares.of_fit(part) for part in x.parts]
    names = [name or f"resp {i}" for i, name in enumerate(x.responses, start=1)]
    terms = sums[0].lines(digits, {name: each.squares for name, each in zip(names, sums)})
    return "\n".join(["Call:", f"   {x.call}", "", *terms, *missingness(x.parts[0])])


@summary.register
def _summary(object: ManovaFit, test: str = "Pillai", intercept: bool = False) -> ManovaSummary:
    """Each term's test, after the terms before it.

    test : {"Pillai", "Wilks", "Hotelling-Lawley", "Roy"}
    intercept : bool
        Whether the intercept has a row.
    """
    return _tested(object, test, intercept, "")


@report.register
def _report_summary(x: ManovaSummary, digits: int | None = None) -> str:
    return report(x.table, digits)


@anova.register
def _anova(object: MultivariateFit, *others: MultivariateFit, test: str = "Pillai") -> AnovaTable:
    """Each term's test on all the responses, or with further fits each against the one before.

    test : {"Pillai", "Wilks", "Hotelling-Lawley", "Roy"}
    """
    if not all(isinstance(fit, MultivariateFit) for fit in others):
        raise RError("anova() can compare a fit of several responses only with other such fits")
    if len(fits := with_same_response([object, *others])) == 1:
        return _tested(object, test, True, "Analysis of Variance Table\n").table
    return _compared(fits, match_arg(test, _TESTS, "test"))


def _compared(fits: list[MultivariateFit], test: str) -> AnovaTable:
    errors = np.array([each @ each.T for each in map(_residuals, fits)])
    residual_df = np.array([fit.parts[0].df_residual for fit in fits])
    error, error_df, changes = errors[residual_df.argmin()], residual_df.min(), np.diff(residual_df)
    rows = [_NO_TEST]
    for q, gain in zip(changes, np.diff(errors, axis=0)):
        roots = _roots(np.sign(q) * gain, error)
        rows.append(_approximate_f(test, roots, abs(q), error_df) if q else (0, np.nan, 0, 0))
    variances = np.exp(np.linalg.slogdet(errors)[1] / len(error)) / residual_df
    columns = {"Res.Df": residual_df, "Df": np.append(np.nan, changes), "Gen.var.": variances}
    formulas = [fit.training.formula_text for fit in fits]
    return comparison_table("Variance", formulas, columns | _test_columns(test, rows))


def _residuals(fit: MultivariateFit) -> np.ndarray:
    """A row for each response."""
    residuals = np.array([part.pearson_residuals() for part in fit.parts])
    directions = residuals / np.linalg.norm(residuals, axis=1)[:, None]
    if np.linalg.matrix_rank(directions) < len(residuals):
        raise RError("the residuals of some response are determined by those of the others")
    return residuals


def _roots(hypothesis: np.ndarray, error: np.ndarray) -> np.ndarray:
    from scipy.linalg import eigh

    return eigh(hypothesis, error, eigvals_only=True)[::-1]


def _test_columns(test: str, rows: list[tuple[float, ...]]) -> dict[str, np.ndarray]:
    value, f, df1, df2 = np.array(rows).T
    return {test: value, "approx F": f, "num Df": df1, "den Df": df2, "Pr(>F)": f_tail(f, df1, df2)}


def _tested(fit: MultivariateFit, test: str, intercept: bool, heading: str) -> ManovaSummary:
    test, first = match_arg(test, _TESTS, "test"), fit.parts[0]
    labels, df, _, solution = SumsOfSquares.of_fit(first, intercept)
    effects = np.array([part.solution.effects for part in fit.parts])
    by_term = np.split(effects[:, solution.rank - df[:-1].sum() :], df[:-1].cumsum(), axis=1)[:-1]
    *products, error = (each @ each.T for each in (*by_term, _residuals(fit)))
    if not products:
        raise RError("the model has no terms to test")
    roots = np.array([_roots(each, error) for each in products])
    rows = [_approximate_f(test, each, q, df[-1]) for each, q in zip(roots, df)]
    names = [fit.training.frame.response.dimnames[1]] * 2
    return ManovaSummary(
        RList([Matrix(each, "double", names) for each in (*products, error)], labels),
        Matrix(roots, "double", [labels[:-1], None]),
        anova_table(heading, labels, {"Df": df} | _test_columns(test, [*rows, _NO_TEST])),
    )


def _approximate_f(test: str, roots: np.ndarray, q: int, residual_df: int) -> tuple[float, ...]:
    """The statistic of a term with `q` degrees of freedom, its F, and the two that F has."""
    p = len(roots)
    s, most, spare = min(p, q), max(p, q), residual_df - p
    if test == "Wilks":  # By Rao's approximation.
        value = np.prod(1 / (1 + roots))
        power = np.sqrt(((p * q) ** 2 - 4) / (p * p + q * q - 5)) if p * p + q * q > 5 else 1
        ratio, df1 = value ** (-1 / power) - 1, p * q
        df2 = (residual_df - (p - q + 1) / 2) * power - (p * q - 2) / 2
    elif test == "Pillai":
        value = np.sum(roots / (1 + roots))
        ratio, df1, df2 = value / (s - value), p * q, s * (spare + s)
    elif test == "Roy":
        value = roots[0]
        ratio, df1, df2 = value, most, residual_df - most + q
    else:
        value = roots.sum()
        ratio, df1, df2 = value / s, p * q, s * (spare - 1) + 2
    return value, ratio * df2 / df1, df1, df2
