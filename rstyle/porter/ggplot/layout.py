"""Facets, titles, coordinates and positions."""

import inspect
from dataclasses import replace

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.ggplot import units
from rstyle.porter.ggplot.aesthetics import among_columns
from rstyle.porter.ggplot.arguments import (
    given_to,
    ours,
    settings,
    title,
    twin,
    without,
    without_finishes,
    written,
)
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.parser import parse_script

_LEADING = {
    "arrow": "angle length",
    "coord_cartesian": "xlim ylim",
    "coord_equal": "ratio",
    "coord_fixed": "ratio",
    "coord_flip": "xlim ylim",
    "coord_polar": "theta start direction",
    "position_dodge": "width",
    "position_dodge2": "width",
    "position_fill": "vjust",
    "position_jitter": "width height",
    "position_nudge": "x y",
    "position_stack": "vjust",
}
_RENAMED = {"seed": "random_state"}


def facets(node: n.Call, scope: Scope) -> Code:
    is_grid = node.name == "facet_grid"
    leading = "rows cols scales space" if is_grid else "facets nrow ncol scales"
    given = without_finishes(node, given_to(node, f"{leading} shrink labeller"), scope)
    first = given.pop("rows" if is_grid and "rows" in given else "facets", None)
    if isinstance(first, n.String) and "~" in first.value:
        (first,) = parse_script(first.value).statements
    sides = {"rows": first, "cols": given.pop("cols", None)}
    match first:
        case n.Binary("~", rows, cols):
            sides = {"rows": rows, "cols": cols}
        case n.Unary("~", cols):
            sides = {"rows": None, "cols": cols}
    variables = {name: _variables(side, scope) for name, side in sides.items()}
    if isinstance(style := given.get("labeller"), n.Name) and not scope.owner(style.name):
        twin(style.name)
        given["labeller"] = n.String(style.name)
    named = settings(given, scope)
    if not is_grid:
        every = _listed(variables["rows"] + variables["cols"])
        return written("facet_wrap", scope, every, named=named)
    lists = {name: _listed(codes) for name, codes in variables.items() if codes}
    return written("facet_grid", scope, named=lists | named)


def _variables(side: n.Node | None, scope: Scope) -> list[Code]:
    match side:
        case None | n.Name("."):
            return []
        case n.Binary("+" | "*", left, right):
            return _variables(left, scope) + _variables(right, scope)
        case n.Call() if side.name in ("vars", "c"):
            return [code for value in values_of(side) for code in _variables(value, scope)]
        case n.String(name):
            return [Code(string(name))]
    return [among_columns(side, scope)]


def _listed(codes: list[Code]) -> Code:
    return codes[0] if len(codes) == 1 else Code(f"[{', '.join(map(str, codes))}]")


def titles(node: n.Call, scope: Scope) -> Code:
    """`labs`, `ggtitle`, `xlab` and `ylab`."""
    name = str(node.name)
    if name == "labs":  # R passes over what is unnamed, and what names no aesthetic.
        node = replace(node, args=tuple(arg for arg in node.args if arg.name))
    given = given_to(node, {"labs": "", "ggtitle": "label subtitle"}.get(name, "label"))
    if name == "labs":
        unused = given.keys() - inspect.signature(twin(name)).parameters
        given = without(node, given, unused, "ggplot2 has no use for", scope)
    named = {key: title(value, scope) for key, value in given.items()}
    unnamed = [named.pop("label")] if "label" in named else []
    return written(name, scope, *unnamed, named=named)


def by_keyword(node: n.Call, scope: Scope) -> Code:
    """Any function whose arguments need only plotnine's names and values."""
    name = str(node.name)
    twin(name)
    given = without_finishes(node, given_to(node, _LEADING.get(name, "")), scope)
    if "length" in given:
        given["length"] = units.as_number(given["length"], units.POINTS_PER_INCH)
    given = {_RENAMED.get(key, key): value for key, value in given.items()}
    return written(name, scope, named=settings(given, scope))


def labeller(node: n.Call, scope: Scope) -> Code:
    """`labeller` and `as_labeller`, whose named vectors become dicts."""
    given = given_to(node, "x" * (node.name == "as_labeller"))
    named = {name: _labels_by_value(value, scope) for name, value in given.items()}
    if node.name == "as_labeller":
        return written("as_labeller", scope, named=named)
    columns = [arg.name or "" for arg in node.args]
    renamers = {
        column.replace(".", "") if column in (".rows", ".cols", ".default") else column: code
        for column, code in zip(columns, named.values())
    }
    return written("labeller", scope, named=renamers, accepted=renamers)


def _labels_by_value(node: n.Node, scope: Scope) -> Code:
    if isinstance(node, n.Name) and node.name in ("label_both", "label_value"):
        return Code(scope.ours(node.name, "plotnine"))
    return call(ours("as_relabelling", scope), expression(node, scope))
