"""Which values may be factors, whose codes R stores in a vector where rstyle stores labels."""

from typing import get_args

from rstyle.objects import Factor
from rstyle.porter.analysis.datasets import factor_columns_of
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.methods import classes_made
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import is_assignment, values_of
from rstyle.porter.analysis.usage import unwrapped
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_MAKING_FACTORS = words("as.factor as.ordered cut factor gl knn knn1 knn.cv ordered relevel")


def may_be_factor(node: n.Node, scope: Scope, seen: frozenset[str] = frozenset()) -> bool:
    """Whether `node` comes from a classifier, or from a factor that the script makes or loads."""
    match node := unwrapped(node):
        case n.Name(name) if name not in seen:
            events = (scope.owner(name) or scope).usage.events.get(name, ())
            return any(x.value and may_be_factor(x.value, scope, seen | {name}) for x in events)
        case n.Index(whole):
            return may_be_factor(whole, scope, seen)
        case n.Member(frame, name) if name not in seen:
            steps = (x for x in scope.job.nodes if isinstance(x, n.Binary) and is_assignment(x))
            values = (
                x.right for x in steps if isinstance(x.left, n.Member) and x.left.name == name
            )
            is_made = any(may_be_factor(value, scope, seen | {name}) for value in values)
            return is_made or name == "class" or _is_factor_of_data_set(frame, name, scope)
        case n.Call(function) if node.name == "predict" and (generic := scope.provided(function)):
            return _may_predict_classes(generic, node, scope)
        case n.Call(function):
            return node.name in _MAKING_FACTORS and scope.provided(function) is not None
    return False


def _is_factor_of_data_set(frame: n.Node, column: str, scope: Scope) -> bool:
    found = scope.dataset(frame.name) if isinstance(frame, n.Name) else None
    return found is not None and column in factor_columns_of(found)


def _may_predict_classes(generic: Provided, call: n.Call, scope: Scope) -> bool:
    known = [kind for fit in values_of(call)[:1] for kind in infer(fit, scope).classes]
    methods = (generic.methods[kind] for kind in generic.reached_by(known or classes_made(scope)))
    return any(Factor in (method.returns, *get_args(method.returns)) for method in methods)
