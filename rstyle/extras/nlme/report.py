"""The summary, the variance components and the printout of a fit from `lme`."""

from dataclasses import dataclass

import numpy as np

from rstyle.base import abbreviate, cov2cor
from rstyle.extras.nlme.lme import Level, LmeFit
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.frames import data_frame
from rstyle.generics import AIC, BIC, coef, summary
from rstyle.models.core.fit_summary import FitSummary
from rstyle.models.gls.methods import correlation_table, quartile_lines, source_lines, t_table_text
from rstyle.models.lmer.effects import fixef
from rstyle.models.lmer.var_corr import VarCorr
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.syntax.deparser import deparse


@dataclass(frozen=True, repr=False, eq=False)
class LmeSummary(FitSummary[LmeFit]):
    """The fit, with the tests of its fixed effects."""

    corFixed: Matrix
    tTable: Matrix
    BIC: float
    AIC: float

    r_class = ("summary.lme", "lme")


@summary.register
def _summary(object: LmeFit) -> LmeSummary:
    """The fixed effects' tests as `tTable`, and their correlations as `corFixed`."""
    from scipy.special import stdtr

    beta, df = object.mixed.estimate.beta, object.denominator_df
    errors = np.sqrt(object.inflation * object.varFix.values.diagonal())
    tests = np.column_stack([beta, errors, df, beta / errors, 2 * stdtr(df, -abs(beta / errors))])
    names = [object.mixed.fixed_names, ["Value", "Std.Error", "DF", "t-value", "p-value"]]
    table = Matrix(tests, "double", names)
    return LmeSummary(object, cov2cor(object.varFix), table, BIC(object), AIC(object))


@coef.register
def _coef(object: LmeSummary) -> Matrix:
    return object.tTable


class VarianceTable(Matrix):
    """Variances and standard deviations as text, as nlme gives them."""

    r_class = "VarCorr.lme"


@VarCorr.register  # type: ignore[arg-type]
def _var_corr(x: LmeFit) -> VarianceTable:
    """A fit from `lme` gives a matrix of text."""
    deviations = np.concatenate([*(level.deviations for level in x.levels), [x.sigma]])
    numbers = zip(format_numbers(deviations**2), format_numbers(deviations))
    structure = f"pdLogChol({deparse(x.levels[0].term.bar.columns)})"
    is_nested, blanks = len(x.levels) > 1, [""] * (len(x.levels[0].deviations) - 1)
    names, rows = [], []
    for level in x.levels:
        names += [f"{level.name} ="] * is_nested + level.term.names
        rows += [[structure, "", *blanks]] * is_nested
        rows += [[*next(numbers), *cells] for cells in _correlation_cells(level)]
    cells = np.array([*rows, [*next(numbers), *blanks]], dtype=object)
    titles = ["Variance", "StdDev", "Corr", *blanks][: cells.shape[1]]
    title = {} if is_nested else {"title": f"{x.levels[0].name} = {structure}"}
    return VarianceTable(cells, "character", [[*names, "Residual"], titles], None, title)


@report.register
def _report_variances(x: VarianceTable, digits: int | None = None) -> str:
    rows, columns = map(label_texts, x.dimnames)
    table = matrix_lines(x.values.T.tolist(), rows, columns, right=False)
    return "\n".join([f"{x.attributes['title']} ", *table] if "title" in x.attributes else table)


def _correlation_cells(level: Level) -> list[list[str]]:
    """A row for each effect. The first has the columns' names, and the others the triangle."""
    size = len(level.deviations)
    cells, lower = np.full((size, size), "", dtype=object), np.tril_indices(size, -1)
    cells[lower] = format_numbers(round_decimals(level.correlations[lower], 3))
    cells[0] = list(abbreviate(level.term.names, 6))
    return cells[:, :-1].tolist()


def _random_lines(fit: LmeFit, digits: int | None) -> list[str]:
    lines = ["", "Random effects:"]
    for level in fit.levels:
        is_last = level is fit.levels[-1]
        names = level.term.names + ["Residual"] * is_last
        deviations = np.append(level.deviations, [fit.sigma] * is_last)
        lines += [f" Formula: ~{deparse(level.term.bar.columns)} | {level.nesting}"]
        if len(level.deviations) == 1:
            lines += [report(Matrix(deviations[None], None, [["StdDev:"], names]), digits), ""]
            continue
        others = [[*column, *[""] * is_last] for column in zip(*_correlation_cells(level))]
        titles = ["StdDev", "Corr", *[""] * (len(others) - 1)]
        lines += [
            " Structure: General positive-definite, Log-Cholesky parametrization",
            *matrix_lines(
                [format_numbers(deviations, digits), *others], names, titles, right=False
            ),
            "",
        ]
    return lines


def _heading_lines(fit: LmeFit) -> list[str]:
    method = "REML" if fit.method == "REML" else "maximum likelihood"
    return [f"Linear mixed-effects model fit by {method}", *source_lines(fit.call)]


def _size_lines(fit: LmeFit) -> list[str]:
    sizes = np.array([len(level.term.levels) for level in fit.levels])
    table = report(Vector(sizes, names=[level.nesting for level in fit.levels]))
    groups = f"{sizes[0]} " if len(sizes) == 1 else f"\n{table}"
    return [f"Number of Observations: {len(fit.mixed.training)}", f"Number of Groups: {groups}"]


@report.register
def _report(x: LmeFit, digits: int | None = None) -> str:
    lines = [
        f"  Log-{'restricted-' * (x.method == 'REML')}likelihood: {format_number(x.logLik)}",
        f"  Fixed: {deparse(x.fixed.node)} ",
        report(fixef(x), digits),
    ]
    return "\n".join([*_heading_lines(x), *lines, *_random_lines(x, digits), *_size_lines(x)])


@report.register
def _report_summary(x: LmeSummary, digits: int | None = None) -> str:
    fit = x._fit
    lines = [
        *_heading_lines(fit),
        report(data_frame(AIC=x.AIC, BIC=x.BIC, logLik=fit.logLik, row_names=" "), digits),
        *_random_lines(fit, digits),
        f"Fixed effects:  {deparse(fit.fixed.node)} ",
        t_table_text(x.tTable, digits),
        *correlation_table(x.corFixed),
        "",
        "Standardized Within-Group Residuals:",
        *quartile_lines((fit.mixed.problem.y - fit.mixed.mu) / fit.sigma, digits),
        *_size_lines(fit),
    ]
    return "\n".join(lines)
