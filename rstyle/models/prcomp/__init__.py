"""Principal components."""

from rstyle.models.prcomp import reports  # noqa: F401  (registers methods)
from rstyle.models.prcomp.fit import prcomp
from rstyle.models.prcomp.plots import biplot, screeplot

__all__ = ["biplot", "prcomp", "screeplot"]
