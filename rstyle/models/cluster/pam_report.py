"""R's printout and summary of a clustering around medoids."""

from dataclasses import dataclass

import numpy as np

from rstyle.base import cbind
from rstyle.generics import summary
from rstyle.models.cluster.pam_result import PamFit
from rstyle.models.core.fit_summary import FitSummary
from rstyle.objects import Vector, as_vector, report


@dataclass(frozen=True, repr=False, eq=False)
class PamSummary(FitSummary[PamFit]):
    """The fit's components, with a longer printout."""

    r_class = "summary.pam"


@summary.register
def _summary(object: PamFit) -> PamSummary:
    """Adds each cluster's spread and isolation, and the silhouette."""
    return PamSummary(object)


@report.register
def _report(x: PamFit, digits: int | None = None) -> str:
    return "\n".join([*_opening(x, digits), *_closing(x)])


@report.register
def _report_summary(x: PamSummary, digits: int | None = None) -> str:
    fit = x._fit
    lines = [
        *_opening(fit, digits),
        "",
        "Numerical information per cluster:",
        report(fit.clusinfo, digits),
        "",
        "Isolated clusters:",
        *(f" {kind}-clusters: {_isolated(fit, kind)}" for kind in ("L", "L*")),
    ]
    if fit.silinfo is not None:
        lines += [
            "",
            "Silhouette plot information:",
            report(fit.silinfo["widths"], digits),
            "Average silhouette width per cluster:",
            report(fit.silinfo["clus.avg.widths"], digits),
            "Average silhouette width of total data set:",
            report(as_vector(fit.silinfo["avg.width"]), digits),
        ]
    if fit.diss is not None:
        lines += [
            "",
            f"{len(fit.diss)} dissimilarities, summarized :",
            report(summary(Vector(fit.diss.values), digits=5), digits),
            fit.diss.footer(),
        ]
    return "\n".join([*lines, *_closing(fit)])


def _opening(fit: PamFit, digits: int | None) -> list[str]:
    return [
        "Medoids:",
        report(cbind(ID=fit.id_med, _2=fit.medoids), digits),
        "Clustering vector:",
        report(fit.clustering),
        "Objective function:",
        report(fit.objective, digits),
    ]


def _closing(fit: PamFit) -> list[str]:
    return ["", "Available components:", report(as_vector(fit.component_names()))]


def _isolated(fit: PamFit, kind: str) -> str:
    numbers = np.flatnonzero([each == kind for each in fit.isolation]) + 1
    return report(Vector(numbers.astype(str).astype(object), "character"), quote=False)
