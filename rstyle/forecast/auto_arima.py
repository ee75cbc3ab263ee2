"""`auto_arima`: the search of Hyndman and Khandakar (2008), in the order that R's trace shows."""

import math
import warnings
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from rstyle.base.arguments import count, counts, flag
from rstyle.base.time_series.series import TimeSeries, Timing, timed
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, RWarning, match_arg, warn
from rstyle.forecast.arima import ForecastArima, criteria, model_name, regressors, transformed
from rstyle.forecast.ndiffs import is_constant, ndiffs, nsdiffs
from rstyle.format.numbers import format_number
from rstyle.models.arima.arima import arima
from rstyle.models.arima.fit import ArimaFit
from rstyle.models.core import fitting_function, match_call
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.time_series.arima import Orders
from rstyle.numerics.time_series.arma import with_season
from rstyle.objects import NA, Matrix, Vector
from rstyle.typing import MatrixLike, NumberLike, VectorLike

Model = tuple[int, ...]
"""p, q, P, Q, and 1 if there is a constant."""

_STEPS = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]
_MOVES = [(0, 0, *step) for step in _STEPS] + [(*step, 0, 0) for step in _STEPS]
_LEAST_ROOT = 1.01


@fitting_function
def auto_arima(
    y: VectorLike,
    d: NumberLike = NA, D: NumberLike = NA,
    max_p: NumberLike = 5, max_q: NumberLike = 5, max_P: NumberLike = 2, max_Q: NumberLike = 2,
    max_order: NumberLike = 5, max_d: NumberLike = 2, max_D: NumberLike = 1,
    start_p: NumberLike = 2, start_q: NumberLike = 2,
    start_P: NumberLike = 1, start_Q: NumberLike = 1,
    stationary: bool = False, seasonal: bool = True, ic: str = "aicc", stepwise: bool = True,
    nmodels: NumberLike = 94, trace: bool = False, approximation: bool | None = None,
    *,
    xreg: MatrixLike | None = None, test: str = "kpss",
    allowdrift: bool = True, allowmean: bool = True, lambda_: NumberLike | str | None = None,
) -> ForecastArima:  # fmt: skip
    """Choose an ARIMA model's orders by `ic`, which is "aicc", "aic" or "bic", and fit it.

    Parameters
    ----------
    y, xreg, lambda_
        As for `Arima`.
    d, D : int
        The differences. By default `ndiffs` and `nsdiffs` choose, up to `max_d` and `max_D`.
    stationary, seasonal, allowdrift, allowmean : bool
        Whether to forbid differences, and to allow a season, a drift and a mean.
    stepwise : bool
        Whether to go from the `start_` orders to better neighbours, within the `max_` ones and
        `nmodels` fits. Otherwise every model with up to `max_order` ARMA terms is fitted.
    trace, approximation : bool
        Whether to print each model, and to compare them by their conditional sums of squares.
        That is done by default beyond 150 values or a frequency of 12.

    Examples
    --------
    >>> auto_arima(data("WWWusage")).arma
    [1] 1 1 0 0 1 1 0
    """
    x, ic = one_series(y, "y", allow_na=True), match_arg(ic, ["aicc", "aic", "bic"], "ic")
    given = regressors(xreg, np.arange(len(x)), False)
    if first := int(np.isnan(x.values).argmin()):  # The search begins at the first known value.
        x = one_series(x.between(first, len(x) - 1), allow_na=True)
        given = None if given is None else given.with_values(given.values[first:])
    series, power = transformed(x, lambda_)
    n, frequency = int(np.sum(~np.isnan(x.values))), x.timing.frequency
    period = max(round(frequency), 1)
    has_season = flag(seasonal, "seasonal") and period > 1
    errors = _regression_errors(series.values, given)
    d, D = (0, 0) if flag(stationary, "stationary") else (d, D if has_season else 0)
    if D is NA:
        if np.isnan(errors).any():
            raise RError("the season of a series with missing values cannot be tested: give 'D'")
        D = nsdiffs(timed(Vector(errors), Timing(1, period)), max_D=max_D)
    errors = Orders(0, 0, 0, 0, period, 0, D := count(D, "D")).differenced(errors)
    d = ndiffs(errors, test=test, max_d=max_d) if d is NA else count(d, "d")
    if n < 4 or is_constant(np.diff(errors, d)):
        raise RError("'y' is too short, or it or its differences are constant: nothing to model")

    most = np.minimum(counts([max_p, max_q, max_P, max_Q], "max_p, max_q, max_P and max_Q"), n // 3)
    most[2:] = np.minimum(most[2:], n // 3 // period if has_season else 0)
    most[:2] = np.where(most[2:] > 0, np.minimum(most[:2], period - 1), most[:2])
    allowed = {0: flag(allowmean, "allowmean"), 1: flag(allowdrift, "allowdrift")}
    constant = int(allowed.get(d + D, False))
    search = _Search(series, given, (period, d, D), ic, flag(trace, "trace"))
    if (len(x) > 150 or frequency > 12) if approximation is None else approximation:
        search.approximate()
    if flag(stepwise, "stepwise"):
        start = counts(
            [start_p, start_q, start_P, start_Q], "start_p, start_q, start_P and start_Q"
        )
        start = np.minimum(start, np.minimum(most, (1, 1, 0, 0)) if n < 10 else most)
        best = search.stepwise(start, most, constant, count(nmodels, "nmodels"))
    else:
        grid = product(*(range(limit + 1) for limit in (*most, constant)))
        best = search.exhaustive([m for m in grid if sum(m[:4]) <= count(max_order, "max_order")])
    search.say(f"\n\n Best model: {search.name(best)} \n\n")
    return ForecastArima.of(search.fits[best], match_call(), x, power)


def _regression_errors(y: np.ndarray, xreg: Matrix | None) -> np.ndarray:
    if xreg is None:
        return y
    design, errors = np.column_stack([np.ones(len(y)), xreg.values]), np.full(len(y), np.nan)
    rows = ~np.isnan(y + design.sum(axis=1))
    errors[rows] = least_squares(design[rows], y[rows]).residuals
    return errors


@dataclass
class _Search:
    """The score of each model so far. An `offset` makes the scores approximate."""

    x: TimeSeries
    xreg: Matrix | None
    differencing: tuple[int, int, int]
    ic: str
    trace: bool
    offset: float | None = None
    scores: dict[Model, float] = field(default_factory=dict)
    fits: dict[Model, ArimaFit] = field(default_factory=dict)

    def approximate(self) -> None:
        """Put sums of squares on the scale of the likelihood, by way of the model with no terms."""
        null = self._fit((0, 0, 0, 0, int(not any(self.differencing[1:]))), "CSS-ML")
        n = np.sum(~np.isnan(self.x.values))
        self.offset = -2 * null.loglik - n * math.log(null.sigma2) if null else 0
        self.say("\n Fitting models using approximations to speed things up...\n")

    def stepwise(self, start: np.ndarray, most: np.ndarray, constant: int, limit: int) -> Model:
        """Try a few simple models, then move to the first better neighbour while there is one."""
        best, may_switch = tuple(start.tolist()), constant
        self.improves((*best, constant))
        for simple in ((0, 0, 0, 0), (1, 0, 1, 0), (0, 1, 0, 1)):
            if self.improves((*(orders := tuple(np.minimum(simple, most).tolist())), constant)):
                best = orders
        if self.improves((0, 0, 0, 0, 0)):
            best = (0, 0, 0, 0)  # R goes on with a constant even so.
        while len(self.scores) < limit:
            moved = (np.add(best, move) for move in _MOVES)
            near = [(*m.tolist(), constant) for m in moved if ((m >= 0) & (m <= most)).all()]
            near += [(*best, 1 - constant)] * may_switch
            better = (model for model in near if len(self.scores) < limit and self.improves(model))
            if (found := next(better, None)) is None:
                break
            best, constant = found[:4], found[4]
        if len(self.scores) >= limit:
            warn("stopping the search early, as it has reached 'nmodels'")
        return self._first_sound(self._ranked(), is_traced=True) or _none_found()

    def exhaustive(self, models: list[Model]) -> Model:
        """Try them all, and again exactly if the best by approximation has no sound exact fit."""
        self.scores = {model: self._score(model) for model in models}
        was_approximate = self.offset is not None
        best = self._first_sound(self._ranked()[:1], is_traced=False)
        best = best or (self.exhaustive(models) if was_approximate else _none_found())
        self.say("\n\n")
        return best

    def improves(self, model: Model) -> bool:
        """Whether a model is new, and better than all before it."""
        if model in self.scores:
            return False
        least, self.scores[model] = min(self.scores.values(), default=math.inf), self._score(model)
        return self.scores[model] < least

    def _ranked(self) -> list[Model]:
        return sorted(filter(self.fits.get, self.scores), key=self.scores.__getitem__)

    def _first_sound(self, ranked: list[Model], is_traced: bool) -> Model | None:
        """The first model with a sound exact fit. It ends the approximation."""
        if self.offset is not None:
            self.say("\n\n Now re-fitting the best model(s) without approximations...\n")
            self.offset, self.fits = None, {}
        sound = (m for m in ranked if m in self.fits or self._score(m, is_traced) < math.inf)
        return next(sound, None)

    def _score(self, model: Model, is_traced: bool = True) -> float:
        fit, score = self._fit(model, "CSS-ML" if self.offset is None else "CSS"), math.inf
        if fit and _is_sound(fit):
            aic, size = fit.aic, len(fit.coef) + 1
            if self.offset is not None:
                aic = self.offset + fit.nobs * math.log(fit.sigma2) + 2 * size
            score, self.fits[model] = criteria(aic, size, fit.nobs)[self.ic], fit
        self.say(f"\n {self.name(model)} : {format_number(score)}" * is_traced)
        return score

    def _fit(self, model: Model, method: str) -> ArimaFit | None:
        (p, q, sp, sq, constant), (period, d, sd) = model, self.differencing
        xreg = regressors(self.xreg, np.arange(len(self.x)), bool(constant and d + sd))
        season = {"order": (sp, sd, sq), "period": period}
        with warnings.catch_warnings(action="ignore", category=RWarning):
            try:
                return arima(self.x, (p, d, q), season, xreg, bool(constant), method=method)
            except RError:
                return None

    def name(self, model: Model) -> str:
        orders = Orders._make(model[:4] + self.differencing)
        names = ["drift"] * bool(model[4] and orders.lags()) + ["xreg"] * (self.xreg is not None)
        return model_name(orders, bool(model[4]), names)

    def say(self, text: str) -> None:
        print(text * self.trace, end="")


def _none_found() -> Model:
    raise RError("no suitable ARIMA model found: allow other orders, or give 'd' and 'D'")


def _is_sound(fit: ArimaFit) -> bool:
    """Whether the variances are positive, and no root is near the unit circle."""
    ar, ma, sar, sma = (fit.coef.values[part] for part in fit.orders.parts())
    both = (with_season(a, b, fit.orders.period, 1.0) for a, b in ((-ar, -sar), (ma, sma)))
    inverse_roots = np.concatenate([np.roots([1, *weights]) for weights in both])
    return bool((fit.variances(0) >= 0).all() and (np.abs(inverse_roots) * _LEAST_ROOT <= 1).all())
