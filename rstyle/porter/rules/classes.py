"""The script's own S3 generics and methods."""

from rstyle.porter.analysis.facts import FUNCTION
from rstyle.porter.analysis.matching import DOTS
from rstyle.porter.analysis.s3 import Method, is_generic, is_operator_method
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.rules.calls import handles
from rstyle.porter.rules.definitions import definition
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.names import python_name


def defined(name: str, function: n.Function, scope: Scope) -> list[str]:
    """`name <- function(...) ...`, which may be a generic or a method."""
    if scope.parent is not None:
        return definition(name, function, scope)
    if is_operator_method(name):
        raise Unportable("a method for an operator or a bracket has no twin")
    if is_generic(function):
        scope.workspace.generics.add(name)
        return [f"{scope.define(name, FUNCTION)} = {call(scope.ours('generic'), string(name))}"]
    methods = (each for of_generic in scope.job.methods.values() for each in of_generic)
    method = next((each for each in methods if each.function is function), None)
    if method is None:
        return definition(name, function, scope)
    generic, opening = _generic_of(method, scope), []
    if method.generic not in scope.workspace.generics:
        if scope.binds(method.generic):
            raise Unportable(f"{name} is a method, but {method.generic} is no generic here")
        opening = [f"{generic} = {call(scope.ours('generic'), generic)}"]
        scope.workspace.generics.add(method.generic)
    decorator = f"@{generic}.method({string(method.r_class)})"
    return [*opening, decorator, *definition(name, function, scope, method)]


def _generic_of(method: Method, scope: Scope) -> str:
    is_own = scope.top.binds(method.generic)
    return scope.spelling(method.generic) if is_own else python_name(method.generic)


@handles("NextMethod")
def _next_method(node: n.Call, scope: Scope) -> Code:
    method = scope.method
    if method is None or any(not isinstance(arg.value, n.String) for arg in node.args):
        raise Unportable("NextMethod() ports only in a method, and with no further arguments")
    first, *others = (str(param.name) for param in method.function.params)
    if set(others) - {DOTS.name} or first in scope.usage.events:
        raise Unportable("NextMethod() would pass on arguments as they were before the call")
    following = call(f"{_generic_of(method, scope)}.after", string(method.r_class)).text
    return call(following, scope.spelling(first), *["*args", "**kwargs"] * bool(others))


@handles("UseMethod")
def _use_method(node: n.Call, scope: Scope) -> Code:
    raise Unportable("UseMethod() ports only as the whole body of a function at top level")
