"""`aov` with an `Error()` term: a separate analysis within each stratum of the error model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.formulas.model_terms import Terms
from rstyle.formulas.notation import Formula
from rstyle.generics import summary
from rstyle.models.anova.sums_of_squares import AovSummary, SumsOfSquares
from rstyle.models.core import Call, Updatable
from rstyle.models.lm.data import RegressionData
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects import RList, report
from rstyle.syntax import nodes as n

_NEGLIGIBLE_SQUARES = 1e-10


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class StratifiedFit(Updatable):
    """The result of `aov` with an `Error()` term."""

    r_class = ("aovlist", "listof")
    components = ("call",)

    grand_mean: float | None
    strata: dict[str, SumsOfSquares]


class StratifiedSummary(RList):
    """The table of each stratum."""

    r_class = "summary.aovlist"


def split_error(terms: Terms) -> tuple[Formula, n.Node] | None:
    """The formula without its `Error()` term, and the model within that term, if it has one."""
    found = {
        terms.spellings[name]: node
        for name, node in terms.variables.items()
        if isinstance(node, n.Call) and node.function == n.Name("Error")
    }
    if not found:
        return None
    (label, node), *others = found.items()
    if others or label not in terms.labels or len(node.args) != 1 or node.args[0].value is None:
        raise RError("there may be one Error() term, with one model in it, as in Error(a/b)")
    return terms.without(label).formula, node.args[0].value


def stratify(call: Call, treatments: RegressionData, errors: RegressionData) -> StratifiedFit:
    """Project the response and the treatments on each term of the error model, and on the rest."""
    y, columns = treatments.numeric_response(), treatments.matrix[:]
    if treatments.weights is not None or treatments.offset is not None:
        raise RError("a model with Error() takes neither weights nor an offset")
    sizes, strata = np.square(columns - columns.mean(axis=0)).sum(axis=0), {}
    for name, df, projected in _projections(errors, np.column_stack([columns, y])):
        x = projected[:, :-1]
        x[:, np.square(x).sum(axis=0) <= _NEGLIGIBLE_SQUARES * np.where(sizes, sizes, np.inf)] = 0
        present = x.any(axis=0)
        strata[name] = SumsOfSquares.of(
            least_squares(x[:, present], projected[:, -1]).solution,
            treatments.assign[present],
            treatments.labels,
            df,
        )
    mean = float(y.mean()) if errors.has_intercept else None
    return StratifiedFit(call=call, grand_mean=mean, strata=strata)


def _projections(
    errors: RegressionData, values: np.ndarray
) -> Iterator[tuple[str, int, np.ndarray]]:
    """Each stratum's name and dimension, with the part of `values` that lies in it."""
    design = errors.matrix[:]
    kept = least_squares(design, values[:, -1]).solution.kept
    basis, owners = np.linalg.qr(design[:, kept])[0], errors.assign[kept]
    coordinates = basis.T @ values
    for term in np.unique(owners[owners > 0]):
        yield errors.labels[term - 1], np.sum(owners == term), coordinates[owners == term]
    if len(kept) < len(values):
        yield "Within", len(values) - len(kept), values - basis @ coordinates


@report.register
def _report(x: StratifiedFit, digits: int | None = None) -> str:
    lines = ["", "Call:", str(x.call)]
    if x.grand_mean is not None:
        lines += ["", f"Grand Mean: {format_number(x.grand_mean, digits)}"]
    for number, (name, stratum) in enumerate(x.strata.items(), start=1):
        lines += ["", f"Stratum {number}: {name}", "", *stratum.lines(digits)]
    return "\n".join(lines)


@summary.register
def _summary(object: StratifiedFit) -> StratifiedSummary:
    """The analysis of variance in each stratum."""
    tables = {f"Error: {name}": AovSummary.of(each) for name, each in object.strata.items()}
    return StratifiedSummary(tables)


@report.register
def _report_summary(x: StratifiedSummary, digits: int | None = None) -> str:
    return "\n".join(f"\n{title}\n{report(table, digits)}" for title, table in x.items())
