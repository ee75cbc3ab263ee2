"""ROCR's measures of performance. A measure's keyword arguments are its options."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rstyle.errors import RError
from rstyle.models.roc.prediction import Run
from rstyle.numerics.roc import area_under, upper_hull
from rstyle.numerics.typing import Floats

Curve = tuple[Floats | None, Floats]
"""The x values, if a measure has any of its own, and its y values."""


def _tpr(run: Run) -> Floats:
    return run.tp / run.n_pos


def _fpr(run: Run) -> Floats:
    return run.fp / run.n_neg


def _precision(run: Run) -> Floats:
    return run.tp / (run.tp + run.fp)


def _accuracy(run: Run) -> Floats:
    return (run.tp + run.tn) / run.n


def _positive_rate(run: Run) -> Floats:
    return (run.tp + run.fp) / run.n


def _phi(run: Run) -> Floats:
    margins = float(run.n_pos) * run.n_neg * (run.tp + run.fp) * (run.tn + run.fn)
    return (run.tp * run.tn - run.fp * run.fn) / np.sqrt(margins)


def _mutual_information(run: Run) -> Floats:
    from scipy.special import entr

    def entropy(first: Floats | int, second: Floats | int) -> Floats:
        return (entr(first / (first + second)) + entr(second / (first + second))) / np.log(2)

    share = _positive_rate(run)
    remaining = share * entropy(run.tp, run.fp) + (1 - share) * entropy(run.tn, run.fn)
    return entropy(run.n_pos, run.n_neg) - remaining


def _f_measure(run: Run, *, alpha: float = 0.5) -> Floats:
    return 1 / (alpha / _precision(run) + (1 - alpha) / _tpr(run))


def _cost(run: Run, *, cost_fp: float = 1, cost_fn: float = 1) -> Floats:
    return (run.fn * cost_fn + run.fp * cost_fp) / run.n


def _sar(run: Run) -> Floats:
    return (_accuracy(run) + _auc(run)[1] + 1 - _rmse(run)[1]) / 3


AT_EACH_CUTOFF: dict[str, tuple[str, Callable[..., Floats]]] = {
    "cutoff": ("Cutoff", lambda run: run.cutoffs.values),
    "acc": ("Accuracy", _accuracy),
    "err": ("Error Rate", lambda run: (run.fn + run.fp) / run.n),
    "fpr": ("False positive rate", _fpr),
    "fall": ("Fallout", _fpr),
    "tpr": ("True positive rate", _tpr),
    "rec": ("Recall", _tpr),
    "sens": ("Sensitivity", _tpr),
    "fnr": ("False negative rate", lambda run: run.fn / run.n_pos),
    "miss": ("Miss", lambda run: run.fn / run.n_pos),
    "tnr": ("True negative rate", lambda run: run.tn / run.n_neg),
    "spec": ("Specificity", lambda run: run.tn / run.n_neg),
    "ppv": ("Positive predictive value", _precision),
    "prec": ("Precision", _precision),
    "npv": ("Negative predictive value", lambda run: run.tn / (run.tn + run.fn)),
    "pcfall": ("Prediction-conditioned fallout", lambda run: run.fp / (run.tp + run.fp)),
    "pcmiss": ("Prediction-conditioned miss", lambda run: run.fn / (run.tn + run.fn)),
    "rpp": ("Rate of positive predictions", _positive_rate),
    "rnp": ("Rate of negative predictions", lambda run: (run.tn + run.fn) / run.n),
    "phi": ("Phi correlation coefficient", _phi),
    "mat": ("Matthews correlation coefficient", _phi),
    "mi": ("Mutual information", _mutual_information),
    "chisq": ("Chi-square test statistic", lambda run: run.n * _phi(run) ** 2),
    "odds": ("Odds ratio", lambda run: run.tp * run.tn / (run.fn * run.fp)),
    "lift": ("Lift value", lambda run: _tpr(run) / _positive_rate(run)),
    "f": ("Precision-Recall F measure", _f_measure),
    "sar": ("SAR", _sar),
    "cost": ("Explicit cost", _cost),
}
"""The measures that can be drawn against one another, with their titles."""


def _auc(run: Run, *, fpr_stop: float = 1) -> Curve:
    return None, np.array([area_under(_fpr(run), _tpr(run), high=fpr_stop)])


def _area_under_precision(run: Run) -> Curve:
    """Each recall counts at its highest precision, and a recall of zero at a precision of one.

    As in ROCR, a jump of more than two positives is filled in (Davis and Goadrich, 2006).
    """
    tp = np.arange(1, run.n_pos + 1)
    after = np.searchsorted(run.tp, tp)
    before = np.searchsorted(run.tp, run.tp[after - 1])
    jump = run.tp[after] - run.tp[before]
    fp = run.fp[after] - (run.tp[after] - tp) / jump * (run.fp[after] - run.fp[before])
    kept = (run.tp[after] == tp) | (jump > 2)
    recall, precision = np.append(0, tp[kept] / run.n_pos), np.append(1, (tp / (tp + fp))[kept])
    return None, np.array([area_under(recall, precision)])


def _break_even(run: Run) -> Curve:
    precision, cutoffs = _precision(run)[1:], run.cutoffs.values[1:]
    gap = precision - _tpr(run)[1:]
    if (equal := gap == 0).any():
        return cutoffs[equal], precision[equal]
    if gap[0] < 0:
        raise RError("precision is below recall at every cutoff, so they never break even")
    after = (gap < 0).argmax()
    around = [after, after - 1]
    cutoff, value = (np.interp([0], gap[around], each[around]) for each in (cutoffs, precision))
    return cutoff, value


def _convex_hull(run: Run) -> tuple[Floats, Floats]:
    corners = upper_hull(run.fp, run.tp)
    return _fpr(run)[corners], _tpr(run)[corners]


def _expected_cost(run: Run) -> Curve:
    """The lower envelope of the cost lines of Drummond and Holte (2000)."""
    fpr, tpr = _convex_hull(run)
    crossings = np.diff(fpr) / (np.diff(fpr) + np.diff(tpr))
    costs = (1 - tpr[1:]) * crossings + fpr[1:] * (1 - crossings)
    inner = (crossings > 0) & (crossings < 1)
    return np.array([0, *crossings[inner], 1]), np.array([0, *costs[inner], 0])


def _probabilities(run: Run) -> Floats:
    scores = run.predictions.values
    if scores.min() < 0 or scores.max() > 1:
        raise RError("this measure needs predictions between 0 and 1")
    return scores


def _calibration_error(run: Run, *, window_size: float = 100) -> Curve:
    order, width = np.argsort(_probabilities(run), kind="stable")[::-1], int(window_size)
    if not 1 <= width <= run.n:
        raise RError(f"'window_size' must be from 1 to the number of predictions, {run.n}")
    scores = sliding_window_view(run.predictions.values[order], width)
    labels = sliding_window_view(run.labels.codes[order], width)
    medians = (scores[:, (width - 1) // 2] + scores[:, width // 2]) / 2
    return medians, np.abs(labels.mean(axis=1) - scores.mean(axis=1))


def _cross_entropy(run: Run) -> Curve:
    scores = _probabilities(run)
    return None, -np.log(np.where(run.labels.codes, scores, 1 - scores)).mean(keepdims=True)


def _rmse(run: Run) -> Curve:
    try:
        truth = np.array(run.labels.levels, dtype=np.float64)[run.labels.codes]
    except ValueError:
        raise RError("this measure needs labels that are numbers") from None
    return None, np.sqrt(((run.predictions.values - truth) ** 2).mean(keepdims=True))


OF_WHOLE_RUN: dict[str, tuple[str, Callable[..., Curve]]] = {
    "auc": ("Area under the ROC curve", _auc),
    "aucpr": ("Area under the Precision/Recall curve", _area_under_precision),
    "prbe": ("Precision/recall break-even point", _break_even),
    "rch": ("ROC convex hull", _convex_hull),
    "ecost": ("Expected cost", _expected_cost),
    "cal": ("Calibration error", _calibration_error),
    "mxe": ("Mean cross-entropy", _cross_entropy),
    "rmse": ("Root-mean-square error", _rmse),
}
"""The measures that stand alone."""
