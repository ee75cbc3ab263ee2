"""The arguments of ggplot2's functions, under plotnine's names and as plotnine's values."""

import inspect
import math
from collections.abc import Callable, Collection, Mapping
from types import ModuleType
from typing import Any

import plotnine

import rstyle.ggplot as support
from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.matching import DOTS, Formals, match
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.usage import unwrapped
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.writing.code import (
    Code,
    Unportable,
    call,
    comment,
    identifier,
    keyword_arguments,
    string,
)
from rstyle.syntax import nodes as n
from rstyle.syntax.names import r_name, words

Given = dict[str, n.Node]
"""A call's arguments, by plotnine's names."""
NULL = n.Constant("NULL")

_SYNONYMS = {
    "bg": "fill",
    "cex": "size",
    "col": "color",
    "linewidth": "size",
    "lty": "linetype",
    "lwd": "size",
    "pch": "shape",
}
_COLOURS = ("color", "colors", "fill", "high", "low", "mid", "outlier_color")
_TUPLES = ("expand", "legend_justification", "legend_position", "legend_position_inside")
_CONVERSIONS: dict[str, Callable[..., object]] = {
    "limits": support.as_limits,
    "range": support.as_limits,
    "xlim": support.as_limits,
    "ylim": support.as_limits,
    "linetype": support.as_linetype,
    "outlier_shape": support.as_shape,
    "shape": support.as_shape,
}
_CONVERSIONS |= dict.fromkeys(_COLOURS, support.as_colour)
# These change where a label or a gap falls, or how a stroke ends, and never what is shown.
_FINISHES = words("""
    align axis barheight barwidth base_line_size base_rect_size check_overlap clip inherit_blank
    keyheight keywidth label_position legend_text_align legend_title_align linemitre outlier_fill
    staplewidth strip_placement strip_position switch title_hjust title_position title_vjust
""")
_FACES = {"plain": 1, "bold": 2, "italic": 3, "bold.italic": 4}


def given_to(node: n.Call, leading: str = "") -> Given:
    """Match a call's arguments. `leading` names those that R also takes by position."""
    names = leading.split()
    formals = Formals({name: identifier(name) for name in names}, names, takes_named=True)
    if any(arg.value == DOTS for arg in node.args):
        raise Unportable(f"{node.name}() is passed `...`")
    passed = match(str(node.name), node.args, formals, keeps_names=False)
    return {in_plotnines_words(str(each.role)): unwrapped(each.value) for each in passed}


def ggplot2_call(origin: n.Call, name: str, /, *values: n.Node, **named: n.Node) -> n.Call:
    """A call of one of ggplot2's functions, as a part of what `origin` abbreviates."""
    args = [(None, value) for value in values] + list(named.items())
    arguments = tuple(n.Argument(*arg) for arg in args)
    return n.Call(n.Qualified("ggplot2", name), arguments, start=origin.start, end=origin.end)


def in_plotnines_words(argument: str) -> str:
    name = argument.replace("colour", "color")
    return _SYNONYMS.get(name, name)


def without(node: n.Call, given: Given, names: Collection[str], reason: str, scope: Scope) -> Given:
    """`given` less some arguments, which a comment names."""
    if dropped := [f"`{r_name(name)}`" for name in given if name in names]:
        scope.hoisted.append(comment(f"{node.name}(): {reason} {', '.join(dropped)}"))
    return {name: value for name, value in given.items() if name not in names}


def without_finishes(node: n.Call, given: Given, scope: Scope) -> Given:
    """`given` less the fine points of style that plotnine has no setting for."""
    return without(node, given, _FINISHES, "drawn without", scope)


def _home(name: str, module: ModuleType) -> ModuleType:
    """rstyle has a few of the parts that plotnine lacks."""
    return module if name in module.__all__ or name not in support.__all__ else support


def twin(name: str, module: ModuleType = plotnine) -> Any:
    """plotnine's function of this name."""
    module = _home(name, module)
    if name not in module.__all__:
        raise Unportable(f"plotnine has no {name}()")
    return getattr(module, name)


def written(
    name: str,
    scope: Scope,
    *unnamed: Code,
    named: Mapping[str, Code] | None = None,
    accepted: Collection[str] | None = None,
    module: ModuleType = plotnine,
) -> Code:
    """A call of one of plotnine's functions, which by default accepts what its signature names."""
    function, named = twin(name, module), named or {}
    accepted = inspect.signature(function).parameters if accepted is None else accepted
    if lacking := [keyword for keyword in named if keyword not in accepted]:
        raise Unportable(f"plotnine's {name}() has no argument '{lacking[0]}'")
    return call(
        scope.ours(name, _home(name, module).__name__), *unnamed, *keyword_arguments(named.items())
    )


def settings(given: Given, scope: Scope) -> dict[str, Code]:
    """Each argument's value, converted as its name requires."""
    return {name: setting(name, value, scope) for name, value in given.items()}


def setting(name: str, node: n.Node, scope: Scope, **options: bool) -> Code:
    if name in _TUPLES and isinstance(node, n.Call) and node.name == "c":
        return converted(support.as_limits, node, scope)
    if name in _CONVERSIONS and not _is_ggplot_call(node, scope):
        return converted(_CONVERSIONS[name], node, scope, **options)
    is_ready = infer(node, scope).is_(Form.SCALAR | Form.FUNCTION) and not is_constant(node)
    if is_ready or _is_ggplot_call(node, scope):
        return expression(node, scope)
    return converted(support.as_plain, node, scope)


def converted(convert: Callable[..., object], node: n.Node, scope: Scope, **options: bool) -> Code:
    """The converted value itself if it is constant, and otherwise the call that converts it."""
    if node == NULL:
        return Code("None")
    if not is_constant(node):
        keywords = (f"{name}={value}" for name, value in options.items())
        return call(ours(convert.__name__, scope), expression(node, scope), *keywords)
    try:
        return Code(literal(convert(evaluate(node), **options), scope))
    except RError as error:
        raise Unportable(str(error)) from None


def ours(name: str, scope: Scope) -> str:
    return scope.ours(name, support.__name__)


def is_constant(node: n.Node) -> bool:
    match node:
        case n.Unary("-", operand) | n.Paren(operand):
            return is_constant(operand)
        case n.Call(n.Name("c"), args):
            return all(arg.value is not None and is_constant(arg.value) for arg in args)
    return isinstance(node, n.Number | n.String | n.Constant)


def constant(node: n.Node, name: str) -> Any:
    """The value of an argument that decides how the call is written."""
    if node in (n.Name("T"), n.Name("F")):
        return node == n.Name("T")
    if not is_constant(node):
        raise Unportable(f"'{name}' is computed, and plotnine spells it differently")
    return None if node == NULL else support.as_plain(evaluate(node))


def literal(value: object, scope: Scope) -> str:
    match value:
        case str():
            return string(value)
        case float() if not math.isfinite(value):
            return "-" * (value < 0) + scope.ours("Inf")
        case float():
            return repr(value).removesuffix(".0")
        case dict():
            pairs = (f"{string(key)}: {literal(each, scope)}" for key, each in value.items())
            return f"{{{', '.join(pairs)}}}"
        case list() | tuple():
            items = ", ".join(literal(each, scope) for each in value)
            return (
                f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
            )
    return repr(value)


def title(node: n.Node, scope: Scope) -> Code:
    """The text of a title. NULL removes one."""
    if node == NULL or (isinstance(node, n.Call) and node.name == "element_blank"):
        return Code('""')
    return (
        expression(node, scope)
        if isinstance(node, n.String)
        else converted(support.as_text, node, scope)
    )


def text_style(given: Given, prefix: str = "") -> Given:
    """`given` with R's justification and font face in matplotlib's words."""
    changed = dict(given)
    for name, ours, sides in (("hjust", "ha", "left right"), ("vjust", "va", "bottom top")):
        if name in changed:
            share, (low, high) = constant(changed.pop(name), name), sides.split()
            if isinstance(share, int | float):
                share = low if share < 0.25 else high if share > 0.75 else "center"
            share = "center" if share in ("inward", "outward", "centre") else share
            if share not in (low, high, "center", "middle"):
                raise Unportable(f"plotnine has no {name} of {share!r}")
            changed[ours] = n.String(share.replace("middle", "center"))
    if f"{prefix}face" in changed:
        face = constant(changed.pop(f"{prefix}face"), "face")
        number = _FACES.get(face, face)
        changed[f"{prefix}weight"] = n.String("bold" if number in (2, 4) else "normal")
        if number in (3, 4):
            changed[f"{prefix}style"] = n.String("italic")
    return changed


def _is_ggplot_call(node: n.Node, scope: Scope) -> bool:
    provided = scope.provided(node.function) if isinstance(node, n.Call) else None
    return provided is not None and provided.area == "ggplot"
