"""What the minimisers of several parameters take and return."""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

Objective = Callable[[np.ndarray], float]
Gradient = Callable[[np.ndarray], np.ndarray]

CONVERGED, OUT_OF_ITERATIONS, DEGENERATE_SIMPLEX = 0, 1, 10


class Stopping(NamedTuple):
    """When to stop, under the names of `optim`'s controls."""

    maxit: int = 100
    abstol: float = -math.inf
    reltol: float = math.sqrt(sys.float_info.epsilon)

    def negligible(self, value: float) -> float:
        """The largest change from `value` that is no progress."""
        return self.reltol * (abs(value) + self.reltol)


class Minimum(NamedTuple):
    """The best point, the calls that it took, and R's code for how the search ended."""

    par: np.ndarray
    value: float
    evaluations: int | None
    gradients: int | None = None
    convergence: int = CONVERGED
    message: str | None = None


def finite_or_huge(value: float) -> float:
    """A value that loses every comparison, in place of one that could not be computed."""
    return value if math.isfinite(value) else 1e35


def print_ending(value: float, converged: bool, iterations: int) -> None:
    """The last lines of the trace of a quasi-Newton method."""
    print(f"final  value {value:f} ")
    print("converged" if converged else f"stopped after {iterations} iterations")
