"""The minimum of a function of several parameters."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from rstyle.base.arguments import doubles, flag, numbers
from rstyle.errors import RError, match_arg, warn
from rstyle.numerics.optimisation.annealing import anneal
from rstyle.numerics.optimisation.bfgs import bfgs
from rstyle.numerics.optimisation.bounded import l_bfgs_b
from rstyle.numerics.optimisation.conjugate_gradients import BEALE_SORENSON, conjugate_gradients
from rstyle.numerics.optimisation.nelder_mead import Factors, nelder_mead
from rstyle.numerics.optimisation.problem import Minimum
from rstyle.objects import Matrix, RList, Vector, as_r
from rstyle.optimisation.control import Control
from rstyle.optimisation.functions import one_number, with_arguments
from rstyle.optimisation.optimize import optimize
from rstyle.typing import FunctionLike, ListLike, VectorLike

_METHODS = ["Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent"]


def optim(
    par: VectorLike,
    fn: FunctionLike,
    gr: FunctionLike | None = None,
    *args: object,
    method: str = "Nelder-Mead",
    lower: VectorLike = -math.inf,
    upper: VectorLike = math.inf,
    control: ListLike | None = None,
    hessian: bool = False,
    **kwargs: object,
) -> RList:
    """Minimise a function of a vector of parameters.

    Parameters
    ----------
    par : vector
        Where to start. Its names are on each vector that `fn` is given.
    fn : function
        Takes the parameters and returns one number.
    gr : function, optional
        The gradient; by default, central differences. For "SANN" it proposes the next point.
    *args, **kwargs
        Passed on to `fn` and `gr`.
    method : {"Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent"}
        "Brent" is for one parameter between finite bounds.
    lower, upper : vector
        Bounds, for "L-BFGS-B" and "Brent".
    control : dict
        R's settings, such as `maxit`, `reltol`, `parscale`, `trace`, and `fnscale=-1` to maximise.
    hessian : bool
        Whether to return the matrix of second derivatives too.

    Returns
    -------
    RList
        `par`, `value`, `counts`, `convergence` (0 for success), `message` and perhaps `hessian`.

    Examples
    --------
    >>> optim(c(a=0, b=0), lambda p: (p["a"] - 1) ** 2 + (p["b"] + 2) ** 2, method="BFGS").par
     a  b
     1 -2
    """
    method, start = match_arg(method, _METHODS, "method"), _parameters(par)
    low, high = _bound(lower, "lower", len(start)), _bound(upper, "upper", len(start))
    if (low > high).any():
        raise RError("no value lies between 'lower' and 'upper'")
    if np.isfinite([low, high]).any() and method not in ("L-BFGS-B", "Brent"):
        warn("bounds can only be used with method L-BFGS-B (or Brent)")
        method = "L-BFGS-B"
    settings = Control.read(control, len(start), method)
    problem = _Problem.of(start, fn, gr, args, kwargs, settings)
    if method == "Brent":
        found, best = _brent(problem, low, high), None
    else:
        scale = settings.parscale
        found = _search(problem, method, start.values / scale, low / scale, high / scale)
        best = problem.unscaled(found.par)
    counts = np.array([found.evaluations, found.gradients], dtype=float)
    components = {
        "par": Vector(found.par) if best is None else best,
        "value": float(found.value * settings.fnscale),
        "counts": Vector(counts, "integer", ["function", "gradient"]),
        "convergence": found.convergence,
        "message": found.message,
    }
    if flag(hessian, "hessian"):
        components["hessian"] = problem.hessian(found.par if best is None else best.values)
    return RList(components)


def optimHess(
    par: VectorLike,
    fn: FunctionLike,
    gr: FunctionLike | None = None,
    *args: object,
    control: ListLike | None = None,
    **kwargs: object,
) -> Matrix:
    """The matrix of second derivatives at `par`, by differences of the gradient.

    The arguments are those of `optim`.

    >>> optimHess(c(1, 1), lambda p: p[0] ** 2 + 3 * p[0] * p[1]).r[1, :]
    [1] 2 3
    """
    at = _parameters(par)
    return _Problem.of(at, fn, gr, args, kwargs, Control.read(control, len(at))).hessian(at.values)


class _Problem(NamedTuple):
    """The user's functions on the scale of the search: `par / parscale` and `fn / fnscale`."""

    fn: Callable[[object], object]
    gr: Callable[[object], object] | None
    names: pd.Index | None
    control: Control
    bounds: tuple[np.ndarray, np.ndarray] | None = None

    @classmethod
    def of(
        cls,
        par: Vector,
        fn: FunctionLike,
        gr: FunctionLike | None,
        args: Sequence[object],
        kwargs: Mapping[str, object],
        control: Control,
    ) -> Self:
        gradient = None if gr is None else with_arguments(gr, "gr", args, kwargs)
        return cls(with_arguments(fn, "fn", args, kwargs), gradient, par.names, control)

    def unscaled(self, point: np.ndarray) -> Vector:
        return Vector(point * self.control.parscale, "double", self.names)

    def value(self, point: np.ndarray) -> float:
        return one_number(self.fn(self.unscaled(point)), "fn") / self.control.fnscale

    def finite_value(self, point: np.ndarray) -> float:
        if not math.isfinite(value := self.value(point)):
            raise RError("L-BFGS-B needs finite values of 'fn'; narrow the bounds")
        return value

    def from_gr(self, point: np.ndarray) -> np.ndarray:
        assert self.gr is not None
        values = doubles(self.gr(self.unscaled(point)), "gr()")
        if len(values) != len(point):
            raise RError(f"'gr' must return {len(point)} numbers, not {len(values)}")
        if not np.isfinite(values).all():
            raise RError("'gr' returned a value that is not finite")
        return values

    def proposal(self, point: np.ndarray) -> np.ndarray:
        return self.from_gr(point) / self.control.parscale

    def gradient(self, point: np.ndarray) -> np.ndarray:
        if self.gr is not None:
            return self.from_gr(point) * self.control.parscale / self.control.fnscale
        steps = self.control.ndeps
        above, below, widths = point + steps, point - steps, 2 * steps
        if self.bounds is not None:
            low, high = self.bounds
            up = np.where(above > high, high - point, steps)
            down = np.where(below < low, point - low, steps)
            above, below, widths = np.minimum(above, high), np.maximum(below, low), up + down
        slopes = np.zeros(len(point))
        for i in np.flatnonzero(widths):
            higher, lower = point.copy(), point.copy()
            higher[i], lower[i] = above[i], below[i]
            slopes[i] = (self.value(higher) - self.value(lower)) / widths[i]
            if not math.isfinite(slopes[i]):
                raise RError(f"non-finite finite-difference value [{i + 1}]")
        return slopes

    def hessian(self, par: np.ndarray) -> Matrix:
        scale, rows = self.control.parscale, []
        point = par / scale
        for i, step in enumerate(self.control.ndeps / scale):
            point[i] += step
            above = self.gradient(point)
            point[i] -= 2 * step
            change = above - self.gradient(point)
            point[i] += step
            rows.append(self.control.fnscale * change / (2 * step * scale[i] * scale))
        square = np.reshape(rows, (len(par), len(par)))
        return Matrix((square + square.T) / 2, "double", [self.names, self.names])


def _search(
    problem: _Problem, method: str, start: np.ndarray, low: np.ndarray, high: np.ndarray
) -> Minimum:
    control = problem.control
    if not len(start):
        return Minimum(start, problem.value(start), 1)
    if method == "L-BFGS-B":
        bounded = problem._replace(bounds=(low, high))
        return l_bfgs_b(
            bounded.finite_value, bounded.gradient, start, (low, high), maxit=control.maxit,
            lmm=control.lmm, factr=control.factr, pgtol=control.pgtol,
            report_every=control.report_every,
        )  # fmt: skip
    if method == "SANN":
        propose = problem.proposal if problem.gr else None
        schedule = control.maxit, control.temp, control.tmax
        return anneal(problem.value, propose, start, *schedule, control.report_every)
    if not math.isfinite(value := problem.value(start)):
        raise RError(f"function cannot be evaluated at initial parameters: it gives {value}")
    if method == "BFGS":
        return bfgs(
            problem.value, problem.gradient, start, value, control.stopping, control.report_every
        )
    if method == "CG":
        if control.type > BEALE_SORENSON or control.trace:
            raise RError("method \"CG\" takes a 'type' of 1, 2 or 3, and has no 'trace'")
        return conjugate_gradients(
            problem.value, problem.gradient, start, value, control.stopping, control.type
        )
    if len(start) == 1 and control.warn_1d_NelderMead:
        warn(
            "one-dimensional optimization by Nelder-Mead is unreliable:\n"
            'use "Brent" or optimize() directly'
        )
    factors = Factors(control.alpha, control.beta, control.gamma)
    return nelder_mead(problem.value, start, value, control.stopping, factors, bool(control.trace))


def _brent(problem: _Problem, low: np.ndarray, high: np.ndarray) -> Minimum:
    if len(low) != 1 or not np.isfinite([low, high]).all():
        raise RError("method \"Brent\" needs one parameter, and finite 'lower' and 'upper'")
    found = optimize(
        lambda x: one_number(problem.fn(Vector(np.array([x]))), "fn") / problem.control.fnscale,
        [low[0], high[0]],
        tol=problem.control.reltol,
    )
    return Minimum(np.array([found["minimum"]]), found["objective"], None)


def _parameters(par: VectorLike) -> Vector:
    """The starting values as doubles, from a vector or a list of numbers."""
    given = as_r(par)
    if isinstance(given, RList):
        given = Vector(np.array([one_number(x, "par") for x in given]), None, given.element_names)
    cells = numbers(given, "par")
    if not np.isfinite(values := cells.values.astype(float)).all():
        raise RError("'par' must hold finite numbers")
    return Vector(values, "double", cells.names)


def _bound(bound: VectorLike, argument: str, size: int) -> np.ndarray:
    values = doubles(bound, argument)
    if len(values) not in (1, size):
        raise RError(f"'{argument}' must have 1 or {size} values, not {len(values)}")
    no_bound = -math.inf if argument == "lower" else math.inf
    return np.resize(np.where(np.isnan(values), no_bound, values), size)
