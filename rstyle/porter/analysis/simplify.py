"""Rewrites R's shorthands as plainer R, so that the translation has fewer forms to know."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

from rstyle.porter.writing.code import Unportable
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words
from rstyle.syntax.operators import ASSIGNMENTS, PREFIX, infix_rank

MAX_DEPTH = 100
"""How many operations may lie one inside another. Python's own compiler has such a limit."""

_OPERATOR_FUNCTIONS = {"%in%": "is.element", "%o%": "outer", "%x%": "kronecker"}
_MAGRITTR = {"divide_by": "/", "extract2": "[[", "multiply_by": "*", "raise_to_power": "^"}
SWITCH_KEY = "switch key"
"""A function that no script can name: it tells which alternative a `switch` takes."""
SWITCH_VALUE = n.Name("switch value")
"""Holds that answer. Nothing outside the `switch` reads it, so it may be local to a lambda."""
START_TIME = n.Name("start time")
"""Holds the clock's reading while `system.time` runs its code."""
TEST = n.Name("ifelse test")
"""Holds the test of an `ifelse` whose sides assign."""
HIDDEN_VARIABLES = SWITCH_VALUE, START_TIME, TEST
CALL_PART = "part of a call"
"""A function that no script can name: `$` or `[[` on the call that a fit keeps."""
OF_CLASS = "of the class"
"""A function that no script can name: it gives a value back, if that has the class."""
COMPONENT = "component or null"
"""A function that no script can name: R's `$`, where NULL is wanted for what is not there."""
PROSE = "inline prose"
"""A function that no script can name: it shows a paragraph of a document, with its values."""

_BASIC_CLASSES = ("character", "integer", "list", "logical", "matrix", "numeric", "vector")
_EAGER = words("head mean print round str summary table")
"""Functions that start by evaluating their first argument, and are given assignments for one."""
_WITH_OWN_DOT = words("all_vars any_vars do funs")
_DOT, _RECALL = n.Name("."), n.Name("Recall")
_NULL = n.Constant("NULL")


@dataclass(frozen=True)
class Refused(n.Node):
    """Stands for R that has no twin, so that only the statement around it is abandoned."""

    reason: str


@dataclass(frozen=True, eq=False)
class OuterAssignment(n.Binary):
    """`<<-`. Python writes it as a plain assignment, once the variable is declared."""


@dataclass(frozen=True)
class PipedArgument(n.Argument):
    """The value on the left of `%>%`. R's printouts show it as a dot."""


def is_formula(node: n.Node | None) -> bool:
    return isinstance(node, n.Binary | n.Unary) and node.op == "~"


def is_assignment(node: n.Node | None) -> bool:
    return isinstance(node, n.Binary) and node.op in ASSIGNMENTS


def result_of(assignment: n.Binary) -> n.Node:
    """An assignment's value is its right side, which is not to be computed twice."""
    is_plain = isinstance(assignment.right, n.Name | n.Number | n.String | n.Constant)
    return assignment.right if is_plain else assignment.left


def is_global_environment(node: n.Node | None) -> bool:
    return node in (n.Name(".GlobalEnv"), n.Call(n.Name("globalenv"), ()), n.Number(1))


def call_of(name: str, *values: n.Node) -> n.Call:
    """A call of R's own function `name`, whatever the script has defined."""
    return n.Call(n.Qualified("base", name), tuple(n.Argument(None, value) for value in values))


def values_of(node: n.Call) -> list[n.Node]:
    return [arg.value for arg in node.args if arg.value is not None]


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


def with_children(node: n.Node, change: Callable[[n.Node], n.Node]) -> n.Node:
    changed: dict[str, Any] = {}
    for part in fields(node):
        value = getattr(node, part.name)
        if isinstance(value, n.Node | tuple):
            changed[part.name] = (
                tuple(map(change, value)) if isinstance(value, tuple) else change(value)
            )
    return replace(node, **changed)


def _rewritten(node: n.Node) -> n.Node:
    match node:
        case n.Binary("%>%", n.Binary("<-", variable, value), target):  # after `%<>%`
            return n.Binary("<-", variable, _rewritten(_piped(value, target)))
        case n.Binary("%>%", value, target):
            return _rewritten(_piped(value, target))
        case n.Binary("%<>%", value, target) if isinstance(value, n.Name | n.Member):
            return n.Binary("<-", value, _rewritten(_piped(value, target)))
        case n.Binary("%T>%", value, target):
            steps: tuple[n.Node, ...] = _rewritten(_piped(_DOT, target)), _DOT
            body = n.Block(tuple(replace(step, start=node.end, end=node.end) for step in steps))
            return n.Call(n.Function((n.Argument(".", None),), body), (n.Argument(None, value),))
        case n.Binary("%$%", frame, body):
            return call_of("with", frame, body)
        case n.Binary("%in%", packages, installed) if _asks_what_is_installed(installed):
            return call_of("is.element", packages, packages)
        case n.Call(n.Name("setdiff"), [_, installed]) if _asks_what_is_installed(installed):
            return call_of("character")
        case n.Binary(op, left, right) if op in _OPERATOR_FUNCTIONS:
            return call_of(_OPERATOR_FUNCTIONS[op], left, right)
        case n.Binary(op, left, right) if op[0] == "%" and op not in ("%%", "%/%", "%*%"):
            return replace(call_of(op, left, right), function=n.Name(op))
        case n.Binary("<<-", target, value):
            return OuterAssignment("<-", target, value)
        case n.Binary("<-" | "=", n.String(name) as target, value):
            return n.Binary("<-", n.Name(name, start=target.start, end=target.end), value)
        case n.Binary("<-" | "=", n.Name(name), n.Function() as function):
            return replace(node, right=_with_name(function, _RECALL, n.Name(name)))
        case n.Member(n.Member(_, "call") as kept, name):
            return call_of(CALL_PART, kept, n.String(name))
        case n.Index(n.Member(_, "call") as kept, [n.Argument(None, n.Node() as key)], True):
            return call_of(CALL_PART, kept, key)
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
            return _branches(args[0].value, args[1:])
        case n.Call() if node.name and not any(arg.name for arg in node.args):
            return _spelled_out(node.name, [arg.value for arg in node.args]) or node
    return node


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


def _spelled_out(name: str, values: list[n.Node | None]) -> n.Node | None:
    """The syntax that a call stands for, if any."""
    name = _MAGRITTR.get(name, name)
    match name, values:
        case "use_series", [n.Node() as whole, n.Name(part) | n.String(part)]:
            return n.Member(whole, part)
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
            n.Call(
                n.Qualified(_, part),
                [n.Argument(_, n.Member(fit)), n.Argument(_, n.Number(2) | n.String("formula"))],
            )
        ] if part == CALL_PART:
            return call_of("formula", fit)
        case "eval", [n.Call(n.Name("expression" | "quote"), [n.Argument(_, n.Node() as code)])]:
            return code
        case "as", [n.Node() as value, n.String(kind)] if kind in _BASIC_CLASSES:
            return call_of(f"as.{kind}", value)
        case "is", [n.Node() as value, n.String(kind)] if kind in _BASIC_CLASSES:
            return call_of(f"is.{kind}", value)
        case "is", [n.Node() as value, n.Node() as kind]:
            return call_of("inherits", value, kind)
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


def is_operator(name: str) -> bool:
    return name not in ("", "sign", "->", "->>", "|>") and infix_rank(name) > 0


def _piped(value: n.Node, target: n.Node) -> n.Node:
    """magrittr's pipe: the value goes in place of a dot, or else first."""
    if isinstance(target, n.Name | n.Qualified | n.Paren):
        target = n.Call(target, ())
    uses = sum(node == _DOT for node in _sharing_the_dot(target))
    is_argument = any(arg.value == _DOT for arg in getattr(target, "args", ()))
    is_first_too = isinstance(target, n.Call) and not is_argument
    if uses + is_first_too > 1 and not isinstance(value, n.Name):  # It is computed only once.
        function = n.Function((n.Argument(".", None),), _rewritten(_piped(_DOT, target)))
        return n.Call(function, (n.Argument(None, value),))
    filled = _with_name(target, _DOT, value) if uses else target
    if not isinstance(filled, n.Call):
        if not uses:
            raise Unportable("a pipe needs a call on its right")
        return filled
    if is_argument:
        marked = (
            PipedArgument(new.name, new.value) if old.value == _DOT else new
            for old, new in zip(getattr(target, "args", ()), filled.args)
        )
        return replace(filled, args=tuple(marked))
    return replace(filled, args=(PipedArgument(None, value), *filled.args))


def _has_own_dot(node: n.Node) -> bool:
    return is_formula(node) or (isinstance(node, n.Call) and node.name in _WITH_OWN_DOT)


def _sharing_the_dot(node: n.Node) -> list[n.Node]:
    inside = [] if _has_own_dot(node) else n.children(node)
    return [node, *(found for child in inside for found in _sharing_the_dot(child))]


def _with_name(node: n.Node, name: n.Name, value: n.Node) -> n.Node:
    """`node` with `value` in place of `name`, outside formulas and their like."""
    if node == name:
        return value
    if _has_own_dot(node) or name not in n.walk(node):
        return node
    return with_children(node, lambda child: _with_name(child, name, value))


def _branches(subject: n.Node, alternatives: tuple[n.Argument, ...]) -> n.Node:
    """`switch` as a chain of `if`s."""
    if len(alternatives) > MAX_DEPTH // 2:
        raise Unportable(f"switch() has more than {MAX_DEPTH // 2} alternatives")
    by_name = any(arg.name for arg in alternatives) and not isinstance(subject, n.Number)
    current = again = subject
    if not isinstance(subject, n.String if by_name else n.Number):
        # The first test keeps the key for the others.
        labels = [n.String(arg.name or "") for arg in alternatives if by_name]
        again = SWITCH_VALUE
        current = n.Paren(n.Binary("<-", again, call_of(SWITCH_KEY, subject, *labels)))
    keys: list[n.Node] = []
    branches, result = [], None
    for number, arg in enumerate(alternatives, 1):
        if by_name and not arg.name:
            result, keys = arg.value, []
            continue
        keys.append(n.String(str(arg.name)) if by_name else n.Number(float(number)))
        if arg.value is not None:
            branches.append((_is_among(current, keys), arg.value))
            current, keys = again, []
    for test, value in reversed(branches):
        result = n.If(test, value, result, start=value.start, end=value.end)
    return result or _NULL


def _is_among(value: n.Node, keys: list[n.Node]) -> n.Node:
    if len(keys) == 1:
        return n.Binary("==", value, keys[0])
    return call_of("is.element", value, call_of("c", *keys))
