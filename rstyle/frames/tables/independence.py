"""`summary` of a table: its size, and Pearson's test that its factors are independent."""

import functools
import math
from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.format.nan import mark_undefined
from rstyle.format.numbers import format_number
from rstyle.format.p_values import format_p_values
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.frames.tables.margins import margin_table, numeric_array
from rstyle.generics import summary
from rstyle.objects import Table, report
from rstyle.results import Result

_LEAST_EXPECTED = 5


@dataclass(frozen=True, repr=False, eq=False)
class TableSummary(Result):
    """A one-way table has no test, and leaves those fields None."""

    n_vars: int
    n_cases: float
    statistic: float | None = None
    parameter: int | None = None
    approx_ok: bool | None = None
    p_value: float | None = None
    call: object = None

    r_class = "summary.table"


@summary.register
def _summary(object: Table) -> TableSummary:
    counts = numeric_array(object)
    cases, call = margin_table(counts), getattr(object, "call", None)
    if counts.ndim < 2:
        return TableSummary(counts.ndim, cases, call=call)
    with np.errstate(all="ignore"):
        shares = [margin_table(counts, axis + 1).values / cases for axis in range(counts.ndim)]
        expected = functools.reduce(np.multiply.outer, shares) * cases
        statistic = mark_undefined(float(((counts.values - expected) ** 2 / expected).sum()))
    df = math.prod(counts.shape) - 1 - sum(extent - 1 for extent in counts.shape)
    p_value = float(scipy.special.chdtrc(df, statistic)) if df else float(statistic <= 0)
    approximates = bool((expected >= _LEAST_EXPECTED).all())
    return TableSummary(counts.ndim, cases, statistic, df, approximates, p_value, call)


@report.register
def _report(x: TableSummary, digits: int | None = None) -> str:
    digits = max(1, settings.digits - 3) if digits is None else digits
    cases = x.n_cases if isinstance(x.n_cases, int) else format_number(x.n_cases)
    lines = [] if x.call is None else [f"Call: {x.call}"]
    lines += [f"Number of cases in table: {cases} ", f"Number of factors: {x.n_vars} "]
    if x.statistic is not None and x.p_value is not None:
        whole_digits = math.log10(x.statistic) if 0 < x.statistic < math.inf else 0
        rounded = round_decimals(x.statistic, max(0, digits - whole_digits))
        (p_value,) = format_p_values([x.p_value], digits, eps=0)
        lines += [
            "Test for independence of all factors:",
            f"\tChisq = {format_number(rounded)}, df = {x.parameter}, p-value = {p_value}",
        ]
        if not x.approx_ok:
            lines.append("\tChi-squared approximation may be incorrect")
    return "\n".join(lines)
