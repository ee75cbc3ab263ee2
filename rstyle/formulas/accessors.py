"""The formula, terms, model frame and model matrix of a formula or a fit."""

from dataclasses import replace

import pandas as pd

from rstyle import generics
from rstyle.base.arguments import text_vector
from rstyle.formulas.data import DataColumns
from rstyle.formulas.design import Design
from rstyle.formulas.frame import build_frame
from rstyle.formulas.model_terms import Terms, names_in, terms_of, update_formula
from rstyle.formulas.notation import Code, Formula, as_formula, is_formula, to_formula
from rstyle.formulas.reading import read_expression
from rstyle.objects import Factor, Frame, Matrix, Vector, as_frame
from rstyle.results import Result
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@generics.generic_function
def formula(x: FormulaLike | Result | pd.DataFrame) -> Formula:
    """The formula of a fit, with its `.` spelled out, or a formula from text.

    Parameters
    ----------
    x : str, Formula or fit
        A data frame gives its first column on the others.

    Returns
    -------
    Formula
        It prints as R's does.

    Examples
    --------
    >>> formula(terms("y ~ .", data=data_frame(y=1, a=2, b=3)))
    y ~ a + b
    """
    if isinstance(x, pd.DataFrame):
        names = DataColumns(x).names
        return terms_of(Formula(n.Name(names[0]), n.Name(".")), names).formula
    known = x if isinstance(x, Terms) else getattr(x, "terms", x)
    return known.formula if isinstance(known, Terms) else as_formula(to_formula(x))


@generics.generic_function
def terms(
    x: FormulaLike | Result,
    data: DataLike | None = None,
    keep_order: bool = False,
    simplify: bool = False,
) -> Terms:
    """The terms of a fit or a formula.

    Parameters
    ----------
    x : str, Formula or fit
        The formula.
    data : DataFrame, optional
        The columns for which `.` stands.
    keep_order : bool, default False
        Leave the terms as written, rather than with interactions last.
    simplify : bool, default False
        Rewrite the formula as the sum of its terms.

    Returns
    -------
    Terms
        With `labels`, `order`, `intercept` and `response`, and R's attributes.

    Examples
    --------
    >>> terms("y ~ a * b").labels
    ('a', 'b', 'a:b')
    """
    known = x if isinstance(x, Terms) else getattr(x, "terms", x)
    if isinstance(known, Terms):
        return known
    found = terms_of(
        replace(as_formula(to_formula(x)), keep_order=bool(keep_order)), DataColumns(data).names
    )
    return replace(found, formula=found.simplified()) if simplify else found


@generics.generic_function
def model_frame(
    formula: FormulaLike,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    drop_unused_levels: bool = False,
    weights: VectorLike | None = None,
    offset: VectorLike | None = None,
) -> Frame:
    """The variables of a formula or a fit, on the rows that a model would use.

    Parameters
    ----------
    formula : str, Formula or fit
        A fit takes no other argument.
    data, subset, na_action, weights, offset : optional
        As for `lm`.
    drop_unused_levels : bool, default False
        Drop the levels that no chosen row has.

    Returns
    -------
    Frame
        A column for each variable, the response first.

    Examples
    --------
    >>> model_frame("y ~ log(x)", data_frame(x=[1, NA], y=[5, 6]))
      y log(x)
    1 5      0
    """
    return build_frame(
        formula,
        data,
        drop_unused_levels=drop_unused_levels,
        subset=subset,
        na_action=na_action,
        weights=weights,
        offset=offset,
    ).as_frame()


@generics.generic_function
def model_matrix(
    object: FormulaLike, data: DataLike | None = None, contrasts_arg: ListLike | None = None
) -> Matrix:
    """The design matrix of a formula or a fit.

    Parameters
    ----------
    object : str, Formula or fit
        The model.
    data : DataFrame, optional
        With a fit, new data to code as its own was.
    contrasts_arg : dict, optional
        With a formula, the contrasts of some factors, as in {"g": "contr.sum"}.

    Returns
    -------
    Matrix
        With the attribute "assign", which gives the term of each column.

    Examples
    --------
    >>> model_matrix("~ g", data_frame(g=["a", "b"])).r[:, :]
      (Intercept) gb
    1           1  0
    2           1  1
    """
    return Design(build_frame(object, data, drop_unused_levels=False), contrasts_arg).matrix()


def model_response(data: DataLike) -> Vector | Factor:
    """The response of a model frame, under the rows' names.

    >>> model_response(model_frame("y ~ x", data_frame(x=[1, 2], y=[5, 6])))
    1 2
    5 6
    """
    frame = as_frame(data)
    return frame.vector(0).with_names(frame.index)


def all_vars(expr: FormulaLike | Code) -> Vector:
    """The names of the variables in a formula or an expression.

    Parameters
    ----------
    expr : str or Formula
        A formula or an expression.

    Returns
    -------
    Vector
        Each name once, in order. Functions are left out.

    Examples
    --------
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
def _update(object: FormulaLike, new: FormulaLike) -> Formula:
    return update_formula(formula(object), new)
