"""Tests of Pearson's, Kendall's and Spearman's correlations."""

import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.statistics.correlation import cor
from rstyle.errors import RError, match_arg, warn
from rstyle.inference.result import HypothesisTest, degrees_of_freedom, named
from rstyle.inference.samples import frame_if_formula, labels, paired_values
from rstyle.inference.sides import Sides
from rstyle.numerics.rank_distributions import concordant_pairs, squared_differences_at_least
from rstyle.objects import Vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike

_COMPONENTS = (
    "statistic", "parameter", "p.value", "estimate", "null.value", "alternative", "method",
    "data.name",
)  # fmt: skip
_WORDING = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
_MOST_FOR_SERIES = 1290


class _Outcome(NamedTuple):
    statistic: Vector
    p_value: float
    parameter: Vector | None = None
    conf_int: Vector | None = None


def cor_test(
    x: VectorLike | FormulaLike | None = None,
    y: VectorLike | None = None,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> HypothesisTest:
    """Test whether two variables are correlated. `x` may be a formula, "~ u + v".

    Parameters
    ----------
    x, y : vector or formula
        The two variables, or "~ a + b" and its data.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
    method : {"pearson", "kendall", "spearman"}
        The kind of correlation.
    exact : bool
        Whether the p-value is exact. By default it is for small samples.
    conf_level : float
        The coverage of the confidence interval.
    continuity : bool
        Whether to correct for continuity.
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
    >>> cor_test("~ speed + dist", data("cars")).estimate
          cor
    0.8068949
    """
    sides, method = Sides.of(alternative, conf_level), match_arg(method, list(_WORDING), "method")
    options = {"formula": formula, "data": data, "subset": subset, "na_action": na_action}
    u, v, name = _complete_pairs(x, y, options)
    if len(u) < (3 if method == "pearson" else 2):
        raise RError(f"not enough finite observations: {len(u)} complete pairs")
    r = cor(u, v, method=method)
    if method == "pearson":
        outcome = _pearson(float(r), len(u), sides)
    elif math.isnan(r):
        outcome = _Outcome(named({"T" if method == "kendall" else "S": r}), r)
    else:
        test = _kendall if method == "kendall" else _spearman
        outcome = test(r, len(u), [_tie_sizes(u), _tie_sizes(v)], sides, exact, continuity)
    title, estimated, tested = _WORDING[method]
    return HypothesisTest(
        **outcome._asdict(),
        estimate=named({estimated: r}),
        null_value=named({tested: 0}),
        alternative=sides.alternative,
        method=title,
        data_name=name,
        listed=_COMPONENTS + ("conf.int",) * (outcome.conf_int is not None),
    )


def _complete_pairs(
    x: object, y: object, options: dict[str, Any]
) -> tuple[np.ndarray, np.ndarray, str]:
    if (frame := frame_if_formula(x, y, options)) is None:
        if y is None:
            raise RError("'y' is missing: give two vectors, or a formula such as \"~ u + v\"")
        names = labels(cor_test, x=x, y=y)
    elif frame.terms.response is None and len(frame.variables) == 2:
        names, (x, y) = list(frame.variables), frame.variables.values()
    else:
        raise RError("'formula' missing or invalid: it must be as \"~ u + v\"")
    u, v = paired_values(x, y)
    missing = np.isnan(u) | np.isnan(v)
    if missing.any():
        u, v = u[~missing], v[~missing]
    return u, v, " and ".join(names)


def _t_statistic(r: float, df: int) -> float:
    return math.copysign(math.inf, r) if abs(r) >= 1 else math.sqrt(df) * r / math.sqrt(1 - r * r)


def _pearson(r: float, n: int, sides: Sides) -> _Outcome:
    t, bounds = _t_statistic(r, n - 2), None
    if n > 3:
        z = math.copysign(math.inf, r) if abs(r) == 1 else math.atanh(r)
        reach = sides.normal_quantile() / math.sqrt(n - 3)
        bounds = sides.interval(lambda: math.tanh(z - reach), lambda: math.tanh(z + reach), (-1, 1))
    return _Outcome(named({"t": t}), sides.t_p_value(t, n - 2), degrees_of_freedom(n - 2), bounds)


def _tie_sizes(values: np.ndarray) -> np.ndarray:
    sizes = np.unique(values, return_counts=True)[1]
    return sizes[sizes > 1].astype(np.float64)


def _can_be_exact(wanted: bool, ties: list[np.ndarray]) -> bool:
    if wanted and any(map(len, ties)):
        warn("Cannot compute exact p-value with ties")
        return False
    return wanted


def _kendall(
    tau: float, n: int, ties: list[np.ndarray], sides: Sides, exact: object, continuity: bool
) -> _Outcome:
    pairs = n * (n - 1)
    if _can_be_exact(n < 50 if exact is None else bool(exact), ties):
        concordant, null = round((tau + 1) * pairs / 4), concordant_pairs(n)
        p_value = sides.p_value(null.at_most(concordant), null.at_least(concordant))
        return _Outcome(named({"T": concordant}), p_value)
    tied_pairs = [t @ (t - 1) for t in ties]
    tied_triples = [t @ ((t - 1) * (t - 2)) for t in ties]
    score = round(tau * math.sqrt(math.prod(pairs - tied for tied in tied_pairs)) / 2)
    variance = (pairs * (2 * n + 5) - sum(t @ ((t - 1) * (2 * t + 5)) for t in ties)) / 18
    variance += math.prod(tied_pairs) / (2 * pairs)
    variance += math.prod(tied_triples) / (9 * pairs * max(n - 2, 1))
    z = (score - np.sign(score) * bool(continuity)) / math.sqrt(variance)
    return _Outcome(named({"z": z}), sides.normal_p_value(z))


def _spearman(
    rho: float, n: int, ties: list[np.ndarray], sides: Sides, exact: object, continuity: bool
) -> _Outcome:
    mean = (n**3 - n) // 6
    squares = (n**3 - n) * (1 - rho) / 6
    if _can_be_exact(exact is None or bool(exact), ties) and n <= _MOST_FOR_SERIES:
        # The sum falls as rho rises, and is symmetric about its mean.
        tails = (
            squared_differences_at_least(s, n) for s in (round(squares), 2 * mean - round(squares))
        )
        p_value = sides.p_value(*tails)
    else:
        p_value = sides.t_p_value(
            _t_statistic(1 - squares / (mean + bool(continuity)), n - 2), n - 2
        )
    return _Outcome(named({"S": squares}), p_value)
