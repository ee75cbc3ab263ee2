"""`update` for every model: its call is run again, with changes."""

import inspect
from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from rstyle.errors import RError, match_arg
from rstyle.formulas import accessors
from rstyle.formulas.model_terms import update_formula
from rstyle.formulas.notation import Formula, is_formula, to_formula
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
def _update(
    object: Updatable,
    formula_: FormulaLike | None = None,
    *,
    formula: FormulaLike | None = None,
    **changes: object,
) -> object:
    """Any model.

    formula_, formula : str, optional
        The new formula, in which `.` stands for what that side had.
    **changes
        Any arguments of the function that fitted it. None restores the default.
    """
    origin, site = object.call.origin, call_site(update)
    values = origin.current_values()
    text: dict[str, Node | None] = {}
    for written, value in changes.items():
        name = _full_name(written, origin.function)
        if value is None:
            values.pop(name, None)
            text[name] = None
        else:
            values[name], text[name] = value, argument_node(site, written, value)

    argument, new = _formula_argument(object.call), formula_ if formula is None else formula
    if argument is None and new is not None:
        raise RError("update() can change the formula only of a fit that was made with one")
    if argument is not None and argument not in text:
        if isinstance(values.get(argument), pd.DataFrame):  # As in lm(cars).
            values.setdefault("data", values[argument])
        if new is None:
            values[argument] = _unchanged_formula(object, argument)
        else:
            values[argument] = changed = object.changed_formula(_formula_of(object, argument), new)
            text[argument] = changed.node

    call = object.call.updated(**text)
    if added := [name for name in call.arguments if name not in object.call.arguments]:
        call = replace(_matched(call), by_keyword=(*call.by_keyword, *added))
    if not (lost := origin.lost - text.keys()):
        return call.run(values)
    if changes or not (isinstance(object, Fit) and isinstance(object.training, FormulaData)):
        raise RError(
            f"a fit that was saved or copied keeps no {min(lost)!r}: give update() it again"
        )
    terms = update_formula(accessors.formula(object), new or ". ~ .")
    return replace(object.refit(object.training.with_terms(terms)), call=call)


def _matched(call: Call) -> Call:
    """The arguments in the function's order, as they would be had it been called with them."""
    parameters = list(inspect.signature(call.origin.function).parameters)
    leading = (
        [] if parameters[0] == "formula" else ["formula", "data"] * ("formula" in call.arguments)
    )
    names = [name for name in (*leading, *parameters, *call.arguments) if name in call.arguments]
    return replace(call, arguments={name: call.arguments[name] for name in names})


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


def _formula_of(result: Updatable, argument: str) -> Formula:
    """A fit knows its own formula, which `step` may have changed; other results have their call."""
    given = result if isinstance(result, Fit) else result.call.origin.values[argument]
    return accessors.formula(given)


def _unchanged_formula(result: Updatable, argument: str) -> Formula:
    """As in R, a `.` in the call is spelled out anew, since the data may have other columns."""
    present, written = _formula_of(result, argument), result.call.arguments.get(argument)
    if written is not None and Name(".") in walk(written):
        return to_formula(deparse(written)).within(present.environment)
    return present
