"""Principal components."""

from rstyle.models.prcomp import summary, tidying  # noqa: F401
from rstyle.models.prcomp.cancor import cancor
from rstyle.models.prcomp.cmdscale import cmdscale
from rstyle.models.prcomp.factanal import factanal
from rstyle.models.prcomp.fit import prcomp
from rstyle.models.prcomp.nonmetric_scaling import isoMDS, sammon
from rstyle.models.prcomp.plots import biplot, screeplot
from rstyle.models.prcomp.princomp import princomp
from rstyle.models.prcomp.rotations import promax, varimax
from rstyle.topics import declare_topic

__all__ = [
    "biplot",
    "cancor",
    "cmdscale",
    "factanal",
    "isoMDS",
    "prcomp",
    "princomp",
    "promax",
    "sammon",
    "screeplot",
    "varimax",
]

declare_topic(
    __name__,
    "Principal components",
    methods=["predict.prcomp", "summary.prcomp"],
    calls=["factanal", "princomp"],
)
