"""Linear functions of a fit's coefficients, and the settings for reporting them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from rstyle.base.arguments import flag, number
from rstyle.base.text.paste import as_strings
from rstyle.emmeans.adjustments import ADJUSTMENTS
from rstyle.emmeans.scales import Scale
from rstyle.errors import RError, did_you_mean, match_arg
from rstyle.generics import summary
from rstyle.models.core.p_values import checked_level
from rstyle.models.lm.regression import Regression
from rstyle.objects import Factor, Frame, RList, Vector, as_factor, as_vector, report
from rstyle.objects.rlist import Tabular
from rstyle.results import Result

Labels = Mapping[str, Vector | Factor]
"""The variables that say what each estimate is of."""

_SIDES = {
    **dict.fromkeys(["0", "2", "=", "!=", "two-sided", "both"], 0),
    **dict.fromkeys(["-1", "<", "-", "left"], -1),
    **dict.fromkeys(["1", ">", "+", "right"], 1),
}


class Settings(NamedTuple):
    """What a summary shows. `infer` is whether it has intervals, and whether tests."""

    infer: tuple[bool, bool] = (True, False)
    level: float = 0.95
    adjust: str = "none"
    type: str = "link"
    null: float = 0.0
    side: int = 0

    def changed(self, **given: object) -> Self:
        """With each argument checked. None keeps the present value."""
        readers = {
            "infer": lambda x: tuple(flag(each, "infer") for each in list(as_vector(x)) * 2)[:2],
            "level": checked_level,
            "adjust": lambda x: match_arg(x, ADJUSTMENTS, "adjust"),
            "type": lambda x: match_arg(x, ["link", "lp", "linear.predictor", "response"], "type"),
            "null": lambda x: number(x, "null"),
            "side": lambda x: _SIDES[match_arg("".join(as_strings(x)), list(_SIDES), "side")],
        }
        for name in given.keys() - readers.keys():
            raise RError(f"rstyle's emmeans has no argument {name!r}{did_you_mean(name, readers)}")
        read = {name: readers[name](x) for name, x in given.items() if x is not None}
        return self._replace(**read)  # type: ignore[arg-type]


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class EmmGrid(Result, Tabular):
    """The estimates `linfct @ beta + offset`, in a family for each value of the `by` variables."""

    fit: Regression
    labels: Labels
    linfct: np.ndarray
    offset: np.ndarray
    by: tuple[str, ...]
    averaged: tuple[str, ...]
    scale: Scale | None
    settings: Settings
    means: int
    """How many means there are, or how many each family of contrasts compares."""
    heading: str = "emmean"
    is_pairwise: bool = False
    stuck_on: str | None = None
    """The scale of contrasts that cannot be transformed back."""

    r_class = "emmGrid"

    def component_names(self) -> tuple[str, ...]:
        return ()

    def as_list(self) -> RList:
        raise RError("means cannot be subset here; take rows or columns of their summary()")

    def regrouped(self, by: object) -> Self:
        """In other families, unless `by` is `...`. None makes a single one."""
        names = self.by if by is ... else tuple(known_names(as_strings(by), list(self.labels)))
        return self if names == self.by else replace(self, by=names, is_pairwise=False)

    def tabulated(self) -> Frame:
        return summary(self).tabulated()


class EmmList(RList, Tabular):
    """Means and their contrasts, or a summary of each."""

    r_class = ("emm_list", "list")

    def tabulated(self) -> Frame:
        raise RError("the means and the contrasts are two tables; take x.emmeans or x.contrasts")


@report.register
def _report(x: EmmGrid, digits: int | None = None) -> str:
    return report(summary(x), digits)


def first_grid(x: object, function: str) -> EmmGrid:
    """A result of `emmeans`, or the means among those that came with contrasts."""
    grid = x[0] if isinstance(x, EmmList) else x
    if not isinstance(grid, EmmGrid):
        raise RError(f"{function}() takes the result of emmeans() or of contrast()")
    return grid


def known_names(names: Sequence[str], known: Sequence[str]) -> list[str]:
    """Each once, as the model spells it: in Python an underscore may stand for a dot."""
    spelled = {name.replace(".", "_"): name for name in known} | {name: name for name in known}
    for name in names:
        if name not in spelled:
            hint = did_you_mean(name, known) or f"; the variables are {', '.join(known)}"
            raise RError(f"there is no variable {name!r} in the reference grid{hint}")
    return list(dict.fromkeys(spelled[name] for name in names))


def families(labels: Labels, by: Sequence[str], sort: bool = False) -> list[np.ndarray]:
    """The rows at each value of the `by` variables, of which the first varies fastest.

    The values come in order of appearance, unless they are to be sorted.
    """
    keys = np.zeros(len(next(iter(labels.values()))), dtype=np.intp)
    for name in reversed(by):
        codes, values = pd.factorize(as_factor(labels[name]).codes, sort=sort)
        keys = keys * len(values) + codes
    return [np.flatnonzero(keys == key) for key in np.unique(keys)]
