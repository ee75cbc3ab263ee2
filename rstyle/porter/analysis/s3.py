"""Finds a script's S3 generics and methods, which R knows only by their names."""

from collections.abc import Sequence
from typing import NamedTuple

from rstyle.porter.analysis import library
from rstyle.porter.analysis.tree import is_operator
from rstyle.porter.analysis.usage import definitions, own_nodes, statements_of
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_OUR_GENERICS = words("""
    AIC anova as.character as.data.frame as.list as.matrix augment coef confint deviance dim fitted
    format glance head hist length lines logLik mean median nobs plot points predict print quantile
    residuals rev sort str summary tail text tidy toString unique update vcov
""")
_GROUPS_AND_BRACKETS = words("[ [[ $ Math Ops")


class Method(NamedTuple):
    """A function of the script's that is called `generic.class`."""

    generic: str
    r_class: str
    function: n.Function

    @property
    def name(self) -> str:
        return f"{self.generic}.{self.r_class}"


def is_generic(function: n.Function) -> bool:
    """Whether all that a function does is to call `UseMethod` on its first argument."""
    match statements_of(function.body):
        case [n.Call(n.Name("UseMethod"), [_, *dispatched])] if function.params:
            return all(arg.value == n.Name(str(function.params[0].name)) for arg in dispatched)
    return False


def is_operator_method(name: str) -> bool:
    """Whether R would call this function for an operator or a bracket, as it does `+.money`."""
    generic, dot, _ = name.partition(".")
    if name.startswith("%") and name.endswith("%"):
        return False
    return bool(dot) and (
        is_operator(generic) or generic.removesuffix("<-") in _GROUPS_AND_BRACKETS
    )


def methods_in(statements: Sequence[n.Node]) -> dict[str, list[Method]]:
    """The methods that are defined at top level, by their generic.

    `plot.results` is taken for a method only if some class may be called "results".
    """
    defined = definitions(node for statement in statements for node in own_nodes(statement))
    own = {name for name, function in defined if is_generic(function)}
    ours = _OUR_GENERICS - {name for name, _ in defined}
    texts = {
        node.value for each in statements for node in n.walk(each) if isinstance(node, n.String)
    }
    methods: dict[str, list[Method]] = {}
    for name, function in defined:
        for generic in own | ours:
            r_class = name.removeprefix(f"{generic}.")
            if r_class != name and (generic in own or r_class in texts | library.result_classes()):
                methods.setdefault(generic, []).append(Method(generic, r_class, function))
    return methods
