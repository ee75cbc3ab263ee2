"""Classes and posterior probabilities from a naive Bayes fit."""

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg
from rstyle.generics import predict
from rstyle.models.naive_bayes.data import new_columns
from rstyle.models.naive_bayes.result import THRESHOLD, NaiveBayesFit
from rstyle.objects import Factor, Matrix
from rstyle.typing import DataLike, MatrixLike


@predict.register
def _predict(
    object: NaiveBayesFit,
    newdata: DataLike | MatrixLike | None = None,
    type: str = "class",
    threshold: float = THRESHOLD,
    eps: float = 0,
) -> Factor | Matrix:
    """Each row's likeliest class. A value that is NA, or a new level, is left out.

    type : {"class", "raw"}
        "raw" gives the probability of each class instead.
    threshold, eps : float
        `threshold` replaces any probability, density or standard deviation that is at most `eps`.
    """
    wants_class = match_arg(type, ("class", "raw"), "type") == "class"
    threshold, eps = number(threshold, "threshold"), number(eps, "eps")
    if not (threshold >= 0 and eps >= 0):
        raise RError("'threshold' and 'eps' must not be negative")
    columns = object.columns
    if newdata is not None:
        columns = new_columns(object.training, columns, newdata)
    logs = object.log_posteriors(columns, threshold, eps)
    if wants_class:
        return object.likeliest(logs)
    with np.errstate(invalid="ignore"):
        weights = np.exp(logs - logs.max(axis=0))
    weights[:, np.isnan(weights).any(axis=0)] = np.nan  # NA throughout, never R's NaN.
    return Matrix((weights / weights.sum(axis=0)).T, dimnames=[None, object.levels])
