"""The Durbin-Watson test of autocorrelated errors, as lmtest and as car make it."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from rstyle.base.arguments import count, doubles, wrong_type
from rstyle.distributions import rnorm, sample_int
from rstyle.errors import RError, match_arg
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.inference.regression.ordered_rows import ordered_rows, orthonormal_basis
from rstyle.inference.result import HypothesisTest, named
from rstyle.models.core import Fit
from rstyle.models.lm.regression import Regression
from rstyle.numerics.durbin_watson import durbin_watson, exact_tails, normal_tails
from rstyle.numerics.progress import with_progress
from rstyle.objects import Vector, report
from rstyle.results import Result
from rstyle.typing import DataLike, FormulaLike, VectorLike

_CLAIMS = {"greater": "greater than 0", "two.sided": "not 0", "less": "less than 0"}
_RELATIONS = {"two.sided": " != ", "positive": " > ", "negative": " < "}
_MOST_EXACT_ROWS = 5000


def dwtest(
    formula: Regression | FormulaLike,
    order_by: VectorLike | FormulaLike | None = None,
    alternative: str = "greater",
    *,
    exact: bool | None = None,
    data: DataLike | None = None,
) -> HypothesisTest:
    """Test the errors of a linear model for autocorrelation at lag 1, as in lmtest.

    Parameters
    ----------
    formula : fit or str
        A linear model without weights, or its formula.
    order_by : vector or str, optional
        What to put the rows in order by, such as "~ time".
    alternative : {"greater", "two.sided", "less"}
        The sign of the autocorrelation.
    exact : bool, optional
        Whether the p-value is exact or by a normal approximation; by default exact below 100 rows.
    data : DataFrame, optional
        As for `lm`.

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> round(dwtest(lm("dist ~ speed", data("cars"))).p_value, 4)
    0.0952
    """
    alternative = match_arg(alternative, list(_CLAIMS), "alternative")
    rows = ordered_rows(dwtest, formula, order_by, data)
    basis, y = rows.basis, rows.y
    if exact and len(y) > _MOST_EXACT_ROWS:
        raise RError(f"the exact p-value takes at most {_MOST_EXACT_ROWS:,} rows: use exact=False")
    (statistic,) = durbin_watson(rows.residuals)
    is_exact = len(y) < 100 if exact is None else exact
    lower, upper = (exact_tails if is_exact else normal_tails)(statistic, basis)
    return HypothesisTest(
        statistic=named({"DW": statistic}),
        p_value={"greater": lower, "less": upper, "two.sided": 2 * min(lower, upper)}[alternative],
        alternative=f"true autocorrelation is {_CLAIMS[alternative]}",
        method="Durbin-Watson test",
        data_name=rows.label,
        listed=("statistic", "method", "alternative", "p.value", "data.name"),
    )


@dataclass(frozen=True, repr=False, eq=False)
class DurbinWatsonTest(Result):
    """The autocorrelation `r`, the statistic `dw` and its `p` at each lag. Write `x["r"]`."""

    autocorrelations: Vector
    dw: Vector
    p: Vector | None
    alternative: str

    r_class = "durbinWatsonTest"
    components = ("r", "dw", "p", "alternative")

    def __getitem__(self, name: str) -> object:
        return self.autocorrelations if name == "r" else super().__getitem__(name)


def durbinWatsonTest(
    model: Regression | VectorLike,
    max_lag: int = 1,
    simulate: bool = True,
    reps: int = 1000,
    method: str = "resample",
    alternative: str = "two.sided",
) -> DurbinWatsonTest:
    """Test the errors for autocorrelation at several lags by the bootstrap, as in car.

    Parameters
    ----------
    model : fit or vector
        A linear model; or residuals, of which only the statistics are given.
    max_lag : int
        The last lag.
    simulate, reps : bool and int
        Whether to find p-values, and from how many samples.
    method : {"resample", "normal"}
        Where the simulated errors come from.
    alternative : {"two.sided", "positive", "negative"}
        As in R, a test of several lags is always two-sided.

    Returns
    -------
    DurbinWatsonTest

    Examples
    --------
    >>> durbinWatsonTest(lm("dist ~ speed", data("cars"))).dw
    [1] 1.676225
    """
    method = match_arg(method, ["resample", "normal"], "method")
    alternative = match_arg(alternative, list(_RELATIONS), "alternative")
    if isinstance(model, Fit) and not isinstance(model, Regression):
        raise wrong_type(model, "model", "a fit from lm or glm, or residuals")
    errors = _residuals(model) if isinstance(model, Regression) else doubles(model, "model")
    if np.isnan(errors).any() or (lags := count(max_lag, "max_lag", least=1)) >= len(errors):
        raise RError("the residuals must have no NA, and be more than 'max_lag'")
    statistics = durbin_watson(errors, lags)
    if not isinstance(model, Regression):
        return cast(DurbinWatsonTest, Vector(statistics))
    alternative, p = "two.sided" if lags > 1 else alternative, None
    if simulate:
        simulated = _simulated(model, errors, lags, count(reps, "reps", least=1), method)
        above = (simulated > statistics).mean(axis=0)
        tails = {"negative": above, "positive": 1 - above}
        p = Vector(tails.get(alternative, 2 * np.minimum(above, 1 - above)))
    products = np.array([errors[lag:] @ errors[:-lag] for lag in range(1, lags + 1)])
    return DurbinWatsonTest(
        Vector(products / (errors @ errors)), Vector(statistics), p, alternative
    )


def _residuals(fit: Regression) -> np.ndarray:
    is_linear = fit.usual_residuals == "working"
    return fit.working_residuals if is_linear else fit.deviance_residuals()


def _simulated(
    fit: Regression, errors: np.ndarray, lags: int, reps: int, method: str
) -> np.ndarray:
    """The statistics of the same design with new errors, a row for each sample."""
    basis, rows, found = orthonormal_basis(fit), len(errors), np.empty((reps, lags))
    for i in with_progress(range(reps), "samples", reps):
        if method == "normal":
            y = fit.mu + rnorm(rows, 0, np.sqrt(fit.dispersion)).values
        else:
            y = fit.mu + errors[sample_int(rows, rows, replace=True).values - 1]
        found[i] = durbin_watson(y - basis @ (y @ basis), lags)
    return found


@report.register
def _report(x: DurbinWatsonTest, digits: int | None = None) -> str:
    lags = len(x.dw)
    columns = {"Autocorrelation": x.autocorrelations, "D-W Statistic": x.dw, "p-value": x.p}
    cells = {"lag": format_numbers(np.arange(1.0, lags + 1))} | {
        name: format_numbers(each.values, digits)
        for name, each in columns.items()
        if each is not None
    }
    claim = f" Alternative hypothesis: rho{'[lag]' * (lags > 1)}{_RELATIONS[x.alternative]}0"
    return "\n".join([*matrix_lines(list(cells.values()), [""] * lags, list(cells)), claim])
