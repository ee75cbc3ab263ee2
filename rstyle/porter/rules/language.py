"""Code that computes on code: `eval`, `parse`, `quote`, `substitute` and the parts of a call."""

import re
from dataclasses import replace

from rstyle.porter.analysis.matching import DOTS
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.substitution import substituted, text_variable
from rstyle.porter.analysis.tree import call_of, values_of
from rstyle.porter.analysis.usage import reaches_out
from rstyle.porter.rules.calls import handles
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.workspace import allow_for_new_variables, arguments_of
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse

_QUOTING = ("bquote", "expression", "quote", "substitute")
_ASSIGNING = re.compile(r"<-|->|\bfor\b|^[^(),]*(?<![=!<>])=(?!=)")


@handles("eval")
def _eval(node: n.Call, scope: Scope) -> Code:
    return evaluation(node, scope, show=False)


def evaluation(node: n.Call, scope: Scope, show: bool) -> Code:
    """With `show`, the port prints the value if R would, which only running can tell."""
    given = arguments_of(node, "expr envir")
    options = [expression(value, scope).text for value in given.values()]
    if "expr" not in given:
        raise Unportable("eval() is given no code")
    if packages := scope.workspace.packages:
        options.append(f"packages=[{', '.join(map(string, dict.fromkeys(packages)))}]")
    scope.job.labelled.update(scope.workspace.spellings)
    if scope.parent is None and _may_assign(scope):
        allow_for_new_variables(scope)
        options.append("assigns=True")
    return call(scope.ours("eval_", "rstyle.porter.evaluation"), *options, *["show=True"] * show)


def _may_assign(scope: Scope) -> bool:
    """Whether any of the script's text or quoted code looks like an assignment."""
    calls = (part for part in scope.job.nodes if isinstance(part, n.Call) and part.name in _QUOTING)
    texts = (part.value for part in scope.job.nodes if isinstance(part, n.String))
    return any(map(_ASSIGNING.search, texts)) or any(map(reaches_out, calls))


@handles("parse", "str2expression", "str2lang")
def _parse(node: n.Call, scope: Scope) -> Code:
    given = arguments_of(node, "file n text keep.source" if node.name == "parse" else "text")
    if given.keys() - {"keep.source"} != {"text"}:
        raise Unportable("parse() is given more than a text")
    helper = "quote" if node.name == "str2lang" else "parse_text"
    return call(scope.helper(helper), expression(given["text"], scope))


@handles("quote")
def _quote(node: n.Call, scope: Scope) -> Code:
    if len(values := values_of(node)) != 1:
        raise Unportable("quote() takes one expression")
    return call(scope.helper("quote"), string(deparse(values[0])))


@handles("as.name", "as.symbol")
def _as_name(node: n.Call, scope: Scope) -> Code:
    if len(values := values_of(node)) != 1:
        raise Unportable("as.name() takes one string")
    return call(scope.helper("as_name"), expression(values[0], scope))


@handles("...length")
def _count_of_dots(node: n.Call, scope: Scope) -> Code:
    return call(scope.ours("length"), expression(call_of("list", DOTS), scope))


@handles("%||%")
def _unless_null(node: n.Call, scope: Scope) -> Code:
    first, second = values_of(node)
    if not isinstance(first, n.Name | n.Member | n.Constant):
        raise Unportable("the left side of %||% is computed")
    return expression(n.If(call_of("is.null", first), second, first), scope)


@handles("mget")
def _mget(node: n.Call, scope: Scope) -> Code:
    names = arguments_of(node, "x")["x"]
    each = n.Argument(None, names), n.Argument(None, n.Name("get"))
    plain = n.Argument("simplify", n.Constant("FALSE"))
    return expression(replace(call_of("sapply"), args=(*each, plain)), scope)


@handles("as.character", "deparse", "deparse1")
def _text_of_argument(node: n.Call, scope: Scope) -> Code | None:
    """The caller passes its code for a parameter, beside the value."""
    if (name := substituted(node)) not in scope.parameters:
        return None
    text = Code(scope.spelling(text_variable(str(name))))
    if node.name == "as.character":  # It takes a call apart.
        return call(scope.ours("as_character"), call(scope.helper("quote"), text))
    return text
