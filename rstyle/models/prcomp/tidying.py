"""Principal components as plain DataFrames."""

import numpy as np
import pandas as pd

from rstyle.errors import match_arg
from rstyle.generics import augment, glance, predict, tidy
from rstyle.models.core.tidying import named_columns, one_row, with_columns
from rstyle.models.prcomp.result import Components
from rstyle.typing import DataLike

# What each row of a tidy table stands for, by broom's names for the parts of the decomposition.
_PARTS = {
    **dict.fromkeys(["d", "eigenvalues", "pcs"], "PC"),
    **dict.fromkeys(["v", "rotation", "loadings", "variables"], "column"),
    **dict.fromkeys(["u", "samples", "scores", "x"], "row"),
}


@tidy.register
def _tidy(x: Components, matrix: str = "eigenvalues") -> pd.DataFrame:
    """A row for each component: its standard deviation and its share of the variance.

    matrix : {"eigenvalues", "rotation", "scores"}
        Or a row for each cell of one of the other two. broom's other names for them serve too.
    """
    part = _PARTS[match_arg(matrix, list(_PARTS), "matrix")]
    if part != "PC":
        cells = x.rotation if part == "column" else predict(x)
        rows, width = cells.shape
        names = np.arange(1, rows + 1) if cells.dimnames[0] is None else cells.dimnames[0]
        places = {part: np.repeat(names, width), "PC": np.tile(np.arange(1.0, width + 1), rows)}
        return pd.DataFrame(places | {"value": cells.values.ravel()})
    shares = x.variance_shares()
    return pd.DataFrame(
        {
            "PC": np.arange(1.0, len(shares) + 1),
            "std_dev": x.sdev.values,
            "percent": shares,
            "cumulative": shares.cumsum(),
        }
    )


@glance.register
def _glance(x: Components) -> pd.DataFrame:
    """The numbers of variables and of components kept, and the share of variance in those."""
    variables, kept = x.rotation.shape
    explained = x.variance_shares().cumsum()[kept - 1]
    return one_row(variables=variables, components=kept, cumulative=explained)


@augment.register
def _augment(
    x: Components, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's scores."""
    scores = predict(x, newdata)
    rows, columns = data if newdata is None else newdata, named_columns(scores, ".fitted")
    if rows is None:
        return pd.DataFrame(columns, scores.dimnames[0])
    return with_columns(rows, columns)
