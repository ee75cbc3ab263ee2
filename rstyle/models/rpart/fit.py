"""`rpart`: from a formula and data to a fitted tree."""

import copy
import dataclasses
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError, match_arg
from rstyle.formulas.frame import ModelFrame, build_frame
from rstyle.formulas.model_terms import update_formula
from rstyle.generics import held_out, observed, update
from rstyle.models.linear.origin import Origin, origin_of
from rstyle.models.rpart.control import read_control, rules_of
from rstyle.models.rpart.methods.classes import Classes
from rstyle.models.rpart.methods.means import Means
from rstyle.models.rpart.methods.method import Method
from rstyle.models.rpart.methods.rates import Rates
from rstyle.models.rpart.missing import na_rpart, usable_rows
from rstyle.models.rpart.predict import nodes_of
from rstyle.models.rpart.predictors import (
    Predictor,
    predictor_values,
    predictors_of,
    unordered_levels,
)
from rstyle.models.rpart.result import TreeFit
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.rpart.fitting import fit_tree
from rstyle.numerics.rpart.records import Sample
from rstyle.objects import Factor, Matrix, RList, Vector
from rstyle.syntax.caller import call_site
from rstyle.syntax.model_call import ModelCall, argument_node, model_call

_METHODS: dict[str, Callable[..., Method]] = {"anova": Means, "poisson": Rates, "class": Classes}
# With three classes or more, all 2^(levels - 1) groupings of a factor are tried at each node.
_MOST_LEVELS = 25


def rpart(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    method: str | None = None,
    model: bool = False,
    x: bool = False,
    y: bool = True,
    parms: Any = None,
    control: Any = None,
    cost: Any = None,
    **settings: Any,
) -> TreeFit:
    """Grow a classification, regression or Poisson tree, and cross-validate its prunings.

    `method` is "class" for a factor response, "poisson" for two columns and otherwise "anova".
    `parms` holds a classification's `prior`, `loss` and `split`. Further arguments are those of
    `rpart_control`. By default a row is kept if it has a response and any predictor.

    >>> rpart("Species ~ .", data("iris"), maxdepth=1)
    n= 150
    <BLANKLINE>
    node), split, n, loss, yval, (yprob)
          * denotes terminal node
    <BLANKLINE>
    1) root 150 100 setosa (0.3333333 0.3333333 0.3333333)
      2) Petal.Length< 2.45 50   0 setosa (1.0000000 0.0000000 0.0000000) *
      3) Petal.Length>=2.45 100  50 versicolor (0.0000000 0.5000000 0.5000000) *
    """
    arguments = {
        "formula": formula,
        "data": data,
        "weights": weights,
        "subset": subset,
        "na_action": na_action,
        "method": method,
        "model": model,
        "x": x,
        "y": y,
        "parms": copy.deepcopy(parms),
        "control": copy.deepcopy(control),
        "cost": copy.deepcopy(cost),
    } | settings
    return _from_arguments(model_call(rpart, **arguments), arguments)


def _from_arguments(call: ModelCall, given: dict[str, Any]) -> TreeFit:
    settings = {name: value for name, value in given.items() if name not in _OWN_ARGUMENTS}
    control = read_control(given["control"], settings)
    by_rpart = given["na_action"] in (None, na_rpart, "na.rpart", "na_rpart")
    rows = build_frame(
        given["formula"],
        given["data"],
        subset=given["subset"],
        na_action="pass" if by_rpart else given["na_action"],
        drop_unused_levels=False,
        weights=given["weights"],
    )
    origin = origin_of(_from_arguments, call, given)
    return _grow(usable_rows(rows) if by_rpart else rows, call, origin, control)


_OWN_ARGUMENTS = frozenset(inspect.signature(rpart).parameters) - {"settings"}


@update.register
def _update(object: TreeFit, formula_: Any = None, **changes: Any) -> TreeFit:
    site, origin = call_site(update), object.origin
    formula, formula_ = object.rows.formula, changes.pop("formula", formula_)
    if lost := sorted(origin.lost - changes.keys()):
        raise RError(f"a fit that was saved or copied keeps no {lost[0]!r}: give update() it again")
    shown = {name: argument_node(site, name, value) for name, value in changes.items()}
    if formula_ is not None:
        formula = update_formula(formula, formula_)
        shown["formula"] = formula.node
    arguments = origin.current_arguments() | changes | {"formula": formula}
    return _from_arguments(object.call.updated(**shown), arguments)


@observed.register
def _observed(fit: TreeFit) -> Any:
    return fit.response.observed()


@held_out.register
def _held_out(fit: TreeFit, train: np.ndarray, test: np.ndarray) -> Any:
    """A tree that was pruned is grown again to the complexity at which it was pruned."""
    control = fit.control.copy()
    control["xval"], control["cp"] = 0, fit.cp
    # Classes keep their codes, although the rows may lack some of a numeric response's values.
    rows = fit.rows
    if isinstance(fit.response, Classes):
        variables = {**rows.variables, str(rows.terms.response): fit.response.observed()}
        rows = dataclasses.replace(rows, variables=variables)
    part = _grow(rows.take(train), fit.call, fit.origin, control)
    nodes = nodes_of(part, rows.take(test))
    return part.response.expected(part.tree, nodes, fit.response.times[test])


def _grow(rows: ModelFrame, call: ModelCall, origin: Origin, control: RList) -> TreeFit:
    _require_tree_model(rows)
    response = _read_response(rows, origin.arguments["method"], origin.arguments["parms"])
    predictors = predictors_of(rows)
    costs = _read_costs(origin.arguments["cost"], len(predictors))
    sample = _sample(rows, predictors, costs, response)
    folds = _folds(control["xval"], rows)
    tree, resting, prunings = fit_tree(
        sample, response.criterion, rules_of(control), control["cp"], folds, response.errors
    )
    return TreeFit(
        call, origin, control, control["cp"], rows, response, predictors, tree, resting, prunings
    )


def _require_tree_model(rows: ModelFrame) -> None:
    if rows.response is None:
        raise RError('a tree needs a response, as in "y ~ x"')
    if not rows.terms.terms:
        raise RError("a tree needs at least one predictor")
    if any(len(term) > 1 for term in rows.terms.terms):
        raise RError("Trees cannot handle interaction terms; join the predictors with +")
    if not len(rows):
        raise RError("no rows are left that have a response and at least one predictor")


def _read_response(rows: ModelFrame, method: str | None, parms: Any) -> Method:
    weights = np.ones(len(rows)) if rows.weights is None else rows.weights
    if (weights < 0).any():
        raise RError("negative weights not allowed")
    if not np.isfinite(weights).all() or not weights.any():
        raise RError("'weights' must be finite, not missing, and not all zero")
    response = rows.response
    if method is None:
        is_factor, is_matrix = isinstance(response, Factor), isinstance(response, Matrix)
        method = "class" if is_factor else "poisson" if is_matrix else "anova"
    try:
        method = match_arg(method, list(_METHODS), "method")
    except RError as error:
        raise RError(f"Invalid method: {error}") from None
    return _METHODS[method](response, weights, rows.offset, parms)


def _read_costs(cost: Any, variables: int) -> np.ndarray:
    costs = np.ones(variables) if cost is None else doubles(cost, "cost").copy()
    if len(costs) != variables:
        raise RError(f"Cost vector is the wrong length: {len(costs)} for {variables} predictors")
    if not (costs > 0).all():
        raise RError("Cost vector must be positive")
    return costs


def _sample(
    rows: ModelFrame, predictors: list[Predictor], costs: np.ndarray, response: Method
) -> Sample:
    x, levels = predictor_values(rows, predictors), unordered_levels(predictors)
    x[np.isinf(x)] = np.nan  # As in R, though in new data an infinity is a number.
    if len(response.criterion.scales) > 2:
        for variable in np.flatnonzero(levels > _MOST_LEVELS):
            _require_few_levels(predictors[variable].name, x[variable])
    weights, gappy = response.cases["weight"], np.isnan(x).any(axis=1)
    weighty_x = x if weights.all() else np.where(weights > 0, x, np.nan)
    return Sample(x, weighty_x, levels, costs, gappy, response.cases, response.times)


def _require_few_levels(name: str, codes: np.ndarray) -> None:
    used = len(np.unique(codes[~np.isnan(codes)]))
    if used > _MOST_LEVELS:
        raise RError(
            f"{name!r} has {used} levels, and with more than two classes the limit is "
            f"{_MOST_LEVELS}, since every grouping of levels is tried; merge levels, make it "
            "an ordered factor or leave it out"
        )


def _folds(xval: int | Vector, rows: ModelFrame) -> np.ndarray | None:
    """Each row's fold, drawn as R draws it unless it is given."""
    if isinstance(xval, int):
        if not xval:
            return None
        folds = sample_indices(len(rows), len(rows)) % xval
        return folds if min(xval, len(rows)) > 1 else None
    folds = xval.values
    if rows.omitted and len(folds) == len(rows) + len(rows.omitted.positions):
        folds = np.delete(folds, rows.omitted.positions)
    if len(folds) != len(rows):
        raise RError(f"Wrong length for 'xval': {len(folds)} folds for {len(rows)} rows")
    if np.isnan(folds).any():
        raise RError("'xval' must give every row a fold, but has NA")
    return folds if np.ptp(folds) else None
