"""Curves that find their own starting values (Pinheiro and Bates, 2000, appendix C)."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.formulas.notation import Formula
from rstyle.models.core import from_formula
from rstyle.numerics.nonlinear_least_squares import Control, Problem, gauss_newton
from rstyle.objects import Vector
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike, FunctionLike, VectorLike


def SSmicmen(input: VectorLike, Vm: VectorLike, K: VectorLike) -> Vector:
    """The Michaelis-Menten curve, which is half of `Vm` at `K`. `nls` needs no start for it.

    >>> round(coef(nls("rate ~ SSmicmen(conc, Vm, K)", data("Puromycin"))), 2)
        Vm      K
    190.81   0.06
    """
    x = doubles(input, "input")
    return Vector(doubles(Vm, "Vm") * x / (doubles(K, "K") + x))


def SSasymp(input: VectorLike, Asym: VectorLike, R0: VectorLike, lrc: VectorLike) -> Vector:
    """The approach from `R0` to `Asym` at the rate exp(`lrc`). `nls` needs no start for it.

    >>> round(SSasymp(c(0, 1), 10, 0, 0), 2)
    [1] 0.00 6.32
    """
    limit, decay = doubles(Asym, "Asym"), _decay(doubles(input, "input"), doubles(lrc, "lrc"))
    return Vector(limit + (doubles(R0, "R0") - limit) * decay)


def _decay(x: np.ndarray, log_rate: np.ndarray | float) -> np.ndarray:
    return np.exp(-np.exp(log_rate) * x)


def _start_micmen(x: np.ndarray, y: np.ndarray) -> list[float]:
    usable = x * y != 0
    slope, intercept = np.polyfit(1 / x[usable], 1 / y[usable], 1)
    K, Vm = _partially_linear(lambda K: (x / (K + x))[:, None], y, abs(slope / intercept))
    return [Vm, K]


def _start_asymp(x: np.ndarray, y: np.ndarray) -> list[float]:
    is_rising = y.max() - y[-1] < y[-1] - y.min()
    limit = y.max() + np.ptp(y) / 8 if is_rising else y.min() - np.ptp(y) / 8
    slope = np.polyfit(x, np.log(np.abs(y - limit)), 1)[0]
    if not slope < 0:
        raise RError("the response does not level off, so SSasymp cannot start; give 'start'")
    lrc, Asym, R0 = _partially_linear(
        lambda lrc: np.column_stack([1 - _decay(x, lrc), _decay(x, lrc)]), y, np.log(-slope)
    )
    return [Asym, R0, lrc]


def _partially_linear(
    columns: Callable[[float], np.ndarray], y: np.ndarray, first: float
) -> np.ndarray:
    """The best value of one nonlinear parameter, and then the coefficients of its columns."""
    problem = Problem(
        lambda par: columns(par[0]) @ par[1:], y, None, Control(), lambda par: columns(par[0])
    )
    found = gauss_newton(problem, np.append(first, np.zeros(columns(first).shape[1])))
    if found.stop_code:
        raise RError(f"{found.message}, in the search for starting values; give 'start'")
    return found.par


_STARTERS = {"SSmicmen": (_start_micmen, 2), "SSasymp": (_start_asymp, 3)}


def starts_itself(formula: Formula) -> bool:
    """Whether the right side is one of these curves."""
    return isinstance(formula.rhs, n.Call) and formula.rhs.name in _STARTERS


def own_start(
    formula: Formula,
    data: DataLike | None,
    subset: VectorLike | None,
    na_action: FunctionLike | None,
) -> dict[str, float]:
    """The parameters that fit the mean response at each distinct input."""
    curve = formula.rhs
    assert isinstance(curve, n.Call)
    (starter, size), given = _STARTERS[str(curve.name)], [arg.value for arg in curve.args]
    names = [each.name for each in given[1:] if isinstance(each, n.Name)]
    if not len(names) == len(given) - 1 == size or any(arg.name for arg in curve.args):
        raise RError(f"{curve.name} takes its input and then {size} names, all by position")
    line = Formula(formula.lhs, n.Call(n.Name("I"), curve.args[:1]), None, formula.environment)
    training = from_formula(line, data, subset=subset, na_action=na_action)
    x, groups = np.unique(training.x.array()[:, -1], return_inverse=True)
    if len(x) <= size:
        raise RError(f"{curve.name} needs more than {size} distinct inputs")
    means = np.bincount(groups, training.numeric_response()) / np.bincount(groups)
    return dict(zip(names, starter(x, means)))
