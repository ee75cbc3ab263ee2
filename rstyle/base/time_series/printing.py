"""R's printout of a time series: a calendar, or its span and then its values."""

import numpy as np

from rstyle.base.constants import month_abb
from rstyle.base.time_series.series import ColumnSeries, MultipleSeries, Timed, TimeSeries, Timing
from rstyle.format.cells import format_cells
from rstyle.format.numbers import format_number, format_numbers
from rstyle.objects import Matrix, report

_QUARTERLY, _MONTHLY = 4, 12


@report.register(TimeSeries)
@report.register(MultipleSeries)
def _report(x: Timed, digits: int | None = None, *, calendar: bool | None = None) -> str:
    has_periods = len(x.timing.unit_and_period()) == 2
    if calendar is None:
        calendar = x.timing.frequency in (_QUARTERLY, _MONTHLY)
    calendar = calendar and has_periods and x.timing.frequency > 1
    cells = x.untimed()
    if isinstance(cells, Matrix):
        rows = dates(x) if calendar else format_numbers(x.times())
        cells = cells.with_dimnames([rows, cells.dimnames[1]], None)
    elif calendar:
        return report(_calendar(x, digits), quote=False, right=True)
    elif isinstance(x, ColumnSeries):
        cells = x.as_column()
    heading = [] if calendar else _span(x)
    return "\n".join([*heading, report(cells, digits, quote=False)])


def _span(x: Timed) -> list[str]:
    return [
        "Time Series:",
        f"Start = {_moment(x.timing)} ",
        f"End = {_moment(x.last)} ",
        f"Frequency = {format_number(x.timing.frequency, 15)} ",
    ]


def _moment(timing: Timing) -> str:
    parts = [format_number(part, 15) for part in timing.unit_and_period()]
    return parts[0] if len(parts) == 1 or timing.frequency == 1 else f"c({', '.join(parts)})"


def _period_names(frequency: int, quarter: str) -> list[str]:
    if frequency == _MONTHLY:
        return list(month_abb)
    return [f"{quarter if frequency == _QUARTERLY else 'p'}{i + 1}" for i in range(frequency)]


def _years_and_periods(x: Timed) -> tuple[np.ndarray, np.ndarray]:
    frequency = round(x.timing.frequency)
    return np.divmod(np.rint(x.times() * frequency).astype(np.int64), frequency)


def dates(x: Timed) -> list[str]:
    """Each time as "Jan 2020" or "2020 Q1"."""
    names = _period_names(frequency := round(x.timing.frequency), "Q")
    return [
        f"{names[period]} {year}" if frequency == _MONTHLY else f"{year} {names[period]}"
        for year, period in zip(*_years_and_periods(x))
    ]


def _calendar(x: Timed, digits: int | None) -> Matrix:
    """A row to a year. A series within one year shows only its own periods."""
    years, periods = _years_and_periods(x)
    names = _period_names(round(x.timing.frequency), "Qtr")
    grid = np.full((years[-1] - years[0] + 1, len(names)), "", dtype=object)
    grid[years - years[0], periods] = format_cells(x.values, x.kind, digits)
    shown = periods if len(grid) == 1 else range(len(names))
    rows = [str(year) for year in range(years[0], years[-1] + 1)]
    return Matrix(grid[:, shown], "character", [rows, [names[i] for i in shown]])
