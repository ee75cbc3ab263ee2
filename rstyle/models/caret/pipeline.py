"""One fit within `train`: any sampling, then any pre-processing, then the model."""

import inspect
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.generics import predict
from rstyle.models.caret.balancing import balanced_rows, take_rows
from rstyle.models.caret.method import Candidate, Method, Sample
from rstyle.models.caret.pre_process import PreProcess, preProcess
from rstyle.models.caret.train_control import Control
from rstyle.models.core import Call, Updatable
from rstyle.models.resampling.losses import class_codes
from rstyle.objects import Factor, Frame, Vector, as_factor
from rstyle.objects.convert import as_cells
from rstyle.syntax.deparser import deparse_lines
from rstyle.syntax.names import r_name
from rstyle.syntax.nodes import Argument, Node
from rstyle.syntax.nodes import Call as CallNode
from rstyle.syntax.parser import parse
from rstyle.typing import VectorLike


class Predictions(NamedTuple):
    """The classes or values of some rows, and perhaps a column of probabilities for each class."""

    response: Factor | Vector
    probabilities: np.ndarray | None


class Recipe(NamedTuple):
    """All that is the same for every fit. `options` are the user's arguments for the model."""

    method: Method
    control: Control
    pre_processing: VectorLike | None
    options: Mapping[str, Any]

    @property
    def prints(self) -> bool:
        """Whether fitting prints, which it must do in order."""
        traced = self.method.traces_by is not None and self.options.get(*self.method.traces_by)
        return self.control.verboseIter or bool(traced)

    def prepared(self, sample: Sample) -> tuple[Sample, PreProcess | None]:
        """The sample as the model takes it, and the pre-processing that was learnt from it."""
        if self.pre_processing is None:
            return sample, None
        steps = preProcess(sample.x, self.pre_processing, **self.control.preProcOptions)
        return sample._replace(x=predict(steps, sample.x)), steps


class Pipeline(NamedTuple):
    """A fitted model, with the pre-processing that its new data must go through."""

    model: Any
    pre_process: PreProcess | None
    levels: list[str]

    @classmethod
    def fit(cls, recipe: Recipe, sample: Sample, candidate: Candidate) -> Self:
        control = recipe.control
        if control.sampling is not None:
            sample = on_rows(sample, balanced_rows(as_factor(sample.y), control.sampling))
        sample, pre_process = recipe.prepared(sample)
        model = recipe.method.fit(sample, candidate, **recipe.options)
        return cls(model, pre_process, sample.levels)

    def prepared(self, x: Frame) -> Frame:
        """New rows as the model takes them."""
        return x if self.pre_process is None else predict(self.pre_process, x)

    def predictions(
        self, method: Method, x: Frame, candidate: Candidate, with_probabilities: bool
    ) -> Predictions:
        """For rows that are `prepared`."""
        if not self.levels:
            assert method.values is not None
            return Predictions(Vector(doubles(method.values(self.model, x, candidate))), None)
        if method.classes is None:
            probabilities = self.probabilities(method, x, candidate)
            codes = np.where(np.isnan(probabilities[:, 0]), -1, probabilities.argmax(axis=1))
            classes = Factor.of(codes, self.levels)
            return Predictions(classes, probabilities if with_probabilities else None)
        codes = class_codes(as_cells(method.classes(self.model, x, candidate)), self.levels)
        classes = Factor.of(codes, self.levels)
        if not with_probabilities:
            return Predictions(classes, None)
        return Predictions(classes, self.probabilities(method, x, candidate))

    def probabilities(self, method: Method, x: Frame, candidate: Candidate) -> np.ndarray:
        """A column for each class, for rows that are `prepared`."""
        assert method.probabilities is not None
        found = doubles(method.probabilities(self.model, x, candidate))
        columns = found.reshape(len(x), -1, order="F")
        return np.hstack([1 - columns, columns]) if columns.shape[1] == 1 else columns


def on_rows(sample: Sample, rows: np.ndarray) -> Sample:
    """Some of a sample's rows, by position from 0."""
    weights = None if sample.weights is None else sample.weights.at(rows)
    return sample._replace(x=take_rows(sample.x, rows), y=sample.y.at(rows), weights=weights)


_Model = TypeVar("_Model", bound=Updatable)


@dataclass(frozen=True, repr=False)
class _ShownCall(Call):
    """A call that prints as another."""

    shown: Node = field(kw_only=True)

    def lines(self, cutoff: float = 60) -> list[str]:
        return deparse_lines(self.shown, cutoff)


def with_shown_call(pipeline: Pipeline, recipe: Recipe) -> Pipeline:
    """The pipeline, with a model whose call reads as caret's does, with the user's arguments."""
    model, text = pipeline.model, recipe.method.shown_call
    if text is None or not isinstance(model, Updatable):
        return pipeline
    return pipeline._replace(model=shown_as(model, text, recipe.options))


def shown_as(model: _Model, text: str, options: Collection[str] = ()) -> _Model:
    """The model, with a call that reads as `text` together with those of its arguments."""
    own, shown = model.call, parse(text)
    if isinstance(shown, CallNode):
        order = list(map(r_name, inspect.signature(own.origin.function).parameters))
        given = [Argument(r_name(k), v) for k, v in own.arguments.items() if k in options]
        ordered = list({each.name: each for each in (*shown.args, *given)}.values())
        if all(each.name in order for each in shown.args):
            ordered.sort(key=lambda each: [*order, each.name].index(each.name))
        shown = replace(shown, args=tuple(ordered))
    call = _ShownCall(own.function, own.arguments, shown=shown, origin=own.origin)
    return replace(model, call=call)
