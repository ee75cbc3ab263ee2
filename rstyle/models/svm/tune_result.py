"""What `tune` returns, and its printout."""

from dataclasses import dataclass, fields

import pandas as pd

from rstyle.format.numbers import format_number
from rstyle.generics import glance, summary, tidy
from rstyle.objects import Frame, RList, report
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Tuning(Result):
    """`performances` has a row for each candidate, with its `error` and `dispersion`."""

    r_class = "tune"

    best_parameters: Frame
    best_performance: float
    method: str
    nparcomb: int
    train_ind: RList
    sampling: str
    performances: Frame | None
    best_model: object


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class TuningSummary(Tuning):
    """The same result, with a longer printout."""

    r_class = "summary.tune"


@summary.register
def _summary(object: Tuning) -> TuningSummary:
    """The result of `tune` adds the error of every candidate."""
    return TuningSummary(**{each.name: getattr(object, each.name) for each in fields(object)})


@report.register
def _report(x: Tuning, digits: int | None = None) -> str:
    error = format_number(x.best_performance)
    if x.nparcomb == 1:
        return f"\nError estimation of '{x.method}' using {x.sampling}: {error}\n"
    parts = [
        f"\nParameter tuning of '{x.method}':\n",
        f"- sampling method: {x.sampling} \n",
        f"- best parameters:\n{report(x.best_parameters, row_names=False)}\n",
        f"- best performance: {error} \n",
    ]
    if isinstance(x, TuningSummary) and x.performances is not None:
        parts.append(f"- Detailed performance results:\n{report(x.performances)}\n")
    return "\n".join(parts)


@tidy.register
def _tidy(x: Tuning) -> pd.DataFrame:
    return (x.best_parameters if x.performances is None else x.performances).to_pandas()


@glance.register
def _glance(x: Tuning) -> pd.DataFrame:
    return x.best_parameters.to_pandas().assign(error=x.best_performance).reset_index(drop=True)
