"""Finds mgcv's `gam`, which has an import of its own since the gam package has one too."""

from collections.abc import Sequence
from dataclasses import replace

from rstyle.mgcv import gam  # At once, so that the porter knows its methods of the generics.
from rstyle.porter.analysis import library
from rstyle.syntax import nodes as n

_METHODS = ("anova.gam", "plot.gam", "predict.gam", "residuals.gam", "summary.gam")


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    attached = [function.package] if isinstance(function, n.Qualified) else packages
    # The package that was attached last wins, and one that is attached again keeps its place.
    rivals = [each for each in dict.fromkeys(attached) if each in ("gam", "mgcv")]
    if function.name in _METHODS and "mgcv" in rivals:
        return library.function(function.name.removesuffix(".gam"))
    if function.name != "gam" or rivals[-1:] != ["mgcv"]:
        return None
    provided = library.described("gam", gam, "gam", "rstyle.mgcv")
    return provided and replace(provided, area="models")


library.FINDERS.append(_find)
