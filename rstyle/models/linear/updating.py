"""`update`, and the accessors that `formulas` leaves to each model."""

from dataclasses import replace
from typing import Any

from rstyle.errors import RError, match_arg
from rstyle.formulas.accessors import model_frame, model_matrix
from rstyle.formulas.design import Design
from rstyle.formulas.model_terms import update_formula
from rstyle.generics import update
from rstyle.models.linear.result import Fit
from rstyle.syntax.caller import call_site
from rstyle.syntax.deparser import deparse
from rstyle.syntax.model_call import argument_node
from rstyle.syntax.nodes import Name, walk


@update.register
def _update(object: Fit, formula_: Any = None, **changes: Any) -> Any:
    origin, site = object.origin, call_site(update)
    formula_ = changes.pop("formula", formula_)
    known = [*origin.arguments, *origin.lost]
    shown = {
        match_arg(name, known, "argument"): None
        if value is None
        else argument_node(site, name, value)
        for name, value in changes.items()
    }
    arguments = origin.current_arguments() | dict(zip(shown, changes.values()))
    arguments["formula"] = object.spec.frame.formula
    if formula_ is not None:
        arguments["formula"] = update_formula(arguments["formula"], formula_)
        shown["formula"] = arguments["formula"].node
    elif Name(".") in walk(written := object.call.arguments["formula"]):
        arguments["formula"] = deparse(written)
    call = object.call.updated(**shown)
    lost = sorted(origin.lost - shown.keys())
    if not lost:
        return origin.make(call, arguments)
    if changes:
        raise RError(f"a fit that was saved or copied keeps no {lost[0]!r}: give update() it again")
    return replace(object.refitted(object.spec.with_terms(arguments["formula"])), call=call)


@model_frame.register
def _model_frame(formula: Fit) -> Any:
    return formula.model


@model_matrix.register
def _model_matrix(object: Fit, data: Any = None) -> Any:
    if data is None:
        return object.x
    return Design(object.spec.frame.blueprint.frame(data), object.spec.design.contrasts).matrix()
