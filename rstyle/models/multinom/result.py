"""A multinomial fit, and what can be had from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import log_softmax

from rstyle.errors import match_arg
from rstyle.formulas.design import Design
from rstyle.generics import AIC, BIC, confint, fitted, logLik, nobs, predict, residuals, vcov
from rstyle.models.linear.criteria import LogLik, akaike, schwarz
from rstyle.models.linear.intervals import wald_intervals
from rstyle.models.linear.model import Model
from rstyle.numerics.max_col import max_col
from rstyle.objects import Factor, Matrix, Vector
from rstyle.objects.extraction import drop_dimensions
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall


def log_probabilities(x: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """Of each class at each row; the first class is the baseline."""
    return log_softmax(np.column_stack([np.zeros(len(x)), x @ coefficients.T]), axis=1)


@dataclass(frozen=True, repr=False, eq=False)
class MultinomialFit(Result):
    """`beta` has a row for each class but the first, and `counts` each row's weight in each."""

    r_class = ("multinom", "nnet")
    components = (
        *("coefficients", "fitted.values", "residuals", "lev", "call", "terms", "deviance"),
        *("coefnames", "edf", "AIC"),
    )

    call: ModelCall
    spec: Model
    levels: list[str]
    counts: np.ndarray
    beta: np.ndarray
    covariance: np.ndarray
    maxit: int

    lev = property(lambda self: Vector(np.array(self.levels, dtype=object)))
    terms = property(lambda self: self.spec.terms)
    coefnames = property(lambda self: Vector(self.spec.names.to_numpy()))
    coefficients = property(lambda self: self.per_coefficient(self.beta))
    edf = property(lambda self: self.beta.size)
    AIC = property(lambda self: self.deviance + 2 * self.edf)

    @cached_property
    def _log_shares(self) -> np.ndarray:
        return log_probabilities(self.spec.x[:], self.beta)

    @property
    def deviance(self) -> float:
        return float(-2 * np.vdot(self.counts, self._log_shares))

    @property
    def errors(self) -> np.ndarray:
        """The standard errors, laid out as `beta` is."""
        return np.sqrt(self.covariance.diagonal()).reshape(self.beta.shape)

    @property
    def fitted_values(self) -> Matrix:
        return self._per_row(np.exp(self._log_shares))

    @property
    def residuals(self) -> Matrix:
        with np.errstate(invalid="ignore"):
            seen = self.counts / self.counts.sum(axis=1, keepdims=True)
        return self._per_row(seen - np.exp(self._log_shares))

    def _per_row(self, values: np.ndarray) -> Matrix:
        if len(self.levels) == 2:
            return self.spec.padded(values[:, 1:])
        return self.spec.padded(values, self.levels)

    def per_coefficient(self, values: np.ndarray) -> Any:
        """A matrix by class and column or, for two classes, a named vector."""
        if len(self.levels) == 2:
            return Vector(values[0], names=self.spec.names)
        return Matrix(values, dimnames=[self.levels[1:], self.spec.names])


@predict.register
def _predict(object: MultinomialFit, newdata: Any = None, type: str = "class") -> Any:
    kind, spec = match_arg(type, ["class", "probs"], "type"), object.spec
    if newdata is None:
        shares, rows = spec.frame.padded(np.exp(object._log_shares))
    else:
        frame = spec.frame.blueprint.frame(newdata)
        x = Design(frame, spec.design.contrasts).array()
        with np.errstate(invalid="ignore"):
            shares, rows = np.exp(log_probabilities(x, object.beta)), frame.rows
    if len(object.levels) == 2:
        if kind == "probs":
            return Vector(shares[:, 1], names=rows)
        return Factor.of(np.where(np.isnan(shares[:, 1]), -1, shares[:, 1] > 0.5), object.levels)
    if kind == "probs":
        return drop_dimensions(Matrix(shares, dimnames=[rows, object.levels]))
    return Factor.of(max_col(shares), object.levels)


@vcov.register
def _vcov(object: MultinomialFit) -> Matrix:
    names = list(object.spec.names)
    if len(object.levels) > 2:
        names = [f"{level}:{name}" for level in object.levels[1:] for name in names]
    return Matrix(object.covariance, dimnames=[names, names])


@confint.register
def _confint(object: MultinomialFit, parm: Any = None, level: float = 0.95) -> Matrix:
    tables = [
        wald_intervals(
            Vector(b, names=object.spec.names), Matrix(np.diag(e**2)), parm, level, np.inf
        )
        for b, e in zip(object.beta, object.errors)
    ]
    if len(tables) == 1:
        return tables[0]
    values = np.stack([table.values for table in tables], axis=-1)
    return Matrix(values, dimnames=[*tables[0].dimnames, object.levels[1:]])


@logLik.register
def _log_likelihood(object: MultinomialFit) -> LogLik:
    return LogLik(-object.deviance / 2, object.edf, round(object.counts.sum()))


AIC.register(MultinomialFit, akaike)
BIC.register(MultinomialFit, schwarz)
fitted.register(MultinomialFit, lambda object: object.fitted_values)
residuals.register(MultinomialFit, lambda object: object.residuals)
nobs.register(MultinomialFit, lambda object: len(object.counts))
