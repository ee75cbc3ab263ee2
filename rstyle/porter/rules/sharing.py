"""R copies on assignment and Python shares. The port copies where the difference could show."""

from rstyle.porter.analysis.facts import UNKNOWN, Facts, Form, changed
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import call_of, values_of
from rstyle.porter.analysis.usage import unwrapped
from rstyle.porter.analysis.visibility import last_expressions
from rstyle.porter.writing.code import Code, call
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

ELSEWHERE = ""
"""Stands for a holder that is no variable of the script's, such as a list or a fit."""

_PASSING = words("""
    append c drop droplevels factor I identity invisible list na.omit noquote print setNames
    structure suppressWarnings unclass unlist unname
""")


def may_return_its_argument(name: str) -> bool:
    return name in _PASSING or name.startswith("as.")


def holders(node: n.Node, scope: Scope) -> set[str]:
    """The variables that may hold the very object that `node` gives, or one inside it."""
    node = unwrapped(node)
    if infer(node, scope).is_(Form.SCALAR | Form.NULL | Form.FUNCTION):
        return set()
    match node:
        case n.Name(name) | n.Binary("<-" | "=", n.Name(name)):
            return {name}
        case n.Member():
            return {ELSEWHERE}  # A write to a column would change its frame.
        case n.Index(target, _, True):
            return set() if infer(target, scope).is_(Form.CELLS) else {ELSEWHERE}
        case n.If(_, then, otherwise):
            return holders(then, scope) | (holders(otherwise, scope) if otherwise else set())
        case n.Call():
            return _holders_of_result(node, scope)
    return set()


def _holders_of_result(node: n.Call, scope: Scope) -> set[str]:
    values = values_of(node)
    provided = scope.provided(node.function)
    if provided is not None and not may_return_its_argument(provided.name):
        # An extractor such as coef() may give the fit's own vector.
        is_extractor = values and infer(values[0], scope).form & (Form.LIST | Form.RESULT)
        return {ELSEWHERE} if is_extractor and not provided.name.startswith("set.") else set()
    if node.name == "c":
        values = [value for value in values if infer(value, scope).form & Form.LIST]
        return {ELSEWHERE} if values else set()
    found = {name for value in values for name in holders(value, scope)}
    if provided is None:
        function = scope.definition(node.name or "")
        results = last_expressions(function) if function else []
        found |= {ELSEWHERE, *(result.name for result in results if isinstance(result, n.Name))}
    return found


def kept_apart(
    name: str, value: n.Node, code: Code, offset: int, scope: Scope
) -> tuple[Code, Facts]:
    """What to assign to `name` so that changes to it, or to another variable, stay their own."""
    facts = infer(value, scope)
    change = scope.usage.next_change(name, offset)
    if change is not None:
        is_nothing = unwrapped(value) in (n.Constant("NULL"), n.Call(n.Name("c"), ()))
        if is_nothing and (isinstance(change, n.Member) or getattr(change, "double", False)):
            if _may_stay_null(name, change, offset, scope):
                return call(scope.helper("NullList")), UNKNOWN
            return call(scope.ours("list_")), Facts(Form.LIST)
        if facts.is_(Form.SCALAR | Form.NULL):
            cells = [code] if facts.is_(Form.SCALAR) else []
            return call(scope.ours("c"), *cells), facts.but(form=Form.VECTOR)
        if not facts.is_(Form.OBJECT):
            return call(scope.helper("copy_of"), code), changed(facts)
    others = holders(value, scope) - {name}
    is_outer = name in scope.job.assigned_from_inside
    if others and (
        change or is_outer or any(scope.usage.next_change(other, offset) for other in others)
    ):
        return call(scope.helper("copy_of"), code), facts
    return code, facts


def _may_stay_null(name: str, change: n.Node, offset: int, scope: Scope) -> bool:
    """Whether the script asks if the variable is NULL, or fills it only in some branch."""
    branches = (node for node in scope.job.nodes if isinstance(node, n.If))
    return call_of("is.null", n.Name(name)) in scope.job.nodes or any(
        offset <= branch.start <= change.start < branch.end for branch in branches
    )
