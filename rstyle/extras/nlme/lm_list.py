"""`lmList`: one regression for each group."""

from dataclasses import dataclass, replace

import numpy as np

from rstyle.base import split
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.formulas.frame import build_frame
from rstyle.formulas.missing import action_of
from rstyle.formulas.notation import to_formula
from rstyle.frames import as_data_frame, na_omit
from rstyle.generics import coef, summary
from rstyle.models.lm.lm import lm
from rstyle.models.lm.summary import coefficient_table
from rstyle.objects import Frame, Matrix, RList, as_factor, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.syntax import nodes as n
from rstyle.syntax.caller import call_site
from rstyle.syntax.deparser import deparse
from rstyle.typing import DataLike, FormulaLike, FunctionLike


class RegressionList(RList):
    """A fit from `lm` for each group."""

    r_class = "lmList"
    _heading: str

    def pooled(self) -> tuple[float, int]:
        """The residual standard error over all groups, and its degrees of freedom."""
        df = sum(fit.df_residual for _, fit in self.items())
        squares = sum(fit.deviance for _, fit in self.items())
        return (squares / df) ** 0.5 if df else np.nan, df


def lmList(
    object: FormulaLike, data: DataLike, *, na_action: FunctionLike = "na.fail"
) -> RegressionList:
    """Fit the same linear model in each group, as in nlme.

    Parameters
    ----------
    object : str
        Such as "y ~ x | g".
    data, na_action
        As for `lm`, but an NA is by default an error. As in R, `na_omit` drops a row with an NA
        in any column, even one that the model does not use.

    Returns
    -------
    RegressionList
        The fits by name. It serves for `coef` and `summary`, which pools the residual variance.

    Examples
    --------
    >>> dim(coef(lmList("circumference ~ age | Tree", data("Orange"))))
    [1] 5 2
    """
    model = to_formula(object)
    if not (isinstance(bar := model.rhs, n.Binary) and bar.op == "|") or isinstance(
        bar.right, n.Binary
    ):
        raise RError('the formula must name one grouping factor, as in "y ~ x | g"')
    frame, within = as_data_frame(data), replace(model, rhs=bar.left, source=None)
    if action_of(na_action) in ("omit", "exclude"):
        frame = na_omit(frame)
    by = build_frame(replace(model, lhs=None, rhs=bar.right), frame, na_action="na.pass")
    parts = split(frame, as_factor(*by.variables.values()), drop=True)
    fits = RegressionList(
        {name: lm(within, rows, na_action=na_action) for name, rows in parts.items()}
    )
    if len({tuple(coef(fit).names) for _, fit in fits.items()}) > 1:
        raise RError("every group must have the same levels of each factor")
    source = call_site(lmList).label("data", data)
    fits._heading = f"Call:\n  Model: {deparse(model.node)} \n   Data: {source} \n\nCoefficients:"
    return fits


@coef.register
def _coef(object: RegressionList) -> Frame:
    """A list of regressions gives a row for each group."""
    rows = [coef(fit) for _, fit in object.items()]
    values = np.array([row.values for row in rows])
    return as_data_frame(Matrix(values, None, [object.element_names, rows[0].names]))


@report.register
def _report(x: RegressionList, digits: int | None = None) -> str:
    sigma, df = x.pooled()
    rows = sum(len(fit.training) for _, fit in x.items())
    return (
        f"{x._heading}\n{report(coef(x), digits)}\n\n"
        f"Degrees of freedom: {rows} total; {df} residual\n"
        f"Residual standard error: {format_number(sigma)}"
    )


@dataclass(frozen=True, repr=False, eq=False)
class RegressionListSummary(Result):
    """`coefficients` has a layer for each coefficient, with a row for each group."""

    coefficients: Matrix
    RSE: float
    df_residual: int
    _heading: str

    r_class = "summary.lmList"


@summary.register
def _summary(object: RegressionList) -> RegressionListSummary:
    """The coefficients of a list of regressions are tested with the pooled variance."""
    (sigma, df), estimates = object.pooled(), coef(object)
    if estimates.isna().to_numpy().any():
        raise RError("some groups have too few rows for every coefficient: leave them out")
    errors = sigma * np.sqrt(
        [summary(fit).cov_unscaled.values.diagonal() for _, fit in object.items()]
    )
    tables = [
        coefficient_table(estimates.index, *each, df)
        for each in zip(estimates.to_numpy().T, errors.T)
    ]
    layers = np.dstack([table.values for table in tables])
    array = Matrix(layers, None, [*tables[0].dimnames, estimates.columns])
    return RegressionListSummary(array, sigma, df, object._heading)


@report.register
def _report_summary(x: RegressionListSummary, digits: int | None = None) -> str:
    *labels, names = x.coefficients.dimnames
    layers = np.moveaxis(x.coefficients.values, 2, 0)
    tables = (
        f"   {name} \n{report(Matrix(each, None, labels), digits)}"
        for name, each in zip(label_texts(names), layers)
    )
    scale = f"Residual standard error: {format_number(x.RSE)} on {x.df_residual} degrees of freedom"
    return "\n".join([x._heading, *tables, "", scale, ""])
