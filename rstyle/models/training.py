"""The rows that a classifier learns from, whether given by a formula or as a matrix and classes."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.blueprint import Blueprint
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.notation import is_formula
from rstyle.models.predictors import Predictors, Reader, read_predictors
from rstyle.objects import Factor, as_factor
from rstyle.syntax.model_call import ModelCall


@dataclass(frozen=True)
class Training:
    """Predictors with their classes, and the model frame if they came by a formula."""

    x: Predictors
    y: Factor
    reader: Reader
    frame: ModelFrame | None = None

    def on_rows(self, rows: np.ndarray) -> "Training":
        """Some of the rows, by position from 0; the columns and classes keep their meaning."""
        if self.frame is not None:
            return from_frame(self.frame.take(rows))
        return replace(self, x=self.x.at(rows), y=self.y.at(rows))

    def kept(self) -> "Training":
        """The same, out of reach of later changes to the user's data, as a model frame is."""
        return replace(self, x=self.x.kept()) if self.frame is None else self


@dataclass(frozen=True)
class _ByFormula:
    blueprint: Blueprint
    contrasts: Any

    def read(self, data: Any, argument: str) -> Predictors:
        return design_predictors(self.blueprint.frame(data), self.contrasts)[0]


def design_predictors(frame: ModelFrame, contrasts: Any = None) -> tuple[Predictors, Reader]:
    """R's model matrix without its intercept, and the way to make it from other data."""
    design = Design(frame, contrasts, intercept=False)
    if not design.shape[1]:
        raise RError("the formula has no predictors")
    reader = _ByFormula(frame.blueprint, design.contrasts)
    return Predictors(design, frame.rows, list(design.names)), reader


def formula_and_data(first: Any, second: Any, formula: Any, data: Any) -> tuple[Any, Any]:
    """Sort out `f(formula, data)` from `f(x, y)`, for which both results are None."""
    rest = [value for value in (first, second) if value is not None]
    if formula is None and is_formula(first):
        formula = rest.pop(0)
    if formula is None:
        if data is not None or isinstance(first, str):
            raise RError('the first argument must be the predictors, or a formula such as "y ~ ."')
        return None, None
    if len(rest) + (data is not None) > 1:
        raise RError("after a formula and its data, give every argument by name")
    return formula, rest[0] if rest else data


def formula_call(call: ModelCall, first: str, second: str) -> ModelCall:
    """A call in which the leading arguments have the names that they have in the formula form."""
    free = (name for name in ("formula", "data") if name not in call.arguments)
    named = {
        next(free) if name in (first, second) else name: value
        for name, value in call.arguments.items()
    }
    leading = {name: named[name] for name in ("formula", "data") if name in named}
    return replace(call, arguments=leading | named)


def from_matrix(x: Any, y: Any, arguments: tuple[str, str], codes: bool = False) -> Training:
    """`arguments` are the names under which the user gave `x` and `y`."""
    predictors, reader = read_predictors(x, arguments[0], codes)
    return Training(predictors, read_classes(y, len(predictors), arguments), reader)


def read_classes(y: Any, rows: int, arguments: tuple[str, str]) -> Factor:
    """A class for each of `rows` rows, as a factor of its own."""
    x_name, y_name = arguments
    if y is None:
        raise RError(f"'{y_name}' is missing: give the class of each row of '{x_name}'")
    classes = as_factor(y)
    if len(classes) != rows:
        raise RError(
            f"'{x_name}' and '{y_name}' have different lengths: {rows} rows, {len(classes)} classes"
        )
    return Factor.of(classes.codes.copy(), classes.levels)


def from_frame(frame: ModelFrame) -> Training:
    predictors, reader = design_predictors(frame)
    return Training(predictors, response_classes(frame), reader, frame)


def response_classes(frame: ModelFrame) -> Factor:
    if frame.response is None:
        raise RError('the formula needs the classes on its left, as in "y ~ a + b"')
    return read_classes(frame.response, len(frame), ("data", "the response"))
