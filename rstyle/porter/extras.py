"""Finds the functions of `rstyle.extras`, once the package that has one is attached."""

from collections.abc import Sequence
from dataclasses import replace

from rstyle import extras
from rstyle.porter.analysis import library
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name
from rstyle.topics import topic_of

_RIVALS = {"recode": ("dplyr", "tidyverse"), "some": ("purrr", "tidyverse")}
"""The packages that have another function of the same name."""


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    name, spelling = function.name, python_name(function.name)
    if spelling not in extras.__all__ or not (topic := topic_of(getattr(extras, spelling))):
        return None
    owner = library.last_attached(function, packages, *topic.packages, *_RIVALS.get(name, ()))
    if owner not in topic.packages:
        return None
    provided = library.described(name, getattr(extras, spelling), spelling, extras.__name__)
    return (
        replace(provided, is_invisible=True) if provided and name in topic.invisible else provided
    )


library.FINDERS.append(_find)
