"""How much the other terms inflate the variance of each term's coefficients."""

from typing import Any

import numpy as np

from rstyle.errors import RError, warn
from rstyle.models.linear.result import require_regression
from rstyle.objects import Matrix, Vector


def vif(mod: Any) -> Any:
    """Variance inflation factors; Fox and Monette's generalised ones if a term has many columns.

    >>> vif(lm("mpg ~ wt + hp", data("mtcars")))
          wt       hp
    1.766625 1.766625
    """
    require_regression(mod, "vif")
    spec, solution = mod.spec, mod.solution
    if solution.aliased.any():
        names = ", ".join(spec.names[solution.aliased])
        raise RError(f"there are aliased coefficients in the model: {names}")
    if len(spec.labels) < 2:
        raise RError("model contains fewer than 2 terms")
    if not spec.intercept:
        warn("No intercept: vifs may not be sensible.")
    correlation, slopes = solution.correlation, spec.assign > 0

    def log_volume(columns: np.ndarray) -> float:
        return np.linalg.slogdet(correlation[np.ix_(columns, columns)])[1]

    owned = [spec.assign == term for term in range(1, len(spec.labels) + 1)]
    apart = np.array([log_volume(own) + log_volume(slopes & ~own) for own in owned])
    factors, df = np.exp(apart - log_volume(slopes)), np.sum(owned, axis=1)
    if (df == 1).all():
        return Vector(factors, "double", spec.labels)
    columns = ["GVIF", "Df", "GVIF^(1/(2*Df))"]
    return Matrix(np.array([factors, df, factors ** (0.5 / df)]).T, None, [spec.labels, columns])
