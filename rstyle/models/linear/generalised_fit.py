"""A generalised linear model, fitted by iteratively reweighted least squares."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.errors import RError, warn
from rstyle.format.nan import mark_undefined
from rstyle.models.linear.control import Control
from rstyle.models.linear.families import Family
from rstyle.models.linear.fitter import Fitter
from rstyle.models.linear.model import Model
from rstyle.models.linear.result import Regression, Submodel, present
from rstyle.models.linear.tails import quotient
from rstyle.numerics.regression.irls import Estimate
from rstyle.numerics.regression.likelihoods import Sample
from rstyle.objects import NA, Matrix, RList, Vector, as_r
from rstyle.objects.storage import NUMERIC_KINDS


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class GlmFit(Regression):
    """The result of `glm`."""

    fitter: Fitter
    estimate: Estimate
    null_deviance: float

    r_class = ("glm", "lm")
    method = "glm.fit"

    @classmethod
    def of(
        cls, spec: Model, family: Family, control: Control, start: np.ndarray | None, **record: Any
    ) -> Self:
        """Fit a model. `record` holds the call and its origin."""
        return cls(**_solved(spec, family, control, start), **record)

    def refitted(self, spec: Model) -> Self:
        same_columns = spec.names.equals(self.spec.names)
        start = self.beta if same_columns and "start" in self.call.arguments else None
        return replace(self, **_solved(spec, self.family, self.fitter.control, start), anova=None)

    def submodel(self, columns: np.ndarray) -> Submodel:
        if len(columns) == len(self.beta):
            return Submodel(self.rank, self.deviance)
        return self.fitter.submodel(columns)

    @property
    def family(self) -> Family:
        return self.fitter.family

    @property
    def prior(self) -> np.ndarray | None:
        return self.fitter.response.weights

    @property
    def eta(self) -> np.ndarray:
        return self.estimate.eta

    @property
    def mu(self) -> np.ndarray:
        return self.estimate.mu

    @property
    def working_weights(self) -> np.ndarray:
        return self.estimate.working_weights

    @property
    def working_residuals(self) -> np.ndarray:
        return self.fitter.residuals_at(self.estimate)

    def working_response(self) -> np.ndarray:
        previous, offset = self.estimate.previous, self.spec.frame.offset
        predictor = self.spec.x[:] @ (self.beta if previous is None else previous)
        eta = predictor if offset is None else predictor + offset
        at = replace(self.estimate, eta=eta, mu=self.family.link_function.inverse(eta))
        return predictor + self.fitter.residuals_at(at)

    def pearson_residuals(self) -> np.ndarray:
        precision = quotient(self._prior_or_one, self.family.variance_function.of(self.mu))
        return (self.observed - self.mu) * np.sqrt(precision)

    def deviance_residuals(self) -> np.ndarray:
        if not self.df_residual:
            return np.zeros(len(self.mu))
        each = self.family.variance_function.deviance(self.observed, self.mu) * self._prior_or_one
        return np.copysign(np.sqrt(np.maximum(each, 0.0)), self.observed - self.mu)

    @property
    def _prior_or_one(self) -> np.ndarray:
        return np.broadcast_to(1.0, len(self.mu)) if self.prior is None else self.prior

    @property
    def has_unit_dispersion(self) -> bool:
        return self.family.has_unit_dispersion

    @property
    def dispersion(self) -> float:
        if self.has_unit_dispersion:
            return 1.0
        if self.observations < len(self.mu):
            warn("observations with zero weight not used for calculating dispersion")
        return self._pearson_dispersion

    @cached_property
    def _pearson_dispersion(self) -> float:
        squares = self.working_weights @ np.square(self.working_residuals)
        return float(quotient(squares if self.df_residual else 0.0, self.df_residual))

    @cached_property
    def aic(self) -> float:
        if self.family.misfit is None:
            return NA
        trials, deviance = self.fitter.response.trials, np.float64(self.deviance)
        with np.errstate(all="ignore"):
            sample = Sample(self.observed, self.mu, self._prior_or_one, deviance, trials)
            misfit = mark_undefined(float(self.family.misfit(sample)))
        return misfit + 2 * (self.rank + (not self.has_unit_dispersion))

    @property
    def df_null(self) -> int:
        return self.observations - self.spec.intercept

    @property
    def iter(self) -> int:
        return self.estimate.iterations if len(self.beta) else 0

    @property
    def converged(self) -> bool:
        return self.estimate.converged

    @property
    def boundary(self) -> bool:
        return self.estimate.boundary

    @property
    def linear_predictors(self) -> Vector:
        return self.per_row(self.eta.copy())

    @property
    def weights(self) -> Vector:
        return self.per_row(self.working_weights.copy())

    @property
    def prior_weights(self) -> Vector:
        return self.per_row(self._prior_or_one.copy())

    @property
    def R(self) -> Matrix:
        packed = self.qr.qr
        names = packed.dimnames[1]
        return Matrix(np.triu(packed.values[: len(self.beta)]), "double", [names, names])

    @property
    def control(self) -> RList:
        return RList(vars(self.fitter.control))

    @property
    def formula(self) -> Any:
        return self.spec.frame.formula

    @property
    def data(self) -> Any:
        data = self.spec.frame.data
        return as_r(data.copy(deep=False)) if isinstance(data, pd.DataFrame) else copy(data)

    def component_names(self) -> tuple[str, ...]:
        return present(
            self,
            "coefficients residuals fitted.values effects R rank qr family linear.predictors "
            "deviance aic null.deviance iter weights prior.weights df.residual df.null y converged "
            "boundary model na.action? call formula terms data offset control method contrasts "
            "xlevels anova?",
        )


def _extra(spec: Model, name: str) -> np.ndarray | None:
    given = spec.frame.extras.get(name)
    if given is not None and not (isinstance(given, Vector) and given.kind in NUMERIC_KINDS):
        raise RError(f"'{name}' must be a numeric vector")
    return None if given is None else given.values.astype(float)


def _solved(
    spec: Model, family: Family, control: Control, start: np.ndarray | None
) -> dict[str, Any]:
    fitter = Fitter.of(spec, family, control)
    eta, means = _extra(spec, "etastart"), _extra(spec, "mustart")
    if eta is None and start is None and means is not None:
        eta = fitter.linked(means)
    estimate = fitter.run(start, eta)
    return {
        "spec": spec,
        "solution": estimate.solution,
        "beta": estimate.coefficients,
        "deviance": estimate.deviance,
        "observed": fitter.response.y,
        "fitter": fitter,
        "estimate": estimate,
        "null_deviance": fitter.null_deviance(estimate.mu),
    }
