"""Wald's test of linear restrictions on a fit's coefficients."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.format.nan import quotient
from rstyle.generics import vcov
from rstyle.models.core import Fit
from rstyle.models.core.p_values import Numbers, chi_squared_tail, f_tail
from rstyle.models.diagnostics import vcovHC
from rstyle.models.lm.confint import flat_coefficients
from rstyle.models.lm.result import LinearFit
from rstyle.objects import to_matrix
from rstyle.objects.labels import find_labels, label_texts
from rstyle.typing import MatrixLike

CovarianceLike = MatrixLike | Callable[..., MatrixLike]
"""The coefficients' covariance matrix, or a function that gives it for a fit."""


class Estimates(NamedTuple):
    """The coefficients that are not aliased; `places` are their positions among them all."""

    names: list[str]
    places: np.ndarray
    values: np.ndarray
    covariance: np.ndarray

    @classmethod
    def of(cls, fit: Fit, given: CovarianceLike | None) -> Self:
        every = flat_coefficients(fit)
        places = np.flatnonzero(~np.isnan(every.values))
        names = label_texts(every.at(places).names)
        given = vcov if given is None else given
        matrix = to_matrix(given(fit) if callable(given) else given, "vcov")
        if matrix.dimnames[0] is not None:
            rows = find_labels(matrix.dimnames[0], names)
        else:
            rows = places if len(matrix) == len(every) else np.arange(len(matrix))
        if matrix.shape[0] != matrix.shape[1] or len(rows) != len(names) or (rows < 0).any():
            raise RError(f"the covariance must be a square matrix for {', '.join(names)}")
        return cls(names, places, every.values[places], matrix.values[np.ix_(rows, rows)])

    def statistic(self, restrictions: np.ndarray, rhs: Numbers = 0.0) -> float:
        """The chi-squared statistic of `restrictions @ coefficients == rhs`."""
        gaps = restrictions @ self.values - rhs
        covariance = restrictions @ self.covariance @ restrictions.T
        try:
            return float(gaps @ np.linalg.solve(covariance, gaps))
        except np.linalg.LinAlgError:
            raise RError("the coefficients under test have a singular covariance") from None

    def against_zero(self, chosen: np.ndarray) -> float:
        """The statistic for the coefficients that a mask picks."""
        return self.statistic(np.eye(len(self.values))[chosen])


def white_covariance(fit: Fit, white_adjust: bool | str) -> MatrixLike | None:
    """The covariance that car's `white.adjust` asks for, if any."""
    if white_adjust is False:
        return None
    if not isinstance(fit, LinearFit):
        raise RError("'white_adjust' needs a fit from lm")
    types = ["hc3", "hc0", "hc1", "hc2", "hc4"]
    chosen = types[0] if white_adjust is True else match_arg(white_adjust, types, "white_adjust")
    return vcovHC(fit, chosen.upper())


def chosen_test(test: str | None, usual: str) -> str:
    """ "F" or "Chisq"."""
    return usual if test is None else match_arg(test, ["F", "Chisq"], "test")


def statistic_columns(
    test: str, statistics: np.ndarray, df: np.ndarray, residual_df: Numbers
) -> dict[str, np.ndarray]:
    """A table's last two columns, from chi-squared statistics."""
    if test == "Chisq":
        return {"Chisq": statistics, "Pr(>Chisq)": chi_squared_tail(statistics, df)}
    f = quotient(statistics, df)
    return {"F": f, "Pr(>F)": f_tail(f, df, residual_df)}
