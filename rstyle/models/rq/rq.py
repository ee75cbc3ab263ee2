"""`rq`: linear models of a response's quantiles."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from rstyle.base.arguments import doubles
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.models.lm.coefficient_fit import CoefficientFit, full_rank_data
from rstyle.models.lm.data import RegressionData, read_regression
from rstyle.models.lm.regression import available_components
from rstyle.numerics.quantile_regression.simplex import Simplex
from rstyle.objects import Vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class QuantileFit(CoefficientFit):
    """The result of `rq`, with one of the `planes` for each quantile."""

    planes: tuple[Simplex, ...]

    draws = False

    @classmethod
    def of(cls, call: Call, training: RegressionData, taus: np.ndarray) -> Self:
        x, y = full_rank_data(training, "rq")
        weights = training.row_weights
        if not weights.all():
            raise RError("rq takes no weights of 0: leave those rows out with 'subset'")
        planes = tuple(Simplex(x * weights[:, None], y * weights, tau).solve() for tau in taus)
        beta = np.column_stack([plane.coefficients for plane in planes])
        beta = beta if len(taus) > 1 else beta[:, 0]
        return cls(call=call, training=training, beta=beta, planes=planes)

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.tau.values)

    @property
    def r_class(self) -> str:
        return "rqs" if len(self.planes) > 1 else "rq"

    @property
    def tau(self) -> Vector:
        return Vector(np.array([plane.tau for plane in self.planes]))

    @property
    def variants(self) -> list[str] | None:
        taus = format_numbers(round_decimals(self.tau.values, 3))
        return [f"tau= {tau}" for tau in taus] if len(taus) > 1 else None

    @property
    def rho(self) -> Vector:
        """The least loss at each quantile."""
        losses = [each.residuals @ (each.tau - (each.residuals < 0)) for each in self.planes]
        return Vector(np.array(losses))

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "coefficients x residuals fitted.values na.action? formula terms xlevels call tau rho "
            "model",
        )


@fitting_function
def rq(
    formula: FormulaLike,
    tau: VectorLike = 0.5,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    weights: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    method: str = "br",
    *,
    contrasts: ListLike | None = None,
) -> QuantileFit:
    """Fit a linear model to one or more quantiles of the response, as in quantreg.

    Parameters
    ----------
    formula, data, subset, weights, na_action, contrasts
        As for `lm`.
    tau : vector
        The quantiles, between 0 and 1. With several, the results have a column for each.
    method : {"br"}
        The simplex method of Barrodale and Roberts.

    Returns
    -------
    QuantileFit
        For `summary`, `coef`, `predict`, `residuals` and `abline`.

    Examples
    --------
    >>> coef(rq("mpg ~ wt", c(0.25, 0.75), data("mtcars"))).r["wt", :]
    tau= 0.25 tau= 0.75
    -6.083333 -5.113782
    """
    match_arg(method, ["br"], "method")
    if isinstance(tau, pd.DataFrame):
        raise RError("the second argument of rq is 'tau', so name the data: rq(formula, data=...)")
    taus = np.unique(doubles(tau, "tau"))
    if not (len(taus) and ((taus > 0) & (taus < 1)).all()):
        raise RError("'tau' must be above 0 and below 1")
    training = read_regression(
        formula, contrasts, data=data, subset=subset, weights=weights, na_action=na_action
    )
    fit = QuantileFit.of(match_call(), training, taus)
    if any(plane.may_be_nonunique for plane in fit.planes):
        warn("Solution may be nonunique")
    return fit
