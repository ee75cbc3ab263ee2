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


def _has_own_dot(node: n.Node) -> bool:
    is_model = is_formula(node) and not _takes_a_column_of_the_dot(node)
    return is_model or (isinstance(node, n.Call) and node.name in _WITH_OWN_DOT)


def _takes_a_column_of_the_dot(formula: n.Node) -> bool:
    """Whether this is a case such as `.$x > 0 ~ "up"`. purrr's `~ .$x` has a dot of its own."""
    if not isinstance(formula, n.Binary) or isinstance(formula.left, n.Member):
        return False
    return any(isinstance(part, n.Member) and part.target == _DOT for part in n.walk(formula.left))


def _sharing_the_dot(node: n.Node) -> list[n.Node]:
    inside = [] if _has_own_dot(node) else n.children(node)
    return [node, *(found for child in inside for found in _sharing_the_dot(child))]


def _with_dot(node: n.Node, value: n.Node) -> n.Node:
    if node == _DOT:
        return value
    return node if _has_own_dot(node) else with_children(node, lambda each: _with_dot(each, value))
