"""A fitted parametric survival model, with R's components."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from rstyle.errors import RError, warn
from rstyle.generics import confint, logLik, nobs, vcov
from rstyle.models.core import Call, ModelData
from rstyle.models.core.confint import wald_intervals
from rstyle.models.core.fit import SelectableFit
from rstyle.models.core.loglik import LogLik
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import DesignFit, available_components
from rstyle.models.survival.surv import SurvivalTimes, follow_up_of, is_left_censored
from rstyle.numerics.survival.location_scale import (
    EXTREME,
    LOGISTIC,
    NORMAL,
    Errors,
    Estimate,
    Problem,
)
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike


class Distribution(NamedTuple):
    """That of a time, whose log, or else the time itself, has these `errors`."""

    title: str
    errors: Errors
    takes_log: bool = True


DISTRIBUTIONS = {
    "weibull": Distribution("Weibull", EXTREME),
    "exponential": Distribution("Exponential", EXTREME),
    "lognormal": Distribution("Log Normal", NORMAL),
    "loglogistic": Distribution("Log logistic", LOGISTIC),
    "gaussian": Distribution("Gaussian", NORMAL, takes_log=False),
    "logistic": Distribution("Logistic", LOGISTIC, takes_log=False),
}


class SurvregSettings(NamedTuple):
    """The arguments of `survreg` that shape its fit."""

    dist: str
    fixed_scale: float | None
    tolerance: float
    most_steps: int


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SurvregFit(DesignFit, SelectableFit):
    """What `survreg` returns. `null` is the fit of an intercept alone."""

    settings: SurvregSettings
    problem: Problem
    estimate: Estimate
    null: Estimate

    r_class = "survreg"
    draws = False

    @classmethod
    def of(cls, call: Call, training: RegressionData, settings: SurvregSettings) -> Self:
        problem, x = _problem(training, settings), training.x.finite_array("data")
        null = problem.solve_null(settings.tolerance)
        is_null = not training.labels
        estimate = problem.solve(
            x, None if is_null else null, settings.tolerance, settings.most_steps
        )
        if not np.isfinite(estimate.loglik):
            raise RError("the likelihood has no maximum, as when all the times are the same")
        if not estimate.converged:
            warn("Ran out of iterations and did not converge")
        return cls(
            call=call,
            training=training,
            settings=settings,
            problem=problem,
            estimate=estimate,
            null=estimate if is_null else null,
        )

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "coefficients icoef var loglik iter linear.predictors df scale idf df.residual terms "
            "contrasts? xlevels means call dist y na.action?",
        )

    def refit(self, training: ModelData) -> Self:
        assert isinstance(training, RegressionData)
        return self.of(self.call, training, self.settings)

    def linear_predictor(self, cases: RegressionData) -> np.ndarray:
        """At some rows, with their offset. An aliased column adds nothing."""
        values = cases.design.array() @ self.estimate.parameters[: len(self.training.names)]
        return values if cases.offset is None else values + cases.offset

    def log_likelihood(self, estimate: Estimate) -> float:
        """That of the times themselves, for an estimate that may be of their logs."""
        if not self.distribution.takes_log:
            return estimate.loglik
        events = self.problem.weights * self.problem.event
        return estimate.loglik - float(events @ np.log(self.y.values[:, 0]))

    @property
    def distribution(self) -> Distribution:
        return DISTRIBUTIONS[self.dist]

    @property
    def dist(self) -> str:
        return self.settings.dist

    @property
    def parameters(self) -> Vector:
        """The coefficients, NA if aliased, and the log of the scale if it was estimated."""
        values = np.where(self.estimate.covariance.diagonal() > 0, self.estimate.parameters, np.nan)
        return Vector(values, "double", [*self.training.names, "Log(scale)"][: self.df])

    @property
    def coefficients(self) -> Vector:
        return self.parameters.at(np.arange(len(self.training.names)))

    @property
    def icoef(self) -> Vector:
        """The parameters of the model that has only an intercept."""
        names = ["Intercept", "Log(scale)"][: self.idf]
        return Vector(self.null.parameters.copy(), "double", names)

    @property
    def var(self) -> Matrix:
        return Matrix(self.estimate.covariance.copy())

    @property
    def loglik(self) -> Vector:
        """With only an intercept, and of the model."""
        return Vector(np.array([self.log_likelihood(each) for each in (self.null, self.estimate)]))

    @property
    def iter(self) -> int:
        return self.estimate.iterations

    @property
    def linear_predictors(self) -> Vector:
        return Vector(self.linear_predictor(self.training))

    @property
    def scale(self) -> float:
        return self.settings.fixed_scale or float(np.exp(self.estimate.parameters[-1]))

    @property
    def df(self) -> int:
        """How many parameters there are. As in R, aliased ones count."""
        return len(self.estimate.parameters)

    @property
    def idf(self) -> int:
        return len(self.null.parameters)

    @property
    def df_residual(self) -> int:
        return len(self.training) - self.df

    @property
    def means(self) -> Vector:
        return Vector(self.training.design.array().mean(axis=0), "double", self.training.names)

    @property
    def y(self) -> SurvivalTimes:
        return SurvivalTimes.of(
            self.training.frame.response.values, is_left_censored(self.training.y)
        )


def _problem(training: RegressionData, settings: SurvregSettings) -> Problem:
    times, distribution = follow_up_of(training.y, allow_left=True), DISTRIBUTIONS[settings.dist]
    if not times.event.any():
        raise RError("every time is censored: survreg() needs at least one event")
    if distribution.takes_log and (times.stop <= 0).any():
        raise RError(f"Invalid survival times for the {settings.dist}: all must be positive")
    y = np.log(times.stop) if distribution.takes_log else times.stop
    y = y if training.offset is None else y - training.offset
    event = times.event.astype(np.float64)
    errors = (
        distribution.errors.left_censored() if is_left_censored(training.y) else distribution.errors
    )
    return Problem(y, event, training.row_weights, errors, settings.fixed_scale)


@vcov.register
def _vcov(object: SurvregFit) -> Matrix:
    return Matrix(object.var.values, "double", [object.parameters.names] * 2)


@confint.register
def _confint(object: SurvregFit, parm: VectorLike | None = None, level: float = 0.95) -> Matrix:
    return wald_intervals(object.coefficients, object.var, parm, level, np.inf)


@logLik.register
def _loglik(object: SurvregFit) -> LogLik:
    return LogLik(object.log_likelihood(object.estimate), object.df, nobs(object))
