"""A fit to an ordered response."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from rstyle.errors import RError, warn
from rstyle.models.core import Call
from rstyle.models.core.fit import SelectableFit
from rstyle.models.glm.control import Control
from rstyle.models.glm.families import quasibinomial
from rstyle.models.glm.irls import Irls
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import DesignFit, Submodel, available_components
from rstyle.numerics.information import inverse_information
from rstyle.numerics.max_col import max_col
from rstyle.numerics.optimisation.problem import Minimum, Stopping
from rstyle.numerics.ordinal import LATENT, OrdinalProblem, class_probabilities
from rstyle.objects import Factor, Matrix, Vector, as_vector
from rstyle.objects.labels import label_texts

_LOGISTIC_PER_NORMAL = 1.7


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class OrdinalFit(DesignFit, SelectableFit):
    """The result of `polr`. `columns` are those of the design that have a coefficient."""

    problem: OrdinalProblem
    stopping: Stopping
    found: Minimum
    columns: np.ndarray
    lists_hessian: bool

    r_class = "polr"
    dispersion = 1.0

    @classmethod
    def of(
        cls,
        call: Call,
        training: RegressionData,
        method: str,
        stopping: Stopping,
        lists_hessian: bool,
        start: np.ndarray | None = None,
    ) -> Self:
        y, rows = _response(training), len(training)
        columns, beta, zeta = _starting_values(training, y, method)
        if start is not None:
            if len(start) != len(beta) + len(zeta) or (np.diff(start[len(beta) :]) <= 0).any():
                raise RError(
                    f"'start' must be {len(beta)} slopes, then {len(zeta)} rising intercepts"
                )
            beta, zeta = np.split(start, [len(beta)])
        problem = OrdinalProblem(
            training.matrix[:][:, columns],
            y.codes.astype(np.intp),
            training.row_weights,
            np.zeros(rows) if training.offset is None else training.offset,
            method,
        )
        found = search(problem, beta, zeta, stopping)
        if found.convergence:
            warn("polr did not converge: scale the predictors, or raise control={'maxit': ...}")
        return cls(
            call=call,
            training=training,
            problem=problem,
            stopping=stopping,
            found=found,
            columns=columns,
            lists_hessian=lists_hessian,
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.method, self.stopping, self.lists_hessian)

    def predict_response(self, cases: RegressionData) -> Factor:  # type: ignore[override]
        return Factor.of(max_col(self.probabilities(cases)), self.levels)

    def submodel(self, columns: np.ndarray) -> Submodel:
        """The fit to some columns of the design."""
        kept = np.isin(self.columns, columns)
        problem = self.problem._replace(x=self.problem.x[:, kept])
        _, zeta = self.estimates
        centred = zeta - self.eta(self.training).mean() + self.problem.offset.mean()
        found = search(problem, np.zeros(kept.sum()), centred, Stopping(maxit=1000, reltol=1e-14))
        return Submodel(len(found.par), 2 * found.value)

    def eta(self, cases: RegressionData) -> np.ndarray:
        """The linear predictor, offset included."""
        values = cases.matrix[:][:, self.columns] @ self.estimates[0]
        return values if cases.offset is None else values + cases.offset

    def probabilities(self, cases: RegressionData) -> np.ndarray:
        return class_probabilities(self.method, self.eta(cases), self.estimates[1])

    @property
    def estimates(self) -> tuple[np.ndarray, np.ndarray]:
        """The coefficients and the intercepts."""
        return self.problem.parts(self.found.par.copy())

    @property
    def parameter_names(self) -> list[str]:
        cuts = (f"{below}|{above}" for below, above in pairwise(self.levels))
        return [*label_texts(self.training.names[self.columns]), *cuts]

    @cached_property
    def covariance(self) -> np.ndarray:
        """Of the coefficients and intercepts. Without `Hess`, R searches once more first."""
        point = self.found.par
        if not self.lists_hessian:
            point = search(self.problem, *self.estimates, self.stopping).par
        jacobian = self.problem.jacobian(point)
        return jacobian @ inverse_information(self.problem.hessian(point)) @ jacobian.T

    def per_parameter_pair(self, values: np.ndarray) -> Matrix:
        return Matrix(values.copy(), dimnames=[self.parameter_names] * 2)

    levels = property(lambda self: self.training.classes.levels)
    lev = property(lambda self: as_vector(self.levels))
    method = property(lambda self: self.problem.method)
    deviance = property(lambda self: 2 * self.found.value)
    edf = property(lambda self: len(self.found.par))
    n = nobs = property(lambda self: float(self.problem.weights.sum()))
    df_residual = property(lambda self: self.n - self.edf)
    convergence = property(lambda self: self.found.convergence)
    lp = property(lambda self: Vector(self.eta(self.training), names=self.training.rows))

    @property
    def coefficients(self) -> Vector:
        return Vector(self.estimates[0], names=self.parameter_names[: len(self.columns)])

    @property
    def zeta(self) -> Vector:
        return Vector(self.estimates[1], names=self.parameter_names[len(self.columns) :])

    @property
    def fitted_values(self) -> Matrix:
        return Matrix(self.probabilities(self.training), None, [self.training.rows, self.levels])

    @property
    def niter(self) -> Vector:
        counts = np.array([self.found.evaluations, self.found.gradients])
        return Vector(counts, names=["f.evals.function", "g.evals.gradient"])

    @property
    def Hessian(self) -> Matrix:
        return self.per_parameter_pair(self.problem.hessian(self.found.par))

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "coefficients zeta deviance fitted.values lev terms df.residual edf n nobs call method "
            f"convergence niter lp {'Hessian' * self.lists_hessian} model na.action? contrasts? "
            "xlevels",
        )


def search(
    problem: OrdinalProblem, beta: np.ndarray, zeta: np.ndarray, stopping: Stopping
) -> Minimum:
    """The likeliest parameters, from a start."""
    if (found := problem.minimise(problem.point(beta, zeta), stopping)) is None:
        raise RError("some rows are impossible at the starting values: give others as 'start'")
    return found


def _response(training: RegressionData) -> Factor:
    if not isinstance(y := training.y, Factor):
        raise RError(f"response must be a factor: write factor({training.response_name})")
    if len(y.levels) < 3:
        raise RError("response must have 3 or more levels; for two, use glm with family=binomial")
    if not training.has_intercept:
        raise RError("polr always fits intercepts, so its formula cannot remove them")
    return y


def _starting_values(
    training: RegressionData, y: Factor, method: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The estimable columns, slopes and intercepts, from a binary fit at the middle cut."""
    classes = len(y.levels)
    halves = Factor.of((y.codes >= classes // 2).astype(np.int8), ["lower", "upper"])
    variables = {**training.frame.variables, training.response_name: halves}
    frame = replace(training.frame, variables=variables)
    binary = RegressionData.of(frame, training.design.contrasts, intercept=True)
    estimate = Irls.of(binary, quasibinomial(LATENT[method].starting_link), Control()).run()
    if (aliased := estimate.solution.aliased).any():
        warn(
            f"design appears to be rank-deficient, so dropping {', '.join(training.names[aliased])}"
        )
    cuts = np.arange(1, classes)
    spacing = np.log(cuts / (classes - cuts)) / (
        1 if method == "logistic" else _LOGISTIC_PER_NORMAL
    )
    columns = estimate.solution.kept[1:]
    zeta = spacing - spacing[classes // 2 - 1] - estimate.coefficients[0]
    return columns, estimate.coefficients[columns], zeta
