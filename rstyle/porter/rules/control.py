"""Functions that decide what is evaluated, or ask about the function that calls them."""

from dataclasses import replace

from rstyle.porter.analysis.laziness import has_effects
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import (
    TEST,
    OuterAssignment,
    call_of,
    is_assignment,
    values_of,
    with_children,
)
from rstyle.porter.analysis.usage import Usage, needs_statements, own_nodes, reaches_out
from rstyle.porter.analysis.visibility import Visibility, visibility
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
    if body is None:
        raise Unportable("try() is given no code")
    body = _for_a_function(body, "try", scope)
    function = anonymous(n.Function((), body, start=body.start, end=body.end), scope)
    return call(scope.helper("attempt"), function, *["silent=True"] * is_silent(node))


@handles("invisible")
def _invisible(node: n.Call, scope: Scope) -> Code:
    return expression(next(iter(values_of(node)), n.Constant("NULL")), scope)


@handles("print")
def _print(node: n.Call, scope: Scope) -> Code:
    """Inside an expression, `print` also gives its argument back."""
    if "print" in scope.job.methods:
        return ordinary_call(node, scope, call(scope.helper("printing"), scope.ours("print_")).text)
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
def _delaying(node: n.Call, scope: Scope) -> Code:
    def delayed(arg: n.Argument) -> n.Argument:
        if arg.value is None or arg.name not in (None, "expr", "finally"):
            return arg
        code = _for_a_function(arg.value, str(node.name), scope)
        return replace(arg, value=_as_shown(code, scope) if node.name == "capture.output" else code)

    return ordinary_call(replace(node, args=tuple(map(delayed, node.args))), scope)


def _for_a_function(code: n.Node, caller: str, scope: Scope) -> n.Node:
    """Code that Python must put in a function, where it should still assign the outer variables."""
    for part in own_nodes(code):
        is_return = isinstance(part, n.Call) and part.name == "return"
        if is_return or isinstance(part, n.For | n.Jump):
            raise Unportable(f"the code inside {caller}() returns or has a loop of its own")
    assignments = {id(part) for part in own_nodes(code) if is_assignment(part)}

    def outward(node: n.Node) -> n.Node:
        inner = with_children(node, outward)
        if isinstance(inner, n.Binary) and id(node) in assignments:
            return OuterAssignment("<-", inner.left, inner.right, start=node.start, end=node.end)
        return inner

    if not reaches_out(code):
        return code
    if scope.parent is not None:  # `nonlocal` needs a variable that this function has declared.
        new = Usage([code]).events.keys() - scope.declared.keys() - scope.parameters
        scope.hoisted += [f"{scope.spelling(name)}: object" for name in sorted(new)]
    return outward(code)


def _as_shown(code: n.Node, scope: Scope) -> n.Node:
    """`capture_output` prints whatever its function returns, so that must be only what R shows."""
    if isinstance(code, n.Call) and code.name == "print":
        return n.Verbatim(ordinary_call(code, scope).text)
    if needs_statements(code) and Visibility.SHOWN not in visibility(code, scope):
        return n.Block(
            (code, n.Constant("NULL", start=code.end, end=code.end)), start=code.start, end=code.end
        )
    return code


@handles("ifelse")
def _ifelse(node: n.Call, scope: Scope) -> Code | None:
    """R evaluates only the sides that it needs, which shows if one draws or recurses."""
    values = values_of(node)
    is_in_order = all(
        arg.name in (None, role) for arg, role in zip(node.args, ("test", "yes", "no"))
    )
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
