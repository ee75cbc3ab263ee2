"""modelr: a model's predictions and errors on a frame."""

import numpy as np

from rstyle.base.arguments import count, doubles, non_missing
from rstyle.errors import RError
from rstyle.formulas.accessors import formula
from rstyle.formulas.evaluation import evaluate
from rstyle.generics import predict
from rstyle.objects import Frame, Vector
from rstyle.tidyverse.core.combining import read_cells
from rstyle.tidyverse.core.tibble import read_frame
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, NumberLike, VectorLike

declare_topic(__name__, "Tidyverse: modelr", packages=["modelr"])


def _response(model: object, data: DataLike) -> np.ndarray:
    if (response := formula(model).lhs) is None:
        raise RError("the model has no response")
    return doubles(evaluate(response, data), "the response")


def _residuals(model: object, data: DataLike) -> np.ndarray:
    return _response(model, data) - doubles(predict(model, data), "the predictions")


def mse(model: object, data: DataLike) -> float:
    """The mean squared error of a model on some rows. Those with NA are left out.

    >>> round(mse(lm("dist ~ speed", data("cars")), data("cars")), 2)
    227.07
    """
    return float(np.mean(non_missing(_residuals(model, data)) ** 2))


def rmse(model: object, data: DataLike) -> float:
    """The square root of `mse`.

    >>> round(rmse(lm("dist ~ speed", data("cars")), data("cars")), 2)
    15.07
    """
    return mse(model, data) ** 0.5


def mae(model: object, data: DataLike) -> float:
    """The mean absolute error.

    >>> round(mae(lm("dist ~ speed", data("cars")), data("cars")), 2)
    11.58
    """
    return float(np.mean(np.abs(non_missing(_residuals(model, data)))))


def rsquare(model: object, data: DataLike) -> float:
    """One less the variance of the errors over that of the response.

    >>> round(rsquare(lm("dist ~ speed", data("cars")), data("cars")), 2)
    0.65
    """
    errors, response = (non_missing(each(model, data)) for each in (_residuals, _response))
    return float(1 - errors.var(ddof=1) / response.var(ddof=1))


def add_predictions(
    data: DataLike, model: object, var: str = "pred", type: str | None = None
) -> Frame:
    """The frame with a column of a model's predictions, of a `type` that its `predict` takes.

    >>> add_predictions(head(data("cars"), 1), lm("dist ~ speed", data("cars")))
      speed dist     pred
    1     4    2 -1.84946
    """
    frame = read_frame(data, "data")
    frame[var] = read_cells(predict(model, frame, **{} if type is None else {"type": type}), var)
    return frame


def add_residuals(data: DataLike, model: object, var: str = "resid") -> Frame:
    """The frame with a column of a model's errors.

    >>> add_residuals(head(data("cars"), 1), lm("dist ~ speed", data("cars")))
      speed dist   resid
    1     4    2 3.84946
    """
    frame = read_frame(data, "data")
    frame[var] = Vector(_residuals(model, frame))
    return frame


def seq_range(x: VectorLike, n: NumberLike) -> Vector:
    """`n` evenly spaced values from the least of `x` to the greatest.

    >>> seq_range([1, 5, 2], 3)
    [1] 1 3 5
    """
    values = non_missing(doubles(x))
    return Vector(np.linspace(values.min(), values.max(), count(n, "n")))
