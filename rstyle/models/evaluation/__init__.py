"""Judging a classifier: the confusion matrix, ROSE's ROC curve and decision regions."""

from rstyle.models.evaluation import report  # noqa: F401  (registers a method)
from rstyle.models.evaluation.confusion_matrix import confusionMatrix
from rstyle.models.evaluation.decision_regions import decision_regions
from rstyle.models.evaluation.roc_curve import roc_curve
from rstyle.topics import declare_topic

__all__ = ["confusionMatrix", "decision_regions", "roc_curve"]

declare_topic(__name__, "Judging a classifier", packages=["caret", "ROSE"], calls=["roc.curve"])
