"""Points of style in the plots of car, corrplot and lattice, which a port leaves out."""

from collections.abc import Sequence

from rstyle.porter.analysis import library
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.analysis.swallowing import arguments_text
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_FINISHES = {
    # Older versions of car took these, and today's ignores them.
    "rstyle.models.regression_plots": words("""
        id.cex id.col id.location id.method id.n legend.columns legend.coords legend.plot
        legend.title lwd.smooth reg.line smoother smoother.args span spread
    """),
    "rstyle.models.corrplot": words("addshade shade.col shade.lwd"),
    "rstyle.graphics.lattice": words("""
        axis.line.tck axis.text.alpha axis.text.cex between col.line par.settings
        par.strip.text varname.cex
    """),
}


def without_finishes(
    provided: Provided, args: Sequence[n.Argument], scope: Scope
) -> list[n.Argument]:
    """The arguments, less the finishes that this plot lacks. A note names them."""
    module = getattr(library.exported().get(provided.spelling), "__module__", "")
    finishes = _FINISHES.get(module.rpartition(".")[0], frozenset())
    lacking = [
        arg
        for arg in args
        if arg.name in finishes.difference(provided.formals.spellings)
        or (arg.name == "diagonal" and isinstance(arg.value, n.String))  # Likewise of old car.
    ]
    if lacking:
        scope.job.note(f"{provided.name}() is drawn without {arguments_text(lacking)}")
    return [arg for arg in args if arg not in lacking]
