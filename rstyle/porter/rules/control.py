"""Functions that decide what is evaluated, or ask about the function that calls them."""

from dataclasses import replace

from rstyle.porter.analysis.laziness import has_effects
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import (
    TEST,
    call_of,
    values_of,
)
from rstyle.porter.analysis.usage import reaches_out
from rstyle.porter.rules.arguments import DELAYING
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.rules.definitions import anonymous, missing_flag
from rstyle.porter.rules.dispatch import expression
from rstyle.porter.rules.handlers import is_silent
from rstyle.porter.writing.code import Code, Rank, Unportable, call
from rstyle.syntax import nodes as n


@handles("return")
def _return(node: n.Call, scope: Scope) -> Code:
    raise Unportable("return() ends the function before the expression around it is worked out")


@handles("try")
def _try(node: n.Call, scope: Scope) -> Code:
    body = next((arg.value for arg in node.args if arg.name in (None, "expr")), None)
    if body is None or reaches_out(body):
        raise Unportable(
            "the value of try() is used, and its code assigns, returns or leaves a loop"
        )
    function = anonymous(n.Function((), body, start=body.start, end=body.end), scope)
    return call(scope.helper("attempt"), function, *["silent=True"] * is_silent(node))


@handles("invisible")
def _invisible(node: n.Call, scope: Scope) -> Code:
    return expression(next(iter(values_of(node)), n.Constant("NULL")), scope)


@handles("print")
def _print(node: n.Call, scope: Scope) -> Code:
    """Inside an expression, `print` also gives its argument back."""
    if "print" in scope.job.methods:
        return ordinary_call(node, scope)
    return ordinary_call(node, scope, scope.helper("printed"))


@handles("missing")
def _missing(node: n.Call, scope: Scope) -> Code:
    match values_of(node):
        case [n.Name(name)] if name in scope.defaults:
            return Code(scope.spelling(missing_flag(name)))
        case [n.Name(name)] if name in scope.parameters:
            return Code(f"{scope.spelling(name)} is None", Rank.COMPARISON)
    raise Unportable("missing() is asked about something other than a parameter")


@handles("match.arg")
def _match_arg(node: n.Call, scope: Scope) -> Code | None:
    match node.args:
        case [n.Argument(None, n.Name(name) as value)] if name in scope.defaults:
            return ordinary_call(call_of("match.arg", value, scope.defaults[name]), scope)
    return None


@handles(*DELAYING - {"replicate"})
def _delaying(node: n.Call, scope: Scope) -> Code | None:
    if any(
        arg.value and arg.name in (None, "expr", "finally") and reaches_out(arg.value)
        for arg in node.args
    ):
        raise Unportable(f"the code inside {node.name}() assigns, returns or leaves a loop")
    match node.name, values_of(node):
        case "capture.output", [n.Call(n.Name("print")) as printing]:
            return call(scope.ours("capture_output"), f"lambda: {ordinary_call(printing, scope)}")
    return None


@handles("ifelse")
def _ifelse(node: n.Call, scope: Scope) -> Code | None:
    """R evaluates only the sides that it needs, which shows if one draws or recurses."""
    values = values_of(node)
    is_in_order = [arg.name or role for arg, role in zip(node.args, ("test", "yes", "no"))] == [
        "test",
        "yes",
        "no",
    ]
    if len(values) != 3 or not is_in_order:
        return None
    if any(map(reaches_out, values[1:])):
        return ordinary_call(call_of("ifelse", *_only_as_needed(*values)), scope)
    if not any(has_effects(side, scope) for side in values[1:]):
        return None
    sides = (anonymous(n.Function((), side), scope) for side in values[1:])
    return call(scope.helper("lazy_ifelse"), expression(values[0], scope), *sides)


def _only_as_needed(test: n.Node, yes: n.Node, no: n.Node) -> list[n.Node]:
    """The arguments of `ifelse`, where a side assigns and so cannot be made a function."""
    needs = (call_of("isTRUE", call_of("any", each)) for each in (TEST, n.Unary("!", TEST)))
    sides = (n.If(need, side, n.Constant("NA")) for need, side in zip(needs, (yes, no)))
    return [n.Binary("<-", TEST, test), *sides]


@handles("Recall")
def _recall(node: n.Call, scope: Scope) -> Code | None:
    if scope.function_name is None:
        return None
    return expression(replace(node, function=n.Name(scope.function_name)), scope)
