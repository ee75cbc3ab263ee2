"""Judging a classifier: the confusion matrix, the ROC curve and decision regions."""

from rstyle.models.evaluation import report  # noqa: F401
from rstyle.models.evaluation.confusion import confusionMatrix
from rstyle.models.evaluation.roc import roc_curve

__all__ = ["confusionMatrix", "roc_curve"]
