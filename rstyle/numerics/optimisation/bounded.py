"""scipy's L-BFGS-B, which takes R's steps, with R's trace and R's account of how it ended."""

import itertools
import sys

import numpy as np

from rstyle.numerics.optimisation.problem import (
    CONVERGED,
    OUT_OF_ITERATIONS,
    Gradient,
    Minimum,
    Objective,
    print_ending,
)
from rstyle.numerics.progress import with_progress

_ABNORMAL = 52


def l_bfgs_b(
    function: Objective,
    gradient: Gradient,
    start: np.ndarray,
    bounds: tuple[np.ndarray, np.ndarray],
    *,
    maxit: int,
    lmm: int,
    factr: float,
    pgtol: float,
    report_every: int = 0,
) -> Minimum:
    """Minimise between lower and upper `bounds`; the settings have `optim`'s names."""
    from scipy.optimize import Bounds, OptimizeResult, minimize

    iterations = with_progress(itertools.count(1), "iterations", maxit)

    def after_iteration(intermediate_result: OptimizeResult) -> None:
        iteration = next(iterations)
        if report_every and iteration % report_every == 0:
            print(f"iter {iteration:4d} value {intermediate_result.fun:f}")

    found = minimize(
        lambda point: (function(point), gradient(point)),
        start,
        method="L-BFGS-B",
        jac=True,
        bounds=Bounds(*bounds),
        callback=after_iteration,
        options={
            "maxcor": lmm,
            "ftol": factr * sys.float_info.epsilon,
            "gtol": pgtol,
            "maxiter": maxit + 1,  # R stops once it has passed its limit.
            "maxfun": sys.maxsize,
        },
    )
    status = found.get("status", 0)  # There is none if the bounds fix every parameter.
    if status == 1:
        code, message = OUT_OF_ITERATIONS, "NEW_X"
    elif status:
        code, message = _ABNORMAL, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH"
    elif "EPSMCH" in found.message:
        code, message = CONVERGED, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH"
    else:
        code, message = CONVERGED, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL"
    if report_every:
        print_ending(found.fun, code == CONVERGED, found.get("nit", 0))
    return Minimum(found.x, found.fun, found.nfev, found.nfev, code, message)
