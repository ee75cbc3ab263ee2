"""Finds emmeans' functions, and tells its `pairs` from the one that draws."""

from collections.abc import Sequence
from dataclasses import replace

from rstyle import emmeans  # At once, so that the porter knows its methods of the generics.
from rstyle.porter.analysis import library
from rstyle.porter.analysis.tree import is_formula, values_of, with_children
from rstyle.porter.packages.finding import found_in
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name

_DRAWING = n.Name("pairs")


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    if function == _DRAWING:
        return None
    return found_in(emmeans, function, packages, "contrast", "rms")


def with_pairs_of_means(statements: list[n.Node], packages: Sequence[str]) -> list[n.Node]:
    """In a script that uses emmeans, a `pairs` that may be given means is emmeans' own."""
    parts = [part for statement in statements for part in n.walk(statement)]
    named = {*packages, *(part.package for part in parts if isinstance(part, n.Qualified))}
    uses = "emmeans" in named or n.Name("emmeans") in parts
    definitions = (part for part in parts if isinstance(part, n.Binary) and part.left == _DRAWING)
    if not uses or any(isinstance(part.right, n.Function) for part in definitions):
        return statements
    return list(map(_redirected, statements))


def _redirected(node: n.Node) -> n.Node:
    if is_formula(node):
        return node
    node = with_children(node, _redirected)
    if isinstance(node, n.Call) and node.function == _DRAWING and not _only_draws(node):
        return replace(node, function=n.Qualified("emmeans", "pairs"))
    return node


def _only_draws(call: n.Call) -> bool:
    formals = library.required("pairs").formals
    graphical = {*formals.spellings.values(), *formals.passed_on} - {"adj", "type", "x"}
    names = (python_name(arg.name) for arg in call.args if arg.name)
    return any(map(is_formula, values_of(call))) or not graphical.isdisjoint(names)


library.FINDERS.append(_find)
