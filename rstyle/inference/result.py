"""The result of any test."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.format.nan import NaN
from rstyle.objects import Matrix, Vector
from rstyle.objects.labels import as_labels
from rstyle.results import Result

_OPTIONAL = ("conf.int", "estimate", "null.value", "stderr", "alternative")
_OF_TABLES = ("observed", "expected", "residuals", "stdres")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class HypothesisTest(Result):
    """R's `htest`. A component that a test does not have is None.

    >>> t_test(c(1, 2, 6)).parameter
    df
     2
    """

    statistic: Vector | None = None
    parameter: Vector | None = None
    p_value: float
    conf_int: Vector | None = None
    estimate: Vector | None = None
    null_value: Vector | None = None
    stderr: float | None = None
    alternative: str | None = None
    method: str
    data_name: str
    exact: bool | None = None
    observed: Vector | Matrix | None = None
    expected: Vector | Matrix | None = None
    residuals: Vector | Matrix | None = None
    stdres: Vector | Matrix | None = None
    listed: tuple[str, ...] = ()

    r_class = "htest"

    def component_names(self) -> tuple[str, ...]:
        """R's names for this test's components: those `listed`, or else those that it has."""
        usual = (
            "statistic",
            "parameter",
            "p.value",
            *_OPTIONAL,
            "method",
            "data.name",
            "exact",
            *_OF_TABLES,
        )
        return self.listed or tuple(
            name for name in usual if getattr(self, name.replace(".", "_")) is not None
        )


def named(values: dict[str, Any]) -> Vector:
    """Numbers under their names."""
    return Vector(np.array(list(values.values()), dtype=np.float64), "double", _labels(*values))


@functools.lru_cache(maxsize=64)
def _labels(*names: str) -> pd.Index | None:
    """A loop of tests asks for the same few, and they are slow to make."""
    return as_labels(names)


def degrees_of_freedom(df: int) -> Vector:
    """A whole number of them, which never prints with an exponent."""
    return Vector(np.array([df], dtype=np.int64), "integer", _labels("df"))


def interval(low: float, high: float, level: float) -> Vector:
    """A confidence interval, which carries its level."""
    return Vector(np.array([low, high], dtype=np.float64), attributes={"conf.level": level})


def undefined_as_nan(value: Any) -> float:
    """A computed number, of which 0/0 prints as NaN rather than NA."""
    return float(value) if value == value else NaN


def chi_squared_test(
    symbol: str, statistic: float, df: int, method: str, name: str
) -> HypothesisTest:
    """A test whose statistic has the chi-squared distribution under the null hypothesis."""
    from scipy.special import chdtrc

    return HypothesisTest(
        statistic=named({symbol: undefined_as_nan(statistic)}),
        parameter=degrees_of_freedom(df),
        p_value=undefined_as_nan(chdtrc(df, max(statistic, 0))),
        method=method,
        data_name=name,
    )
