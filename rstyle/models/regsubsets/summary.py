"""The table of the best subsets, and the printouts."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import flag, number
from rstyle.generics import summary
from rstyle.models.core import FormulaData
from rstyle.models.regsubsets.result import SubsetsFit
from rstyle.objects import Matrix, Vector, report
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class SubsetsSummary(Result):
    """For each subset, `which` columns it has, and its statistics."""

    r_class = "summary.regsubsets"

    which: Matrix
    rsq: Vector
    rss: Vector
    adjr2: Vector
    cp: Vector
    bic: Vector
    outmat: Matrix | None
    obj: SubsetsFit


@summary.register
def _summary(
    object: SubsetsFit,
    all_best: bool = True,
    matrix: bool = True,
    matrix_logical: bool = False,
    df: float | None = None,
) -> SubsetsSummary:
    """Each subset's columns, `which`, and its `rsq`, `rss`, `adjr2`, `cp` and `bic`.

    all_best : bool
        Show all `nbest` subsets of each size, or only the first.
    matrix, matrix_logical : bool
        Whether to print the table of columns, and whether as TRUE and FALSE rather than stars.
    df : float, optional
        The total degrees of freedom; by default, the rows less one for the intercept.
    """
    cells, first = object.membership(), int(object.intercept)
    sizes = cells.sum(axis=1) - first
    ranks = np.arange(len(sizes)) - sizes.searchsorted(sizes) + 1
    kept = (ranks == 1) | flag(all_best, "all_best")
    cells, sizes, ranks, names = cells[kept], sizes[kept], ranks[kept], object.xnames.values
    statistics = object.statistics(None if df is None else number(df, "df"))
    outmat = None
    if flag(matrix, "matrix"):
        shown = cells[:, first:]
        if not flag(matrix_logical, "matrix_logical"):
            shown = np.where(shown, "*", " ").astype(np.object_)
        rows = [f"{size}  ( {rank} )" for size, rank in zip(sizes, ranks)]
        outmat = Matrix(shown, dimnames=[rows, names[first:]])
    return SubsetsSummary(
        which=Matrix(cells, dimnames=[list(map(str, sizes)), names]),
        **{name: Vector(values[kept]) for name, values in statistics.items()},
        outmat=outmat,
        obj=object,
    )


@report.register
def _report(x: SubsetsFit, digits: int | None = None) -> str:
    first = int(x.intercept)
    forced = np.column_stack([x.force_in.values, x.force_out.values])[first:]
    lines = [
        "Subset selection object",
        *[f"Call: {x.call!r}"] * isinstance(x.training, FormulaData),
        f"{len(forced)} Variables {' (and intercept)' * first}",
        report(Matrix(forced, dimnames=[x.xnames.values[first:], ["Forced in", "Forced out"]])),
        f"{x.nbest} subsets of each size up to {x.nvmax - first}",
        f"Selection Algorithm: {x.method}",
    ]
    return "\n".join(lines)


@report.register
def _report_summary(x: SubsetsSummary, digits: int | None = None) -> str:
    return f"{report(x.obj)}\n{report(x.outmat)}"
