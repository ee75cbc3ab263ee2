"""Judging a classifier: the confusion matrix, the ROC curve and decision regions."""

from rstyle.models.evaluation import plots, report  # noqa: F401
from rstyle.models.evaluation.confusion import confusionMatrix
from rstyle.models.evaluation.regions import decision_regions
from rstyle.models.evaluation.roc import roc_curve

__all__ = ["confusionMatrix", "decision_regions", "roc_curve"]
