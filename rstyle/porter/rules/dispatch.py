"""The two entry points of the translation. Sibling modules register each kind of node."""

from functools import singledispatch

from rstyle.porter.analysis.scope import Fate, Scope
from rstyle.porter.writing.code import Code, Unportable
from rstyle.syntax import nodes as n


@singledispatch
def expression(node: n.Node, scope: Scope) -> Code:
    """The Python expression for `node`."""
    raise Unportable("a loop, `break` or `next` is used as a value")


@singledispatch
def statement(node: n.Node, scope: Scope, fate: Fate) -> list[str]:
    """The lines of Python for `node`."""
    raise NotImplementedError
