"""Rewrites R's shorthands as plainer R, so that the translation has fewer forms to know."""

from dataclasses import replace

from rstyle.porter.analysis import library
from rstyle.porter.analysis.pipes import without_pipe
from rstyle.porter.analysis.switch import branches_for
from rstyle.porter.analysis.tree import (
    MAX_DEPTH,
    START_TIME,
    OuterAssignment,
    Refused,
    call_of,
    is_assignment,
    is_formula,
    is_global_environment,
    is_operator,
    result_of,
    with_children,
)
from rstyle.porter.writing.code import Unportable
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words
from rstyle.syntax.operators import PREFIX

_OPERATOR_FUNCTIONS = {"%in%": "is.element", "%o%": "outer", "%x%": "kronecker"}
_NULL = n.Constant("NULL")
_EAGER = words("head mean print round str summary table")
"""Functions that start by evaluating their first argument, and are given assignments for one."""


def simplified(node: n.Node, depth: int = 0) -> n.Node:
    """`node` without pipes, `switch`, special operators or operators called by name."""
    if is_formula(node):
        return node
    try:
        if depth > MAX_DEPTH:
            raise Unportable(f"more than {MAX_DEPTH} operations lie one inside another")
        inner = depth + (not isinstance(node, n.Argument))
        plain = _rewritten(with_children(node, lambda child: simplified(child, inner)))
    except Unportable as refusal:
        plain = Refused(str(refusal))
    return replace(plain, start=node.start, end=node.end)


def _rewritten(node: n.Node) -> n.Node:
    if plain := without_pipe(node, _rewritten):
        return plain
    match node:
        case n.Binary("%in%", packages, installed) if _asks_what_is_installed(installed):
            return call_of("is.element", packages, packages)
        case n.Call(n.Name("setdiff"), [_, installed]) if _asks_what_is_installed(installed):
            return call_of("character")
        case n.Binary(":", first, n.Call(n.Name("dim"), [_]) as extents):  # R takes the first.
            return n.Binary(":", first, n.Index(extents, (n.Argument(None, n.Number(1.0)),)))
        case n.Call(n.Name(name), args) if any(map(_is_empty_option, args)) and library.function(
            name
        ):
            plain_args = (replace(x, value=_NULL) if _is_empty_option(x) else x for x in args)
            return _rewritten(replace(node, args=tuple(plain_args)))
        case n.Binary("<-" | "=", n.Index() | n.Member(), n.Call(n.Name("c"), ())):
            return replace(node, right=_NULL)
        case n.Binary("%+replace%"):  # ggplot2's other way to add to a theme
            return replace(node, op="+")
        case n.Binary(op, left, right) if op in _OPERATOR_FUNCTIONS:
            return call_of(_OPERATOR_FUNCTIONS[op], left, right)
        case n.Binary(op, left, right) if op[0] == "%" and op not in ("%%", "%/%", "%*%"):
            return replace(call_of(op, left, right), function=n.Name(op))
        case n.Binary("<<-", target, value):
            return OuterAssignment("<-", target, value)
        case n.Binary("<-" | "=", n.Name(), n.Call(n.Name("data"), [only]) as loading) if (
            isinstance(only.value, n.Name | n.String)
        ):  # Its value is the name of the set, not the set.
            name = only.value.name if isinstance(only.value, n.Name) else only.value.value
            return n.Block((loading, replace(node, right=n.String(name))))
        case n.Binary("<-" | "=", n.String(name) as target, value):
            return n.Binary("<-", n.Name(name, start=target.start, end=target.end), value)
        case n.Call(
            n.Name("assign"),
            [n.Argument(_, n.String(name)), n.Argument(_, n.Node() as value), n.Argument(_, place)],
        ) if is_global_environment(place):
            return OuterAssignment("<-", n.Name(name), value)
        case n.If(n.Unary("!", n.Call(n.Name("require")) as loading), _, None):
            return loading
        case n.If(test, then, None) if _asks_what_is_installed(test) or _only_installs(then):
            return n.Call(n.Name("install.packages"), (n.Argument(None, n.Name("...")),))
        case n.Function(_, n.Block(steps) as body) if sum(map(_is_on_exit, n.walk(body))) == 1:
            return replace(node, body=replace(body, statements=_with_cleanup(steps)))
        case n.Index(first) | n.Member(first) if steps := _as_steps(first):
            return _finished(steps, replace(node, target=steps[-1]))
        case n.Call(n.Name(name), [n.Argument(None, n.Node() as first), *others]) if (
            name in _EAGER and (steps := _as_steps(first))
        ):
            return _finished(steps, replace(node, args=(n.Argument(None, steps[-1]), *others)))
        case n.Call(args=args) if node.name == "switch" and args and args[0].value:
            return branches_for(args[0].value, args[1:])
        case n.Call() if node.name and not any(arg.name for arg in node.args):
            return _spelled_out(node.name, [arg.value for arg in node.args]) or node
    return node


def _is_empty_option(arg: n.Argument) -> bool:
    """Whether this is `name = c()`, for which rstyle's functions want None."""
    return bool(arg.name) and arg.value == n.Call(n.Name("c"), ())


def _as_steps(value: n.Node) -> tuple[n.Node, ...]:
    """A value that needs statements in Python, as those and then the value itself."""
    match value:
        case n.Paren(inner):
            return _as_steps(inner)
        case n.Block([_, _, *_] as steps):
            return tuple(steps)
        case n.Binary("<-" | "=", n.Index() | n.Member()):
            return value, result_of(value)
    return ()


def _finished(steps: tuple[n.Node, ...], last: n.Node) -> n.Block:
    return n.Block((*steps[:-1], replace(last, start=steps[-1].start, end=steps[-1].end)))


def _is_on_exit(node: n.Node) -> bool:
    return isinstance(node, n.Call) and node.name == "on.exit" and bool(node.args)


def _with_cleanup(steps: tuple[n.Node, ...]) -> tuple[n.Node, ...]:
    """What follows `on.exit(cleanup)` becomes `tryCatch(..., finally = cleanup)`."""
    for place, step in enumerate(steps[:-1]):
        if isinstance(step, n.Call) and _is_on_exit(step):
            start, end = step.end, steps[-1].end
            rest = n.Argument(None, n.Block(steps[place + 1 :], start=start, end=end))
            args = rest, n.Argument("finally", step.args[0].value)
            return *steps[:place], n.Call(n.Name("tryCatch"), args, start=start, end=end)
    return steps


def _asks_what_is_installed(node: n.Node) -> bool:
    return any(isinstance(x, n.Call) and x.name == "installed.packages" for x in n.walk(node))


def _only_installs(node: n.Node) -> bool:
    steps = node.statements if isinstance(node, n.Block) else (node,)
    return {getattr(step, "name", None) for step in steps} == {"install.packages"}


def _unquoted(arg: n.Argument) -> n.Argument:
    match arg.value:
        case n.Call(n.Name("quote"), [n.Argument(_, code)]):
            return replace(arg, value=code)
        case n.Call(n.Name("as.name"), [n.Argument(_, n.String(name))]):
            return replace(arg, value=n.Name(name))
    return arg


def _spelled_out(name: str, values: list[n.Node | None]) -> n.Node | None:
    """The syntax that a call stands for, if any."""
    match name, values:
        case "suppressMessages" | "suppressPackageStartupMessages" | "force", [n.Node() as value]:
            return value
        case "suppressWarnings", [n.Call(n.Name("library" | "require")) as loading]:
            return loading
        case "suppressWarnings", [n.Binary("<-" | "=") as assignment]:
            return replace(assignment, right=call_of(name, assignment.right))
        case "system.time", [n.Node() as body] if isinstance(
            body, n.Block | n.For
        ) or is_assignment(body):
            now = call_of("proc.time")
            steps = n.Binary("<-", START_TIME, now), body, n.Binary("-", now, START_TIME)
            return n.Block(tuple(replace(step, start=body.start, end=body.end) for step in steps))
        case "as.formula" | "eval" | "formula", [
            n.Index(
                n.Member(fit, "call"), [n.Argument(None, n.Number(2) | n.String("formula"))], True
            )
            | n.Member(n.Member(fit, "call"), "formula")
        ]:
            return call_of("formula", fit)
        case "eval", [n.Call(n.Name("expression" | "quote"), [n.Argument(_, n.Node() as code)])]:
            return code
        case "get", [
            n.Call(n.Name("data"), [n.Argument(_, n.Name(label) | n.String(label)), *_]) as loading
        ]:
            return n.Block((loading, n.Name(label, start=loading.end, end=loading.end)))
        case "do.call", [n.Name(label) | n.String(label), n.Call(n.Name("list"), args)] if any(
            _unquoted(arg) != arg for arg in args
        ):
            return n.Call(n.Name(label), tuple(map(_unquoted, args)))
        case "local", [n.Node() as body]:
            return n.Call(n.Function((), body), ())
        case "assign", [n.String(variable), n.Node() as value]:
            return n.Binary("<-", n.Name(variable), value)
        case "[" | "[[", [n.Node() as target, *subscripts] if subscripts:
            return n.Index(target, tuple(n.Argument(None, s) for s in subscripts), name == "[[")
        case _, [n.Node() as operand] if name in PREFIX:
            return n.Unary(name, operand)
        case _, [n.Node() as left, n.Node() as right] if is_operator(name):
            return _rewritten(n.Binary(name, left, right))
    return None
