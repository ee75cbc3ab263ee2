"""A linear model, fitted by least squares."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from rstyle.generics import observed
from rstyle.models.core import Call
from rstyle.models.core.reading import check_training
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import Regression, Submodel, available_components
from rstyle.models.lm.response import numeric_response
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.summation import column_sums
from rstyle.objects import Vector

if TYPE_CHECKING:
    from statsmodels.regression.linear_model import RegressionResults


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LinearFit(Regression):
    """The result of `lm`."""

    raw_residuals: np.ndarray

    r_class: ClassVar[tuple[str, ...]] = ("lm",)

    @classmethod
    def of(
        cls, call: Call, training: RegressionData, tol: float, y: np.ndarray | None = None
    ) -> Self:
        """Fit the response, or one column `y` of it."""
        y = numeric_response(training) if y is None else y
        weights, offset = training.weights, training.offset
        with training.naming_infinite_columns():
            fit = least_squares(training.matrix, y if offset is None else y - offset, weights, tol)
        residuals = fit.residuals
        if fit.solution.rank == (len(y) if weights is None else np.count_nonzero(weights)):
            residuals[slice(None) if weights is None else weights > 0] = 0.0
        squares = np.square(residuals)
        return cls(
            call=call,
            training=training,
            solution=fit.solution,
            beta=fit.coefficients,
            deviance=float(column_sums(squares if weights is None else weights * squares)),
            observed=y,
            raw_residuals=residuals,
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        check_training(training)
        return self.of(self.call, training, self.solution.tol)

    def predict_response(self, cases: RegressionData) -> Vector:  # type: ignore[override]
        return Vector(self.linear_predictor(cases))

    def submodel(self, columns: np.ndarray) -> Submodel:
        solution = self.solution.restricted(columns)
        return Submodel(solution.rank, solution.residual_squares)

    @cached_property
    def eta(self) -> np.ndarray:
        return self.observed - self.raw_residuals

    @property
    def working_residuals(self) -> np.ndarray:
        return self.raw_residuals

    def pearson_residuals(self) -> np.ndarray:
        return (
            self.raw_residuals if self.prior is None else self.raw_residuals * np.sqrt(self.prior)
        )

    def to_statsmodels(self) -> "RegressionResults":
        """The same model as a result of statsmodels, without any aliased columns."""
        from statsmodels.regression.linear_model import OLS, WLS

        y, x, weights, offset = self.estimable_data()
        y = y if offset is None else y - offset
        return (OLS(y, x) if weights is None else WLS(y, x, weights)).fit(method="qr")

    def component_names(self) -> tuple[str, ...]:
        first = "effects rank fitted.values"
        if self.prior is not None:
            first = "fitted.values effects weights rank"
        stepwise = "" if self.anova is None else " formula" * (len(self.anova) == 1) + " anova"
        return available_components(
            self,
            f"coefficients residuals {first} assign qr df.residual na.action? offset? contrasts? "
            "xlevels call terms model" + stepwise,
        )


@observed.register
def _observed(fit: LinearFit) -> Vector:
    """Numbers, even if the data held them as text."""
    return Vector(fit.observed.copy())
