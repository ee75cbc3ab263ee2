"""The arguments of a layer's statistic that are models or functions."""

from dataclasses import replace

from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import simplified
from rstyle.porter.analysis.tree import is_formula, values_of
from rstyle.porter.ggplot.arguments import (
    NULL,
    Given,
    constant,
    ours,
)
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.quoting import quoted
from rstyle.porter.writing.code import Code, Unportable, call, identifier, keyword_arguments, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.parser import parse
from rstyle.tidyverse.core.expressions import as_function

_METHODS = (None, "auto", "gam", "glm", "lm", "loess", "nls", "rlm")
_SUMMARIES = {"fun": "fun_y", "fun_min": "fun_ymin", "fun_max": "fun_ymax"}
_PLAIN_FORMULAS = (None, "y ~ x", "y~x", "NULL")


def smoothing_arguments(given: Given, scope: Scope) -> dict[str, Code]:
    """plotnine fits a straight line itself. R's formulas and families need R's models."""
    model, formula = given.pop("method", NULL), given.pop("formula", NULL)
    is_function = isinstance(model, n.Name | n.Qualified) and not scope.owner(model.name)
    method = getattr(model, "name", None) if is_function else constant(model, "method")
    if method not in _METHODS:
        raise Unportable(f"geom_smooth() has no method {method} in Python")
    options = _listed(given.pop("method_args", None), scope)
    if method == "gam":
        method, formula = _spline(formula, options, scope)
    is_plain = (
        formula.value if isinstance(formula, n.String) else deparse(formula)
    ) in _PLAIN_FORMULAS
    if is_plain and not options and method in (None, "auto", "lm", "loess"):
        return {"method": Code(string(method))} if method else {}
    code = (
        quoted(formula, scope, has_data=True) if is_formula(formula) else expression(formula, scope)
    )
    name = string("loess" if method in (None, "auto") else method)
    parts = [name, *[code.text] * (not is_plain), *keyword_arguments(options.items())]
    return {"method": call(ours("smoother", scope), *parts)}


def _spline(formula: n.Node, options: dict[str, Code], scope: Scope) -> tuple[str, n.Node]:
    """A gam has one smooth term, whose knots join the `options`, or none, and is then a glm."""
    match parse(formula.value) if isinstance(formula, n.String) else formula:
        case n.Binary(
            "~", n.Name("y"), n.Call(n.Name("s"), [n.Argument(None, n.Name("x")), *rest])
        ):
            knots = next((arg.value for arg in rest if arg.name == "k"), None)
        case n.Constant("NULL"):
            knots = None
        case other if not any(isinstance(x, n.Call) and x.name == "s" for x in n.walk(other)):
            return "glm", formula
        case _:
            raise Unportable("geom_smooth() has only the gam y ~ s(x) in Python")
    if options:
        raise Unportable("geom_smooth() has no options for a gam in Python")
    options |= {"k": expression(knots, scope)} if knots else {}
    return "gam", NULL


def function_arguments(given: Given, stat: str, scope: Scope) -> dict[str, Code]:
    """The arguments of `stat_function` and `stat_summary` that are, or go to, functions."""
    named = {}
    for name in [name for name in given if name.startswith("fun") or name == "args"]:
        value = given.pop(name)
        if name == "args" and isinstance(value, n.Call) and not any(a.name for a in value.args):
            named[name] = Code(
                f"({''.join(f'{expression(x, scope)}, ' for x in values_of(value))})"
            )
        elif name.endswith("args"):
            pairs = (f"{string(key)}: {code}" for key, code in _listed(value, scope).items())
            named[name] = Code(f"{{{', '.join(pairs)}}}")
        elif name == "fun_data":
            is_name = isinstance(value, n.Name) and not scope.owner(value.name)
            named[name] = Code(string(deparse(value) if is_name else constant(value, name)))
        else:
            function = n.Name(value.value) if isinstance(value, n.String) else value
            ours = name if stat == "function" else _SUMMARIES.get(name, name)
            named[ours] = expression(with_lambda_spelled_out(function), scope)
    return named if named or stat == "function" else {"fun_data": Code('"mean_se"')}


def _listed(node: n.Node | None, scope: Scope) -> dict[str, Code]:
    """The items of a `list()` of arguments."""
    if node is None:
        return {}
    if not (isinstance(node, n.Call) and node.name in ("list", "c")):
        raise Unportable("a list of a function's arguments is computed")
    if not all(arg.name for arg in node.args):
        raise Unportable("a list of a function's arguments has one without a name")
    return {identifier(str(a.name)): expression(a.value, scope) for a in node.args if a.value}


def with_lambda_spelled_out(node: n.Node) -> n.Node:
    """`~ .x + 1` as the function that it stands for."""
    if isinstance(node, n.Unary) and is_formula(node):
        return as_function(replace(node, operand=simplified(node.operand)))
    return node
