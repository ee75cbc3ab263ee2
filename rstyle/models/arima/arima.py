"""`arima`: from its arguments to a fit."""

import math

import numpy as np

from rstyle.base.arguments import count, counts, doubles, flag, number, numeric_matrix
from rstyle.base.settings_list import named_settings
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, match_arg, warn
from rstyle.models.arima.estimation import (
    Estimate,
    Search,
    by_least_squares,
    by_likelihood,
    improved_start,
    require_stationary,
    starting_values,
)
from rstyle.models.arima.fit import ArimaFit
from rstyle.models.core import fitting_function, match_call
from rstyle.numerics.time_series.arima import Arima, Orders
from rstyle.objects import NA, Matrix, RList, Vector, as_r
from rstyle.objects.labels import label_texts
from rstyle.optimisation.control import Control
from rstyle.syntax.deparser import deparse
from rstyle.typing import ListLike, MatrixLike, NumberLike, VectorLike


@fitting_function
def arima(
    x: VectorLike,
    order: VectorLike = (0, 0, 0),
    seasonal: ListLike | VectorLike = (0, 0, 0),
    xreg: MatrixLike | None = None,
    include_mean: bool = True,
    transform_pars: bool = True,
    fixed: VectorLike | None = None,
    init: VectorLike | None = None,
    method: str = "CSS-ML",
    n_cond: NumberLike = 0,
    *,
    optim_method: str = "BFGS",
    optim_control: ListLike | None = None,
    kappa: NumberLike = 1e6,
) -> ArimaFit:
    """Fit an autoregressive integrated moving average, or a regression with such errors.

    Parameters
    ----------
    x : time series or vector
        It may have NA.
    order : vector
        The AR order, the number of differences and the MA order.
    seasonal : vector, list or dict
        The same three for the season, or `order` and `period`, by default the frequency of `x`.
    xreg : vector, matrix or frame, optional
        Regressors, with a row for each observation.
    include_mean : bool
        Whether a series that is not differenced has an "intercept", which is its mean.
    transform_pars : bool
        Whether to keep the model stationary and invertible.
    fixed, init : vector, optional
        For each coefficient its known value, or where its search begins; NA for neither.
    method : {"CSS-ML", "ML", "CSS"}
        Maximum likelihood, the conditional sum of squares, or the first started from the second.
    n_cond : int
        How many observations the sum of squares leaves out, if more than the AR part needs.
    optim_method, optim_control : str and dict
        The `method` and the `control` of `optim`.
    kappa : float
        The prior variance of the values before a differenced series, in units of `sigma2`.

    Returns
    -------
    ArimaFit
        With `coef`, `sigma2`, `var_coef`, `loglik`, `aic` and `residuals`.

    Examples
    --------
    >>> round(coef(arima(data("lh"), c(1, 0, 1))), 3)
          ar1       ma1 intercept
        0.452     0.198     2.410
    """
    series, call = one_series(x, allow_na=True), match_call()
    method = match_arg(method, ["CSS-ML", "ML", "CSS"], "method")
    orders = checked_orders(order, seasonal, series.timing.frequency)
    has_mean = flag(include_mean, "include_mean") and not orders.lags()
    label = "" if xreg is None else deparse(call.arguments["xreg"])
    regressors, names = regression_columns(xreg, len(series), has_mean, label)
    kinds = zip(("ar", "ma", "sar", "sma"), orders)
    names = [f"{kind}{i + 1}" for kind, size in kinds for i in range(size)] + names
    known, guess = _per_coefficient(fixed, "fixed", names), _per_coefficient(init, "init", names)
    free, complete = np.isnan(known), ~np.isnan(series.values + regressors.sum(axis=1))
    if (used := int(complete.sum()) - sum(orders.lags())) <= 0:
        raise RError("too few non-missing observations")
    if method == "CSS-ML" and not complete.all():
        method = "ML"
    transform = flag(transform_pars, "transform_pars") and method != "CSS" and free.any()
    if transform and not all(free[part].all() for part in orders.parts()[::2]):
        warn("some AR parameters were fixed: setting transform.pars = FALSE")
        transform = False

    rotation = _rotation(regressors, np.isnan(known) & np.isnan(guess), orders.size)
    rotated = regressors @ rotation[orders.size :, orders.size :]
    model = Arima(series.values, rotated, orders, number(kappa, "kappa"))
    start, scale = starting_values(model)
    start = np.where(free, np.where(np.isnan(guess), start, guess), known)
    control = named_settings(optim_control, Control._fields, "optim_control")
    search = Search(free, scale, optim_method, control)
    longest_lag = orders.ar + orders.period * orders.sar
    skipped = len(model.delta) + max(count(n_cond, "n_cond"), longest_lag)
    best, spread, code = _estimate(model, start, search, method, skipped, transform)

    innovations, state = model.exact(best)
    sigma2, residuals = innovations.squares / used, innovations.residuals
    if method == "CSS":
        innovations = model.conditional(best, skipped)
        sigma2 = innovations.squares / innovations.used
        residuals = np.append(np.zeros(len(model.delta)), innovations.residuals)
    loglik = -used * (innovations.objective + (1 + math.log(2 * math.pi)) / 2)
    back, estimated = rotation[np.ix_(free, free)], np.array(names)[free].tolist()
    return ArimaFit(
        call=call,
        coef=Vector(rotation @ best, names=names or None),
        sigma2=float(sigma2),
        var_coef=Matrix(back @ spread @ back.T / used, dimnames=[estimated, estimated]),
        mask=Vector(free),
        loglik=float(loglik),
        aic=NA if method == "CSS" else float(2 * (free.sum() + 1 - loglik)),
        arma=Vector(np.array(orders), "integer"),
        residuals=series.with_values(residuals),
        series=deparse(call.arguments["x"]),
        code=code,
        n_cond=skipped if method == "CSS" else 0,
        nobs=used,
        x=series,
        has_mean=has_mean,
        state=state,
    )


def _estimate(
    model: Arima, start: np.ndarray, search: Search, method: str, skipped: int, transform: bool
) -> Estimate:
    if method == "CSS":
        estimate = by_least_squares(model, start, search, skipped)
    else:
        if method == "CSS-ML":
            start = improved_start(model, start, search, skipped)
        require_stationary(start, model.orders, " in 'init' or 'fixed'")
        estimate = by_likelihood(model, start, search, transform)
    if estimate.code:
        warn(f"possible convergence problem: optim gave code = {estimate.code}")
    return estimate


def checked_orders(order: VectorLike, seasonal: ListLike | VectorLike, frequency: float) -> Orders:
    """The arguments `order` and `seasonal`, for a series of this frequency."""
    listed = as_r(seasonal)
    parts: dict[str, object] = {"order": listed}
    if isinstance(listed, RList):
        parts = named_settings(listed, ["period", "order"], "seasonal")
    plain, by_season = counts(order, "order"), counts(parts.get("order", ()), "seasonal")
    for name, three in (("order", plain), ("seasonal", by_season)):
        if len(three) != 3:
            raise RError(f"'{name}' must give three counts: AR terms, differences and MA terms")
    given = doubles(parts.get("period"), "period")
    period = max(int(frequency), 1) if not (given > 0).any() else count(given, "period", least=1)
    (p, d, q), (sp, sd, sq) = plain.tolist(), by_season.tolist()
    return Orders(p, q, sp, sq, period, d, sd)


def regression_columns(
    xreg: MatrixLike | None, rows: int, has_mean: bool, label: str
) -> tuple[np.ndarray, list[str]]:
    """The columns, with the intercept first, and their names."""
    ones, names = np.ones((rows, int(has_mean))), ["intercept"] * has_mean
    if xreg is None:
        return ones, names
    given = numeric_matrix(xreg, "xreg")
    if len(given) != rows:
        raise RError(f"lengths of 'x' and 'xreg' do not match: {rows} and {len(given)}")
    if np.isinf(given.values).any():
        raise RError("'xreg' has infinite values")
    width = given.shape[1]
    if given.dimnames[1] is not None:
        names += map(str, label_texts(given.dimnames[1]))
    else:
        names += [label] if width == 1 else [f"{label}{j + 1}" for j in range(width)]
    return np.column_stack([ones, given.values]), names


def _per_coefficient(given: VectorLike | None, argument: str, names: list[str]) -> np.ndarray:
    values = np.full(len(names), np.nan) if given is None else doubles(given, argument)
    if len(values) != len(names):
        raise RError(f"wrong length for '{argument}': give a value or NA for each of {names}")
    return values


def _rotation(regressors: np.ndarray, is_open: np.ndarray, first: int) -> np.ndarray:
    """To the coefficients from those of orthogonal regressors, which are easier to search."""
    rotation = np.eye(len(is_open))
    complete = regressors[~np.isnan(regressors).any(axis=1)]
    if 1 < regressors.shape[1] <= len(complete) and is_open[first:].all():
        rotation[first:, first:] = np.linalg.svd(complete, full_matrices=False)[2].T
    return rotation
