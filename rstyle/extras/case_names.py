"""The names of the rows of a frame or of a fit."""

import numpy as np

from rstyle.base import rownames
from rstyle.base.arguments import flag, text_vector
from rstyle.models.lm.regression import Regression
from rstyle.objects import Vector, as_vector
from rstyle.objects.labels import label_texts
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, MatrixLike

declare_topic(__name__, "Extras: other packages", packages=["stats"])


def case_names(object: Regression | DataLike | MatrixLike, full: bool = False) -> Vector | None:
    """The rows' names. A fit's rows of zero weight count only with `full`.

    >>> case_names(lm("mpg ~ wt", head(data("mtcars"), 3)))
    [1] "Mazda RX4"     "Mazda RX4 Wag" "Datsun 710"
    """
    if not isinstance(object, Regression):
        return rownames(object)
    weights = as_vector(object.training.per_row(object.training.row_weights.copy()))
    names = text_vector(label_texts(weights.names))
    return names if flag(full, "full") else names.at(np.flatnonzero(weights.values != 0))
