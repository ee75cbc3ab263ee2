"""Where `$` names something that is not there, and the script goes on to show R's NULL.

Elsewhere the port raises, since that NULL would vanish into a sum or a frame in silence.
"""

from dataclasses import replace

from rstyle.porter.analysis.datasets import columns_of
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import COMPONENT, call_of
from rstyle.porter.recorded.components import is_absent_in_r
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words
from rstyle.syntax.operators import COMPARISONS

# Given NULL, each gives something that nobody would take for an answer.
_SHOWING = words("""
    abs class colnames dim exp head length levels log max mean median min names ncol nrow print
    range round rownames sort sqrt str summary table tail typeof unique which which.max which.min
""")
_CELLWISE = COMPARISONS | words("+ - * / ^")


def showing_null(node: n.Node, scope: Scope) -> n.Node:
    """A value that is about to be printed, with each such `$` made to give NULL."""
    match node:
        case n.Member(target, name, "$") if _is_doubtful(target, name, scope):
            scope.job.note(f"R gives NULL, if there is no '{name}'")
            return call_of(COMPONENT, target, n.String(name))
        case n.Paren(inner):
            return replace(node, inner=showing_null(inner, scope))
        case n.Index(target):
            return replace(node, target=showing_null(target, scope))
        case n.Binary(op, left, right) if op in _CELLWISE:
            return replace(node, left=showing_null(left, scope), right=showing_null(right, scope))
        case n.Call(function, [n.Argument(None, n.Node() as value) as first, *others]) if (
            node.name in _SHOWING and scope.provided(function) and all(arg.name for arg in others)
        ):
            return replace(node, args=(replace(first, value=showing_null(value, scope)), *others))
    return node


def _is_doubtful(target: n.Node, name: str, scope: Scope) -> bool:
    if classes := infer(target, scope).classes:
        return all(is_absent_in_r(kind, name) for kind in classes)
    dataset = scope.dataset(target.name) if isinstance(target, n.Name) else None
    columns = dataset and columns_of(dataset)
    if not columns or any(column.startswith(name) for column in columns):
        return False
    return name not in scope.job.given_names(until=target.start)
