"""`forecast`: predictions with their intervals, in one form for every model."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, doubles, numeric_matrix, wrong_type
from rstyle.base.time_series.printing import dates
from rstyle.base.time_series.series import ColumnSeries, Timed, TimeSeries, timed
from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.forecast.arima import name_of, regressor_names, regressors
from rstyle.forecast.box_cox import InvBoxCox
from rstyle.format.numbers import format_number, format_numbers
from rstyle.generics import fitted, observed, predict, residuals
from rstyle.models.arima.fit import ArimaFit
from rstyle.models.core.p_values import critical_value
from rstyle.models.holt_winters.fit import HoltWintersFit
from rstyle.models.lm.result import LinearFit
from rstyle.objects import Frame, Matrix, Vector, report
from rstyle.objects.labels import as_labels
from rstyle.objects.rlist import Tabular
from rstyle.results import Result
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike


@Tabular.register
@dataclass(frozen=True, repr=False, eq=False)
class Forecast(Result):
    """`mean` has the forecasts, and `lower` and `upper` a column for each `level`."""

    method: str
    model: ArimaFit | HoltWintersFit | LinearFit
    level: Vector
    mean: Vector
    lower: Matrix | TimeSeries
    upper: Matrix | TimeSeries
    x: Vector
    fitted: Vector
    residuals: Vector
    _newdata: DataLike | None = None
    r_class = "forecast"

    def limits(self) -> np.ndarray:
        """The lower and the upper limits, by level and then by forecast."""
        return np.reshape([doubles(self.lower), doubles(self.upper)], (2, len(self.level), -1))

    def tabulated(self) -> Frame:
        """The table that it prints."""
        columns = [("Point Forecast", Vector(self.mean.values))]
        for level, low, high in zip(map(format_number, self.level.values), *self.limits()):
            columns += [(f"Lo {level}", Vector(low)), (f"Hi {level}", Vector(high))]
        return Frame.of(columns, as_labels(_row_names(self.mean)))


@generic_function
def forecast(object: object, *args: object, **kwargs: object) -> Forecast:
    """Forecast from a model, with an interval for each `level` in percent.

    Parameters
    ----------
    object : the result of `Arima`, `auto_arima`, `arima`, `HoltWinters` or `lm`
    *args, **kwargs
        The arguments of its method. `h` counts the periods: by default two cycles, or else 10.

    Examples
    --------
    >>> from rstyle.forecast import auto_arima
    >>> forecast(auto_arima(data("WWWusage")), 1, level=90)
        Point Forecast    Lo 90    Hi 90
    101       218.8805 213.6802 224.0808
    """
    raise wrong_type(object, "object", "an arima, HoltWinters or lm fit (rstyle has no ets)")


@forecast.register
def _arima(
    object: ArimaFit,
    h: NumberLike | None = None,
    level: VectorLike = (80, 95),
    *,
    xreg: MatrixLike | None = None,
) -> Forecast:
    """`xreg` has the regressors in the periods to come, and then sets `h`."""
    names, x, levels = regressor_names(object), object.x, np.sort(_percentages(level))
    has_drift = names[:1] == ["drift"]
    if (xreg is None) == (len(names) > has_drift):
        raise RError("give 'xreg' for a model that has regressors, and for no other")
    steps = _horizon(h, object.orders.period) if xreg is None else len(numeric_matrix(xreg, "xreg"))
    pred, se = predict(object, steps, regressors(xreg, len(x) + np.arange(steps), has_drift))
    reach = np.outer(se.values, [critical_value(each / 100, np.inf) for each in levels])
    table = pred.values[:, None] + np.column_stack([np.zeros(steps), -reach, reach])
    if (power := getattr(object, "lambda_", None)) is not None:
        table = InvBoxCox(table.ravel(), power).values.reshape(table.shape)
    parts = _following(x, levels, table)
    return Forecast(name_of(object), object, *parts, x, fitted(object), object.residuals)


@forecast.register
def _holt_winters(
    object: HoltWintersFit, h: NumberLike | None = None, level: VectorLike = (80, 95)
) -> Forecast:
    x, levels = object.x, _percentages(level)
    steps = _horizon(h, x.timing.frequency)
    each = np.array([predict(object, steps, True, percent / 100).values.T for percent in levels])
    parts = _following(x, levels, np.vstack([each[0, 0], each[:, 2], each[:, 1]]).T)
    path = np.append(np.full(len(x) - len(object.fitted), np.nan), object.fitted.values[:, 0])
    errors = x.with_values(x.values - path)
    return Forecast("HoltWinters", object, *parts, x, x.with_values(path), errors)


@forecast.register
def _linear(
    object: LinearFit, newdata: DataLike | None = None, *, level: VectorLike = (80, 95)
) -> Forecast:
    """A prediction interval for each row of `newdata`."""
    if newdata is None:
        raise RError("a linear model needs 'newdata', with the predictors to forecast from")
    levels, mean = _percentages(level), predict(object, newdata)
    mean = mean.with_names(_row_names(Vector(mean.values)))
    each = [predict(object, newdata, interval="prediction", level=p / 100).values for p in levels]
    lower, upper = (Matrix(np.array(each)[:, :, j].T, dimnames=[mean.names, None]) for j in (1, 2))
    past = observed(object), fitted(object), residuals(object)
    return Forecast(
        "Linear regression model", object, Vector(levels), mean, lower, upper, *past, newdata
    )


def _horizon(h: NumberLike | None, period: float) -> int:
    return count((2 * period if period > 1 else 10) if h is None else h, "h", least=1)


def _percentages(level: VectorLike) -> np.ndarray:
    levels = doubles(level, "level")
    if not (len(levels) and ((levels > 0) & (levels <= 99.99)).all()):
        raise RError("'level' must have percentages, above 0 and up to 99.99")
    return levels * (100 if levels.max() < 1 else 1)


def _following(
    x: Timed, levels: np.ndarray, table: np.ndarray
) -> tuple[Vector, TimeSeries, Matrix | TimeSeries, Matrix | TimeSeries]:
    """The levels, and as series a table's forecasts, its lower limits and its upper ones."""
    timing, names = x.last.later(1), [f"{format_number(level)}%" for level in levels]
    lower, upper = (
        timed(Matrix(side, dimnames=[None, names]), timing)
        if len(names) > 1
        else ColumnSeries.of(side[:, 0], timing, names[0])
        for side in np.hsplit(table[:, 1:], 2)
    )
    return Vector(levels), timed(Vector(table[:, 0]), timing), lower, upper


def _row_names(mean: Vector) -> list[str]:
    if not isinstance(mean, Timed):
        return [str(i + 1) for i in range(len(mean))]
    if (frequency := mean.timing.frequency) in (4, 12):
        return dates(mean)
    times = mean.times()
    is_whole = np.allclose(times, times.round(), rtol=0)
    return format_numbers(times, nsmall=0 if is_whole else max(round(np.log10(frequency)) + 1, 2))


@fitted.register
def _fitted(object: Forecast) -> Vector:
    return object.fitted


@residuals.register
def _residuals(object: Forecast) -> Vector:
    return object.residuals


@report.register
def _report(x: Forecast, digits: int | None = None) -> str:
    return report(x.tabulated())  # R too passes over `digits`.
