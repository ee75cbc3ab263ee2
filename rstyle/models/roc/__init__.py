"""ROC curves, as in pROC and ROCR."""

__all__: list[str] = []
