"""R's printout and summary of a clustering around medoids."""

import numpy as np

from rstyle.base import cbind
from rstyle.generics import summary
from rstyle.models.cluster.pam_result import PamFit
from rstyle.objects import Vector, as_vector, report


class PamSummary(PamFit):
    """The fit's components, with a longer printout."""

    r_class = ("summary.pam",)


@summary.register
def _summary(object: PamFit) -> PamSummary:
    """Adds each cluster's spread and isolation, and the silhouette."""
    return PamSummary(**vars(object))


@report.register
def _report(x: PamFit, digits: int | None = None) -> str:
    return "\n".join([*_opening(x, digits), *_closing(x)])


@report.register
def _report_summary(x: PamSummary, digits: int | None = None) -> str:
    lines = [
        *_opening(x, digits),
        "",
        "Numerical information per cluster:",
        report(x.clusinfo, digits),
        "",
        "Isolated clusters:",
        *(f" {kind}-clusters: {_isolated(x, kind)}" for kind in ("L", "L*")),
    ]
    if x.silinfo is not None:
        lines += [
            "",
            "Silhouette plot information:",
            report(x.silinfo["widths"], digits),
            "Average silhouette width per cluster:",
            report(x.silinfo["clus.avg.widths"], digits),
            "Average silhouette width of total data set:",
            report(as_vector(x.silinfo["avg.width"]), digits),
        ]
    if x.diss is not None:
        lines += ["", x.diss.summarised(digits)]
    return "\n".join([*lines, *_closing(x)])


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
