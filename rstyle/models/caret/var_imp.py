"""caret's `varImp`: the importance of each predictor."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.format.nan import mark_undefined
from rstyle.generics import coef, fitted, plot, summary
from rstyle.graphics import dotchart
from rstyle.models.bagging.result import BaggingFit
from rstyle.models.caret.result import Trained, response_of
from rstyle.models.core.data import spread
from rstyle.models.gbm import relative_influence
from rstyle.models.gbm.result import GbmFit
from rstyle.models.glmnet.result import GlmnetFit
from rstyle.models.lm import lm
from rstyle.models.lm.regression import Regression
from rstyle.models.loess import loess
from rstyle.models.multinom.result import MultinomialFit
from rstyle.models.nnet.result import NnetFit
from rstyle.models.random_forest import importance
from rstyle.models.random_forest.result import ForestFit
from rstyle.models.rpart.result import RpartFit
from rstyle.numerics.random.stream import stream
from rstyle.numerics.roc import full_area
from rstyle.numerics.typing import Floats
from rstyle.objects import (
    Factor,
    Frame,
    Matrix,
    RList,
    Vector,
    as_frame,
    as_r,
    report,
    to_matrix,
)
from rstyle.objects.collation import collation_order
from rstyle.objects.convert import as_cells, describe
from rstyle.objects.labels import as_labels, label_texts
from rstyle.objects.storage import text_array
from rstyle.results import Result
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike

_LEAST_VALUES_FOR_LOESS = 20
_SHOWN = 20


@dataclass(frozen=True, repr=False, eq=False)
class Importance(Result):
    """`importance` has a row for each predictor, and one column or a column for each class."""

    r_class = "varImp.train"

    importance: Frame
    model: str
    _ranking: np.ndarray


@generic_function
def varImp(object: Result, *args: Any, **kwargs: Any) -> Frame | Importance:
    """How much each predictor matters to a model, as caret measures it.

    Parameters
    ----------
    object : fit
        From `train`; or from `lm` or `glm` (the size of t or z), `rpart` (the gain of its splits
        and their competitors), `bagging`, `randomForest`, `gbm`, `glmnet` (the size of each
        coefficient at `lambda_`), `multinom` (their sum over the classes) or `nnet` (Garson's
        shares).

    Returns
    -------
    Frame or Importance
        A row for each predictor. From `train`, that frame is the component `importance`.

    Examples
    --------
    >>> varImp(lm("mpg ~ wt + hp", data("mtcars")))
        Overall
    wt 6.128695
    hp 3.518712
    """
    raise RError(f"varImp() has no method for {describe(as_r(object))}")


def filterVarImp(x: DataLike | MatrixLike, y: VectorLike, nonpara: bool = False) -> Frame:
    """How much each predictor matters on its own.

    For classes that is the area under its ROC curves. For numbers it is the size of its slope's t,
    or with `nonpara` the R-squared of a curve through it.

    >>> filterVarImp(data("cars")[["speed"]], data("cars").dist)
          Overall
    speed 9.46399
    """
    response, columns = as_cells(y), as_frame(x)
    if len(response) != len(columns):
        raise RError(f"'x' has {len(columns)} rows but 'y' has {len(response)} values")
    levels = response.levels if isinstance(response, Factor) else None
    measure = _areas if levels else _r_squared if flag(nonpara, "nonpara") else _slope_t
    figures = {label: measure(cells, response) for label, cells in columns.vectors()}
    return _table(np.array(list(figures.values())), figures, levels or ["Overall"])


def _slope_t(x: Vector | Factor, y: Vector | Factor) -> float:
    return abs(coef(summary(lm("y ~ x", {"x": x, "y": y}))).values[1, 2])


def _table(values: Floats, rows: Any, columns: Any = ("Overall",)) -> Frame:
    cells = map(Vector, np.reshape(values, (len(rows), -1)).T)
    return Frame.of(zip(columns, cells), as_labels(list(rows)))


def _without_intercept(matrix: Matrix) -> tuple[Floats, list[str]]:
    names = np.array(label_texts(matrix.dimnames[0]), dtype=object)
    return matrix.values[names != "(Intercept)"], names[names != "(Intercept)"].tolist()


@varImp.register
def _of_regression(object: Regression, scale: bool = False) -> Frame:
    """As in caret, `scale` has an effect only on the result of `train`."""
    tests, names = _without_intercept(coef(summary(object)))
    return _table(np.abs(tests[:, 2]), names)


@varImp.register
def _of_tree(object: RpartFit, *, scale: bool = False) -> Frame:
    nodes, gains = object.frame, dict.fromkeys(object.training.variables, 0.0)
    is_split, start, used = (nodes["var"] != "<leaf>").to_numpy(bool), 0, set()
    for competitors, surrogates in nodes.to_pandas()[is_split][["ncompete", "nsurrogate"]].values:
        splits = object.splits.r(drop=False)[start + 1 : start + 1 + competitors, "improve"]
        for name, gain in zip(label_texts(splits.dimnames[0]), splits.values[:, 0]):
            gains[name] += gain
            used.add(name)
        start += 1 + competitors + surrogates
    listed = text_array(used)
    names = [*listed[collation_order(listed)], *(name for name in gains if name not in used)]
    return _table(np.array([gains[name] for name in names]), names)


@varImp.register
def _of_bagging(object: BaggingFit) -> Frame:
    listed = text_array(object.training.variables)
    names = list(listed[collation_order(listed)])
    gains = [_of_tree(tree).to_pandas().Overall[names] for tree in object.trees]
    return _table(np.mean(gains, axis=0), names)


@varImp.register
def _of_forest(object: ForestFit, type: NumberLike | None = None, scale: bool = True) -> Frame:
    table, classes = importance(object, type=type, scale=scale), len(object.levels)
    names = label_texts(table.dimnames[0])
    if not classes or table.shape[1] == 1:
        return _table(table.values[:, 0], names)
    by_class = table.values[:, :classes]
    if classes == 2:
        by_class = by_class.mean(axis=1, keepdims=True).repeat(2, axis=1)
    return _table(by_class, names, object.levels)


@varImp.register
def _of_boosting(object: GbmFit, numTrees: NumberLike | None = None) -> Frame:
    influence = relative_influence(object, object.n_trees if numTrees is None else numTrees)
    return _table(influence.values, label_texts(influence.names))


@varImp.register
def _of_path(object: GlmnetFit, lambda_: NumberLike) -> Frame:
    found = coef(object, s=lambda_)
    by_class = dict(found.items()) if isinstance(found, RList) else {"Overall": found}
    columns, names = zip(*(_without_intercept(to_matrix(each)) for each in by_class.values()))
    return _table(np.abs(np.hstack(columns)), names[0], by_class)


@varImp.register
def _of_multinom(object: MultinomialFit) -> Frame:
    found = coef(object)
    values, names = _without_intercept(found.T if isinstance(found, Matrix) else to_matrix(found))
    return _table(np.abs(values).sum(axis=1), names)


@varImp.register
def _of_network(object: NnetFit) -> Frame:
    """Each hidden unit is shared among the inputs by the size of their weights (Garson, 1991)."""
    inputs, hidden, outputs = (int(size) for size in object.n)
    if not hidden:
        raise RError("varImp() needs a network with hidden units")
    sizes = np.abs(object.wts.values[: hidden * (inputs + 1)]).reshape(hidden, -1)[:, 1:]
    shares = 100 * (sizes / sizes.sum(axis=1, keepdims=True)).mean(axis=0)
    columns = ["Overall", *(object.lev if outputs > 1 else ())]
    return _table(shares.repeat(len(columns)), object.coefnames, columns)


def unscaled_importance(fit: Trained, by_model: bool = True) -> tuple[Frame, str]:
    """Each predictor's importance, and the name of the measure. It draws no random numbers."""
    model, name = fit.finalModel, fit.method
    if by_model and name == "pls":
        raise RError("there is no measure for partial least squares; use useModel=False")
    if by_model and varImp.dispatch(type(model)) is not varImp.dispatch(Result):
        at = {"lambda_": fit.candidate["lambda"]} if name == "glmnet" else {}
        table = as_frame(varImp(model, **at))
    else:
        name = "ROC curve" if fit.pipeline.levels else "loess r-squared"
        x = Frame.of(spread(fit.training.variables))
        table = filterVarImp(x, response_of(fit.training), nonpara=True)
    return table, name


@varImp.register
def _of_trained(object: Trained, useModel: bool = True, *, scale: bool = True) -> Importance:
    """The result of `train` gives its final model's measure, or else each predictor's on its own.

    useModel : bool
        False, like a model with no measure, judges each predictor alone: by the area under its
        ROC curves, or by the R-squared of a curve through it.
    scale : bool
        Whether to put the figures on a scale from 0 to 100.
    """
    table, name = unscaled_importance(object, flag(useModel, "useModel"))
    values = table.to_numpy(dtype=np.float64)
    if flag(scale, "scale"):
        with np.errstate(invalid="ignore"):
            above_least = values - np.nanmin(values)
            values = mark_undefined(above_least / np.nanmax(above_least) * 100, above_least)
    return Importance(_table(values, table.index, table.columns), name, _ranking(values))


def _known(x: Vector | Factor) -> tuple[Floats, np.ndarray]:
    values = doubles(x.numbers() if isinstance(x, Factor) else x)
    return values, ~np.isnan(values)


def _areas(x: Vector | Factor, y: Factor) -> Floats:
    """For each class, the greatest area under the ROC curve against one other."""
    (values, known), areas = _known(x), np.zeros((len(y.levels),) * 2)
    for i, j in itertools.combinations(range(len(areas)), 2):
        area = full_area(values[known & (y.codes == i)], values[known & (y.codes == j)])
        areas[i, j] = areas[j, i] = max(area, 1 - area)
    return areas.max(axis=0)


def _r_squared(x: Vector | Factor, y: Vector) -> float:
    values, known = _known(x)
    rows = Frame.of({"x": x, "y": y}).take(np.flatnonzero(known))
    distinct = len(np.unique(values[known]))
    if distinct < 2:
        return np.nan
    is_curved = isinstance(x, Vector) and distinct >= _LEAST_VALUES_FOR_LOESS
    errors = y.values[known] - fitted((loess if is_curved else lm)("y ~ x", rows)).values
    return max(0, 1 - np.mean(errors**2) / y.values[known].var())


def _ranking(values: Floats) -> np.ndarray:
    """The most important predictors first. As in caret, random numbers order those that tie."""
    greatest = values[:, 0] if values.shape[1] == 2 else values.max(axis=1)
    _, group, sizes = np.unique(greatest, return_inverse=True, return_counts=True, equal_nan=False)
    is_tied, lots = sizes[group] > 1, np.zeros(len(values))
    lots[is_tied] = stream.uniforms(int(is_tied.sum()))
    return np.lexsort([lots, -greatest])


def _ranked(x: Importance, top: NumberLike) -> Frame:
    table = x.importance
    if table.shape[1] == 2:  # Two classes have the same figures.
        table = Frame.of({"Importance": table.vector(0)}, table.index)
    return table.take(x._ranking[: count(top, "top", least=1)])


@report.register
def _report(x: Importance, digits: int | None = None, top: NumberLike = _SHOWN) -> str:
    table, lines = _ranked(x, top), [f"{x.model} variable importance\n"]
    if table.shape[1] > 1:
        lines.append("  variables are sorted by maximum importance across the classes")
    if len(table) < len(x.importance):
        lines.append(
            f"  only {len(table)} most important variables shown (out of {len(x.importance)})\n"
        )
    return "\n".join([*lines, report(table, 4 if digits is None else digits)])


@plot.register
def _plot(x: Importance, top: NumberLike | None = None, **graphical: Any) -> None:
    """The result of `varImp` shows a dot for each predictor, or for the `top` few."""
    matrix = to_matrix(_ranked(x, len(x.importance) if top is None else top).iloc[::-1])
    dots = matrix if matrix.shape[1] > 1 else Vector(matrix.values[:, 0], names=matrix.dimnames[0])
    dotchart(dots, **{"xlab": "Importance", "pch": 16, **graphical})
