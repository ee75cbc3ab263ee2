"""Functions that are other names for an operator or a function: magrittr's, `as` and `is`.

Scripts give these names to functions of their own too, so the caller must check the scope first.
"""

from rstyle.porter.analysis.tree import call_of, values_of
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_OPERATORS = {"divide_by": "/", "multiply_by": "*", "raise_to_power": "^"}
_BASIC_CLASSES = words("character integer list logical matrix numeric vector")

ALIASES = (*_OPERATORS, "as", "extract2", "is", "use_series")


def without_alias(node: n.Call) -> n.Node | None:
    """What a call of one of the `ALIASES` stands for; None for any other call."""
    if any(arg.name for arg in node.args):
        return None
    match node.name, values_of(node):
        case name, [left, right] if name in _OPERATORS:
            return n.Binary(_OPERATORS[name], left, right)
        case "extract2", [whole, key]:
            return n.Index(whole, (n.Argument(None, key),), double=True)
        case "use_series", [whole, n.Name(part) | n.String(part)]:
            return n.Member(whole, part)
        case "as", [value, n.String(kind)] if kind in _BASIC_CLASSES:
            return call_of(f"as.{kind}", value)
        # Frames and fits pass `is.list`, but are not of that class.
        case "is", [value, n.String(kind)] if kind in _BASIC_CLASSES - {"list"}:
            return call_of(f"is.{kind}", value)
        case "is", [value, class_name]:
            return call_of("inherits", value, class_name)
    return None
