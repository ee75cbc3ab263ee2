"""R code that stays R, in a string: formulas, and conditions on a frame's columns."""

from rstyle.porter import support
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.tree import Refused
from rstyle.porter.analysis.usage import containers, names_in
from rstyle.porter.rules.values import load_dataset
from rstyle.porter.writing.code import Code, Unportable, call, string
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import words

_FORMULA_WORDS = words("as.name as.symbol C Error eval get I lo offset parse s")


def quoted(node: n.Node, scope: Scope, has_data: bool = False) -> Code:
    """`node` as a string, having seen to it that its variables can be found."""
    for part in n.walk(node):
        if isinstance(part, Refused):
            raise Unportable(part.reason)
        if isinstance(part, n.Call):
            _check_function(part, scope)
        if isinstance(part, n.Name | n.Qualified):
            _import_twin(part, scope)
    frames = containers(node)
    for name in names_in(node):
        _keep_in_reach(name, scope)
        # With `data=`, a bare `trees` or `pressure` is a column rather than the data set.
        may_be_dataset = name in frames or not (has_data or scope.workspace.attached)
        dataset = scope.dataset(name) if may_be_dataset and scope.owner(name) is None else None
        if dataset and dataset.bundled:
            load_dataset(dataset, scope)
    return Code(string(deparse(node)))


def formula_object(node: n.Node, scope: Scope) -> Code:
    """A formula that is kept or passed around, so must print as one and remember its variables."""
    return call(scope.ours("formula"), quoted(node, scope, has_data=True))


def _check_function(node: n.Call, scope: Scope) -> None:
    name = node.name
    if name is None or name in _FORMULA_WORDS or scope.provided(node.function):
        return
    if not scope.may_hold_function(name):
        raise Unportable(f"{name}() is not part of rstyle")
    _keep_in_reach(name, scope)


def _import_twin(node: n.Name | n.Qualified, scope: Scope) -> None:
    """Text finds the script's own names first, and so another package's twin of our function."""
    provided = scope.provided(node)
    is_twin = provided and provided.module.startswith((support.__name__, "rstyle.extras"))
    if provided and is_twin and scope.name_of(provided) != provided.spelling:
        raise Unportable(f"the script uses the {node.name}() of two packages")


def _keep_in_reach(name: str, scope: Scope) -> None:
    owner = scope.owner(name)
    if scope.spelling(name) != name.replace(".", "_"):
        scope.job.labelled.add(name)
    if owner is not None and owner.parent is not None:
        for inner in scope.outwards():
            if inner is owner:
                break
            inner.captured.add(name)
