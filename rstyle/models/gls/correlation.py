"""`corAR1`: how the errors of `gls` are correlated."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import doubles, flag, number
from rstyle.errors import RError
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.notation import to_formula
from rstyle.objects import Vector, as_factor, report
from rstyle.results import Result
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.typing import FormulaLike


@dataclass(frozen=True, repr=False, eq=False)
class Autoregression(Result):
    """The result of `corAR1`. `form` is the text of its formula."""

    value: float
    form: str
    fixed: bool

    r_class = ("corAR1", "corStruct")

    def variables(self) -> dict[str, str]:
        """The code of the `time` and of the `group`, where the formula has them."""
        rhs = to_formula(self.form).rhs
        is_grouped = isinstance(rhs, n.Binary) and rhs.op == "|"
        parts = zip(("time", "group"), n.children(rhs) if is_grouped else [rhs])
        return {name: deparse(node) for name, node in parts if node != n.Number(1)}


@report.register
def _report(x: Autoregression, digits: int | None = None) -> str:
    phi = report(Vector(np.array([x.value]), "double", ["Phi"]), digits)
    return f"Correlation structure of class corAR1 representing\n{phi}"


def order_and_gaps(frame: ModelFrame) -> tuple[np.ndarray, np.ndarray]:
    """The rows by group and time, and the steps to each; 0 for the first of a group."""
    extras = frame.extras
    groups = as_factor(extras["group"]).codes if "group" in extras else np.zeros(len(frame))
    times = doubles(extras["time"], "the time") if "time" in extras else np.arange(len(frame))
    order = np.lexsort([times, groups])
    goes_on = np.diff(groups[order]) == 0
    steps = np.diff(times[order]) if "time" in extras else np.ones(len(goes_on))
    if (times % 1).any() or not steps[goes_on].all():
        raise RError("the times of corAR1 must be whole numbers, and distinct within a group")
    return order, np.append(0, steps * goes_on).astype(np.int64)


def corAR1(value: float = 0, form: FormulaLike = "~ 1", fixed: bool = False) -> Autoregression:
    """Errors whose correlation is a power of `value`, by the steps between them.

    Parameters
    ----------
    value : float
        The correlation at one step, from which the search starts.
    form : str
        "~ time | group". The time 1 means the rows' order, and the group is optional.
    fixed : bool
        Whether to keep `value` as it is.

    Returns
    -------
    Autoregression
        For `gls`.

    Examples
    --------
    >>> corAR1(form="~ 1 | Chick").form
    '~1 | Chick'
    """
    formula, phi = to_formula(form, "form"), number(value, "value")
    if abs(phi) >= 1:
        raise RError("'value' must be above -1 and below 1")
    # Arithmetic would compute what a formula's operators mean to nest or to cross.
    operators = [node.op for node in n.walk(formula.rhs) if isinstance(node, n.Binary)]
    if formula.lhs is not None or operators not in ([], ["|"]):
        raise RError("'form' must name one time and at most one group: \"~ time | group\"")
    return Autoregression(phi, formula.text, flag(fixed, "fixed"))
