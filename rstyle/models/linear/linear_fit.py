"""A linear model, fitted by least squares."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from rstyle.models.linear.model import Model
from rstyle.models.linear.responses import numeric_response
from rstyle.models.linear.result import Regression, Submodel, present
from rstyle.numerics.regression.least_squares import least_squares


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LinearFit(Regression):
    """The result of `lm`."""

    errors: np.ndarray

    r_class: ClassVar[tuple[str, ...]] = ("lm",)

    @classmethod
    def of(cls, spec: Model, tol: float, y: np.ndarray | None = None, **record: Any) -> Self:
        """Fit a model, or one column `y` of its response. `record` is the call and its origin."""
        return cls(**_solved(spec, tol, y), **record)

    def refitted(self, spec: Model) -> Self:
        return replace(self, **_solved(spec, self.solution.tol), anova=None)

    def submodel(self, columns: np.ndarray) -> Submodel:
        solution = self.solution.restricted(columns)
        return Submodel(solution.rank, solution.residual_squares)

    @cached_property
    def eta(self) -> np.ndarray:
        return self.observed - self.errors

    @property
    def working_residuals(self) -> np.ndarray:
        return self.errors

    def pearson_residuals(self) -> np.ndarray:
        return self.errors if self.prior is None else self.errors * np.sqrt(self.prior)

    def component_names(self) -> tuple[str, ...]:
        first = "effects rank fitted.values"
        if self.prior is not None:
            first = "fitted.values effects weights rank"
        return present(
            self,
            f"coefficients residuals {first} assign qr df.residual na.action? offset? contrasts? "
            "xlevels call terms model anova?",
        )


def _solved(spec: Model, tol: float, y: np.ndarray | None = None) -> dict[str, Any]:
    y = numeric_response(spec) if y is None else y
    weights, offset = spec.frame.weights, spec.frame.offset
    with spec.naming_infinite_columns():
        fit = least_squares(spec.x, y if offset is None else y - offset, weights, tol)
    errors = fit.residuals
    if fit.solution.rank == (len(y) if weights is None else np.count_nonzero(weights)):
        errors[slice(None) if weights is None else weights > 0] = 0.0
    return {
        "spec": spec,
        "solution": fit.solution,
        "beta": fit.coefficients,
        "deviance": float(errors @ (errors if weights is None else weights * errors)),
        "observed": y,
        "errors": errors,
    }
