"""Simulated annealing with the logarithmic cooling of Belisle (1992), on R's random stream."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.numerics.optimisation.problem import Minimum, Objective, finite_or_huge
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.normal import normals
from rstyle.numerics.random.stream import stream

_E_LESS_ONE = 1.7182818  # R's temperatures have only these digits of it.


def anneal(
    function: Objective,
    propose: Callable[[np.ndarray], np.ndarray] | None,
    start: np.ndarray,
    evaluations: int,
    first_temperature: float,
    tries: int,
    report_every: int = 0,
) -> Minimum:
    """The best point seen, with `tries` candidates at each temperature."""
    point = best = start
    value = lowest = finite_or_huge(function(start))
    if report_every:
        print(f"sann objective function values\ninitial       value {lowest:f}")
    firsts = range(1, evaluations, tries)
    for stage, first in enumerate(with_progress(firsts, "temperatures", len(firsts)), start=1):
        temperature = first_temperature / math.log(first + _E_LESS_ONE)
        spread, end = 1 / first_temperature * temperature, min(first + tries, evaluations)
        for _ in range(first, end):
            candidate = propose(point) if propose else point + spread * normals(len(point))
            found = finite_or_huge(function(candidate))
            if found <= value or stream.uniform() < math.exp((value - found) / temperature):
                point, value = candidate, found
                if value <= lowest:
                    best, lowest = point, value
        if report_every and stage % report_every == 0:
            print(f"iter {end - 1:8d} value {lowest:f}")
    if report_every:
        print(f"final         value {lowest:f}\nsann stopped after {evaluations - 1} iterations")
    return Minimum(best, lowest, evaluations)
