"""The plain DataFrames that `tidy` and `augment` give for classifiers and clusterings."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Matrix, RList, as_frame, as_r, to_matrix
from rstyle.objects.labels import label_texts


def plain_frame(data: Any) -> pd.DataFrame:
    """A frame, a matrix or a vector as a DataFrame; unnamed columns are V1, V2 and so on."""
    value = as_r(data)
    if isinstance(value, Frame | RList):
        return as_frame(value).to_pandas()
    matrix = to_matrix(value, "data")
    frame = matrix.to_pandas()
    if matrix.dimnames[1] is None:
        frame.columns = [f"V{j + 1}" for j in range(matrix.shape[1])]
    return frame


def with_columns(data: Any, added: Mapping[str, Any]) -> pd.DataFrame:
    """`data` with further columns, paired by position."""
    frame = plain_frame(data)
    for column in added.values():
        if len(column) != len(frame):
            raise RError(
                f"'data' has {len(frame)} rows, but the fit has {len(column)}; "
                "pass other rows as 'newdata'"
            )
    return pd.concat([frame, pd.DataFrame(added, index=frame.index)], axis=1)


def class_columns(classes: Factor, posterior: Matrix) -> dict[str, Any]:
    """The predicted class, and the probability of each."""
    return {".class": classes.column(), **named_columns(posterior, ".posterior_")}


def named_columns(matrix: Matrix, prefix: str) -> dict[str, Any]:
    """Each column under its name, after a prefix."""
    names = label_texts(pd.Index(matrix.dimnames[1]))
    return {f"{prefix}{name}": column for name, column in zip(names, matrix.values.T)}
