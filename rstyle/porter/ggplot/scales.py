"""Scales, their limits and their guides."""

import mizani.bounds
import mizani.breaks
import mizani.labels

import rstyle.ggplot as support
from rstyle.graphics.colours.viridis import COLOUR_MAPS
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.ggplot.arguments import (
    NULL,
    Given,
    constant,
    converted,
    given_to,
    is_constant,
    literal,
    setting,
    settings,
    title,
    twin,
    without,
    without_finishes,
    written,
)
from rstyle.porter.ggplot.names import with_colour_map
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import Code, comment, string
from rstyle.syntax import nodes as n

# matplotlib lacks these two, and has others of like colours.
_NEAREST_MAPS = {"F": "magma", "rocket": "magma", "G": "viridis", "mako": "viridis"}
_BREAKS = {
    "breaks_extended": "breaks_extended",
    "breaks_log": "breaks_log",
    "breaks_pretty": "breaks_extended",
    "breaks_width": "breaks_width",
    "pretty_breaks": "breaks_extended",
}
_FORMATS = {
    "comma": "label_comma",
    "dollar": "label_dollar",
    "number": "label_number",
    "percent": "label_percent",
    "scientific": "label_scientific",
}


def scale(node: n.Call, scope: Scope) -> Code:
    name = str(node.name).replace("colour", "color").replace("linewidth", "size")
    _, aesthetic, kind = [*name.split("_", 2), ""][:3]
    given = given_to(node, _leading(aesthetic, kind))
    given.pop("space", None)  # Its only value is "Lab".
    if "n_breaks" in given:
        count = n.Argument(None, given.pop("n_breaks"))
        given["breaks"] = n.Call(n.Name("breaks_extended"), (count,))
    if "solid" in given:
        given["unfilled"] = n.Constant("FALSE" if constant(given.pop("solid"), "solid") else "TRUE")
    if kind == "continuous" and given.get("type") == n.String("viridis"):
        del given["type"]
        name, kind = name.replace(kind, "viridis_c"), "viridis_c"
    if kind == "viridis":  # The viridis package's own.
        is_discrete = constant(given.pop("discrete", n.Constant("FALSE")), "discrete")
        kind += "_d" if is_discrete else "_c"
        name = name.replace("viridis", kind)
    if "transform" in given:
        given["trans"] = given.pop("transform")
    if kind in ("viridis_c", "viridis_d"):
        given = without(node, given, ("alpha", "begin", "end"), "drawn without", scope)
        option = constant(given.pop("option", n.String("D")), "option")
        if option in _NEAREST_MAPS:
            option = _NEAREST_MAPS[option]
            scope.hoisted.append(comment(f"{node.name}(): drawn in {option}, the nearest colours"))
        is_reversed = constant(given.pop("direction", n.Number(1.0)), "direction") < 0
        given["cmap_name"] = n.String(COLOUR_MAPS.get(option, option) + "_r" * is_reversed)
        name = with_colour_map(name)
    elif kind == "continuous" and aesthetic in ("color", "fill"):
        name = name.replace(kind, "gradient")
    named = {key: _argument(key, value, aesthetic, scope) for key, value in given.items()}
    return written(name, scope, named=named)


def _leading(aesthetic: str, kind: str) -> str:
    """The arguments that R takes by position, or by an abbreviation."""
    if kind == "manual":
        return "name labels limits values breaks"
    if aesthetic in ("x", "y") and kind != "discrete":
        return "name breaks minor_breaks n_breaks labels limits expand"
    return "name breaks labels limits" + " palette" * (kind in ("brewer", "distiller"))


def _argument(name: str, node: n.Node, aesthetic: str, scope: Scope) -> Code:
    match name:
        case "name":
            return title(node, scope)
        case "values" if aesthetic in ("alpha", "size"):
            return converted(support.as_plain, node, scope, by_name=True)
        case "values" | "na_value":
            return setting(aesthetic, node, scope, **{"by_name": True} if name == "values" else {})
        case "breaks" | "minor_breaks" | "labels" if node == NULL:
            return Code("False")
        case "breaks" | "minor_breaks" if isinstance(node, n.Call) and node.name in _BREAKS:
            arguments = settings(given_to(node, "n"), scope).values()
            return written(_BREAKS[node.name], scope, *arguments, module=mizani.breaks)
        case "limits" if node == n.Name("rev"):
            return Code("lambda levels: levels[::-1]")
        case "oob" if isinstance(node, n.Name | n.Qualified):
            twin(function := node.name.removeprefix("oob_"), mizani.bounds)
            return Code(scope.ours(function, "mizani.bounds"))
        case "trans" if (
            isinstance(node, n.Call) and not node.args and not scope.provided(node.function)
        ):
            return Code(string(str(node.name).removesuffix("_trans").removeprefix("transform_")))
        case "breaks" | "minor_breaks":
            return converted(support.as_limits, node, scope)
        case "labels":
            return _labels(node, scope)
        case "expand" if isinstance(node, n.Call) and node.name in ("expansion", "expand_scale"):
            return _expansion(given_to(node, "mult add"), scope)
        case "guide" if _is_none(node):
            return Code("None")
    return setting(name, node, scope)


def _labels(node: n.Node, scope: Scope) -> Code:
    """Text, or one of the scales package's formats."""
    function = node.function if isinstance(node, n.Call) else node
    if isinstance(function, n.Name | n.Qualified) and not scope.owner(function.name):
        style = function.name.removeprefix("label_").removesuffix("_format")
        if style in _FORMATS and (function is node or style != function.name):
            named = settings(given_to(node, "accuracy"), scope) if isinstance(node, n.Call) else {}
            return written(_FORMATS[style], scope, named=named, module=mizani.labels)
    return converted(support.as_labels, node, scope)


def _expansion(given: Given, scope: Scope) -> Code:
    mult, add = (constant(given.get(name, n.Number(0.0)), name) for name in ("mult", "add"))
    (low_mult, high_mult), (low_add, high_add) = (
        each if isinstance(each, list) else [each, each] for each in (mult, add)
    )
    return Code(literal((low_mult, low_add, high_mult, high_add), scope))


def _is_none(guide: n.Node) -> bool:
    return guide in (n.String("none"), n.Constant("FALSE"), n.Name("F"))


def limits(node: n.Call, scope: Scope) -> Code:
    """`xlim` and `ylim`, which take their limits one by one or together."""
    values = values_of(node)
    together = values[0] if len(values) == 1 else n.Call(n.Name("c"), node.args)
    code = converted(support.as_limits, together, scope)
    return written(str(node.name), scope, Code(code.text[1:-1]) if is_constant(together) else code)


def named_limits(node: n.Call, scope: Scope) -> Code:
    """`lims` and `expand_limits`."""
    named = {name: converted(support.as_limits, x, scope) for name, x in given_to(node).items()}
    return written(str(node.name), scope, named=named, accepted=named)


def guides(node: n.Call, scope: Scope) -> Code:
    given = {name: n.String("none") if _is_none(x) else x for name, x in given_to(node).items()}
    return written("guides", scope, named={k: expression(x, scope) for k, x in given.items()})


def guide(node: n.Call, scope: Scope) -> Code:
    given, named = without_finishes(node, given_to(node, "title"), scope), {}
    if "title" in given:
        named["title"] = title(given.pop("title"), scope)
    if isinstance(looks := given.get("override_aes"), n.Call) and looks.name == "list":
        del given["override_aes"]
        pairs = (f"{string(name)}: {x}" for name, x in settings(given_to(looks), scope).items())
        named["override_aes"] = Code(f"{{{', '.join(pairs)}}}")
    return written(str(node.name), scope, named=named | settings(given, scope))
