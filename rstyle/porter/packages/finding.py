"""Finds a function of a module that has an import of its own."""

from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType

from rstyle.porter.analysis import library
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name
from rstyle.topics import topic_of


def found_in(
    module: ModuleType, function: n.Name | n.Qualified, packages: Sequence[str], *rivals: str
) -> library.Provided | None:
    """`function`, if its package is attached, and later than any rival that has the same name."""
    name, spelling = function.name, python_name(function.name)
    if spelling not in module.__all__ or not (topic := topic_of(getattr(module, spelling))):
        return None
    if library.last_attached(function, packages, *topic.packages, *rivals) not in topic.packages:
        return None
    provided = library.described(name, getattr(module, spelling), spelling, module.__name__)
    return provided and replace(
        provided, is_invisible=name in topic.invisible or provided.is_invisible
    )
