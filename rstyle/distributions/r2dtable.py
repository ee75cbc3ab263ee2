"""`r2dtable`: random two-way tables."""

from rstyle.base.arguments import allowed_length, count, counts
from rstyle.errors import RError
from rstyle.numerics.contingency.random_tables import tables_with_margins
from rstyle.objects import Matrix, RList
from rstyle.typing import NumberLike, VectorLike


def r2dtable(n: NumberLike, r: VectorLike, c: VectorLike) -> RList:
    """Draw a list of `n` tables with the row totals `r` and column totals `c`, under independence.

    >>> set_seed(1)
    >>> r2dtable(1, c(30, 20), c(10, 40)).r.item[1]
         [,1] [,2]
    [1,]    6   24
    [2,]    4   16
    """
    draws, rows, columns = count(n, "n"), counts(r, "r"), counts(c, "c")
    if min(len(rows), len(columns)) < 2:
        raise RError("'r' and 'c' must each have at least two totals")
    if rows.sum() != columns.sum():
        raise RError(f"'r' and 'c' must have the same sum, not {rows.sum()} and {columns.sum()}")
    allowed_length(draws * len(rows) * len(columns))
    batches = tables_with_margins(rows, columns, draws)
    return RList(Matrix(table, "integer") for batch in batches for table in batch)
