"""R code that a verb of the tidyverse is to get as text."""

from typing import TYPE_CHECKING

from rstyle.errors import RError
from rstyle.porter.analysis.aliases import without_alias
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.simplify import simplified
from rstyle.porter.analysis.tree import values_of
from rstyle.porter.rules.quoting import quoted
from rstyle.porter.writing.code import (
    Code,
    Unportable,
    string,
)
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

if TYPE_CHECKING:
    from rstyle.tidyverse.core.quoting import Matched

_NAMING = words("as.name as.symbol sym")


def as_text(each: "Matched", scope: Scope, with_name: bool = False) -> Code:
    """An argument that R leaves unevaluated, as a string."""
    from rstyle.tidyverse.core.expressions import refusal, rewritten

    def as_written(node: n.Node) -> n.Node | None:
        """The simplifier skips the pipes inside formulas, and spells out `%in%`."""
        match node:
            case n.Binary("%>%"):
                return rewritten(simplified(node), as_written)
            case n.Call(n.Qualified("base", "is.element"), [_, _]):
                return n.Binary("%in%", *(rewritten(x, as_written) for x in values_of(node)))
            case n.Unary("!", n.Unary("!", n.Call(args=[name]) as made)) if made.name in _NAMING:
                return _column_named(name, each)
            case n.Unary("!", n.Unary("!", n.Name(word) as variable)) if (
                infer(variable, scope).is_(Form.ATOMIC)  # So it holds no code.
            ):
                return variable if _is_selection(each) else n.Member(n.Name(".env"), word)
            case n.Call(n.Name("get"), [name]):
                return _column_named(name, each)
            case n.Call(args=args) if node.name == "as_factor" and not scope.owner("as_factor"):
                # In text that name would reach R's as.factor, which sorts the levels.
                return rewritten(n.Call(n.Name("forcats_as_factor"), args), as_written)
            case n.Call(n.Qualified("car", "recode"), args):  # Text would reach dplyr's.
                return rewritten(n.Call(n.Qualified("car", "Recode"), args), as_written)
            case n.Call() if (plain := without_alias(node)) and not scope.holds_function(
                str(node.name)
            ):
                return rewritten(plain, as_written)
        return None

    value = rewritten(each.value, as_written)
    if reason := refusal(value):
        raise Unportable(reason)
    quoted(value, scope, has_data=True)
    return Code(string(each._replace(value=value).text(with_name)))


def reach_fields(template: str, scope: Scope) -> None:
    """See to it that the variables in a glue's braces can be found."""
    from rstyle.tidyverse.core.templates import as_paste

    try:
        quoted(as_paste(template), scope)
    except RError as error:
        raise Unportable(str(error)) from None


def _column_named(name: n.Argument, argument: "Matched") -> n.Node:
    """The column whose name a variable holds, in a selection or in an expression."""
    if _is_selection(argument):
        return n.Call(n.Name("all_of"), (name,))
    return n.Index(n.Name(".data"), (name,), True)


def _is_selection(argument: "Matched") -> bool:
    from rstyle.tidyverse.core.typing import SelectionLike

    return argument.parameter.annotation is SelectionLike
