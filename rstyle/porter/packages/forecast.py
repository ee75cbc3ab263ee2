"""Finds the functions of forecast and tseries, where a script has loaded their package."""

from collections.abc import Sequence
from dataclasses import replace

import rstyle.forecast  # At once, so that the porter knows its methods of the generics.
from rstyle.models.arima.fit import ArimaFit
from rstyle.porter.analysis import library
from rstyle.porter.analysis.facts import Form
from rstyle.porter.analysis.inference import infer
from rstyle.porter.analysis.scope import Scope
from rstyle.porter.packages.finding import found_in
from rstyle.porter.rules.calls import handles, ordinary_call
from rstyle.porter.writing.code import Code
from rstyle.syntax import nodes as n
from rstyle.syntax.names import words

_MODULE = "rstyle.forecast"
_METHODS = words("forecast.Arima forecast.HoltWinters forecast.lm")


def _find(function: n.Name | n.Qualified, packages: Sequence[str]) -> library.Provided | None:
    generic = replace(function, name="forecast") if function.name in _METHODS else function
    provided = None if "_" in generic.name else found_in(rstyle.forecast, generic, packages)
    return provided and replace(provided, area="models")


@handles("summary")
def _summary(node: n.Call, scope: Scope) -> Code | None:
    """Loading forecast changes the summary of a plain `arima`."""
    is_changed = "forecast" in scope.workspace.packages and "arima" in scope.workspace.spellings
    if not (is_changed and len(node.args) == 1 and (fit := node.args[0].value)):
        return None
    facts = infer(fit, scope)
    may_be_arima = ArimaFit in facts.classes if facts.classes else Form.RESULT in facts.form
    return (
        ordinary_call(node, scope, scope.ours("summary_Arima", _MODULE)) if may_be_arima else None
    )


library.FINDERS.append(_find)
