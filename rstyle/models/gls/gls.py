"""`gls`: a linear model with correlated errors."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.errors import RError, match_arg, warn
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.models.gls.correlation import Autoregression, order_and_gaps
from rstyle.models.lm.coefficient_fit import CoefficientFit, full_rank_data
from rstyle.models.lm.data import RegressionData, read_regression
from rstyle.models.lm.regression import available_components
from rstyle.numerics.autoregressive_errors import Estimate, Series
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects import Matrix, Vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike

_NEARLY_ONE = 0.99999
_PERFECT_FIT = 1e-14


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class GlsFit(CoefficientFit):
    """The result of `gls`. It `skips` if some rows are more than one step apart."""

    method: str
    structure: Autoregression | None
    estimate: Estimate
    skips: bool

    r_class = "gls"
    draws = False

    @classmethod
    def of(
        cls, call: Call, training: RegressionData, structure: Autoregression | None, method: str
    ) -> Self:
        x, y = full_rank_data(training, "gls")
        if len(y) <= x.shape[1]:
            raise RError("gls needs more rows than coefficients")
        if np.abs(least_squares(x, y).residuals).max() <= _PERFECT_FIT * np.abs(y).max():
            raise RError("the fit is perfect, so there are no errors for gls to model")
        order, gaps = order_and_gaps(training.frame)
        series = Series(x[order], y[order], gaps, method == "REML")
        if structure is None or structure.fixed:
            estimate = series.at(0 if structure is None else structure.value)
        elif not gaps.any():
            raise RError("each group has one row, so no correlation can be estimated")
        elif abs((estimate := series.likeliest(structure.value)).phi) > _NEARLY_ONE:
            warn("the correlation runs to its limit, so the errors do not look stationary")
        return cls(
            call=call,
            training=training,
            beta=estimate.whitened.coefficients,
            method=method,
            structure=structure,
            estimate=estimate,
            skips=bool(gaps.max() > 1),
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.structure, self.method)

    @property
    def df_residual(self) -> int:
        return len(self.training) - len(self.beta)

    @property
    def sigma(self) -> float:
        return math.sqrt(self.estimate.squares / self.estimate.rows)

    @property
    def varBeta(self) -> Matrix:
        """Even after maximum likelihood, the variance is taken on the residual df."""
        unscaled, names = self.estimate.whitened.solution.unscaled_covariance, self.training.names
        return Matrix(unscaled * self.estimate.squares / self.df_residual, "double", [names] * 2)

    @property
    def logLik(self) -> float:
        return self.estimate.loglik

    @property
    def fitted(self) -> Vector | Matrix:
        return self.fitted_values

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "contrasts? coefficients varBeta sigma logLik call terms method fitted residuals "
            "na.action?",
        )


@fitting_function
def gls(
    model: FormulaLike,
    data: DataLike | None = None,
    correlation: Autoregression | None = None,
    *,
    subset: VectorLike | None = None,
    method: str = "REML",
    na_action: FunctionLike = "na_fail",
) -> GlsFit:
    """Fit a linear model whose errors are correlated, as in nlme.

    Parameters
    ----------
    model, data, subset, na_action
        As for `lm`, but a row with an NA is an error by default.
    correlation : from `corAR1`, optional
        Without it the errors are independent.
    method : {"REML", "ML"}
        Whether to maximise the restricted likelihood, or the whole.

    Returns
    -------
    GlsFit
        For `summary`, `coef`, `vcov`, `confint`, `predict`, `logLik` and `AIC`.

    Examples
    --------
    >>> round(gls("Employed ~ GNP + Population", data("longley"), corAR1()).sigma, 4)
    0.6892
    """
    if not isinstance(correlation, Autoregression | None):
        raise wrong_type(correlation, "correlation", "the result of corAR1()")
    method = match_arg(method, ["REML", "ML"], "method")
    extras = {} if correlation is None else correlation.variables()
    training = read_regression(model, None, data=data, subset=subset, na_action=na_action, **extras)
    return GlsFit.of(match_call(), training, correlation, method)
