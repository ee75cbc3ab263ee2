"""The formula, terms, model frame and model matrix of a formula or a fit."""

from dataclasses import replace
from typing import Any

import pandas as pd

from rstyle import generics
from rstyle.base.arguments import text_vector
from rstyle.formulas.data import DataColumns
from rstyle.formulas.design import Design
from rstyle.formulas.frame import build_frame
from rstyle.formulas.model_terms import Terms, names_in, terms_of, update_formula
from rstyle.formulas.notation import Code, Formula, as_formula, is_formula
from rstyle.formulas.reading import read_expression
from rstyle.objects import Matrix, Vector
from rstyle.syntax import nodes as n


@generics.generic_function
def formula(x: Any) -> Formula:
    """The formula of a fit, with its `.` spelled out, or a formula from text.

    >>> formula(terms("y ~ .", data=data_frame(y=1, a=2, b=3)))
    y ~ a + b
    """
    if isinstance(x, pd.DataFrame):
        names = DataColumns(x).names
        return terms_of(Formula(n.Name(names[0]), n.Name(".")), names).formula
    known = x if isinstance(x, Terms) else getattr(x, "terms", x)
    return known.formula if isinstance(known, Terms) else as_formula(x)


@generics.generic_function
def terms(x: Any, data: Any = None, keep_order: bool = False, simplify: bool = False) -> Terms:
    """The terms of a fit or a formula.

    >>> terms("y ~ a * b").labels
    ('a', 'b', 'a:b')
    """
    known = x if isinstance(x, Terms) else getattr(x, "terms", x)
    if isinstance(known, Terms):
        return known
    found = terms_of(replace(as_formula(x), keep_order=bool(keep_order)), DataColumns(data).names)
    return replace(found, formula=found.simplified()) if simplify else found


@generics.generic_function
def model_frame(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
    drop_unused_levels: bool = False,
    weights: Any = None,
    offset: Any = None,
) -> Any:
    """The variables of a formula or a fit, on the rows that a model would use.

    >>> model_frame("y ~ log(x)", data_frame(x=[1, NA], y=[5, 6]))
      y log(x)
    1 5      0
    """
    options = {"subset": subset, "na_action": na_action, "weights": weights, "offset": offset}
    return build_frame(formula, data, drop_unused_levels=drop_unused_levels, **options).as_frame()


@generics.generic_function
def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None) -> Matrix:
    """The design matrix of a formula or a fit.

    >>> model_matrix("~ g", data_frame(g=["a", "b"])).r[:, :]
      (Intercept) gb
    1           1  0
    2           1  1
    """
    return Design(build_frame(object, data, drop_unused_levels=False), contrasts_arg).matrix()


def all_vars(expr: Any) -> Vector:
    """The names of the variables in a formula or an expression.

    >>> all_vars("log(y) ~ x + I(x * z)")
    [1] "y" "x" "z"
    """
    if isinstance(expr, Code):
        return text_vector(names_in(expr.node))
    is_expression = isinstance(expr, str) and not is_formula(expr)
    return text_vector(names_in(read_expression(expr) if is_expression else formula(expr).node))


@generics.update.register(Formula)
@generics.update.register(Terms)
@generics.update.register(str)
def _update(object: Any, new: Any) -> Formula:
    return update_formula(formula(object), new)
