"""Finds mgcv's `gam`, which has an import of its own since the gam package has one too."""

from collections.abc import Sequence
from dataclasses import replace

from rstyle.mgcv import gam  # At once, so that the porter knows its methods of the generics.
from rstyle.porter.analysis import library
from rstyle.syntax import nodes as n

_METHODS = ("anova.gam", "plot.gam", "predict.gam", "residuals.gam", "summary.gam")


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    if function.name in _METHODS and library.last_attached(function, packages, "mgcv"):
        return library.function(function.name.removesuffix(".gam"))
    if function.name != "gam" or library.last_attached(function, packages, "gam", "mgcv") != "mgcv":
        return None
    provided = library.described("gam", gam, "gam", "rstyle.mgcv")
    return provided and replace(provided, area="models")


library.FINDERS.append(_find)
