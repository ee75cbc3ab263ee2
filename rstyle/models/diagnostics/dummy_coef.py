"""`dummy_coef`: a coefficient for every level of each factor, whatever its contrasts."""

from dataclasses import replace
from itertools import product

import numpy as np

from rstyle.errors import RError
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.format.text import pad_all
from rstyle.formulas.design import Design
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.objects import Factor, Matrix, RList, Vector, report
from rstyle.objects.labels import label_texts


class FullCoefficients(RList):
    """A list of each term's coefficients, which prints as one table."""

    r_class = "dummy_coef"


def dummy_coef(object: Regression) -> RList:
    """The coefficients of each term at all of its levels.

    Parameters
    ----------
    object : fit
        From `lm`, `aov` or `glm`. An aliased coefficient counts as 0.

    Returns
    -------
    list
        A named vector for each term.

    Examples
    --------
    >>> dummy_coef(lm("breaks ~ tension", data("warpbreaks")))["tension"]
            L         M         H
      0.00000 -10.00000 -14.72222
    """
    require_regression(object, "dummy_coef")
    training = object.training
    effects = {label: _at_every_level(object, j) for j, label in enumerate(training.labels)}
    if training.has_intercept:
        effects = {"(Intercept)": Vector(object.beta[:1].copy(), names=["(Intercept)"])} | effects
    if training.design.contrasts:
        return FullCoefficients(effects)
    return RList({label: Vector(values.values) for label, values in effects.items()})


def _at_every_level(fit: Regression, term: int) -> Vector:
    """The term's share of the fit at each combination of its factors, with numbers at 1."""
    training, used = fit.training, fit.training.terms.terms[term]
    variables = {name: training.frame.variables[name] for name in used}
    if any(isinstance(cells, Matrix) for cells in variables.values()):
        raise RError(f"dummy_coef() cannot take the term {training.labels[term]}: it is a matrix")
    factors = {name: cells.levels for name, cells in variables.items() if isinstance(cells, Factor)}
    # The first factor varies fastest.
    grid = [each[::-1] for each in product(*reversed(factors.values()))]
    frame = training.frame.take(np.zeros(len(grid), dtype=np.intp))
    changed: dict[str, Vector | Factor] = {
        name: Vector(np.ones(len(grid), cells.values.dtype))
        for name, cells in variables.items()
        if name not in factors
    }
    for (name, levels), column in zip(factors.items(), zip(*grid)):
        changed[name] = Factor.of(np.array([levels.index(level) for level in column]), levels)
    frame = replace(frame, variables={**frame.variables, **changed})
    own = training.assign == term + 1
    values = Design(frame, training.design.contrasts, True).array()[:, own] @ fit.beta[own]
    return Vector(values, names=[":".join(each) or training.labels[term] for each in grid])


@report.register
def _report(x: FullCoefficients, digits: int | None = None) -> str:
    width, titles, rows = max(map(len, x)), [], []
    for label, values in x.items():
        texts = format_numbers(values.values, digits)
        own = [label_texts(values.names), texts] if len(values) > 1 else [texts]
        titles += [f"{label}: ", ""][: len(own)]
        rows += [[*row, *[""] * (width - len(row))] for row in own]
    columns = [list(column) for column in zip(*rows)]
    table = matrix_lines(columns, [f"{title}  " for title in pad_all(titles)], [""] * width)
    return "\n".join(["Full coefficients are ", *table])
