"""A nonlinear least-squares fit."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from rstyle.errors import RError, warn
from rstyle.format.nan import quotient
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.nls.mean_function import MeanFunction
from rstyle.numerics.nonlinear_least_squares import (
    Control,
    Estimate,
    Problem,
    gauss_newton,
    within_bounds,
)
from rstyle.objects import Frame, Matrix, RList, Vector
from rstyle.syntax.deparser import deparse


class Settings(NamedTuple):
    """`bounds` has a row of lower ones and a row of upper ones."""

    algorithm: str
    control: Control
    bounds: np.ndarray
    keeps_frame: bool


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class NlsFit(Fit):
    """The result of `nls`."""

    mean: MeanFunction
    settings: Settings
    estimate: Estimate

    r_class = "nls"

    @classmethod
    def of(
        cls,
        call: Call,
        training: ModelData,
        mean: MeanFunction,
        settings: Settings,
        trace: bool = False,
    ) -> Self:
        start = mean.first_values
        width = mean.on(training)(start).shape[1]
        if settings.algorithm == "plinear":
            start = np.append(start, np.zeros(width))
        elif width > 1:
            raise RError(
                'the right side of the formula is a matrix, which needs algorithm="plinear"'
            )
        problem = least_squares_problem(training, mean, settings)
        if settings.algorithm == "port":
            estimate = within_bounds(problem, start, *settings.bounds)
        else:
            estimate = gauss_newton(problem, start, trace)
        if estimate.stop_code and not settings.control.warnOnly:
            raise RError(f"{estimate.message}; try another 'start', or see nls_control")
        if estimate.stop_code:
            warn(estimate.message)
        return cls(call=call, training=training, mean=mean, settings=settings, estimate=estimate)

    def refit(self, training: ModelData) -> Self:
        return self.of(self.call, training, self.mean, self.settings)

    def predict_response(self, cases: ModelData) -> Vector:
        return Vector(
            _combined(self.mean.on(cases)(self.estimate.par), self.estimate.par, self.mean)
        )

    def component_names(self) -> tuple[str, ...]:
        optional = {
            "na.action": self.training.omitted is not None,
            "model": self.settings.keeps_frame,
            "weights": self.training.weights is not None,
        }
        present = filter(optional.get, optional)
        return ("m", "convInfo", "data", "call", *present, "control", "df.residual")

    @property
    def names(self) -> list[str]:
        """Of the coefficients."""
        own = self.mean.names
        linear = len(self.estimate.par) - len(own)
        return own + [f".lin{i if linear > 1 else ''}" for i in range(1, linear + 1)]

    @property
    def coefficients(self) -> Vector:
        return Vector(self.estimate.par.copy(), names=self.names)

    @property
    def df_residual(self) -> int:
        return self.training.observations - len(self.estimate.par)

    @property
    def variance(self) -> float:
        """Of the residuals."""
        return float(quotient(self.estimate.deviance * (self.df_residual > 0), self.df_residual))

    @property
    def cov_unscaled(self) -> Matrix:
        solution = self.estimate.step.solution
        if solution.rank < solution.columns:
            raise RError("the gradient is singular, so the estimates have no standard errors")
        return Matrix(solution.unscaled_covariance, "double", [self.names, self.names])

    @property
    def response_residuals(self) -> np.ndarray:
        """The response less the fit."""
        return self.training.numeric_response() - self.estimate.fitted

    @property
    def weighted_residuals(self) -> np.ndarray:
        weights = self.training.weights
        return (
            self.response_residuals
            if weights is None
            else self.response_residuals * np.sqrt(weights)
        )

    @property
    def m(self) -> RList:
        """R's model object: those of its functions that only read the fit."""
        return RList({
            "resid": lambda: Vector(self.weighted_residuals),
            "fitted": lambda: Vector(self.estimate.fitted.copy()),
            "formula": lambda: self.mean.formula,
            "deviance": lambda: self.estimate.deviance,
            "lhs": lambda: Vector(self.training.numeric_response().copy()),
            "getPars": lambda: self.coefficients,
            "getAllPars": lambda: self.coefficients,
        })  # fmt: skip

    @property
    def convInfo(self) -> RList:
        estimate = self.estimate
        return RList({
            "isConv": not estimate.stop_code,
            "finIter": estimate.iterations,
            "finTol": estimate.relative_offset,
            "stopCode": estimate.stop_code,
            "stopMessage": estimate.message,
        })  # fmt: skip

    @property
    def data(self) -> str:
        """As in R, how the data was written in the call."""
        written = self.call.arguments.get("data")
        return "parent.frame()" if written is None else deparse(written)

    @property
    def model(self) -> Frame:
        return self.training.as_frame()

    @property
    def weights(self) -> Vector | None:
        return None if self.training.weights is None else Vector(self.training.weights.copy())

    @property
    def control(self) -> RList:
        return RList(self.settings.control._asdict())


def least_squares_problem(training: ModelData, mean: MeanFunction, settings: Settings) -> Problem:
    """The search's view of a model and its data."""
    columns = mean.on(training)
    return Problem(
        lambda par: _combined(columns(par), par, mean),
        training.numeric_response(),
        training.weights,
        settings.control,
        columns if settings.algorithm == "plinear" else None,
    )


def _combined(columns: np.ndarray, par: np.ndarray, mean: MeanFunction) -> np.ndarray:
    """The means: the right side, times any linear coefficients."""
    linear = par[len(mean.first_values) :]
    return columns @ linear if len(linear) else columns[:, 0]
