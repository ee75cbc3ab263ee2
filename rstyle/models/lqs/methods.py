"""The printout and the tables of a resistant regression."""

import pandas as pd

from rstyle.format.numbers import format_numbers
from rstyle.format.settings import report_digits
from rstyle.generics import glance, tidy
from rstyle.models.core.tidying import one_row
from rstyle.models.lm.reports import coefficient_lines
from rstyle.models.lqs.lqs import ResistantFit
from rstyle.objects import report


@report.register
def _report(x: ResistantFit, digits: int | None = None) -> str:
    digits = report_digits(digits)
    scales = " ".join(format_numbers(x.scale.values, digits))
    lines = ["Call:", str(x.call), "", *coefficient_lines(x, digits)]
    return "\n".join([*lines, "", f"Scale estimates {scales} ", ""])


@tidy.register
def _tidy(x: ResistantFit) -> pd.DataFrame:
    """A row for each coefficient."""
    return pd.DataFrame({"term": list(x.training.names), "estimate": x.beta})


@glance.register
def _glance(x: ResistantFit) -> pd.DataFrame:
    """The criterion, and the scale of the residuals that are not outliers."""
    return one_row(crit=x.crit, sigma=x.scale.values[1], nobs=len(x.training))
