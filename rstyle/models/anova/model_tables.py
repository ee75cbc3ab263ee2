"""`model_tables`: each term's effects or means, by the levels of its factors."""

from dataclasses import dataclass

import numpy as np

from rstyle.base import mean, message
from rstyle.base.arguments import flag, wrong_type
from rstyle.errors import RError, match_arg, warn
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import zap_small
from rstyle.models.anova.cells import cell_means, term_factors
from rstyle.models.core.confint import chosen_positions
from rstyle.models.lm.result import LinearFit
from rstyle.objects import Matrix, RList, Table, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.objects.storage import text_array
from rstyle.results import Result
from rstyle.typing import VectorLike

_DIGITS = 4


class TermTable(Table):
    """A term's effects or means, which print with few digits."""


@dataclass(frozen=True, repr=False, eq=False)
class ModelTables(Result):
    """`n` has the size of each term's cells: one number if the design is balanced, else a table."""

    r_class = ("tables_aov", "list.of")

    tables: RList
    n: Vector | RList
    se: RList | None
    _type: str


def model_tables(
    x: LinearFit, type: str = "effects", se: bool = False, cterms: VectorLike | None = None
) -> ModelTables:
    """The effects or the means of each term that is made of factors.

    Parameters
    ----------
    x : fit
        From `aov`, without weights or `Error()`.
    type : {"effects", "means"}
        Each term is taken after those before it, so in an unbalanced design the order matters.
    se : bool
        Whether to give standard errors, which need a balanced design.
    cterms : vector, optional
        The terms to show; by default, all.

    Returns
    -------
    ModelTables
        With the `tables`, the cells' sizes `n`, and `se`.

    Examples
    --------
    >>> model_tables(aov("breaks ~ wool", data("warpbreaks")), "means").tables.wool
    wool
         A      B
    31.037 25.259
    """
    if not isinstance(x, LinearFit) or x.prior is not None:
        raise wrong_type(x, "x", "an aov fit without weights or Error()")
    type, training = match_arg(type, ["effects", "means"], "type"), x.training
    chosen = chosen_positions(training.labels, cterms, "term")
    if ignored := [training.labels[term] for term in chosen if not term_factors(training, term)]:
        warn(f"non-factors ignored: {', '.join(ignored)}")
    tables: dict[str, Table] = {}
    sizes: dict[str, Table] = {}
    for term in chosen:
        is_estimable = term + 1 in training.assign[x.solution.kept]
        if is_estimable and (factors := term_factors(training, term)):
            label, levels = training.labels[term], [factor.levels for factor in factors]
            counts, values = cell_means(x, term, with_margins=type == "means")
            for listed, kind, cells in ((tables, TermTable, values), (sizes, Table, counts)):
                shaped = cells.reshape([*map(len, levels)], order="F")
                listed[label] = kind(shaped, "double", levels, list(training.terms.terms[term]))
    if not tables:
        raise RError("no factors in the fitted model; for a grouping by numbers use factor(...)")
    grand = (
        {"Grand mean": Vector(np.array([mean(x.observed)]), names=[""])} if type == "means" else {}
    )
    if any(np.ptp(each.values) != 0 for each in sizes.values()):
        if flag(se, "se"):
            message("Design is unbalanced - use se.contrast() for se's")
        return ModelTables(RList(grand | tables), RList(sizes), None, type)
    n = np.array([each.values.flat[0] for each in sizes.values()])
    errors = np.sqrt((1 + (type == "means")) * x.dispersion / n).tolist()
    by_term = RList(errors, list(sizes)) if flag(se, "se") else None
    return ModelTables(RList(grand | tables), Vector(n, names=list(sizes)), by_term, type)


@report.register
def _report_table(x: TermTable, digits: int | None = None) -> str:
    values = zap_small(x.values, digits or _DIGITS)
    if x.ndim > 1:
        values = text_array(format_numbers(values.ravel())).reshape(x.shape)
    return report(Table(values, None, x.dimnames, x.titles))


@report.register
def _report(x: ModelTables, digits: int | None = None) -> str:
    lines, digits = [f"Tables of {x._type}"], digits or _DIGITS
    for name, table in x.tables.items():
        if not isinstance(table, TermTable):
            lines += [name, report(table)]
        elif isinstance(x.n, RList):
            lines += ["", f" {name} ", _with_sizes(table, x.n[name], digits)]
        else:
            lines += ["", f" {name} ", report(table, digits)]
    if x.se is not None:
        kind = "for differences of means" if x._type == "means" else "of effects"
        errors = format_numbers(np.array([float(each) for each in x.se]), digits)
        columns = [[error, format_number(n)] for error, n in zip(errors, x.n.values)]
        lines += [
            "",
            f"Standard errors {kind}",
            *matrix_lines(columns, ["", "replic."], x.se.keys()),
        ]
    return "\n".join(lines)


def _with_sizes(table: TermTable, sizes: Table, digits: int) -> str:
    """The table, with a row "rep" of the cells' sizes under each of its own."""
    counts = np.nan_to_num(sizes.values)
    if table.ndim == 1:
        rows = np.array([table.values, counts])
        return report(Matrix(rows, "double", [["", "rep"], table.dimnames[0]]), digits)
    rows = np.stack([table.values, counts], axis=1).reshape(-1, *table.shape[1:])
    labels = [name for level in label_texts(table.dimnames[0]) for name in (level, "rep")]
    return report(TermTable(rows, "double", [labels, *table.dimnames[1:]], table.titles), digits)
