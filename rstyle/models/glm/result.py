"""A generalised linear model, fitted by iteratively reweighted least squares."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd

from rstyle import generics
from rstyle.errors import RError, warn
from rstyle.format.nan import mark_undefined, quotient
from rstyle.models.core import Call
from rstyle.models.core.reading import check_training
from rstyle.models.glm.control import Control
from rstyle.models.glm.families import Family
from rstyle.models.glm.irls import Irls
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import Regression, Submodel, available_components
from rstyle.numerics.regression.irls import Estimate
from rstyle.numerics.regression.likelihoods import FittedData
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Vector
from rstyle.objects.frame import shared_frame
from rstyle.objects.storage import NUMERIC_KINDS

if TYPE_CHECKING:
    from statsmodels.genmod.generalized_linear_model import GLMResults


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class GlmFit(Regression):
    """The result of `glm`."""

    irls: Irls
    estimate: Estimate
    null_deviance: float

    r_class: ClassVar[tuple[str, ...]] = ("glm", "lm")
    method = "glm.fit"
    usual_residuals = "deviance"

    @classmethod
    def of(
        cls,
        call: Call,
        training: RegressionData,
        family: Family,
        control: Control,
        start: np.ndarray | None,
    ) -> Self:
        """Fit from the coefficients `start`, or else the data's `etastart` or `mustart`."""
        irls = Irls.of(training, family, control)
        eta, means = _extra(training, "etastart"), _extra(training, "mustart")
        if eta is None and start is None and means is not None:
            eta = irls.linked(means)
        return cls.at(call, irls, irls.run(start, eta))

    @classmethod
    def at(cls, call: Call, irls: Irls, estimate: Estimate, **own_fields: Any) -> Self:
        """The fit at which the iterations ended."""
        return cls(
            call=call,
            training=irls.training,
            solution=estimate.solution,
            beta=estimate.coefficients,
            deviance=estimate.deviance,
            observed=irls.response.y,
            irls=irls,
            estimate=estimate,
            null_deviance=irls.null_deviance(estimate.mu),
            **own_fields,
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        check_training(training)
        same_columns = training.names.equals(self.training.names)
        start = self.beta if same_columns and "start" in self.call.arguments else None
        return self.of(self.call, training, self.family, self.irls.control, start)

    def predict_response(self, cases: RegressionData) -> Factor | Vector:  # type: ignore[override]
        with np.errstate(all="ignore"):
            return as_response(
                self.irls, self.family.link_function.inverse(self.linear_predictor(cases))
            )

    def submodel(self, columns: np.ndarray) -> Submodel:
        if len(columns) == len(self.beta):
            return Submodel(self.rank, self.deviance)
        return self.irls.submodel(columns)

    @property
    def family(self) -> Family:
        return self.irls.family

    @property
    def prior(self) -> np.ndarray | None:
        return self.irls.response.weights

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
        return self.irls.residuals_at(self.estimate)

    def working_response(self) -> np.ndarray:
        previous, offset = self.estimate.previous, self.training.offset
        predictor = self.training.matrix[:] @ (self.beta if previous is None else previous)
        eta = predictor if offset is None else predictor + offset
        at = self.estimate._replace(eta=eta, mu=self.family.link_function.inverse(eta))
        return predictor + self.irls.residuals_at(at)

    def pearson_residuals(self) -> np.ndarray:
        precision = quotient(self._prior_or_one, self.family.variance_function.of(self.mu))
        return (self.observed - self.mu) * np.sqrt(precision)

    def deviance_residuals(self) -> np.ndarray:
        if not self.df_residual:
            return np.zeros(len(self.mu))
        variance = self.family.variance_function
        return variance.deviance_residuals(self.observed, self.mu, self._prior_or_one)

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
        if self.family.minus_two_loglik is None:
            return NA
        trials, deviance = self.irls.response.trials, np.float64(self.deviance)
        with np.errstate(all="ignore"):
            fitted = FittedData(self.observed, self.mu, self._prior_or_one, deviance, trials)
            minus_two_loglik = mark_undefined(float(self.family.minus_two_loglik(fitted)))
        return minus_two_loglik + 2 * (self.rank + self.family.likelihood_has_dispersion)

    @property
    def df_null(self) -> int:
        return self.observations - self.training.has_intercept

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
        return self.named_by_row(self.eta.copy())

    @property
    def weights(self) -> Vector:
        return self.named_by_row(self.working_weights.copy())

    @property
    def prior_weights(self) -> Vector:
        return self.named_by_row(self._prior_or_one.copy())

    @property
    def R(self) -> Matrix:
        packed = self.qr.qr
        names = packed.dimnames[1]
        return Matrix(np.triu(packed.values[: len(self.beta)]), "double", [names, names])

    @property
    def control(self) -> RList:
        return RList(vars(self.irls.control))

    @property
    def data(self) -> Frame | RList | None:
        data = self.training.frame.data
        return shared_frame(data) if isinstance(data, pd.DataFrame) else copy(data)

    def to_statsmodels(self) -> "GLMResults":
        """The same model as a result of statsmodels, without any aliased columns."""
        from statsmodels.genmod.generalized_linear_model import GLM

        y, x, weights, offset = self.estimable_data()
        if self.family.family == "binomial" and weights is not None:
            # Only counts tell statsmodels' likelihood of the number of trials.
            y = pd.DataFrame({"successes": y * weights, "failures": (1 - y) * weights})
            weights = None
        model = GLM(y, x, self.family.to_statsmodels(), offset, var_weights=weights)
        scale = None if self.has_unit_dispersion else self.dispersion
        return model.fit(self.beta[self.solution.kept], scale=scale, use_t=scale is not None)

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "coefficients residuals fitted.values effects R rank qr family linear.predictors "
            "deviance aic null.deviance iter weights prior.weights df.residual df.null y converged "
            "boundary model na.action? call formula terms data offset control method contrasts "
            "xlevels anova?",
        )


def _extra(training: RegressionData, name: str) -> np.ndarray | None:
    given = training.frame.extras.get(name)
    if given is not None and not (isinstance(given, Vector) and given.kind in NUMERIC_KINDS):
        raise RError(f"'{name}' must be a numeric vector")
    return None if given is None else given.values.astype(float)


@generics.observed.register
def _observed(fit: GlmFit) -> Factor | Vector:
    return as_response(fit.irls, fit.observed.copy())


def as_response(irls: Irls, means: np.ndarray) -> Factor | Vector:
    """The likelier class at each mean if the response has two classes, and else the means."""
    classes = _classes(irls)
    return Vector(means) if classes is None else Factor.of((means > 0.5).astype(np.int8), classes)


def _classes(irls: Irls) -> list[str] | None:
    """The names of failure and success, if each row of a binomial fit is one or the other."""
    response = irls.training.frame.response
    if not irls.family.family.endswith("binomial"):
        return None
    if isinstance(response, Factor):
        failure, *successes = response.levels
        return [failure, successes[0] if len(successes) == 1 else f"not {failure}"]
    if response.ndim > 1 or not np.isin(irls.response.y, [0, 1]).all():
        return None
    return ["FALSE", "TRUE"] if response.kind == "logical" else ["0", "1"]
