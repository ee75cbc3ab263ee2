"""`update` for every model: its call is run again, with changes."""

import inspect
from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from rstyle.errors import RError, match_arg
from rstyle.formulas.accessors import formula
from rstyle.formulas.model_terms import update_formula
from rstyle.formulas.notation import is_formula
from rstyle.generics import update
from rstyle.models.core.call import Call
from rstyle.models.core.data import FormulaData
from rstyle.models.core.fit import Fit, Updatable
from rstyle.syntax.caller import call_site
from rstyle.syntax.deparser import deparse
from rstyle.syntax.model_call import argument_node
from rstyle.syntax.nodes import Name, Node, walk
from rstyle.typing import FormulaLike


@update.register
def _update(object: Updatable, formula_: FormulaLike | None = None, **changes: object) -> object:
    """Any model.

    formula_ : str, optional
        The new formula, in which `.` stands for what that side had.
    **changes
        Any arguments of the function that fitted it. None restores the default.
    """
    origin, site = object.call.origin, call_site(update)
    formula_ = changes.pop("formula", formula_)  # type: ignore[assignment]
    text: dict[str, Node | None] = {}
    values = origin.current_values()
    for written, value in changes.items():
        name = _full_name(written, origin.function)
        text[name] = None if value is None else argument_node(site, written, value)
        values[name] = value
    values = {name: value for name, value in values.items() if text.get(name, True) is not None}

    holder = _formula_argument(object.call)
    if holder is None and formula_ is not None:
        raise RError("update() can change the formula only of a fit that was made with one")
    if holder is not None and holder not in text:
        values[holder] = _present_formula(object, holder)
        if formula_ is not None:
            values[holder] = changed = update_formula(formula(object), formula_)
            text[holder] = changed.node

    call = object.call.updated(**text)
    if not (lost := origin.lost - text.keys()):
        return call.run(values)
    if changes or not (isinstance(object, Fit) and isinstance(object.training, FormulaData)):
        raise RError(
            f"a fit that was saved or copied keeps no {min(lost)!r}: give update() it again"
        )
    terms = update_formula(formula(object), formula_ or ". ~ .")
    return replace(object.refit(object.training.with_terms(terms)), call=call)


def _full_name(name: str, function: Callable[..., object]) -> str:
    """The parameter that `name` abbreviates. A function with `**` checks its names itself."""
    parameters = inspect.signature(function).parameters
    if any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        return name
    return match_arg(name, list(parameters), "argument")


def _formula_argument(call: Call) -> str | None:
    """The argument that was given the formula."""
    values = call.origin.values
    if values.get("formula") is not None or "formula" in call.origin.lost:
        return "formula"
    first = next(iter(inspect.signature(call.origin.function).parameters))
    return first if is_formula(values.get(first)) else None


def _present_formula(fit: Updatable, holder: str) -> object:
    """The fit's formula. As in R, a `.` in its call is spelled out anew for the data."""
    given = fit.call.origin.values.get(holder)
    if not isinstance(fit, Fit) or isinstance(given, pd.DataFrame | Fit):
        return given
    written = fit.call.arguments.get(holder)
    return deparse(written) if written and Name(".") in walk(written) else formula(fit)
