"""A linear model that is fitted otherwise than by least squares."""

from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError
from rstyle.generics import augment, fitted, predict, residuals
from rstyle.models.core.tidying import augment_fitted
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import DesignFit
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects import Matrix, Vector
from rstyle.typing import DataLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class CoefficientFit(DesignFit):
    """All that follows from the coefficients `beta`, which may have a column for each `variant`."""

    beta: np.ndarray

    @property
    def variants(self) -> list[str] | None:
        return None

    @property
    def coefficients(self) -> Vector | Matrix:
        if self.variants is None:
            return Vector(self.beta.copy(), names=self.training.names)
        return Matrix(self.beta.copy(), "double", [self.training.names, self.variants])

    def predictions(self, cases: RegressionData) -> Vector | Matrix:
        return cases.per_row(cases.matrix[:] @ self.beta, self.variants)

    def predict_response(self, cases: RegressionData) -> Vector:  # type: ignore[override]
        if self.variants is not None:
            raise RError("this is several fits in one; fit one of them alone")
        return Vector(cases.matrix[:] @ self.beta, names=cases.rows)

    @property
    def fitted_values(self) -> Vector | Matrix:
        return self.predictions(self.training)

    @property
    def residuals(self) -> Vector | Matrix:
        errors = self.training.numeric_response() - (self.training.matrix[:] @ self.beta).T
        return self.training.per_row(errors.T, self.variants)


def full_rank_data(training: RegressionData, function: str) -> tuple[np.ndarray, np.ndarray]:
    """The design and the response, if they determine every coefficient."""
    if training.has_many_responses or training.offset is not None or not len(training.names):
        raise RError(f"{function} takes a response of one column, some terms, and no offset")
    x, y = training.x.finite_array(), training.numeric_response()
    if (aliased := least_squares(x, y).solution.aliased).any():
        names = ", ".join(map(repr, training.names[aliased]))
        raise RError(f"singular design matrix: the other columns determine {names}")
    return x, y


@predict.register
def _predict(object: CoefficientFit, newdata: DataLike | None = None) -> Vector | Matrix:
    """The fitted values at the rows of `newdata`."""
    return object.predictions(object.training.cases(newdata))


@fitted.register
def _fitted(object: CoefficientFit) -> Vector | Matrix:
    return object.fitted_values


@residuals.register
def _residuals(object: CoefficientFit) -> Vector | Matrix:
    return object.residuals


augment.register(CoefficientFit, augment_fitted)
