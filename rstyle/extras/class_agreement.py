"""e1071's measures of how well two classifications agree."""

import numpy as np

from rstyle.base.arguments import flag, has_columns, numeric_matrix
from rstyle.errors import RError
from rstyle.objects import RList
from rstyle.topics import declare_topic
from rstyle.typing import MatrixLike

declare_topic(__name__, "Extras: other packages", packages=["e1071"])


@np.errstate(all="ignore")
def classAgreement(tab: MatrixLike, match_names: bool = False) -> RList:
    """The share on the diagonal, Cohen's kappa, and Rand's index plain and corrected.

    With `match_names`, a row agrees with the column of its name rather than of its place.

    >>> round(classAgreement(table(data("mtcars").am, data("mtcars").vs)).diag, 2)
    0.59
    """
    if not has_columns(tab):
        raise RError("'tab' must be a table of two classifications")
    table = numeric_matrix(tab, "tab")
    counts = table.values.astype(float)
    total, rows, columns = counts.sum(), counts.sum(axis=1), counts.sum(axis=0)
    i = j = np.arange(min(counts.shape))
    down, across = table.dimnames
    if flag(match_names, "match_names") and down is not None and across is not None:
        _, i, j = np.intersect1d(list(down), list(across), return_indices=True)
    observed, by_chance = counts[i, j].sum() / total, rows[i] @ columns[j] / total**2
    pairs, in_cells, in_rows, in_columns = (
        np.sum(each * (each - 1)) / 2 for each in (total, counts, rows, columns)
    )
    expected = in_rows * in_columns / pairs
    measures = {
        "diag": observed,
        "kappa": (observed - by_chance) / (1 - by_chance),
        "rand": 1 + (2 * in_cells - in_rows - in_columns) / pairs,
        "crand": (in_cells - expected) / ((in_rows + in_columns) / 2 - expected),
    }
    return RList({name: float(value) for name, value in measures.items()})
