"""`lda` and `qda`: their arguments, in the formula form and the matrix form."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rstyle.base.arguments import flag, number
from rstyle.errors import RError, match_arg
from rstyle.formulas.frame import build_frame
from rstyle.formulas.missing import action_of
from rstyle.formulas.model_terms import update_formula
from rstyle.generics import update
from rstyle.models.discriminant.estimation import Settings, read_prior
from rstyle.models.discriminant.result import Discriminant, Linear, Quadratic
from rstyle.models.linear.origin import origin_of
from rstyle.models.training import Training, formula_and_data, formula_call, from_frame, from_matrix
from rstyle.numerics.parallel import on_one_team
from rstyle.objects import Matrix, as_r
from rstyle.objects.subscripts import resolve_inside
from rstyle.syntax.caller import call_site
from rstyle.syntax.model_call import ModelCall, argument_node, model_call

_DEGREES_LOST_TO_A_MEAN = {"moment": 1, "mle": 0}


def lda(
    x: Any = None,
    grouping: Any = None,
    prior: Any = None,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Any:
    """Linear discriminant analysis, as `lda(formula, data)` or `lda(x, grouping)`.

    `prior` is in the order of the levels, and is by default the classes' shares. With `CV`, the
    result is each row's `class_` and `posterior` under the fit to all the other rows.

    >>> lda("Species ~ .", data("iris")).svd
    [1] 48.642644  4.579983
    """
    return _called(lda, Linear, locals())


def qda(
    x: Any = None,
    grouping: Any = None,
    prior: Any = None,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Any:
    """Quadratic discriminant analysis: as `lda`, but each class has its own covariance.

    >>> qda("Species ~ .", data("iris")).ldet
    [1] -13.067360 -10.874325  -8.927058
    """
    return _called(qda, Quadratic, locals())


@update.register
def _update(object: Discriminant, formula_: Any = None, **changes: Any) -> Any:
    origin, frame, site = object.origin, object.training.frame, call_site(update)
    if origin is None or frame is None:
        raise RError("update() needs a fit that was made with a formula")
    formula = update_formula(frame.formula, changes.pop("formula", formula_) or ". ~ .")
    changes = {
        match_arg(name, list(origin.arguments), "argument"): changes[name] for name in changes
    }
    if lost := origin.lost - changes.keys():
        raise RError(
            f"a fit that was saved or copied keeps no {min(lost)!r}: give update() it again"
        )
    shown = {
        name: None if value is None else argument_node(site, name, value)
        for name, value in changes.items()
    }
    call = object.call.updated(formula=formula.node, **shown)
    return origin.make(call, origin.current_arguments() | changes | {"formula": formula})


@on_one_team
def _called(function: Callable[..., Any], kind: type[Discriminant], given: dict[str, Any]) -> Any:
    call, arguments = model_call(function, **given), dict(given)
    x, grouping = arguments.pop("x"), arguments.pop("grouping")
    formula, data = formula_and_data(x, grouping, given["formula"], given["data"])
    if formula is not None:
        arguments |= {"formula": formula, "data": data}
        return _by_formula(kind, formula_call(call, "x", "grouping"), arguments)
    # R shows the name of `grouping` beside a matrix, but not beside a frame.
    call = call if isinstance(as_r(x), Matrix) else call.positional("grouping")
    return _analysis(
        kind, _by_matrix(x, grouping, given["subset"], given["na_action"]), call, given
    )


def _by_formula(kind: type[Discriminant], call: ModelCall, given: dict[str, Any]) -> Any:
    rows = {name: given[name] for name in ("formula", "data", "subset", "na_action")}
    fit = _analysis(kind, from_frame(build_frame(**rows, drop_unused_levels=False)), call, given)
    if not isinstance(fit, Discriminant):
        return fit
    # `update` takes the formula from the model frame.
    arguments = given | {"formula": None}
    return replace(fit, origin=origin_of(partial(_by_formula, kind), call, arguments))


def _by_matrix(x: Any, grouping: Any, subset: Any, na_action: Any) -> Training:
    training = from_matrix(x, grouping, ("x", "grouping"), codes=True)
    if subset is not None:
        rows = resolve_inside(subset, len(training.y), training.x.rows, "row")
        training = training.on_rows(rows[rows >= 0])
    if na_action is not None and action_of(na_action) in ("omit", "exclude"):
        complete = ~np.isnan(training.x.values[:]).any(axis=1) & (training.y.codes >= 0)
        training = training.on_rows(np.flatnonzero(complete))
    return training


def _analysis(
    kind: type[Discriminant], training: Training, call: ModelCall, given: dict[str, Any]
) -> Any:
    tol = number(given.get("tol", 0), "tol")
    if not 0 <= tol < 1:
        raise RError("'tol' must be at least 0 and less than 1")
    lost = _DEGREES_LOST_TO_A_MEAN[
        match_arg(given["method"], list(_DEGREES_LOST_TO_A_MEAN), "method")
    ]
    settings = Settings(read_prior(given["prior"], training.y.levels), lost, tol)
    return (kind.leave_one_out if flag(given["CV"], "CV") else kind.fit)(training, settings, call)
