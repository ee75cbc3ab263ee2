"""MASS's table of coefficients, which has no p-values."""

from collections.abc import Sequence

import numpy as np

from rstyle.base import format_
from rstyle.format.nan import quotient
from rstyle.objects import Matrix


def value_table(names: Sequence[str], values: np.ndarray, covariance: np.ndarray) -> Matrix:
    """Estimates, their standard errors and the ratios of the two."""
    errors = np.sqrt(covariance.diagonal())
    columns = np.column_stack([values, errors, quotient(values, errors)])
    return Matrix(columns, dimnames=[names, ["Value", "Std. Error", "t value"]])


def with_decimals(table: Matrix, decimals: int) -> Matrix:
    """The table as text, with every column in one notation."""
    return format_(round(table, decimals))
