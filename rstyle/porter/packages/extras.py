"""Finds the functions of `rstyle.extras`, once the package that has one is attached."""

from collections.abc import Sequence

from rstyle import extras
from rstyle.porter.analysis import library
from rstyle.porter.packages.finding import found_in
from rstyle.syntax import nodes as n

_RIVALS = {"recode": ("dplyr", "tidyverse"), "some": ("purrr", "tidyverse")}
"""The packages that have another function of the same name."""


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    return found_in(extras, function, packages, *_RIVALS.get(function.name, ()))


library.FINDERS.append(_find)
