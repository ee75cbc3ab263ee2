"""The picture of a ROC curve."""

from typing import Any

from rstyle.base.arguments import flag
from rstyle.generics import plot
from rstyle.graphics import abline, lines
from rstyle.models.evaluation.roc import RocCurve

_LABELS = {"main": "ROC curve", "xlab": "False positive rate", "ylab": "True positive rate"}


@plot.register
def _plot(x: RocCurve, add_roc: bool = False, **graphical: Any) -> None:
    rates, style = (x.false_positive_rate, x.true_positive_rate), {"lwd": 2, **graphical}
    if flag(add_roc, "add_roc"):
        lines(*rates, **{name: value for name, value in style.items() if name not in _LABELS})
    else:
        plot(*rates, **{"type": "l", **_LABELS, **style})
        abline(0, 1, col="grey70")
