"""pROC's curve: its components, printout and tables."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.generics import glance, tidy
from rstyle.models.roc.area import Auc, AucInterval, Region, Scores
from rstyle.numerics.typing import Floats
from rstyle.objects import Factor, Vector, report
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Roc(Result):
    """The sensitivity and specificity at each threshold, from the one that finds every case."""

    r_class = "roc"

    percent: bool
    sensitivities: Vector
    specificities: Vector
    thresholds: Vector
    direction: str
    cases: Vector
    controls: Vector
    auc: Auc | None
    ci: AucInterval | None
    call: ModelCall
    original_predictor: Vector | Factor
    original_response: Vector | Factor
    predictor: Vector
    response: Vector | Factor
    levels: Vector
    _scores: Scores
    _is_used: np.ndarray
    """Which of the given observations have a score, and one of the two `levels`."""
    _labels: tuple[str, str] | None
    """How the response and the predictor were written, if the data was given so."""

    def component_names(self) -> tuple[str, ...]:
        """`auc` and `ci` are there only if they were asked for."""
        absent = {name for name in ("auc", "ci") if getattr(self, name) is None}
        return tuple(name for name in super().component_names() if name not in absent)

    @property
    def scores(self) -> Scores:
        """The scores, turned so that the cases have the higher ones."""
        return self._scores

    @property
    def region(self) -> Region:
        """The part of the curve that its area covers."""
        return Region(100 if self.percent else 1) if self.auc is None else self.auc.region

    def shared_scores(self, other: "Roc") -> Scores:
        """If both curves were given equally many observations, those that both of them use."""
        if len(self._is_used) != len(other._is_used):
            return self._scores
        own, is_case, kept = self._scores, self._scores.is_case, other._is_used[self._is_used]
        return Scores(own.controls[kept[~is_case]], own.cases[kept[is_case]], is_case[kept])

    def rates_at(self, thresholds: Floats) -> tuple[Floats, Floats]:
        """The specificity and the sensitivity at any thresholds, as fractions."""
        return self._scores.rates(thresholds if self.direction == "<" else -thresholds)


@report.register
def _report(x: Roc, digits: int | None = None, call: bool = True) -> str:
    controls, cases, source = f"{len(x.controls)} controls", f"{len(x.cases)} cases", ""
    if x._labels is not None:
        response, predictor = x._labels
        first, second = x.levels.values
        controls, cases = f"{controls} ({response} {first})", f"{cases} ({response} {second})"
        source = f"{predictor} in "
    lines = [f"\nCall:\n{''.join(x.call.lines())}\n"] if call else []
    lines.append(f"Data: {source}{controls} {x.direction} {cases}.")
    lines.append("Area under the curve not computed." if x.auc is None else report(x.auc, digits))
    return "\n".join(lines if x.ci is None else [*lines, report(x.ci, digits)])


@tidy.register
def _tidy(x: Roc) -> pd.DataFrame:
    columns = {
        "threshold": x.thresholds,
        "specificity": x.specificities,
        "sensitivity": x.sensitivities,
    }
    return pd.DataFrame({name: cells.values for name, cells in columns.items()})


@glance.register
def _glance(x: Roc) -> pd.DataFrame:
    area = np.nan if x.auc is None else float(x.auc)
    return pd.DataFrame({"auc": [area], "controls": len(x.controls), "cases": len(x.cases)})
