"""Themes and their elements."""

import inspect

import numpy as np

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.ggplot import units
from rstyle.porter.ggplot.arguments import (
    Given,
    constant,
    given_to,
    literal,
    settings,
    text_style,
    twin,
    without_finishes,
    written,
)
from rstyle.porter.writing.code import Code, Rank
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_LEADING = {
    "element_line": "colour linewidth linetype lineend",
    "element_rect": "fill colour linewidth linetype",
    "element_text": "family face colour size hjust vjust angle lineheight",
}
_RENAMED = {
    "angle": "rotation",
    "axis_line_x_bottom": "axis_line_x",
    "axis_line_y_left": "axis_line_y",
    "axis_text_x_bottom": "axis_text_x",
    "axis_text_y_left": "axis_text_y",
    "axis_title_x_bottom": "axis_title_x",
    "axis_title_y_left": "axis_title_y",
    "legend_spacing_x": "legend_key_spacing_x",
    "legend_spacing_y": "legend_key_spacing_y",
    "lineheight": "linespacing",
    "panel_margin": "panel_spacing",
}
# plotnine takes these as shares of the page, and other lengths in points.
_OF_THE_PAGE = words("legend_box_spacing panel_spacing panel_spacing_x panel_spacing_y")
_FAMILIES = {"sans": "sans-serif", "mono": "monospace"}
_SIDES = ("top", "right", "bottom", "left")
# Each of these is one of plotnine's themes, with its own size of text and some parts left blank.
_DERIVED = {
    "theme_cowplot": ("theme_classic", 14.0, ""),
    "theme_half_open": ("theme_classic", 14.0, ""),
    "theme_minimal_grid": ("theme_minimal", 14.0, "panel_grid_minor"),
    "theme_test": ("theme_bw", 11.0, "panel_grid"),
}


def theme(node: n.Call, scope: Scope) -> Code:
    """`theme` and `theme_update`."""
    given = _renamed(without_finishes(node, given_to(node), scope))
    if "plot_margin" in given:
        shares = np.resize(units.lengths(given.pop("plot_margin"), units.PAGE_POINTS), 4).tolist()
        given |= {f"plot_margin_{side}": n.Number(x) for side, x in zip(_SIDES, shares)}
    for name, value in given.items():
        given[name] = units.as_number(value, units.PAGE_POINTS if name in _OF_THE_PAGE else 1)
    accepted = inspect.signature(twin("theme")).parameters
    return written(str(node.name), scope, named=settings(given, scope), accepted=accepted)


def whole_theme(node: n.Call, scope: Scope) -> Code:
    """`theme_bw` and its kin."""
    name, size, blank = _DERIVED.get(str(node.name), (str(node.name), None, ""))
    twin(name)
    given = without_finishes(node, given_to(node, "base_size base_family"), scope)
    if size is not None:
        given.setdefault("base_size", given.pop("font_size", n.Number(size)))
    code = written(name, scope, named=settings(_renamed(given), scope))
    if not blank:
        return code
    less = written("theme", scope, named={blank: written("element_blank", scope)})
    return Code(f"{code} + {less}", Rank.SUM)


def element(node: n.Call, scope: Scope) -> Code:
    name, named = str(node.name), {}
    twin(name)
    given = without_finishes(node, given_to(node, _LEADING.get(name, "")), scope)
    if name == "element_text":
        given = text_style(given)
    if "margin" in given:
        named["margin"] = Code(
            literal(dict(zip("trbl", units.lengths(given.pop("margin")))), scope)
        )
    match given.get("size"):
        case n.Call(n.Name("rel"), [n.Argument(_, n.Node() as factor)]):
            usual = units.BASE_POINTS if name == "element_text" else 0.5
            given["size"] = n.Number(round(usual * constant(factor, "rel"), 2))
    return written(name, scope, named=settings(_renamed(given), scope) | named)


def _renamed(given: Given) -> Given:
    for key in given.keys() & {"family", "base_family"}:
        family = constant(given[key], key)
        given[key] = n.String(_FAMILIES.get(family, family))
    return {_RENAMED.get(key, key): value for key, value in given.items()}
