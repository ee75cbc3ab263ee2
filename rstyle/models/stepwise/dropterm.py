"""MASS's names for `drop1` and `add1`."""

import numpy as np

from rstyle.errors import match_arg
from rstyle.models.anova.table import AnovaTable
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.models.stepwise.add1_drop1 import add1, drop1
from rstyle.models.stepwise.scope import ScopeLike
from rstyle.objects import Frame

_TESTS = ["none", "Chisq", "F"]


def dropterm(
    object: Regression,
    scope: ScopeLike | None = None,
    scale: float = 0,
    test: str = "none",
    k: float = 2,
    sorted: bool = False,
) -> AnovaTable:
    """`drop1`, with MASS's headings. If `sorted`, the rows go from the best to the worst.

    >>> rownames(dropterm(lm("mpg ~ wt + hp", data("mtcars")), sorted=True))
    [1] "<none>" "hp"     "wt"
    """
    table = drop1(object, scope, scale, match_arg(test, _TESTS, "test"), k)
    return _as_in_mass(table, object, sorted)


def addterm(
    object: Regression,
    scope: ScopeLike,
    scale: float = 0,
    test: str = "none",
    k: float = 2,
    sorted: bool = False,
) -> AnovaTable:
    """`add1`, with MASS's headings. If `sorted`, the rows go from the best to the worst.

    >>> rownames(addterm(lm("mpg ~ 1", data("mtcars")), "~ hp + wt", sorted=True))
    [1] "wt"     "hp"     "<none>"
    """
    table = add1(object, scope, scale, match_arg(test, _TESTS, "test"), k)
    return _as_in_mass(table, object, sorted)


def _as_in_mass(table: AnovaTable, fit: Regression, is_sorted: bool) -> AnovaTable:
    names = {"Pr(>F)": "Pr(F)", "Pr(>Chi)": "Pr(Chi)"}
    names |= {} if isinstance(fit, GlmFit) else {"F value": "F Value"}
    renamed = Frame(table.to_pandas().rename(columns=names))
    if is_sorted:
        criterion = next(name for name in ("AIC", "Cp", "Deviance") if name in table.columns)
        renamed = renamed.take(np.argsort(table[criterion].to_numpy(float), kind="stable"))
    return table.under(table.heading, renamed)
