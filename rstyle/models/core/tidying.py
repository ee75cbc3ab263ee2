"""The pieces of `tidy`, `glance` and `augment`, which give plain DataFrames."""

from collections.abc import Callable, Iterable, Mapping, Sized

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.models.core.data import ModelData, spread
from rstyle.models.core.fit import Fit
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_frame, as_r, to_matrix
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, MatrixLike


def plain_frame(data: DataLike | MatrixLike) -> pd.DataFrame:
    """A frame, a matrix or a vector as a DataFrame; unnamed columns are V1, V2 and so on."""
    value = as_r(data)
    if isinstance(value, Frame | RList):
        return as_frame(value).to_pandas()
    matrix = to_matrix(value, "data")
    frame = matrix.to_pandas()
    if matrix.dimnames[1] is None:
        frame.columns = [f"V{j + 1}" for j in range(matrix.shape[1])]
    return frame


def with_columns(data: DataLike | MatrixLike, added: Mapping[str, Sized]) -> pd.DataFrame:
    """`data` with further columns, paired by position."""
    frame = plain_frame(data)
    for column in added.values():
        if len(column) != len(frame):
            raise RError(
                f"'data' has {len(frame)} rows, but the fit has {len(column)}; "
                "pass other rows as 'newdata'"
            )
    return pd.concat([frame, pd.DataFrame(added, index=frame.index)], axis=1)


def tidy_coefficients(terms: Iterable[str], table: np.ndarray) -> pd.DataFrame:
    """The result of `tidy`, from a summary's table of coefficients, which may lack p-values."""
    columns = ["estimate", "std_error", "statistic", "p_value"][: table.shape[1]]
    frame = pd.DataFrame(table, columns=columns, copy=True)
    frame.insert(0, "term", list(terms))
    return frame


def one_row(**statistics: object) -> pd.DataFrame:
    """The result of `glance`."""
    return pd.DataFrame({name: [value] for name, value in statistics.items()})


def augmented(
    training: ModelData,
    data: DataLike | MatrixLike | None,
    newdata: DataLike | MatrixLike | None,
    predictions: Callable[[DataLike | MatrixLike | None], Mapping[str, Sized]],
) -> pd.DataFrame:
    """The result of `augment`: `newdata` or `data`, with the columns of its `predictions`.

    With neither, it is the fit's own predictors, its response as ".truth", and `predictions(None)`.
    """
    rows = data if newdata is None else newdata
    if rows is not None:
        return with_columns(rows, predictions(rows))
    own = Frame.of(spread(training.variables), training.rows)
    truth = {".truth": training.y.column()} if isinstance(training.y, Vector | Factor) else {}
    return with_columns(own, {**truth, **predictions(None)})


def augment_fitted(
    x: Fit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's fitted value."""
    return augmented(
        x.training,
        data,
        newdata,
        lambda rows: {".fitted": x.predict_response(x.training.cases(rows)).values},
    )


def class_columns(classes: Factor, posterior: Matrix) -> dict[str, Sized]:
    """The predicted class, and the probability of each."""
    return {".class": classes.column(), **named_columns(posterior, ".posterior_")}


def named_columns(matrix: Matrix, prefix: str) -> dict[str, Sized]:
    """Each column under its name, after a prefix."""
    names = label_texts(pd.Index(matrix.dimnames[1]))
    return {f"{prefix}{name}": column for name, column in zip(names, matrix.values.T)}


@np.errstate(over="ignore")
def as_ratios(table: pd.DataFrame) -> pd.DataFrame:
    """A tidy table with the exponentials of its estimates and their limits."""
    scaled = table.columns.intersection(["estimate", "conf_low", "conf_high"])
    return table.assign(**{name: np.exp(table[name]) for name in scaled})
