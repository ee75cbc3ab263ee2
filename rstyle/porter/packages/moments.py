"""Finds the moments package's `skewness` and `kurtosis`, where they hide e1071's."""

from collections.abc import Sequence

from rstyle.porter.analysis import library
from rstyle.porter.support import moments
from rstyle.syntax import nodes as n

_TWINS = {"kurtosis": moments.kurtosis, "skewness": moments.skewness}


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    twin = _TWINS.get(function.name)
    if twin is None or library.last_attached(function, packages, "e1071", "moments") != "moments":
        return None
    return library.described(function.name, twin, function.name, moments.__name__)


library.FINDERS.append(_find)
