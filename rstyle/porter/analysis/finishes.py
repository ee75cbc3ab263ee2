"""Points of style in the plots of car, corrplot and lattice, which a port may leave out."""

from collections.abc import Sequence
from functools import cache

from rstyle.porter.analysis import library
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.swallowing import arguments_text
from rstyle.porter.writing.code import identifier
from rstyle.syntax import nodes as n
from rstyle.syntax.names import r_name

_MODULES = ("rstyle.graphics.lattice", "rstyle.models.corrplot", "rstyle.models.regression_plots")
# These choose what is shown, so that a plot without them would mislead.
_CONTENT = frozenset({"groups", "panel", "prepanel", "subset", "weights"})


def without_finishes(
    provided: Provided, args: Sequence[n.Argument], scope: Scope
) -> list[n.Argument]:
    """The arguments, less those that no plot of rstyle's takes. A note names them."""
    if not getattr(library.exported().get(provided.spelling), "__module__", "").startswith(
        _MODULES
    ):
        return list(args)
    known = _of_any_plot() | provided.formals.spellings.keys()
    lacking = [
        arg
        for arg in args
        if arg.name and not any(identifier(each).startswith(identifier(arg.name)) for each in known)
    ]
    if lacking:
        scope.job.note(f"{provided.name}() is drawn without {arguments_text(lacking)}")
    return [arg for arg in args if arg not in lacking]


@cache
def _of_any_plot() -> frozenset[str]:
    """One plot passes its further arguments on to another, so any of their names may be taken."""
    homes = (*_MODULES, "rstyle.graphics")
    names = (
        name
        for name, value in library.exported().items()
        if getattr(value, "__module__", "").startswith(homes)
    )
    plots = filter(None, (library.function(r_name(name)) for name in names))
    return _CONTENT.union(*({*each.formals.spellings, *each.formals.passed_on} for each in plots))
