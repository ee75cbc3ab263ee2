"""Where a comparison may meet a single text, which Python would not compare as R does."""

from typing import get_args

from rstyle.porter.analysis.facts import Form, Kind
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.analysis.usage import unwrapped
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_PASSING_ON = words("ifelse max min unlist unname")


def may_be_text(node: n.Node, scope: Scope) -> bool:
    """Whether `node` may be a Python string. What the script does sums with cannot be one."""
    facts = infer(node := unwrapped(node), scope)
    if Form.SCALAR not in facts.form or Kind.TEXT not in facts.kind:
        return False
    match node:
        case n.Call(function) if provided := scope.provided(function):
            if provided.name in _PASSING_ON:
                return any(may_be_text(value, scope) for value in values_of(node))
            return facts.kind is Kind.TEXT or str in get_args(provided.returns)
        case n.Member(_, name):  # A column is no string, but an element of a list may be.
            return name in scope.job.element_names
    return node not in scope.usage.in_arithmetic
