"""What `train` returns, and its predictions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import text_vector
from rstyle.errors import RError, match_arg
from rstyle.formulas.missing import action_of
from rstyle.frames import na_omit
from rstyle.generics import coef, fitted, glance, predict, residuals, summary, tidy
from rstyle.models.caret.method import Candidate, Method
from rstyle.models.caret.methods import METHODS
from rstyle.models.caret.pipeline import Pipeline
from rstyle.models.caret.train_control import Control
from rstyle.models.core import FormulaData, ModelData
from rstyle.models.core.data import spread
from rstyle.objects import Factor, Frame, RList, Vector
from rstyle.objects.labels import row_numbers
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall
from rstyle.typing import DataLike, FunctionLike, MatrixLike

_ALWAYS = """method modelInfo modelType results pred bestTune call dots metric control finalModel
preProcess trainingData ptype resample resampledCM perfNames maximize yLimits times levels"""


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Trained(Result):
    """`results` has each candidate's measures, and `finalModel` is the fit of `bestTune`."""

    method: str
    results: Frame
    pred: Frame | None = None
    bestTune: Frame
    call: ModelCall
    metric: str
    control: RList
    resample: Frame | None = None
    perfNames: Vector
    maximize: bool
    options: Mapping[str, object]
    training: ModelData
    pipeline: Pipeline
    confusion: np.ndarray | None = None
    """The chosen candidate's confusion matrix in each resample."""
    resampledCM: Frame | None = None
    seconds: tuple[float, float]
    """How long it all took, and how long the final fit."""

    modelType = property(lambda self: "Classification" if self.pipeline.levels else "Regression")
    finalModel = property(lambda self: self.pipeline.model)
    preProcess = property(lambda self: self.pipeline.pre_process)
    levels = property(lambda self: text_vector(self.pipeline.levels))
    coefnames = property(lambda self: text_vector(predictor_frame(self.training).columns))

    dots = property(lambda self: RList(self.options))
    ptype = property(lambda self: Frame.of(spread(self.training.variables)).take([]))
    terms = property(lambda self: self.training.frame.blueprint.described_terms)
    xlevels = property(lambda self: self.training.xlevels)

    @property
    def r_class(self) -> tuple[str, ...]:
        return ("train", "train.formula") if isinstance(self.training, FormulaData) else ("train",)

    def component_names(self) -> tuple[str, ...]:
        of_formula = ("terms", "coefnames", "xlevels") * isinstance(self.training, FormulaData)
        return (*_ALWAYS.split(), *of_formula)

    @property
    def modelInfo(self) -> RList:
        """The model's name, and its tuning parameters with their titles."""
        titles = self.declaration.parameters
        parameters = {"parameter": text_vector(titles), "label": text_vector(titles.values())}
        return RList({"label": self.declaration.label, "parameters": Frame.of(parameters)})

    @property
    def yLimits(self) -> Vector | None:
        """The range of a numeric response, widened by a twentieth at each end."""
        if self.pipeline.levels:
            return None
        y = self.training.numeric_response()
        return Vector(np.array([y.min(), y.max()]) + np.ptp(y) * np.array([-0.05, 0.05]))

    @property
    def times(self) -> RList:
        """The seconds that have elapsed."""
        elapsed = (Vector(np.array([each]), names=["elapsed"]) for each in self.seconds)
        return RList(elapsed, ["everything", "final"])

    @property
    def declaration(self) -> Method:
        return METHODS[self.method]

    @property
    def settings(self) -> Control:
        return Control.read(self.control)

    @property
    def candidate(self) -> Candidate:
        return {name: next(iter(cells)) for name, cells in self.bestTune.vectors()}

    @property
    def trainingData(self) -> Frame | None:
        if not self.settings.returnData:
            return None
        columns = [(".outcome", response_of(self.training)), *spread(self.training.variables)]
        return Frame.of(columns, self.training.rows)


def predictor_frame(data: ModelData) -> Frame:
    """What the model is given: a formula's model matrix, or else the columns as they are."""
    rows = row_numbers(len(data)) if data.rows is None else data.rows
    if isinstance(data, FormulaData):
        return Frame.of(zip(data.design.names, map(Vector, data.x.array("F").T)), rows)
    return Frame.of(spread(data.variables), rows)


def complete_rows(values: np.ndarray, na_action: FunctionLike) -> np.ndarray:
    """The positions of the new rows that are kept."""
    action, is_complete = action_of(na_action), ~np.isnan(values).any(axis=1)
    if action == "fail" and not is_complete.all():
        raise RError("missing values in object")
    return np.flatnonzero(is_complete | (action == "pass"))


def response_of(training: ModelData) -> Factor | Vector:
    """The classes or the numbers, without names."""
    if isinstance(training.y, Factor) or getattr(training.y, "kind", None) == "logical":
        return Factor.of(training.classes.codes, training.classes.levels)
    return Vector(training.numeric_response())


@predict.register
def _predict(
    object: Trained,
    newdata: DataLike | MatrixLike | None = None,
    type: str = "raw",
    na_action: FunctionLike = na_omit,
) -> Factor | Vector | Frame:
    """The result of `train` pre-processes the rows, and predicts by its final model.

    type : {"raw", "prob"}
        The classes or values, or a frame of the classes' probabilities.
    na_action : function
        With a formula, `na_omit` leaves out the rows with an NA and `na_pass` keeps them.
    """
    method, pipeline = object.declaration, object.pipeline
    x = predictor_frame(object.training.cases(newdata))
    if newdata is not None and isinstance(object.training, FormulaData):
        x = x.take(complete_rows(x.to_numpy(), na_action))
    if not len(x):
        raise RError("'newdata' has no complete rows")
    x, rows = pipeline.prepared(x), x.index if method.names_rows else None
    if match_arg(type, ("raw", "prob"), "type") == "raw":
        found = pipeline.predictions(method, x, object.candidate, False).response
        return found if pipeline.levels else found.with_names(rows)
    if not pipeline.levels:
        raise RError('type="prob" needs a response that is a factor')
    probabilities = pipeline.probabilities(method, x, object.candidate)
    return Frame.of(zip(pipeline.levels, map(Vector, probabilities.T)), rows)


@fitted.register
def _fitted(object: Trained) -> Factor | Vector | Frame:
    return _predict(object)


@residuals.register
def _residuals(object: Trained) -> Vector:
    if object.pipeline.levels:
        raise RError("only a regression has residuals")
    return response_of(object.training) - _predict(object)


@summary.register
def _summary(object: Trained, **options: Any) -> Any:
    """The result of `train` gives the summary of its final model."""
    return summary(object.finalModel, **options)


@coef.register
def _coef(object: Trained) -> Any:
    raise RError("the coefficients belong to the final model: coef(fit.finalModel)")


@tidy.register
def _tidy(x: Trained) -> pd.DataFrame:
    return x.results.to_pandas().reset_index(drop=True)


@glance.register
def _glance(x: Trained) -> pd.DataFrame:
    chosen = x.results.to_pandas().loc[x.bestTune.index] if len(x.results) else x.bestTune
    return pd.DataFrame(chosen).reset_index(drop=True)
