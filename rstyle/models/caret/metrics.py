"""caret's measures of how well predictions agree with what was observed."""

import numpy as np
import pandas as pd

from rstyle.base.arguments import doubles, flag
from rstyle.base.factors.factor import factor
from rstyle.errors import RError, match_arg
from rstyle.models.evaluation.scores import one_column
from rstyle.models.pls import R2
from rstyle.models.resampling.losses import class_codes
from rstyle.numerics.classification import kappa
from rstyle.numerics.roc import full_area
from rstyle.numerics.summation import refined_means
from rstyle.numerics.typing import Floats
from rstyle.objects import Factor, Matrix, Vector, as_factor, as_frame, as_vector
from rstyle.typing import DataLike, VectorLike

_LEAST_PROBABILITY = 1e-15


def RMSE(pred: VectorLike, obs: VectorLike, na_rm: bool = False) -> float:
    """The root mean squared error.

    >>> RMSE([1, 2], [4, 5])
    3.0
    """
    predicted, observed = _pairs(pred, obs, na_rm)
    return float(np.sqrt(refined_means((predicted - observed) ** 2)))


def MAE(pred: VectorLike, obs: VectorLike, na_rm: bool = False) -> float:
    """The mean absolute error.

    >>> MAE([1, 2], [2, 5])
    2.0
    """
    predicted, observed = _pairs(pred, obs, na_rm)
    return float(refined_means(np.abs(predicted - observed)))


@R2.register(Vector)
@R2.register(Matrix)
def _r2(pred: VectorLike, obs: VectorLike, formula: str = "corr", na_rm: bool = False) -> float:
    """Predictions give their squared correlation with the observed values, as in caret.

    obs : vector
        The observed values.
    formula : {"corr", "traditional"}
        The second is one less the squared error as a share of that of the mean.
    """
    predicted, observed = _pairs(pred, obs, na_rm)
    if len(observed) < 2 or not np.ptp(observed) > 0:
        return np.nan
    if match_arg(formula, ("corr", "traditional"), "formula") == "traditional":
        return float(1 - np.mean((observed - predicted) ** 2) / observed.var())
    return float(np.corrcoef(predicted, observed)[0, 1] ** 2) if np.ptp(predicted) > 0 else np.nan


def postResample(pred: VectorLike, obs: VectorLike) -> Vector:
    """The usual measures of predicted values or classes, over the rows with a prediction.

    Parameters
    ----------
    pred, obs : vector or factor
        What was predicted, and what was observed.

    Returns
    -------
    Vector
        RMSE, Rsquared and MAE; or for classes, Accuracy and Kappa.

    Examples
    --------
    >>> postResample(["a", "b", "b", "b"], ["a", "a", "b", "b"])
    Accuracy    Kappa
        0.75     0.50
    """
    predicted, observed = one_column(pred, "pred"), one_column(obs, "obs")
    _require_same_length(len(predicted), len(observed))
    known = np.flatnonzero(~pd.isna(predicted))
    if len(known) < len(predicted):
        predicted, observed = predicted.at(known), observed.at(known)
    if isinstance(observed, Factor) or observed.kind in ("character", "logical"):
        counts = confusion_counts(predicted, as_factor(observed))
        figures = [counts.trace() / counts.sum(), kappa(counts)] if counts.any() else [np.nan] * 2
        return Vector(np.array(figures), names=["Accuracy", "Kappa"])
    figures = [np.nan] * 3
    if len(known):
        squared_correlation = _r2(predicted, observed, na_rm=True)
        figures = [RMSE(predicted, observed), squared_correlation, MAE(predicted, observed)]
    return Vector(np.array(figures), names=["RMSE", "Rsquared", "MAE"])


def defaultSummary(data: DataLike, lev: VectorLike | None = None, model: object = None) -> Vector:
    """`postResample` of the columns `pred` and `obs`: what `train` reports of each resample.

    Every `summaryFunction` is also given the classes `lev` and the name of the `model`.

    >>> defaultSummary(data_frame(pred=[1, 2], obs=[2, 3]))["MAE"]
    1.0
    """
    frame = as_frame(data)
    return postResample(frame["pred"], frame["obs"])


def twoClassSummary(data: DataLike, lev: VectorLike | None = None, model: object = None) -> Vector:
    """The area under the ROC curve, sensitivity and specificity, with the first class as event.

    `data` has `pred`, `obs` and a column of probabilities for each of the classes `lev`.

    >>> twoClassSummary(data_frame(pred=["a", "a"], obs=["a", "b"], a=[0.9, 0.6], b=[0.1, 0.4]))
     ROC Sens Spec
       1    1    0
    """
    observed, probabilities = _observed_and_probabilities(data, lev)
    if len(observed.levels) != 2:
        raise RError(f"twoClassSummary needs two classes, not {len(observed.levels)}")
    events, others = (probabilities[observed.codes == code, 0] for code in (0, 1))
    is_defined = len(events) and len(others) and not np.isnan(probabilities).any()
    counts = confusion_counts(one_column(as_frame(data)["pred"], "pred"), observed)
    with np.errstate(invalid="ignore"):
        rates = counts.diagonal() / counts.sum(axis=0)
    area = full_area(others, events) if is_defined else np.nan
    return Vector(np.array([area, *rates]), names=["ROC", "Sens", "Spec"])


def mnLogLoss(data: DataLike, lev: VectorLike | None = None, model: object = None) -> Vector:
    """The mean negative log-likelihood of the classes, from `data` as for `twoClassSummary`.

    >>> mnLogLoss(data_frame(obs=["a", "b"], a=[1, 0.3], b=[0, 0.7]))
      logLoss
    0.1783375
    """
    observed, probabilities = _observed_and_probabilities(data, lev)
    of_truth = probabilities[np.arange(len(observed)), observed.codes]
    loss = -np.log(of_truth.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)).mean(keepdims=True)
    return Vector(loss, names=["logLoss"])


def confusion_counts(predicted: Vector | Factor, observed: Factor) -> Floats:
    """A row for each predicted class and a column for each observed one."""
    classes, codes = len(observed.levels), class_codes(predicted, observed.levels)
    if ((codes < 0) & ~pd.isna(predicted)).any():
        raise RError(f"'pred' has values that are not among {', '.join(observed.levels[:10])}")
    known = (codes >= 0) & (observed.codes >= 0)
    cells = codes[known].astype(np.intp) * classes + observed.codes[known]
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes).astype(np.float64)


def _observed_and_probabilities(data: DataLike, lev: VectorLike | None) -> tuple[Factor, Floats]:
    frame = as_frame(data)
    observed = as_factor(frame["obs"]) if lev is None else factor(frame["obs"], as_vector(lev))
    if not set(observed.levels) <= set(frame.columns):
        raise RError("this summary needs each class's probability: trainControl(classProbs=True)")
    if observed.codes.min() < 0:
        raise RError("every value of 'obs' must be one of the classes")
    return observed, np.column_stack([doubles(frame[level], level) for level in observed.levels])


def _pairs(pred: VectorLike, obs: VectorLike, na_rm: bool) -> tuple[Floats, Floats]:
    predicted, observed = doubles(pred, "pred"), doubles(obs, "obs")
    if len(predicted) == 1:
        predicted = predicted.repeat(len(observed))
    _require_same_length(len(predicted), len(observed))
    known = ~np.isnan(predicted + observed) if flag(na_rm, "na_rm") else slice(None)
    return predicted[known], observed[known]


def _require_same_length(predicted: int, observed: int) -> None:
    if predicted != observed:
        raise RError(f"'pred' has {predicted} values, but 'obs' has {observed}")
