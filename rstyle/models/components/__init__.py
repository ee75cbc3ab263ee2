"""Principal components."""

from rstyle.models.components import reports  # noqa: F401  (registers methods)
from rstyle.models.components.fit import prcomp
from rstyle.models.components.plots import biplot, screeplot

__all__ = ["biplot", "prcomp", "screeplot"]
