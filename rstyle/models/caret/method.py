"""What `train` needs to know about a model. `methods.py` declares one of these for each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rstyle.generics import predict
from rstyle.models.core.columns import read_columns
from rstyle.objects import Factor, Frame, Matrix, Vector
from rstyle.typing import MatrixLike

Candidate = Mapping[str, Any]
"""A value for each tuning parameter, by its name in R."""

Predictor = Callable[[Any, Frame, Candidate], Any]
"""Of a fit, new rows, and the candidate that the fit stands for."""


class Sample(NamedTuple):
    """The rows that one model is fitted to."""

    x: Frame
    y: Factor | Vector
    weights: Vector | None = None
    wants_probabilities: bool = False
    is_final: bool = False

    @property
    def levels(self) -> list[str]:
        """The classes; none in a regression."""
        return self.y.levels if isinstance(self.y, Factor) else []

    @property
    def by_formula(self) -> dict[str, Any]:
        """The arguments for a function that takes a formula and weights."""
        data = self.x.assign(**{".outcome": self.y.column()})
        weights = {} if self.weights is None else {"weights": self.weights}
        return {"formula": ".outcome ~ .", "data": data, **weights}


@dataclass(frozen=True, eq=False, kw_only=True)
class Method:
    """A model, its tuning parameters, and how it is fitted and predicts."""

    label: str
    parameters: Mapping[str, str] = field(default_factory=lambda: {"parameter": "parameter"})
    """Each one's name and its title in a plot."""
    grid: Callable[[Sample, int], Mapping[str, Any]] = lambda sample, length: {
        "parameter": ["none"]
    }
    """The values of each parameter, whose combinations are tried by default."""
    simplest_first: Mapping[str, int] = field(default_factory=dict)
    """The parameters that order candidates from the simplest: 1 if it rises, -1 if it falls."""
    nested: tuple[str, Callable[..., Any]] | None = None
    """A parameter whose `min` or `max` gives a fit that can predict for all its values."""
    sorts_nested: bool = True
    """Whether caret takes those values in order, which shows in the order of `resample`."""
    result_order: tuple[str, ...] = ()
    """The order of the parameters in `results`, if it is not that of `parameters`."""
    fit: Callable[..., Any]
    """Of the sample, the candidate and the user's further arguments."""
    values: Predictor | None = None
    """A regression's predictions; None for a model that only classifies."""
    classes: Predictor | None = None
    """A classifier's predictions; by default, the classes of greatest probability."""
    probabilities: Predictor | None = None
    """A column for each class, or only that of the second of two; None if it cannot classify."""
    out_of_bag: Callable[[Any], Vector] | None = None
    takes_weights: bool = True
    names_rows: bool = True
    """Whether R's predictions carry the rows' names."""
    traces_by: tuple[str, bool] | None = None
    """The argument that makes a fit print as it goes, and its default."""
    shown_call: str | None = None
    """R's text for the final model's call."""


def numbers_of(x: Frame) -> Matrix:
    """The predictors as a matrix, for a model that takes neither factors nor NA."""
    predictors, _ = read_columns(x, "x")
    return Matrix(predictors.finite_array(), "double", [None, predictors.names])


def of_numbers(model: object, x: Frame, candidate: Candidate) -> MatrixLike:
    """The predictions of a model that was fitted to `numbers_of` its rows."""
    return predict(model, numbers_of(x))
