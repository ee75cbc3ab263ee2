"""The fits of `lmer` and `glmer`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from rstyle.base.functions.conditions import message
from rstyle.errors import RError, warn
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.glm.families import Family, gaussian
from rstyle.models.glm.response import Response, family_response, starting_means
from rstyle.models.lm.data import RegressionData
from rstyle.models.lmer.control import MixedControl, complain
from rstyle.models.lmer.data import MixedData, RandomTerm
from rstyle.models.lmer.designs import MIXED_SCALES, Designs
from rstyle.numerics.mixed.estimate import Estimate
from rstyle.numerics.mixed.laplace import LaplaceProblem
from rstyle.numerics.mixed.linear import LinearProblem
from rstyle.numerics.regression.likelihoods import FittedData, is_whole
from rstyle.objects import Frame, Vector, as_vector
from rstyle.objects.convert import describe
from rstyle.objects.labels import label_texts

SINGULAR = "boundary (singular) fit: see help('isSingular')"
_MOST_ROWS_FOR_HESSIAN, _MOST_PARAMETERS_FOR_HESSIAN = 10_000, 20
_EXACT_FIT, _CERTAIN = 1e-13, 1e-15


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MixedFit(Fit):
    """`columns` are those of the fixed design that have a coefficient."""

    training: MixedData
    control: MixedControl
    family: Family
    problem: LinearProblem | LaplaceProblem
    estimate: Estimate
    columns: np.ndarray
    notes: tuple[str, ...]
    reml: bool = False

    components = ("call", "frame", "theta", "beta", "df.residual")
    draws, r_package = False, "lme4"
    has_sigma: ClassVar[bool]

    def announced(self) -> Self:
        """The fit, after telling the user what is doubtful about it."""
        if len(self.columns) < len(self.training.names):
            message(self.notes[0])
        if MIXED_SCALES in self.notes:
            warn("Some predictor variables are on very different scales: consider rescaling")
        if not self.estimate.converged:
            warn("Model failed to converge: the data may not identify it, so try a simpler one")
        if self.is_singular():
            complain(self.control.check_conv_singular, SINGULAR)
        return self

    def predict_response(self, cases: ModelData) -> Vector:
        """A group that the fit has not seen has the population's mean."""
        if not isinstance(cases, MixedData):
            raise RError("a mixed model needs the groups of new rows: use predict()")
        eta = self.fixed_part(cases)
        by_bar = {term.bar: term for term in cases.random}
        for position, term in enumerate(self.training.random):
            eta += self.random_part(position, by_bar[term.bar], allow_new_levels=True)
        return as_vector(cases.per_row(self.family.link_function.inverse(eta)))

    def fixed_part(self, cases: RegressionData) -> np.ndarray:
        """The linear predictor without random effects, offset included."""
        values = cases.design.array()[:, self.columns] @ self.estimate.beta
        return values if cases.offset is None else values + cases.offset

    def random_part(self, position: int, cases: RandomTerm, allow_new_levels: bool) -> np.ndarray:
        """What the term at this position adds to the linear predictor of some rows."""
        known = {level: code for code, level in enumerate(self.training.random[position].levels)}
        codes = np.array([*(known.get(level, -1) for level in cases.levels), -1])[cases.codes]
        if not allow_new_levels and (codes < 0).any():
            new = [level for level in cases.levels if level not in known][:20] or ["NA"]
            raise RError(
                f"new levels detected in newdata: {cases.bar.group} has {', '.join(new)}; "
                "with allow_new_levels=True they have the population's mean"
            )
        effects = np.where(codes[:, None] < 0, 0, self.effects[position][codes])
        return (cases.columns.design.array() * effects).sum(axis=1)

    def is_singular(self, tol: float = 1e-4) -> bool:
        return any(factor.diagonal().min() < tol for factor in self.factors)

    @cached_property
    def factors(self) -> list[np.ndarray]:
        """Each term's relative covariance factor."""
        return self.problem.pattern.design.factors(self.estimate.template)

    @cached_property
    def effects(self) -> list[np.ndarray]:
        """Each term's conditional modes, with a row for each level."""
        return self.problem.pattern.design.effects(self.estimate.template, self.estimate.u)

    @cached_property
    def conditional_variances(self) -> list[np.ndarray]:
        return self.estimate.conditional_variances(self.problem.pattern)

    @property
    def covariance(self) -> np.ndarray:
        """Of the fixed effects, were the variances known."""
        root = self.estimate.sigma * np.linalg.inv(self.estimate.rx)
        return root @ root.T

    @property
    def minus_two_loglik(self) -> float:
        return self.estimate.deviance

    @property
    def mu(self) -> np.ndarray:
        with np.errstate(all="ignore"):
            return self.family.link_function.inverse(self.estimate.eta)

    @property
    def fixed_names(self) -> list[str]:
        return label_texts(self.training.names[self.columns])

    @property
    def group_sizes(self) -> dict[str, int]:
        """The number of levels of each grouping factor."""
        return {term.bar.group: len(term.levels) for term in self.training.random}

    @property
    def parameters(self) -> int:
        return len(self.columns) + len(self.theta) + self.has_sigma

    @property
    def df_residual(self) -> int:
        return len(self.training) - self.parameters

    @property
    def frame(self) -> Frame:
        return self.training.as_frame()

    @property
    def theta(self) -> Vector:
        """The lower triangles of the `factors`, by columns."""
        return Vector(np.concatenate([each.T[np.triu_indices(len(each))] for each in self.factors]))

    @property
    def beta(self) -> Vector:
        return Vector(self.estimate.beta.copy())


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LmerFit(MixedFit):
    """The result of `lmer`."""

    problem: LinearProblem

    r_class, has_sigma = "lmerMod", True

    @classmethod
    def of(cls, call: Call, training: MixedData, control: MixedControl, reml: bool) -> Self:
        y, weights = training.numeric_response(), training.row_weights
        if y.ndim > 1:
            raise RError("lmer takes a response of one column; for counts of successes, use glmer")
        if not weights.all():
            raise RError("a weight of zero makes the likelihood infinite: leave out those rows")
        designs = Designs.of(training, control, has_sigma=True)
        problem = LinearProblem(designs.pattern, designs.x, y, weights, designs.offset)
        if problem.products.xx[-1, -1] <= _EXACT_FIT**2 * (weights @ y**2):
            raise RError(
                "the fixed effects fit the response exactly, so it has no variance to share"
            )
        reml = reml and len(designs.columns) > 0
        return cls(
            call=call,
            training=training,
            control=control,
            family=gaussian(),
            problem=problem,
            estimate=problem.estimate(reml),
            columns=designs.columns,
            notes=designs.notes,
            reml=reml,
        )

    def refit(self, training: MixedData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.control, self.reml)

    @cached_property
    def by_maximum_likelihood(self) -> "LmerFit":
        if not self.reml:
            return self
        return replace(self, estimate=self.problem.estimate(reml=False), reml=False)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class GlmerFit(MixedFit):
    """The result of `glmer`."""

    problem: LaplaceProblem
    response: Response
    nAGQ: int

    r_class, has_sigma = "glmerMod", False

    @classmethod
    def of(
        cls, call: Call, training: MixedData, control: MixedControl, family: Family, nAGQ: int
    ) -> Self:
        response = _checked_response(training, family)
        designs = Designs.of(training, control, has_sigma=False)
        problem = LaplaceProblem(
            designs.pattern,
            designs.x,
            response.y,
            np.ones(len(training)) if response.weights is None else response.weights,
            designs.offset,
            family.link_function,
            family.variance_function,
            control.tolPwrss,
        )
        eta = family.link_function.forward(starting_means(response, family))
        estimate = problem.estimate(eta, laplace=nAGQ > 0)
        if not np.isfinite(estimate.deviance):
            raise RError(
                f"the {family.link} link led to impossible means: use the family's usual link"
            )
        return cls(
            call=call,
            training=training,
            control=control,
            family=family,
            problem=problem,
            estimate=estimate,
            columns=designs.columns,
            notes=designs.notes,
            response=response,
            nAGQ=nAGQ,
        )

    def refit(self, training: MixedData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.control, self.family, self.nAGQ)

    def announced(self) -> Self:
        if self.family.variance_function.of(self.mu).min() < _CERTAIN:
            warn("fitted means numerically on their bound occurred: some estimates may be infinite")
        return super().announced()

    @cached_property
    def covariance(self) -> np.ndarray:
        """From the deviance's Hessian, where R takes it from there."""
        is_small = (
            len(self.training) < _MOST_ROWS_FOR_HESSIAN
            and self.parameters < _MOST_PARAMETERS_FOR_HESSIAN
        )
        wanted = is_small if self.control.calc_derivs is None else self.control.calc_derivs
        if wanted and self.nAGQ and not self.is_singular():
            if (found := self.problem.covariance(self.estimate)) is not None:
                return found
            warn("the Hessian is not positive definite: standard errors treat variances as known")
        return super().covariance

    @property
    def residual_deviance(self) -> float:
        """Given the conditional modes."""
        problem = self.problem
        return problem.variance.total_deviance(problem.y, self.mu, problem.weights)

    @cached_property
    def minus_two_loglik(self) -> float:
        problem, deviance = self.problem, self.residual_deviance
        fitted = FittedData(problem.y, self.mu, problem.weights, deviance, self.response.trials)
        assert self.family.minus_two_loglik is not None
        return float(self.estimate.deviance - deviance + self.family.minus_two_loglik(fitted))


def require_mixed(fit: object, function: str) -> None:
    if not isinstance(fit, MixedFit):
        raise RError(f"{function}() needs a fit from lmer or glmer, not {describe(fit)}")


def _checked_response(training: MixedData, family: Family) -> Response:
    response = family_response(training, family)
    if np.ptp(response.y) == 0:
        raise RError("Response is constant, so there is nothing to fit")
    if family.family == "poisson" and not is_whole(response.y, 1e-7):
        raise RError("the poisson family needs whole counts; for rates, use an offset")
    return response
