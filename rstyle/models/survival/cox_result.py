"""A fitted Cox model, and the generics that read it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.notation import Formula
from rstyle.generics import confint, logLik, nobs, vcov
from rstyle.models.core.confint import wald_intervals
from rstyle.models.core.fit import SelectableFit
from rstyle.models.core.loglik import LogLik
from rstyle.models.survival.reading import SurvivalData
from rstyle.models.survival.surv import SurvivalTimes
from rstyle.numerics.survival.concordance import Concordance, concordance_of
from rstyle.numerics.survival.newton import Maximum, chi_squared, maximise
from rstyle.numerics.survival.partial_likelihood import Events, PartialLikelihood
from rstyle.numerics.survival.risk_sets import RiskSets, sum_by
from rstyle.objects import Matrix, RList, Vector
from rstyle.objects.convert import describe
from rstyle.results import Result
from rstyle.typing import VectorLike

PAIR_KINDS = ["concordant", "discordant", "tied.x", "tied.y", "tied.xy"]


@dataclass(frozen=True, repr=False, eq=False)
class CoxControl(Result):
    """The settings of `coxph_control`."""

    eps: float
    toler_chol: float
    iter_max: int
    toler_inf: float
    timefix: bool


class CoxProblem(NamedTuple):
    """What a Cox model's likelihood is made of. `x` and `offset` are centred."""

    events: Events
    x: np.ndarray
    offset: np.ndarray
    method: str
    control: CoxControl

    def solve(self, start: np.ndarray) -> Maximum:
        """The maximum over the first columns: as many as `start` has values."""
        return maximise(
            self.events,
            self.x[:, : len(start)],
            self.offset,
            start,
            exact=self.method == "exact",
            tolerance=self.control.eps,
            singular=self.control.toler_chol,
            most_steps=self.control.iter_max,
        )

    def at(self, beta: np.ndarray) -> PartialLikelihood:
        return PartialLikelihood(self.events, self.x, linear(self.x, beta) + self.offset)


def linear(x: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """`x @ beta` with equal rows rounded alike, as BLAS does not promise: ties depend on it."""
    total = np.zeros(len(x))
    for column, coefficient in zip(x.T, beta):
        total += column * coefficient
    return total


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class CoxFit(SelectableFit):
    """Residuals, the concordance and a robust variance are worked out when first asked for."""

    training: SurvivalData
    problem: CoxProblem
    maximum: Maximum
    centre: np.ndarray
    start: np.ndarray
    robust: bool
    keeps_x: bool

    draws = False

    @property
    def r_class(self) -> str | tuple[str, ...]:
        return "coxph" if len(self.beta) else ("coxph.null", "coxph")

    def component_names(self) -> tuple[str, ...]:
        has_terms, training = len(self.beta) > 0, self.training
        present = {
            **dict.fromkeys(["coefficients", "var", "score", "iter", "means"], has_terms),
            **dict.fromkeys(["naive.var", "rscore"], has_terms and self.robust),
            "wald.test": has_terms,
            "na.action": training.omitted is not None,
            "x": self.keeps_x,
            "weights": training.weights is not None,
            "xlevels": len(self.xlevels) > 0,
        }
        names = (
            *("coefficients", "var", "loglik", "score", "iter", "linear.predictors", "residuals"),
            *("means", "method", "n", "nevent", "terms", "assign", "naive.var", "rscore"),
            *("wald.test", "concordance", "na.action", "x", "y", "timefix", "weights", "formula"),
            *("xlevels", "call"),
        )
        return tuple(name for name in names if present.get(name, True))

    @property
    def beta(self) -> np.ndarray:
        return self.maximum.beta

    @property
    def column_names(self) -> list[str]:
        return self.training.x.names or []

    @property
    def sets(self) -> RiskSets:
        return self.problem.events.sets

    @property
    def estimable(self) -> np.ndarray:
        return self.maximum.covariance.diagonal() > 0

    @property
    def rank(self) -> int:
        return int(self.estimable.sum())

    @cached_property
    def likelihood(self) -> PartialLikelihood:
        return self.problem.at(self.beta)

    @cached_property
    def covariance(self) -> np.ndarray:
        """The sandwich estimate if the fit is robust, or else the inverse of the information."""
        if not self.robust:
            return self.maximum.covariance
        influence = self._cluster_scores(self.likelihood) @ self.maximum.covariance
        return influence.T @ influence

    @cached_property
    def pairs(self) -> Concordance:
        training = self.training
        weights = training.row_weights
        return concordance_of(self.sets, self.likelihood.eta, weights, training.clusters)

    def _cluster_scores(self, likelihood: PartialLikelihood) -> np.ndarray:
        scores = likelihood.score_residuals() * self.training.row_weights[:, None]
        clusters = self.training.clusters
        return scores if clusters is None else sum_by(clusters, clusters.max() + 1, scores)

    @property
    def coefficients(self) -> Vector | None:
        values = np.where(self.estimable, self.beta, np.nan)
        return Vector(values, "double", self.column_names) if len(values) else None

    @property
    def var(self) -> Matrix:
        return Matrix(self.covariance)

    @property
    def naive_var(self) -> Matrix | None:
        return Matrix(self.maximum.covariance) if self.robust else None

    @property
    def loglik(self) -> Vector:
        return Vector(np.array(self.maximum.logliks[: 2 if len(self.beta) else 1]))

    @property
    def score(self) -> float:
        return self.maximum.score_test

    @property
    def rscore(self) -> float | None:
        if not self.robust:
            return None
        scores = self._cluster_scores(self.problem.at(0 * self.beta))
        return chi_squared(scores.sum(axis=0), scores.T @ scores)

    @property
    def wald_test(self) -> float:
        return chi_squared(self.beta - self.start, self.covariance)

    @property
    def iter(self) -> int:
        return self.maximum.iterations

    @property
    def mean_offset(self) -> float:
        return 0.0 if self.training.offset is None else float(self.training.offset.mean())

    @property
    def linear_predictors(self) -> Vector:
        return Vector(self.likelihood.eta + self.mean_offset)

    @property
    def residuals(self) -> Vector:
        return Vector(self.sets.event - self.likelihood.expected, "double", self.training.rows)

    @property
    def means(self) -> Vector:
        return Vector(self.centre, "double", self.column_names)

    @property
    def method(self) -> str:
        return self.problem.method

    @property
    def n(self) -> int:
        return len(self.training)

    @property
    def nevent(self) -> int:
        return len(self.problem.events.rows)

    @property
    def assign(self) -> RList:
        return RList({term: Vector(j + 1) for term, j in self.training.term_columns.items()})

    @property
    def concordance(self) -> Vector:
        pairs = self.pairs
        values = np.append(pairs.counts.sum(axis=0), [pairs.value, np.sqrt(pairs.variance)])
        return Vector(values, "double", [*PAIR_KINDS, "concordance", "std"])

    @property
    def x(self) -> Matrix:
        return Matrix(self.training.x.array(), "double", [self.training.rows, self.column_names])

    @property
    def y(self) -> SurvivalTimes:
        return SurvivalTimes.of(self.training.frame.response.values)

    @property
    def timefix(self) -> bool:
        return self.problem.control.timefix

    @property
    def weights(self) -> Vector | None:
        return None if self.training.weights is None else Vector(self.training.weights)

    @property
    def formula(self) -> Formula:
        return self.training.frame.formula


def as_cox(fit: object, function: str) -> CoxFit:
    if not isinstance(fit, CoxFit):
        raise RError(f"{function}() needs a fit from coxph(), not {describe(fit)}")
    return fit


@vcov.register
def _vcov(object: CoxFit) -> Matrix:
    return Matrix(object.covariance.copy(), "double", [object.column_names] * 2)


@confint.register
def _confint(object: CoxFit, parm: VectorLike | None = None, level: float = 0.95) -> Matrix:
    if object.coefficients is None:
        raise RError("the model has no coefficients")
    return wald_intervals(object.coefficients, vcov(object), parm, level, np.inf)


@logLik.register
def _loglik(object: CoxFit) -> LogLik:
    return LogLik(object.maximum.logliks[1], object.rank, object.nevent)


@nobs.register
def _nobs(object: CoxFit) -> int:
    """As in R, the number of events, on which a Cox model's precision depends."""
    return object.nevent
