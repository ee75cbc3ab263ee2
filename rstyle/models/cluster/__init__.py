"""Medoids, silhouettes and the gap statistic."""

from rstyle.models.cluster import pam_report, plots, tidying  # noqa: F401
from rstyle.models.cluster.agnes import agnes, diana, pltree
from rstyle.models.cluster.clusplot import clusplot
from rstyle.models.cluster.daisy import daisy
from rstyle.models.cluster.gap import clusGap, maxSE
from rstyle.models.cluster.pam_fit import pam
from rstyle.models.cluster.silhouettes import silhouette, sortSilhouette
from rstyle.topics import declare_topic

__all__ = [
    "agnes",
    "clusGap",
    "clusplot",
    "daisy",
    "diana",
    "maxSE",
    "pam",
    "pltree",
    "silhouette",
    "sortSilhouette",
]

declare_topic(
    __name__,
    "Medoids, silhouettes and the gap statistic",
    packages=["cluster"],
    calls=["clusGap", "pam", "silhouette.default"],
)
