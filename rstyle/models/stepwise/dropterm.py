"""MASS's names for `drop1` and `add1`."""

import numpy as np

from rstyle.models.anova.table import AnovaTable
from rstyle.models.core.fit import SelectableFit
from rstyle.models.stepwise.add1_drop1 import Options, additions, deletions
from rstyle.models.stepwise.scope import ScopeLike
from rstyle.objects import Frame


def dropterm(
    object: SelectableFit,
    scope: ScopeLike | None = None,
    scale: float = 0,
    test: str = "none",
    k: float = 2,
    sorted: bool = False,
) -> AnovaTable:
    """`drop1`, with MASS's headings.

    Parameters
    ----------
    object, scope, scale, test, k
        As for `drop1`.
    sorted : bool
        Whether the rows go from the best to the worst.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> rownames(dropterm(lm("mpg ~ wt + hp", data("mtcars")), sorted=True))
    [1] "<none>" "hp"     "wt"
    """
    table = deletions(object, scope, Options.of(object, scale, test, k, in_mass=True))
    return _best_first(table) if sorted else table


def addterm(
    object: SelectableFit,
    scope: ScopeLike,
    scale: float = 0,
    test: str = "none",
    k: float = 2,
    sorted: bool = False,
) -> AnovaTable:
    """`add1`, with MASS's headings.

    Parameters
    ----------
    object, scope, scale, test, k
        As for `add1`.
    sorted : bool
        Whether the rows go from the best to the worst.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> rownames(addterm(lm("mpg ~ 1", data("mtcars")), "~ hp + wt", sorted=True))
    [1] "wt"     "hp"     "<none>"
    """
    table = additions(object, scope, Options.of(object, scale, test, k, in_mass=True))
    return _best_first(table) if sorted else table


def _best_first(table: AnovaTable) -> AnovaTable:
    criterion = next(name for name in ("AIC", "Cp", "Deviance") if name in table.columns)
    order = np.argsort(table[criterion].to_numpy(float), kind="stable")
    return table.under(table.heading, Frame(table).take(order))
