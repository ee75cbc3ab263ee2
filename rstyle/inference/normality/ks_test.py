"""The Kolmogorov-Smirnov tests."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.errors import RError, warn
from rstyle.formulas.evaluation import evaluate
from rstyle.inference.counts.tables import simulated_p_value
from rstyle.inference.result import (
    HypothesisTest,
    named,
)
from rstyle.inference.samples import samples_of
from rstyle.inference.sides import Sides
from rstyle.numerics.contingency.random_tables import random_tables
from rstyle.numerics.smirnov import smirnov_tail
from rstyle.numerics.summation import running_sums
from rstyle.objects import Vector
from rstyle.syntax.nodes import Name
from rstyle.typing import DataLike, FormulaLike, FunctionLike, NumberLike, VectorLike

_SYMBOLS = {"two.sided": "D", "greater": "D^+", "less": "D^-"}
_MOST_EXACT_STEPS = 10**9
_ROUNDING = 1e-7


class _Outcome(NamedTuple):
    statistic: float
    p_value: float
    manner: str


def ks_test(
    x: VectorLike | FormulaLike | None = None,
    y: VectorLike | FunctionLike | None = None,
    *parameters: object,
    alternative: str = "two.sided",
    exact: bool | None = None,
    simulate_p_value: bool = False,
    B: NumberLike = 2000,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    **named_parameters: object,
) -> HypothesisTest:
    """Test whether a sample has a given continuous distribution, or that of another sample.

    Parameters
    ----------
    x : vector or formula
        A sample, or "y ~ group".
    y : vector, function or str
        A second sample, or a distribution function such as "pnorm".
    *parameters, **named_parameters
        That function's further arguments.
    alternative : {"two.sided", "less", "greater"}
        Where the distribution function of `x` lies, under the alternative.
    exact : bool
        Whether the p-value is exact. By default it is for small samples.
    simulate_p_value : bool
        Whether to simulate the p-value, on R's random stream.
    B : int
        How many replicates to simulate.
    formula : str
        The formula, if it is not given as `x`.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    na_action : function
        What to do with rows that have an NA; by default they are left out.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> round(ks_test(c(0.3, 1.2, 2.2, 2.9), "pnorm", mean=2).p_value, 3)
    0.807
    """
    side = Sides.of(alternative, 0.95).alternative
    cdf = evaluate(Name(y)) if isinstance(y, str) else y
    options = {"formula": formula, "data": data, "subset": subset, "na_action": na_action}
    samples = samples_of(ks_test, x, None if callable(cdf) else y, False, **options)
    if not len(samples.x) or (samples.y is not None and not len(samples.y)):
        raise RError(f"not enough '{'y' if len(samples.x) else 'x'}' data")
    if callable(cdf) and samples.y is None:
        if simulate_p_value:
            raise RError("'simulate_p_value' needs two samples")
        shares = doubles(cdf(Vector(np.sort(samples.x)), *parameters, **named_parameters), "y")
        outcome, kind, other = (
            _one_sample(samples.x, shares, side, exact),
            "one",
            "the null hypothesis",
        )
    elif samples.y is None or callable(cdf):
        raise RError("'y' must be numeric or a function or a string naming a valid function")
    elif parameters or named_parameters:
        extra = ", ".join(map(repr, [*parameters, *named_parameters]))
        raise RError(f"unused argument {extra}: two samples take no distribution's parameters")
    else:
        replicates = count(B, "B", least=1) if simulate_p_value else 0
        outcome, kind, other = (
            _two_samples(samples.x, samples.y, side, exact, replicates),
            "two",
            "that of y",
        )
    position = f"the CDF of x lies {'above' if side == 'greater' else 'below'} {other}"
    return HypothesisTest(
        statistic=named({_SYMBOLS[side]: outcome.statistic}),
        p_value=min(1.0, max(0.0, float(outcome.p_value))),
        alternative="two-sided" if side == "two.sided" else position,
        method=f"{outcome.manner} {kind}-sample Kolmogorov-Smirnov test",
        data_name=samples.name,
        exact=outcome.manner == "Exact",
    )


def _one_sample(x: np.ndarray, shares: np.ndarray, side: str, exact: bool | None) -> _Outcome:
    from scipy.stats import ksone, kstwo

    n = len(x)
    if len(shares) != n or not ((shares >= 0) & (shares <= 1)).all():
        raise RError(
            "'y' must be a distribution function, such as \"pnorm\", with valid parameters"
        )
    if has_ties := len(np.unique(x)) < n:
        warn("ties should not be present for the one-sample Kolmogorov-Smirnov test")
    below = shares - np.arange(n) / n
    statistic = _directed(np.append(-below, 1 / n - below), side).max()
    if n < 100 and not has_ties if exact is None else exact:
        return _Outcome(
            statistic, (kstwo if side == "two.sided" else ksone).sf(statistic, n), "Exact"
        )
    return _asymptotic(statistic, n, side)


def _two_samples(
    x: np.ndarray, y: np.ndarray, side: str, exact: bool | None, replicates: int
) -> _Outcome:
    m, n, pooled = len(x), len(y), np.append(x, y)
    order = np.argsort(pooled, kind="stable")
    ends_run = np.append(pooled[order][1:] != pooled[order][:-1], True)
    statistic = _directed(running_sums(np.where(order < m, 1 / m, -1 / n))[ends_run], side).max()
    # The statistic is a multiple of 1 / (m n), so half of that is a safe margin for rounding.
    least = (math.floor(statistic * m * n - _ROUNDING) + 0.5) / (m * n)
    if m * n < 10_000 if exact is None else exact:
        if m * (m + n) > _MOST_EXACT_STEPS:
            raise RError("the samples are too large for an exact p-value; give exact=False")
        tail = smirnov_tail(m, n, ends_run, lambda gaps: _directed(gaps, side) >= least)
        return _Outcome(statistic, tail, "Exact")
    if replicates and least < 0:
        return _Outcome(statistic, 1, "Monte-Carlo")
    if replicates:
        ends = np.flatnonzero(ends_run)
        in_x = np.diff(np.cumsum(order < m)[ends], prepend=0)
        turn = -1 if side == "less" else 1  # R then puts y's counts first.
        table = np.column_stack([in_x, np.diff(ends, prepend=-1) - in_x][::turn])
        steps = [1 / m, -1 / n][::turn]
        gaps = (tables.cumsum(axis=1) @ steps for tables in random_tables(table, replicates))
        simulated = (_directed(batch, side).max(axis=1) for batch in gaps)
        return _Outcome(statistic, simulated_p_value(least, simulated, replicates), "Monte-Carlo")
    if not ends_run.all():
        warn("p-value will be approximate in the presence of ties")
    return _asymptotic(statistic, m * n / (m + n), side)


def _directed(gaps: np.ndarray, side: str) -> np.ndarray:
    """How far the first distribution function strays from the second, towards the alternative."""
    return np.abs(gaps) if side == "two.sided" else gaps if side == "greater" else -gaps


def _asymptotic(statistic: float, size: float, side: str) -> _Outcome:
    from scipy.special import kolmogorov

    z = math.sqrt(size) * statistic
    return _Outcome(
        statistic, kolmogorov(z) if side == "two.sided" else math.exp(-2 * z * z), "Asymptotic"
    )
