"""The importance of each principal component."""

from dataclasses import dataclass, fields

import numpy as np

from rstyle.format.rounding import round_decimals
from rstyle.format.settings import report_digits
from rstyle.generics import summary
from rstyle.models.prcomp.result import PrcompFit
from rstyle.objects import Matrix, report

IMPORTANCE = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class PrcompSummary(PrcompFit):
    """The fit, with each component's share of the variance."""

    importance: Matrix

    r_class = "summary.prcomp"

    def component_names(self) -> tuple[str, ...]:
        return (*super().component_names(), "importance")


@summary.register
def _summary(object: PrcompFit) -> PrcompSummary:
    """Each component's standard deviation and share of the variance, as `importance`."""
    shares = object.variance_shares()
    table = np.vstack([object.sdev.values, round_decimals(np.array([shares, shares.cumsum()]), 5)])
    names = [f"PC{j}" * (j <= object.rotation.shape[1]) for j in range(1, len(shares) + 1)]
    fit = {field.name: getattr(object, field.name) for field in fields(PrcompFit)}
    return PrcompSummary(**fit, importance=Matrix(table, dimnames=[IMPORTANCE, names]))


@report.register
def _report(x: PrcompSummary, digits: int | None = None) -> str:
    kept, total = x.rotation.shape[1], len(x.sdev)
    which = f"first k={kept} (out of {total}) " if kept < total else ""
    table = report(x.importance.r(drop=False)[:, 1:kept], report_digits(digits))
    return f"Importance of {which}components:\n{table}"
