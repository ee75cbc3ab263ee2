"""Whether R's prompt prints a value. R knows at run time; the port must know beforehand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Flag, auto
from types import NoneType
from typing import get_args

from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.plots import drawing_call
from rstyle.porter.analysis.s3 import methods_in
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import PROSE, is_assignment, values_of
from rstyle.porter.analysis.usage import own_nodes
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

WINDOWS = words("quartz win.graph windows x11 X11")
"""Each system's own name for `dev.new`."""
_DEEPEST_CALL = 20
_NOTHING = n.Block(())
_FALSE = n.Constant("FALSE"), n.Name("F")
_REPORTING_WHEN_ASKED = frozenset({"options", "palette", "par", "RNGkind"})


class Visibility(Flag):
    """The ways in which an expression may end."""

    SHOWN = auto()
    HIDDEN = auto()
    NOTHING = auto()
    """Hidden, and None in Python."""


def visibility(node: n.Node, scope: Scope, entered: frozenset[str] = frozenset()) -> Visibility:
    found = Visibility(0)
    for last in _endings(node):
        if isinstance(last, n.Call):
            found |= _of_call(last, scope, entered)
        elif isinstance(last, n.Block | n.For | n.While | n.Repeat):
            found |= Visibility.NOTHING
        else:
            found |= Visibility.HIDDEN if is_assignment(last) else Visibility.SHOWN
    return found


def last_expressions(function: n.Function) -> list[n.Node]:
    """Every expression whose value `function` may return."""
    returns = (node for node in own_nodes(function.body) if _is_return(node))
    return [last for node in (function.body, *returns) for last in _endings(node)]


def only_commanded(statements: Sequence[n.Node]) -> set[str]:
    """The functions that a script defines once and calls, but never for what they return."""
    nodes = [node for statement in statements for node in n.walk(statement)]
    loop_bodies = [node.body for node in nodes if isinstance(node, n.For | n.While | n.Repeat)]
    early = [each for node in nodes if isinstance(node, n.Block) for each in node.statements[:-1]]
    endings = (
        last for each in (*statements, *loop_bodies, *early) for last in _endings(each, False)
    )
    commands = Counter(last.name for last in endings if isinstance(last, n.Call) and last.name)
    mentions = Counter(node.name for node in nodes if isinstance(node, n.Name))
    found = {name for name, calls in commands.items() if mentions[name] == calls + 1}
    for generic, methods in methods_in(statements).items():
        found -= {method.name for method in methods}
        if generic in found or mentions[generic] == commands[generic]:
            found |= {
                each.name for each in methods if mentions[each.name] == commands[each.name] + 1
            }
    return found


def _is_return(node: n.Node) -> bool:
    return isinstance(node, n.Call) and node.name == "return"


def _endings(node: n.Node, through_return: bool = True) -> Iterator[n.Node]:
    match node:
        case n.Block([*_, last]):
            yield from _endings(last, through_return)
        case n.If(_, then, otherwise):
            yield from _endings(then, through_return)
            yield from _endings(otherwise or _NOTHING, through_return)
        case n.Call(_, args) if through_return and _is_return(node):
            yield from _endings(args[0].value if args and args[0].value else n.Constant("NULL"))
        case _:
            yield node


def _of_function(function: n.Node, scope: Scope, entered: frozenset[str]) -> Visibility:
    if not isinstance(function, n.Function):
        return _of_call(n.Call(function, ()), scope, entered)
    found = Visibility(0)
    for last in last_expressions(function):
        found |= visibility(last, scope, entered)
        if Visibility.SHOWN in found and drawing_call(last, scope):
            found |= Visibility.NOTHING  # The plot may have been skipped.
    return found


def _of_call(call: n.Call, scope: Scope, entered: frozenset[str]) -> Visibility:
    name = call.name or ""
    values = values_of(call)
    if name in entered or name == "stop":
        return Visibility(0)
    if len(entered) > _DEEPEST_CALL:
        return Visibility.SHOWN | Visibility.NOTHING
    if isinstance(call.function, n.Function):
        return _of_function(call.function, scope, entered)
    if name in scope.job.methods and name != "print":
        return _of_methods(call, scope, entered | {name})
    if isinstance(call.function, n.Name) and (function := scope.definition(name)):
        found = _of_function(function, scope, entered | {name})
        return _as_defined(name, found, scope)
    if name in (PROSE, "assign") or name in WINDOWS:
        return Visibility.NOTHING
    match name, values:
        case "load" | "require" | "requireNamespace", _:
            return Visibility.HIDDEN
        case "eval", _:
            return Visibility.SHOWN | Visibility.NOTHING
        case "invisible", [] | [n.Constant("NULL")]:
            return Visibility.NOTHING
        case "invisible", _:
            return Visibility.HIDDEN
        case ("with", [_, inner]) | ("suppressWarnings", [inner]):
            return visibility(inner, scope, entered)
        case "do.call", [what, *_]:
            named = n.Name(what.value) if isinstance(what, n.String) else what
            return _of_function(named, scope, entered)
        case "tryCatch", _:
            return _of_handled(call, scope, entered)
    return _of_provided(call, scope, is_inside=bool(entered))


def _as_defined(name: str, found: Visibility, scope: Scope) -> Visibility:
    """A function that is never called for its value returns None in place of a hidden one."""
    if Visibility.HIDDEN in found and name in scope.job.commanded:
        return found & ~Visibility.HIDDEN | Visibility.NOTHING
    return found


def _of_methods(call: n.Call, scope: Scope, entered: frozenset[str]) -> Visibility:
    """A generic's value is that of any of the script's methods, or of rstyle's own."""
    provided = scope.provided(call.function)
    if provided and provided.is_invisible:
        return Visibility.HIDDEN
    found = Visibility.SHOWN if provided else Visibility(0)
    for method in scope.job.methods[str(call.name)]:
        found |= _as_defined(method.name, _of_function(method.function, scope, entered), scope)
    return found


def _of_handled(call: n.Call, scope: Scope, entered: frozenset[str]) -> Visibility:
    found = Visibility(0)
    for arg in call.args:
        if arg.value is not None and arg.name != "finally":
            measure = visibility if arg.name in (None, "expr") else _of_function
            found |= measure(arg.value, scope, entered)
    return found


def _is_unnamed_constant(arg: n.Argument) -> bool:
    """Whether an argument is an unnamed string or number, or `c` of such."""
    if isinstance(arg.value, n.Call) and arg.value.name == "c":
        return not arg.name and all(map(_is_unnamed_constant, arg.value.args))
    return not arg.name and isinstance(arg.value, n.Number | n.String)


def _of_provided(call: n.Call, scope: Scope, is_inside: bool) -> Visibility:
    provided = scope.provided(call.function)
    if provided is None:
        # Inside a function the name may be a parameter's, which this scope does not know.
        is_ours = call.name and not is_inside and scope.owner(call.name) is None
        return Visibility.SHOWN if is_ours else Visibility.SHOWN | Visibility.NOTHING
    classes = [kind for first in values_of(call)[:1] for kind in infer(first, scope).classes]
    methods = provided.reached_by(classes) if provided.methods else []
    returns = [provided.methods[kind].returns for kind in methods] or [provided.returns]
    if all(each is None for each in returns) and provided.name != "print":
        return Visibility.NOTHING
    may_label_points = "plot" in provided.name.lower() and NoneType in get_args(provided.returns)
    if may_label_points and not provided.is_invisible:  # It shows those that it labelled, if any.
        return Visibility.SHOWN | Visibility.NOTHING
    if provided.name == "pairs" and not provided.is_invisible:  # emmeans' compares, or else draws.
        return Visibility.SHOWN | Visibility.NOTHING
    is_query = provided.name in _REPORTING_WHEN_ASKED and all(
        arg.name == "no.readonly"
        or (_is_unnamed_constant(arg) and provided.name in ("options", "par"))
        for arg in call.args
    )
    draws_nothing = any(
        (arg.name in ("plot", "plot.it") and arg.value in _FALSE)
        or (arg.name == "plotit" and arg.value in _FALSE and provided.name.lower() == "boxcox")
        or (arg.name == "return.grid" and arg.value in (n.Constant("TRUE"), n.Name("T")))
        for arg in call.args
    )
    is_shown = (
        not provided.is_invisible or is_query or (draws_nothing and provided.name != "qqnorm")
    )
    return Visibility.SHOWN if is_shown else Visibility.HIDDEN
