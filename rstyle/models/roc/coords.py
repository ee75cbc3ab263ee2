"""pROC's `coords`: chosen points of a ROC curve."""

import numpy as np

from rstyle.base.arguments import doubles, flag, wrong_type
from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import mark_undefined
from rstyle.models.roc.result import Roc
from rstyle.numerics.typing import Floats
from rstyle.objects import Frame, Matrix, Vector, as_vector, to_matrix
from rstyle.objects.labels import as_labels
from rstyle.typing import VectorLike

_INPUTS = (
    *("threshold", "specificity", "sensitivity", "tn", "tp", "fn", "fp", "fpr", "tpr", "tnr"),
    *("fnr", "1-specificity", "1-sensitivity", "recall"),
)
_CRITERIA = ("youden", "closest.topleft")
_SYNONYMS = {"t": "threshold", "npe": "1-npv", "ppe": "1-ppv", "topleft": "closest.topleft"}


def coords(
    roc: Roc,
    x: VectorLike | None = None,
    input: str = "threshold",
    ret: VectorLike = ("threshold", "specificity", "sensitivity"),
    ignore_partial_auc: bool = False,
    *,
    best_method: str = "youden",
    best_weights: VectorLike = (1, 0.5),
    transpose: bool = False,
    as_matrix: bool = False,
) -> Frame | Matrix | Vector:
    """The coordinates of some points of a ROC curve, as in pROC.

    Parameters
    ----------
    roc
        A curve from `roc`.
    x, input
        "all", "best", "local maximas", or values of the coordinate named by `input`. Between two
        points of the curve the rates are interpolated, and the threshold is NA.
    ret
        The coordinates wanted, such as "accuracy", "ppv", "tp" or "youden"; or "all".
    ignore_partial_auc
        Whether to search the whole of a curve that has a partial area.
    best_method, best_weights
        "youden" or "closest.topleft"; the relative cost of a false negative, and the prevalence.
    transpose, as_matrix
        Whether to give a matrix, with a column or with a row for each point.

    Returns
    -------
    Frame
        A row for each point and a column for each coordinate.

    Examples
    --------
    >>> coords(roc("am ~ wt", data("mtcars"), quiet=True), "best")
      threshold specificity sensitivity
    1      3.18   0.8947368   0.9230769
    """
    if not isinstance(roc, Roc):
        raise wrong_type(roc, "roc", "a curve from roc()")
    weight = _specificity_weight(best_weights)
    # A point is a column of its threshold, specificity and sensitivity.
    points = np.array([roc.thresholds.values, *roc.scores.curve()])
    wanted, at_hand = as_vector("all" if x is None else x), set(_INPUTS[:3])
    if wanted.kind == "character":
        which = match_arg(wanted, ("all", "local maximas", "best"), "x")
        if not flag(ignore_partial_auc, "ignore_partial_auc"):
            points = _within_region(roc, points, with_ends=which == "all")
        if which == "best":
            method = match_arg(_SYNONYMS.get(best_method, best_method), _CRITERIA, "best_method")
            merit = _coordinates(roc, points, weight)[method] * (1 if method == "youden" else -1)
            points = points[:, merit == merit.max(initial=-np.inf)]
            at_hand.add(method)
        elif which == "local maximas":
            points = points[:, _is_upper_corner(points)]
    elif (input := match_arg(_SYNONYMS.get(input, input), _INPUTS, "input")) == "threshold":
        thresholds = doubles(wanted, "x")
        if np.isnan(thresholds).any():
            raise RError("'x' must have no missing values")
        points = np.array([thresholds, *roc.rates_at(thresholds)])
    else:
        points = _points_at(points, _coordinates(roc, points, weight)[input], doubles(wanted, "x"))

    known = _coordinates(roc, points, weight)
    names = [match_arg(_SYNONYMS.get(n, n), [*known, "all"], "ret") for n in as_vector(ret, "ret")]
    columns = [(name, Vector(known[name])) for name in (known if "all" in names else names)]
    # pROC names a lone row so, once it has had to compute a further coordinate.
    is_named = points.shape[1] == 1 and not at_hand.issuperset(names)
    table = Frame.of(columns, as_labels(["threshold"]) if is_named else None)
    if flag(transpose, "transpose"):
        return to_matrix(table).T.r[:, :]
    return to_matrix(table) if flag(as_matrix, "as_matrix") else table


def _specificity_weight(best_weights: VectorLike) -> float:
    """The weight of Perkins and Schisterman (2006)."""
    given = doubles(best_weights, "best_weights")
    if len(given) != 2 or not (given[0] > 0 and 0 < given[1] < 1):
        raise RError("'best_weights' must be a positive cost and a prevalence between 0 and 1")
    cost, prevalence = given
    return (1 - prevalence) / (cost * prevalence)


@np.errstate(all="ignore")
def _coordinates(curve: Roc, points: Floats, weight: float) -> dict[str, Floats]:
    unit, controls, cases = curve.region.unit, len(curve.controls), len(curve.cases)
    sp, se = points[1] * unit, points[2] * unit
    tn, tp = sp * controls / unit, se * cases / unit
    fp, fn = controls - tn, cases - tp
    accuracy = unit * (tp + tn) / (controls + cases)
    npv, ppv = mark_undefined(unit * tn / (tn + fn)), mark_undefined(unit * tp / (tp + fp))
    return {
        "threshold": points[0],
        "specificity": sp,
        "sensitivity": se,
        "accuracy": accuracy,
        "tn": tn,
        "tp": tp,
        "fn": fn,
        "fp": fp,
        "npv": npv,
        "ppv": ppv,
        "fdr": unit - ppv,
        "fpr": unit - sp,
        "tpr": se,
        "tnr": sp,
        "fnr": unit - se,
        "1-specificity": unit - sp,
        "1-sensitivity": unit - se,
        "1-accuracy": unit - accuracy,
        "1-npv": unit - npv,
        "1-ppv": unit - ppv,
        "precision": ppv,
        "recall": se,
        "lr_pos": mark_undefined(se / (unit - sp)),
        "lr_neg": mark_undefined((unit - se) / sp),
        "youden": se + weight * sp,
        "closest.topleft": ((unit - se) ** 2 + weight * (unit - sp) ** 2) / unit,
    }


def _is_upper_corner(points: Floats) -> np.ndarray:
    """The points that no neighbour beats in one rate while equalling them in the other."""
    _, specificity, sensitivity = points
    gained = np.diff(specificity, prepend=-1) > 0
    about_to_lose = np.diff(sensitivity, append=-1) < 0
    return gained & (about_to_lose | (sensitivity == 0))  # pROC counts the floor too.


def _within_region(curve: Roc, points: Floats, with_ends: bool) -> Floats:
    region = curve.region
    if region.bounds is None:
        return points
    along = points[1 if region.focus == "specificity" else 2] * region.unit
    inside = points[:, (along >= region.bounds[0]) & (along <= region.bounds[1])]
    if not with_ends:
        if not inside.size:
            warn("No coordinates found within the bounds of the partial AUC")
        return inside
    first, last = (
        _points_at(points, along, np.setdiff1d(bound, along))
        for bound in (region.bounds if region.focus == "specificity" else region.bounds[::-1])
    )
    return np.hstack([first, inside, last])


def _points_at(points: Floats, along: Floats, values: Floats) -> Floats:
    """Where the monotone coordinate `along` takes each value; of several points, the best."""
    if not ((values >= along.min()) & (values <= along.max())).all():
        raise RError(f"'x' must be in the curve's range, from {along.min():g} to {along.max():g}")
    if along[0] > along[-1]:
        points, along = points[:, ::-1], along[::-1]
    found = np.full((3, len(values)), np.nan)
    for column, value in enumerate(values):
        matches = points[:, np.isclose(along, value, rtol=1e-12, atol=0)]
        if matches.size:
            found[:, column] = matches[:, matches[1:].sum(axis=0).argmax()]
        else:
            found[1:, column] = [np.interp(value, along, rate) for rate in points[1:]]
    return found
