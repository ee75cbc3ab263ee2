"""ggplot2 to plotnine. The rules import plotnine, so they load when a script first needs them."""

from collections.abc import Sequence
from dataclasses import replace

from rstyle.porter.analysis import library
from rstyle.porter.analysis.library import Provided
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.ggplot.names import (
    COMMANDS,
    EXTENSIONS,
    OURS,
    SYNONYMS,
    TABLES,
    is_ggplot_function,
    with_colour_map,
)
from rstyle.porter.rules import calls
from rstyle.porter.writing.code import Code, identifier
from rstyle.syntax import nodes as n


def _any_part(*args: object, **kwargs: object) -> object:
    """The signature that stands for all of ggplot2's, since the rules match arguments."""


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> Provided | None:
    name = function.name
    if not is_ggplot_function(name):
        return None
    module = "rstyle.ggplot" if name in OURS | EXTENSIONS | TABLES else "plotnine"
    spelling = with_colour_map(SYNONYMS.get(name, name))
    provided = library.described(name, _any_part, identifier(spelling), module)
    return provided and replace(provided, area="ggplot", is_invisible=name in COMMANDS)


def _rule(node: n.Call, scope: Scope) -> Code:
    from rstyle.porter.ggplot.plots import ported_call

    return ported_call(node, scope)


library.FINDERS.append(_find)
calls.BY_AREA["ggplot"] = _rule
