"""ModelMetrics' measures of predictions."""

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.models.lm.regression import Regression
from rstyle.numerics.roc import full_area
from rstyle.objects import as_factor
from rstyle.objects.convert import as_cells
from rstyle.topics import declare_topic
from rstyle.typing import VectorLike

__all__ = ["auc", "mae", "mse", "rmse"]

declare_topic(__name__, "Extras: other packages", packages=["ModelMetrics"])


def mse(actual: VectorLike | Regression, predicted: VectorLike | None = None) -> float:
    """The mean squared error of predictions, or of a fit from `lm` or `glm`.

    >>> mse(c(1, 2), c(1, 4))
    2.0
    """
    return float(np.mean(_errors(actual, predicted) ** 2))


def rmse(actual: VectorLike | Regression, predicted: VectorLike | None = None) -> float:
    """The root of `mse`.

    >>> rmse(c(1, 2), c(4, 5))
    3.0
    """
    return float(np.sqrt(mse(actual, predicted)))


def mae(actual: VectorLike | Regression, predicted: VectorLike | None = None) -> float:
    """The mean absolute error.

    >>> mae(c(1, 2), c(1, 4))
    1.0
    """
    return float(np.mean(np.abs(_errors(actual, predicted))))


def auc(actual: VectorLike | Regression, predicted: VectorLike | None = None) -> float:
    """The area under the ROC curve. Unlike pROC's, it takes high scores to mean the second class.

    >>> from rstyle.extras.model_metrics import auc
    >>> auc(c(0, 0, 1, 1), c(0.9, 0.4, 0.5, 0.1))
    0.25
    """
    truth, scores = _paired(actual, predicted)
    classes = as_factor(truth).without_unused_levels()
    if len(classes.levels) != 2 or (classes.codes < 0).any() or np.isnan(scores).any():
        raise RError("auc() needs two classes, and no NA")
    return float(full_area(*(np.sort(scores[classes.codes == code]) for code in (0, 1))))


def _errors(actual: VectorLike | Regression, predicted: VectorLike | None) -> np.ndarray:
    truth, guesses = _paired(actual, predicted)
    return doubles(truth, "actual") - guesses


def _paired(
    actual: VectorLike | Regression, predicted: VectorLike | None
) -> tuple[VectorLike, np.ndarray]:
    if isinstance(actual, Regression) and predicted is None:
        return actual.observed, actual.mu
    if isinstance(actual, Regression) or predicted is None:
        raise RError("give 'actual' and 'predicted', or only a fit from lm or glm")
    guesses = doubles(predicted, "predicted")
    if (size := len(as_cells(actual))) != len(guesses):
        raise RError(f"'actual' has {size} values, but 'predicted' has {len(guesses)}")
    return actual, guesses
