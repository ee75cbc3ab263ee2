"""`rlm`: a linear model fitted by M-estimation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np

from rstyle.base import match_fun
from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError, match_arg, warn
from rstyle.generics import fitted, predict, residuals, vcov
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.models.lm.data import RegressionData, read_regression
from rstyle.models.lm.qr import Decomposition, decompose
from rstyle.models.lm.regression import DesignFit, available_components
from rstyle.models.lm.result import LinearFit
from rstyle.models.rlm.psi import psi_huber
from rstyle.numerics.m_estimation import MEstimate, m_estimate
from rstyle.objects import NA, Matrix, Vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


class Settings(NamedTuple):
    """`k2` is the constant of Huber's estimate of scale, which serves unless `is_mad`."""

    psi: Callable[..., VectorLike]
    is_mad: bool
    k2: float
    maxit: int
    acc: float

    def weigh(self, u: np.ndarray, **options: int) -> np.ndarray:
        return doubles(self.psi(Vector(u), **options), "psi")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class RobustFit(DesignFit):
    """The result of `rlm`. `plain` is the least-squares fit that it started from."""

    plain: LinearFit
    settings: Settings
    estimate: MEstimate

    r_class = ("rlm", "lm")
    draws = False

    @classmethod
    def of(cls, call: Call, training: RegressionData, settings: Settings) -> Self:
        if training.has_many_responses:
            raise RError("rlm takes a response of one column")
        plain = LinearFit.of(call, training, 1e-7)
        plain.require_full_rank()
        roots = np.sqrt(training.row_weights)
        if not roots.all():
            raise RError("rows of weight 0 would shrink the scale: leave them out with 'subset'")
        x, y = training.matrix[:] * roots[:, None], plain.working_response() * roots
        huber_scale = None if settings.is_mad else settings.k2
        found = m_estimate(x, y, settings.weigh, huber_scale, settings.maxit, settings.acc)
        if not found.converged:
            warn(f"'rlm' failed to converge in {settings.maxit} steps")
        return cls(call=call, training=training, plain=plain, settings=settings, estimate=found)

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.settings)

    def predict_response(self, cases: RegressionData) -> Vector:  # type: ignore[override]
        values = cases.matrix[:] @ self.estimate.coefficients
        return Vector(values if cases.offset is None else values + cases.offset, names=cases.rows)

    @cached_property
    def stddev(self) -> float:
        """What stands for sigma in the standard errors, with Huber's small-sample correction."""
        if not self.s:
            return 0.0
        errors, rank = self.estimate.residuals, self.rank
        pulls = errors * self.settings.weigh(errors / self.s)
        slopes = self.settings.weigh(errors / self.s, deriv=1)
        correction = 1 + rank * slopes.var(ddof=1) / (len(errors) * slopes.mean() ** 2)
        return float(np.sqrt(pulls @ pulls / (len(errors) - rank)) * correction / slopes.mean())

    @property
    def coefficients(self) -> Vector:
        return Vector(self.estimate.coefficients.copy(), names=self.training.names)

    fitted_values = property(lambda self: self.predict_response(self.training))
    residuals = property(lambda self: self.plain.y - self.fitted_values)
    wresid = property(lambda self: self.plain.named_by_row(self.estimate.residuals.copy()))
    w = property(lambda self: Vector(self.estimate.weights.copy()))
    s = property(lambda self: self.estimate.scale)
    conv = property(lambda self: Vector(np.array(self.estimate.changes)))
    converged = property(lambda self: self.estimate.converged)
    rank = property(lambda self: self.plain.rank)
    weights = property(lambda self: Vector(self.training.row_weights.copy()))
    psi = property(lambda self: self.settings.psi)
    k2 = property(lambda self: self.settings.k2)
    qr = property(lambda self: self._decompose()[0])
    effects = property(lambda self: self._decompose()[1])
    df_residual = NA

    def _decompose(self) -> tuple[Decomposition, Vector]:
        """Of the last weighted least squares."""
        weights = self.training.row_weights * self.estimate.weights
        return decompose(self.x, self.plain.working_response(), weights, self.plain.solution)

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "coefficients residuals wresid effects rank fitted.values assign qr df.residual w s "
            "psi k2 weights conv converged x call terms contrasts? xlevels na.action? model",
        )


@fitting_function
def rlm(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    *,
    psi: FunctionLike = psi_huber,
    scale_est: str = "MAD",
    k2: float = 1.345,
    maxit: int = 20,
    acc: float = 1e-4,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    method: str = "M",
    contrasts: ListLike | None = None,
    k: float | None = None,
    a: float | None = None,
    b: float | None = None,
    c: float | None = None,
) -> RobustFit:
    """Fit a linear model in which large residuals have a bounded pull, as in MASS.

    Parameters
    ----------
    formula, data, weights, subset, na_action, contrasts
        As for `lm`.
    psi : function
        `psi_huber`, `psi_hampel` or `psi_bisquare`.
    scale_est, k2 : {"MAD", "Huber", "proposal 2"} and float
        How to estimate the residuals' scale, and the constant of Huber's way.
    maxit, acc : int and float
        The most iterations, and the relative change of the residuals at which to stop.
    method : {"M"}
        There is no MM-estimation.
    k, a, b, c : float, optional
        The constants of `psi`.

    Returns
    -------
    RobustFit
        With `coefficients`, `residuals`, the final weights `w` and the scale `s`.

    Examples
    --------
    >>> round(coef(rlm("mpg ~ wt", data("mtcars"))), 2)
    (Intercept)          wt
          36.74       -5.25
    """
    match_arg(method, ["M"], "method")
    is_mad = match_arg(scale_est, ["MAD", "Huber", "proposal 2"], "scale_est") == "MAD"
    constants = {name: x for name, x in zip("kabc", (k, a, b, c)) if x is not None}
    settings = Settings(
        partial(match_fun(psi, argument="psi"), **constants),
        is_mad,
        number(k2, "k2"),
        count(maxit, "maxit", least=1),
        number(acc, "acc"),
    )
    training = read_regression(
        formula, contrasts, data=data, subset=subset, na_action=na_action, weights=weights
    )
    return RobustFit.of(match_call(), training, settings)


@predict.register
def _predict(object: RobustFit, newdata: DataLike | None = None) -> Vector | Matrix:
    """The fitted values, at the fit's own rows or at new ones."""
    cases = object.training.cases(newdata)
    return cases.per_row(object.predict_response(cases).values)


@fitted.register
def _fitted(object: RobustFit) -> Vector | Matrix:
    return _predict(object)


@residuals.register
def _residuals(object: RobustFit) -> Vector | Matrix:
    return object.training.per_row(object.residuals.values)


@vcov.register
def _vcov(object: RobustFit) -> Matrix:
    plain = object.plain
    return plain.per_coefficient_pair(plain.solution.unscaled_covariance * object.stddev**2)
