"""lmtest's tests of a linear model's form, of serial correlation, and of a change in variance."""

import numpy as np

from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError, match_arg
from rstyle.inference.regression.ordered_rows import OrderedRows, ordered_rows
from rstyle.inference.result import HypothesisTest, chi_squared_test, named
from rstyle.models.core.p_values import f_tail
from rstyle.models.lm.regression import Regression
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects import Factor
from rstyle.typing import DataLike, FormulaLike, NumberLike, VectorLike

_CHANGES = {"greater": "increases", "two.sided": "changes", "less": "decreases"}


def resettest(
    formula: Regression | FormulaLike,
    power: VectorLike = (2, 3),
    type: str = "fitted",
    data: DataLike | None = None,
) -> HypothesisTest:
    """Ramsey's test of whether powers of the fit, or of the predictors, would improve a model.

    Parameters
    ----------
    formula, data
        As for `dwtest`.
    power : vector
    type : {"fitted", "regressor"}
        What is raised to those powers. Factors are not.

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> round(resettest(lm("dist ~ speed", data("cars"))).p_value, 3)
    0.222
    """
    rows = ordered_rows(resettest, formula, None, data)
    bases = (rows.y - rows.residuals)[:, None]
    if match_arg(type, ["fitted", "regressor"], "type") == "regressor":
        variables = rows.fit.training.variables.values()
        bases = np.column_stack([each.values for each in variables if not isinstance(each, Factor)])
    added = np.hstack([bases**each for each in doubles(power, "power")])
    return _f_test("RESET", "RESET test", rows, rows.y, added)


def bgtest(
    formula: Regression | FormulaLike,
    order: NumberLike = 1,
    order_by: VectorLike | FormulaLike | None = None,
    type: str = "Chisq",
    data: DataLike | None = None,
) -> HypothesisTest:
    """The Breusch-Godfrey test for correlation of the errors at lags up to `order`.

    Parameters
    ----------
    formula, order_by, data
        As for `dwtest`.
    order : int
    type : {"Chisq", "F"}

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> round(bgtest(lm("dist ~ speed", data("cars"))).p_value, 3)
    0.256
    """
    rows, lags = ordered_rows(bgtest, formula, order_by, data), count(order, "order", least=1)
    errors, size = rows.residuals, len(rows.y)
    if lags >= rows.fit.df_residual:
        raise RError(f"'order' must be less than the {rows.fit.df_residual} degrees of freedom")
    earlier = np.column_stack([np.pad(errors, (lag, 0))[:size] for lag in range(1, lags + 1)])
    method = f"Breusch-Godfrey test for serial correlation of order up to {lags}"
    if match_arg(type, ["Chisq", "F"], "type") == "F":
        return _f_test("LM test", method, rows, errors, earlier)
    left = least_squares(np.hstack([rows.basis, earlier]), errors).solution.residual_squares
    statistic = size * (1 - left / (errors @ errors))
    return chi_squared_test("LM test", statistic, lags, method, rows.label)


def gqtest(
    formula: Regression | FormulaLike,
    point: NumberLike = 0.5,
    fraction: NumberLike = 0,
    alternative: str = "greater",
    order_by: VectorLike | FormulaLike | None = None,
    data: DataLike | None = None,
) -> HypothesisTest:
    """The Goldfeld-Quandt test, which compares the variances of the first rows and the last.

    Parameters
    ----------
    formula, order_by, data
        As for `dwtest`.
    point, fraction : float
        Where the rows are divided, and how many to leave out there: as shares, or as counts.
    alternative : {"greater", "two.sided", "less"}

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> round(gqtest(lm("dist ~ speed", data("cars"))).p_value, 3)
    0.15
    """
    alternative = match_arg(alternative, list(_CHANGES), "alternative")
    rows = ordered_rows(gqtest, formula, order_by, data)
    size, rank = rows.basis.shape
    middle, gap = number(point, "point"), number(fraction, "fraction")
    if middle > 1:
        half = (np.floor(gap * size) if gap < 1 else gap) / 2
        end, start = int(middle - np.ceil(half)), int(middle + np.ceil(half + 0.01))
    else:
        half = (gap / size if gap >= 1 else gap) / 2
        end, start = int((middle - half) * size), int(np.ceil((middle + half) * size + 0.01))
    df1, df2 = size - start + 1 - rank, end - rank
    if min(df1, df2) < 1:
        raise RError("inadmissable breakpoint/too many central observations omitted")
    first, last = (
        least_squares(rows.basis[part], rows.y[part]).solution.residual_squares
        for part in (slice(end), slice(start - 1, None))
    )
    ratio = last / df1 / (first / df2)
    upper, lower = float(f_tail(ratio, df1, df2)), float(f_tail(1 / ratio, df2, df1))
    return HypothesisTest(
        statistic=named({"GQ": ratio}),
        parameter=named({"df1": df1, "df2": df2}),
        p_value={"greater": upper, "less": lower, "two.sided": 2 * min(lower, upper)}[alternative],
        alternative=f"variance {_CHANGES[alternative]} from segment 1 to 2",
        method="Goldfeld-Quandt test",
        data_name=rows.label,
    )


def _f_test(
    symbol: str, method: str, rows: OrderedRows, y: np.ndarray, added: np.ndarray
) -> HypothesisTest:
    """Of adding some columns to the model."""
    left = least_squares(np.hstack([rows.basis, added]), y).solution.residual_squares
    df1 = added.shape[1]
    df2 = rows.fit.df_residual - df1
    statistic = (rows.residuals @ rows.residuals / left - 1) * df2 / df1
    return HypothesisTest(
        statistic=named({symbol: statistic}),
        parameter=named({"df1": df1, "df2": df2}),
        p_value=float(f_tail(statistic, df1, df2)),
        method=method,
        data_name=rows.label,
    )
