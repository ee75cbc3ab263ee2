"""The reference grid: every combination of the factors' levels, with covariates at their means."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations

import numpy as np

from rstyle.base import mean
from rstyle.base.text.paste import as_strings
from rstyle.emmeans.result import Labels, known_names
from rstyle.errors import RError
from rstyle.formulas.design import Design
from rstyle.formulas.model_terms import names_in
from rstyle.formulas.new_data import new_frame
from rstyle.formulas.notation import Formula
from rstyle.models.lm.regression import Regression
from rstyle.objects import Factor, Frame, Vector, as_factor, as_vector
from rstyle.objects.assembly import combinations
from rstyle.syntax import nodes as n

_MOST_ROWS = 10_000


def inputs_of(fit: Regression, variables: tuple[str, ...]) -> list[str]:
    """The columns of the data behind some of the formula's variables: `x`, for `log(x)`."""
    blueprint = fit.training.frame.blueprint
    names = (name for each in variables for name in names_in(blueprint.terms.variables[each]))
    return [name for name in dict.fromkeys(names) if name in blueprint.inputs]


def reference_levels(fit: Regression, at: Mapping[str, object]) -> Labels:
    """The values of each predictor, unless `at` has others."""
    frame = fit.training.frame
    made_factors = tuple(name for name, x in frame.predictors.items() if isinstance(x, Factor))
    coerced = inputs_of(fit, made_factors)
    names = inputs_of(fit, frame.terms.predictors + frame.terms.offsets)
    data = {name: frame.with_terms(Formula(None, n.Name(name))).variables[name] for name in names}
    _refuse_nesting(fit, {name: as_factor(x) for name, x in data.items() if name in coerced})
    levels = {name: _levels(name, cells, name in coerced) for name, cells in data.items()}
    for name, given in zip(known_names(list(at), names), at.values()):
        levels[name] = _chosen(name, given, levels[name])
    if (rows := math.prod(map(len, levels.values()))) > _MOST_ROWS:
        raise RError(f"the reference grid would have {rows} rows; choose fewer levels with 'at'")
    return levels


def _levels(name: str, cells: object, is_coerced: bool) -> Vector | Factor:
    if isinstance(cells, Factor):
        return cells.at(np.unique(cells.codes, return_index=True)[1]).with_names(None)
    if not isinstance(cells, Vector) or cells.kind not in ("double", "integer", "logical"):
        raise RError(f"emmeans() takes factors, text, numbers and truth values, but not {name!r}")
    distinct = np.unique(cells.values)
    if is_coerced or len(distinct) <= 2:
        return Vector(distinct, cells.kind)
    return as_vector(mean(cells))


def _chosen(name: str, given: object, usual: Vector | Factor) -> Vector | Factor:
    texts = as_strings(given)
    if len(set(texts)) < len(texts):
        raise RError(f"'at' gives a value of {name} twice")
    if isinstance(usual, Factor):
        known = as_strings(usual)
        if not texts or not set(texts) <= set(known):
            raise RError(f"'at' must choose among the levels of {name}: {', '.join(known)}")
        return Factor.of(np.arange(len(texts)), texts)
    values = as_vector(given, "at")
    if not texts or values.kind == "character" or values.isna().any():
        raise RError(f"'at' must give numbers for {name}, without NA")
    return values.with_names(None)


def _refuse_nesting(fit: Regression, factors: Mapping[str, Factor]) -> None:
    """R averages a nested factor only within the other's levels, which gives other means."""
    terms = [inputs_of(fit, term) for term in fit.training.terms.terms]

    def only_with(inner: str, outer: str) -> bool:
        return all(outer in term for term in terms if inner in term)

    for (inner, cells), (outer, groups) in permutations(factors.items(), 2):
        in_data = len(set(zip(cells.codes, groups.codes))) == len(set(cells.codes))
        if in_data or (only_with(inner, outer) and not only_with(outer, inner)):
            raise RError(f"{inner} is nested in {outer}, and emmeans() here takes crossed factors")


def crossed(levels: Labels) -> Labels:
    """Every combination, with the first variable varying fastest."""
    return dict(combinations(list(levels.items())))


def design_at(fit: Regression, grid: Labels) -> np.ndarray:
    """The model matrix at each row of the grid, with its offset as a last column."""
    training = fit.training
    frame = new_frame(replace(training.frame.blueprint, offset=False), Frame.of(grid))
    x = Design(frame, training.design.contrasts, training.intercept).array()
    given = training.frame.extras.get("offset")
    offset = np.zeros(len(x)) if frame.offset is None else frame.offset
    return np.column_stack([x, offset + (0 if given is None else as_vector(given).values.mean())])
