"""The ROC curve and the area under it, as in ROSE."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, flag
from rstyle.errors import RError
from rstyle.generics import glance, plot, tidy
from rstyle.numerics.classification import Floats, roc_area, roc_rates, roc_thresholds
from rstyle.objects import Factor, Matrix, Vector, as_factor, as_r
from rstyle.objects.convert import as_cells
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call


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
    response: Any,
    predicted: Any,
    plotit: bool = True,
    add_roc: bool = False,
    n_thresholds: int = 100,
    **graphical: Any,
) -> RocCurve:
    """The ROC curve of scores, or of predicted classes, for a response of two classes.

    The class with the higher scores is taken as the positive one, so the area is at least a half.
    Further arguments go to `plot`, or with `add_roc` to `lines`.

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
    thresholds = roc_thresholds(scores, count(n_thresholds, "n_thresholds", least=2))
    false, true = roc_rates(scores[truth == 0], scores[truth == 1], thresholds)
    if roc_area(false, true) < 0.5:
        false, true = true, false
    area = roc_area(false, true)
    curve = RocCurve(call, area, Vector(false), Vector(true), Vector(thresholds))
    if flag(plotit, "plotit"):
        plot(curve, add_roc=add_roc, **graphical)
    elif graphical:
        raise RError(f"with plotit=False there is no use for {', '.join(map(repr, graphical))}")
    return curve


def _read(response: Any, predicted: Any) -> tuple[np.ndarray, Floats]:
    truth = as_factor(response).without_unused_levels()
    if len(truth.levels) != 2:
        raise RError(f"'response' must have two levels, not {len(truth.levels)}")
    if isinstance(given := as_r(predicted), Matrix) and given.size != len(given):
        raise RError("'predicted' must be one column of scores, such as posterior.r[:, 2]")
    cells = as_cells(predicted, "predicted")
    if isinstance(cells, Factor) or cells.kind == "character":
        cells = as_factor(cells).numbers()
    scores = cells.values.astype(np.float64)
    if len(scores) != len(truth):
        raise RError(f"'response' has {len(truth)} values, but 'predicted' has {len(scores)}")
    if (truth.codes < 0).any() or not np.isfinite(scores).all():
        raise RError("'response' and 'predicted' must have no missing or infinite values")
    return truth.codes, scores


@tidy.register
def _tidy(x: RocCurve) -> pd.DataFrame:
    names = ("thresholds", "false_positive_rate", "true_positive_rate")
    return pd.DataFrame({name: x[name].values for name in names})


@glance.register
def _glance(x: RocCurve) -> pd.DataFrame:
    return pd.DataFrame({"auc": [x.auc]})
