"""Facets, titles, themes, coordinates and positions."""

import inspect

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import values_of
from rstyle.porter.ggplot.aesthetics import among_columns
from rstyle.porter.ggplot.arguments import (
    constant,
    given_to,
    setting,
    settings,
    text_style,
    title,
    twin,
    written,
)
from rstyle.porter.writing.code import Code, Unportable, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.parser import parse_script

_LEADING = {
    "arrow": "angle length",
    "coord_cartesian": "xlim ylim",
    "coord_equal": "ratio",
    "coord_fixed": "ratio",
    "coord_flip": "xlim ylim",
    "element_line": "colour linewidth linetype",
    "element_rect": "fill colour linewidth linetype",
    "element_text": "family face colour size",
    "position_dodge": "width",
    "position_dodge2": "width",
    "position_fill": "vjust",
    "position_jitter": "width height",
    "position_nudge": "x y",
    "position_stack": "vjust",
}
_RENAMED = {"seed": "random_state", "angle": "rotation"}
_FAMILIES = {"sans": "sans-serif", "mono": "monospace"}


def facets(node: n.Call, scope: Scope) -> Code:
    is_grid = node.name == "facet_grid"
    given = given_to(node, "rows cols" if is_grid else "facets nrow ncol scales")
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
    if isinstance(labeller := given.get("labeller"), n.Name):
        twin(labeller.name)
        given["labeller"] = n.String(labeller.name)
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
    given = given_to(node, {"labs": "", "ggtitle": "label subtitle"}.get(name, "label"))
    named = {key: title(value, scope) for key, value in given.items()}
    unnamed = [named.pop("label")] if "label" in named else []
    return written(name, scope, *unnamed, named=named)


def theme(node: n.Call, scope: Scope) -> Code:
    """`theme` and `theme_update`."""
    named = settings(given_to(node), scope)
    accepted = inspect.signature(twin("theme")).parameters
    return written(str(node.name), scope, named=named, accepted=accepted)


def by_keyword(node: n.Call, scope: Scope) -> Code:
    """Any function whose arguments need only plotnine's names and values."""
    name = str(node.name)
    twin(name)
    given = given_to(node, "base_size base_family" if "theme" in name else _LEADING.get(name, ""))
    named = {}
    if name == "element_text":
        given = text_style(given)
        if "margin" in given:
            named["margin"] = _margin(given.pop("margin"), scope)
    if name != "arrow":
        given = {_RENAMED.get(key, key): value for key, value in given.items()}
    for key in given.keys() & {"family", "base_family"}:
        family = constant(given[key], key)
        given[key] = n.String(_FAMILIES.get(family, family))
    return written(name, scope, named=settings(given, scope) | named)


def _margin(node: n.Node, scope: Scope) -> Code:
    if not (isinstance(node, n.Call) and node.name == "margin"):
        raise Unportable(f"plotnine has no margin like {deparse(node)}")
    sides = given_to(node, "t r b l unit")
    if sides.pop("unit", n.String("pt")) != n.String("pt"):
        raise Unportable("a margin is not in points")
    pairs = (f"{string(side)}: {setting(side, size, scope)}" for side, size in sides.items())
    return Code(f"{{{', '.join(pairs)}}}")
