"""Each term's share of a fit, beside the predictor that the term is made from."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.formulas.algebra import variable_name
from rstyle.formulas.frame import build_frame
from rstyle.formulas.model_terms import names_in
from rstyle.formulas.notation import Formula
from rstyle.formulas.scope import Environment
from rstyle.formulas.variables import Variable
from rstyle.generics import predict, residuals
from rstyle.models.core.confint import chosen_positions
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import Regression
from rstyle.objects import Factor, Vector
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike, VectorLike


class TermEffect(NamedTuple):
    """One term at each of the fit's rows. `x` is its predictor: `wt` for `log(wt)`."""

    label: str
    predictor: str
    x: Vector | Factor
    y: np.ndarray
    se: np.ndarray | None
    partial_residuals: np.ndarray


def term_effects(
    fit: Regression,
    terms: VectorLike | None = None,
    se: bool = False,
    data: DataLike | None = None,
    variables: Mapping[str, object] | None = None,
) -> tuple[list[TermEffect], float]:
    """The chosen terms but for interactions, each about its mean, and the constant that is left.

    A predictor that the model frame lacks comes from `data` or `variables`, else the fit's own.
    """
    training = fit.training
    if max(training.terms.order, default=1) > 1:
        warn("'model' appears to involve interactions, which are left out")
    predicted = predict(fit, type="terms", se_fit=se)
    shares = predicted["fit"] if se else predicted
    values = training.without_padding(shares.values)
    std_errors = training.without_padding(predicted["se.fit"].values) if se else None
    working = training.without_padding(residuals(fit, type="working").values)
    effects = []
    for j in chosen_positions(training.labels, terms, "term"):
        if training.terms.order[j] == 1:
            name, x = _predictor(training, training.terms.terms[j][0], data, variables)
            y, se_y = values[:, j], None if std_errors is None else std_errors[:, j]
            effects.append(TermEffect(training.labels[j], name, x, y, se_y, y + working))
    return effects, shares.attributes["constant"]


def _predictor(
    training: RegressionData,
    variable: str,
    data: DataLike | None,
    variables: Mapping[str, object] | None,
) -> tuple[str, Vector | Factor]:
    cells, node = training.frame.variables[variable], training.terms.variables[variable]
    carrier = _first_variable(node)
    if not isinstance(cells, Factor) and carrier != node:
        cells = _evaluated(training, carrier, data, variables)
    if not isinstance(cells, Vector | Factor) or len(cells) != len(training):
        raise RError(f"the term {variable} has no one predictor to be drawn against")
    return variable_name(carrier), cells


def _first_variable(node: n.Node) -> n.Node:
    """The first name, or member such as `d$x`, that an expression reads."""
    names = names_in(node, method_calls=True)
    for part in n.walk(node):
        if isinstance(part, n.Member | n.Index) and names[:1] == names_in(part)[:1]:
            return part
    return n.Name(names[0]) if names else node


def _evaluated(
    training: RegressionData,
    node: n.Node,
    data: DataLike | None,
    variables: Mapping[str, object] | None,
) -> Variable:
    own = training.frame
    environment = own.formula.environment if variables is None else Environment((dict(variables),))
    formula = Formula(None, node, environment=environment)
    was_saved = not (own.formula.environment and own.formula.environment.f_globals)
    if was_saved and data is None and variables is None:
        raise RError(f"a fit that was saved or copied keeps no {variable_name(node)}: give 'data'")
    frame = build_frame(formula, own.data if data is None else data, na_action="pass")
    return own.on_same_rows(frame).variables[variable_name(node)]
