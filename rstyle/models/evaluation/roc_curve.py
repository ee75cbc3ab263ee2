"""The ROC curve and the area under it, as in ROSE."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, warn
from rstyle.format.numbers import number_label
from rstyle.format.rounding import round_decimals
from rstyle.generics import glance, plot, summary, tidy
from rstyle.graphics import abline, lines
from rstyle.models.evaluation.scores import one_column
from rstyle.numerics.roc import area_under, count_above, thresholds_between
from rstyle.numerics.typing import Floats
from rstyle.objects import Factor, Vector, as_factor, report
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import NumberLike, VectorLike

_LABELS = {"main": "ROC curve", "xlab": "False positive rate", "ylab": "True positive rate"}


@dataclass(frozen=True, repr=False, eq=False)
class RocCurve(Result):
    """The two rates at each threshold, and the area under the line through them."""

    r_class = "roc.curve"

    Call: ModelCall
    auc: float
    false_positive_rate: Vector
    true_positive_rate: Vector
    thresholds: Vector


def roc_curve(
    response: VectorLike,
    predicted: VectorLike,
    plotit: bool = True,
    add_roc: bool = False,
    n_thresholds: NumberLike = 100,
    **graphical: Any,
) -> RocCurve:
    """The ROC curve of scores or predicted classes for a response of two classes, as in ROSE.

    Parameters
    ----------
    response
        The true classes. The second is the positive one.
    predicted
        Scores or classes. Where they are higher for the first class, the curve is turned round,
        with a warning, so the area is at least a half.
    plotit, add_roc
        Whether to draw the curve, and whether on the current panel.
    n_thresholds
        The most thresholds at which the rates are computed.
    **graphical
        Arguments for `plot`, or with `add_roc` for `lines`.

    Returns
    -------
    RocCurve
        It has `auc`, `false_positive_rate`, `true_positive_rate` and `thresholds`.

    Examples
    --------
    >>> roc_curve([0, 0, 1, 0, 1], [0.1, 0.3, 0.4, 0.6, 0.9], plotit=False)
    Area under the curve (AUC): 0.833
    """
    call = model_call(
        roc_curve,
        response=response,
        predicted=predicted,
        plotit=plotit,
        add_roc=add_roc,
        n_thresholds=n_thresholds,
        **graphical,
    )
    truth, scores = _read(response, predicted)
    thresholds = _thresholds(scores, count(n_thresholds, "n_thresholds", least=2))
    negatives, positives = scores[truth.codes == 0], scores[truth.codes == 1]
    # As in ROSE, a score that equals a threshold is above it only in the positive class.
    false = count_above(negatives, thresholds, inclusive=False) / len(negatives)
    true = count_above(positives, thresholds) / len(positives)
    if (area := area_under(false, true)) < 0.5:
        first, second = truth.levels
        warn(
            f"the scores are higher for {first!r} than for {second!r}, so the curve is turned "
            f"round; as scores for {second!r} their area is {area:.3f}"
        )
        false, true = true, false
        area = area_under(false, true)
    curve = RocCurve(call, area, Vector(false), Vector(true), Vector(thresholds))
    if flag(plotit, "plotit"):
        plot(curve, add_roc=add_roc, **graphical)
    elif graphical:
        raise RError(f"with plotit=False there is no use for {', '.join(map(repr, graphical))}")
    return curve


def _thresholds(scores: Floats, most: int) -> Floats:
    """Between at most `most` of the distinct scores, evenly spaced in rank."""
    distinct = np.unique(scores)
    ranks = np.linspace(1, len(distinct), min(most, len(distinct))).round().astype(np.intp)
    return thresholds_between(distinct[ranks - 1])


def _read(response: VectorLike, predicted: VectorLike) -> tuple[Factor, Floats]:
    truth = as_factor(response).without_unused_levels()
    if len(truth.levels) != 2:
        raise RError(f"'response' must have two levels, not {len(truth.levels)}")
    cells = one_column(predicted, "predicted")
    if isinstance(cells, Factor) or cells.kind == "character":
        cells = as_factor(cells).numbers()
    scores = cells.values.astype(np.float64)
    if len(scores) != len(truth):
        raise RError(f"'response' has {len(truth)} values, but 'predicted' has {len(scores)}")
    if (truth.codes < 0).any() or not np.isfinite(scores).all():
        raise RError("'response' and 'predicted' must have no missing or infinite values")
    return truth, scores


@report.register
def _roc(x: RocCurve, digits: int | None = None) -> str:
    return f"Area under the curve (AUC): {x.auc:.3f}"


@dataclass(frozen=True, repr=False, eq=False)
class RocSummary(Result):
    """The area, and a summary of each rate over the thresholds."""

    Call: ModelCall
    auc: float
    false_positive_rate: Vector
    true_positive_rate: Vector


@summary.register
def _summarise_roc(x: RocCurve) -> RocSummary:
    return RocSummary(x.Call, x.auc, summary(x.false_positive_rate), summary(x.true_positive_rate))


@report.register
def _roc_summary(x: RocSummary, digits: int | None = None) -> str:
    sections = {
        "Call: ": str(x.Call),
        "Area under the curve (AUC): ": number_label(float(round_decimals(x.auc, 3))),
        "False positive rate for evaluated thresholds: ": report(x.false_positive_rate),
        "True positive rate for evaluated thresholds: ": report(x.true_positive_rate),
    }
    return "".join(f"\n{title}\n{text}\n" for title, text in sections.items())


@plot.register
def _plot(x: RocCurve, add_roc: bool = False, **graphical: Any) -> None:
    rates, style = (x.false_positive_rate, x.true_positive_rate), {"lwd": 2, **graphical}
    if flag(add_roc, "add_roc"):
        lines(*rates, **{name: value for name, value in style.items() if name not in _LABELS})
    else:
        plot(*rates, **{"type": "l", **_LABELS, **style})
        abline(0, 1, col="grey70")


@tidy.register
def _tidy(x: RocCurve) -> pd.DataFrame:
    names = ("thresholds", "false_positive_rate", "true_positive_rate")
    return pd.DataFrame({name: x[name].values for name in names})


@glance.register
def _glance(x: RocCurve) -> pd.DataFrame:
    return pd.DataFrame({"auc": [x.auc]})
