"""magrittr's pipes as plain calls."""

from collections.abc import Callable
from dataclasses import replace

from rstyle.porter.analysis.tree import PipedArgument, call_of, is_formula, with_children
from rstyle.porter.writing.code import Unportable
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

Rewriter = Callable[[n.Node], n.Node]

_DOT = n.Name(".")
_WITH_OWN_DOT = words("all_vars any_vars do funs")


def without_pipe(node: n.Node, rewritten: Rewriter) -> n.Node | None:
    """What a pipe stands for, with each new call `rewritten`; None for anything else."""
    match node:
        case n.Binary("%>%", n.Binary("<-", variable, value), target):  # after `%<>%`
            return n.Binary("<-", variable, rewritten(_piped(value, target, rewritten)))
        case n.Binary("%>%", value, target):
            return rewritten(_piped(value, target, rewritten))
        case n.Binary("%<>%", value, target) if isinstance(value, n.Name | n.Member):
            return n.Binary("<-", value, rewritten(_piped(value, target, rewritten)))
        case n.Binary("%T>%", value, target):
            steps = rewritten(_piped(_DOT, target, rewritten)), _DOT
            body = n.Block(tuple(replace(step, start=node.end, end=node.end) for step in steps))
            return n.Call(n.Function((n.Argument(".", None),), body), (n.Argument(None, value),))
        case n.Binary("%$%", frame, body):
            return call_of("with", frame, body)
    return None


def _piped(value: n.Node, target: n.Node, rewritten: Rewriter) -> n.Node:
    """magrittr's pipe: the value goes in place of a dot, or else first."""
    if isinstance(target, n.Name | n.Qualified | n.Paren):
        target = n.Call(target, ())
    uses = sum(node == _DOT for node in _sharing_the_dot(target))
    is_argument = any(arg.value == _DOT for arg in getattr(target, "args", ()))
    is_first_too = isinstance(target, n.Call) and not is_argument
    if uses + is_first_too > 1 and not isinstance(value, n.Name):  # It is computed only once.
        function = n.Function((n.Argument(".", None),), rewritten(_piped(_DOT, target, rewritten)))
        return n.Call(function, (n.Argument(None, value),))
    filled = _with_dot(target, value) if uses else target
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


def _has_own_dot(node: n.Node, is_case: bool) -> bool:
    """A formula has, unless it is a case of `case_when`."""
    is_model = is_formula(node) and not is_case
    return is_model or (isinstance(node, n.Call) and node.name in _WITH_OWN_DOT)


def _holds_cases(node: n.Node, is_case: bool) -> bool:
    return node.name == "case_when" if isinstance(node, n.Call) else is_case


def _sharing_the_dot(node: n.Node, is_case: bool = False) -> list[n.Node]:
    inside = [] if _has_own_dot(node, is_case) else n.children(node)
    is_case = _holds_cases(node, is_case)
    return [node, *(found for child in inside for found in _sharing_the_dot(child, is_case))]


def _with_dot(node: n.Node, value: n.Node, is_case: bool = False) -> n.Node:
    if node == _DOT:
        return value
    if _has_own_dot(node, is_case):
        return node
    return with_children(node, lambda each: _with_dot(each, value, _holds_cases(node, is_case)))
