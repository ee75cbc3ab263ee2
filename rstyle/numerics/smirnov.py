"""The exact distribution of the two-sample Kolmogorov-Smirnov statistic, given any ties."""

from collections.abc import Callable

import numpy as np


def smirnov_tail(
    m: int, n: int, ends_run: np.ndarray, is_extreme: Callable[[np.ndarray], np.ndarray]
) -> float:
    """The chance that the gap between two samples' distribution functions is somewhere extreme.

    The pooled values are dealt to the samples in order (Schroer and Trenkler 1995), and the gap
    counts only where `ends_run` marks the last of some tied values. scipy does not allow for ties.
    """
    first = np.arange(m + 1)
    chances, tail = (first == 0).astype(np.float64), 0.0
    for dealt, is_seen in enumerate(ends_run.tolist()):
        to_first = chances * (m - first) / (m + n - dealt)
        chances = chances * (n - dealt + first) / (m + n - dealt)
        chances[1:] += to_first[:-1]
        if is_seen:
            extreme = is_extreme(first / m - (dealt + 1 - first) / n)
            tail += chances[extreme].sum()
            chances[extreme] = 0
    return float(tail)
