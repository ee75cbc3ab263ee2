"""Tail probabilities and critical values for the tests that models report."""

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.numerics.typing import Numbers
from rstyle.typing import NumberLike


def two_sided(statistic: Numbers, df: float) -> np.ndarray:
    """The p-value of a t statistic, or of a z statistic if `df` is infinite."""
    from scipy.special import ndtr, stdtr

    below = -np.abs(statistic)
    tail = ndtr(below) if df == np.inf else stdtr(df, below)
    return np.where(np.isnan(statistic), statistic, 2 * tail)


def two_sided_by_complement(statistic: Numbers, df: Numbers) -> np.ndarray:
    """The same for t as some packages work it out, so that the very smallest are 0."""
    from scipy.special import stdtr

    return 2 * (1 - stdtr(df, np.abs(statistic)))


def checked_level(level: NumberLike) -> float:
    if not (0 < number(level, "level") < 1):
        raise RError(f"the confidence level must be between 0 and 1, such as 0.95, not {level!r}")
    return float(level)


def critical_value(level: NumberLike, df: float) -> float:
    """The half-width, in standard errors, of an interval at a confidence `level`."""
    from scipy.special import ndtri, stdtrit

    tail = (1 - checked_level(level)) / 2
    return -float(ndtri(tail) if df == np.inf else stdtrit(df, tail))


def chi_squared_tail(statistic: Numbers, df: Numbers) -> np.ndarray:
    """NA where there is nothing to test: no degrees of freedom, or a negative statistic."""
    from scipy.special import chdtrc

    return np.where((df > 0) & (statistic >= 0), chdtrc(df, statistic), np.nan)


def f_tail(statistic: Numbers, df: Numbers, residual_df: Numbers) -> np.ndarray:
    """The upper tail of F, whose `residual_df` may be infinite. NA and NaN stay as they are."""
    from scipy.special import fdtrc

    if np.all(residual_df == np.inf):
        return chi_squared_tail(statistic * df, df)
    return np.where(np.isnan(statistic), statistic, fdtrc(df, residual_df, statistic))
