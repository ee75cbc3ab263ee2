"""Principal components as text and as plain frames."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.format.rounding import round_decimals
from rstyle.format.settings import report_digits
from rstyle.generics import augment, glance, predict, summary, tidy
from rstyle.models.plain import named_columns, with_columns
from rstyle.models.prcomp.fit import Components
from rstyle.objects import Matrix, report

_IMPORTANCE = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]


@dataclass(frozen=True, repr=False, eq=False)
class ComponentsSummary(Components):
    """The fit, with each component's share of the variance."""

    importance: Matrix


@summary.register
def _summary(object: Components) -> ComponentsSummary:
    table = _importance(object)
    table[1:] = round_decimals(table[1:], 5)
    names = [f"PC{j}" for j in range(1, len(object.sdev) + 1)]
    return ComponentsSummary(
        *(object.sdev, object.rotation, object.center, object.scale, object.x),
        Matrix(table, dimnames=[_IMPORTANCE, names]),
        _reader=object._reader,
    )


def _importance(fit: Components) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        shares = fit.sdev.values**2 / np.sum(fit.sdev.values**2)
    return np.array([fit.sdev.values, shares, np.cumsum(shares)])


@report.register
def _report(x: Components, digits: int | None = None) -> str:
    rows, kept = x.rotation.shape
    return (
        f"Standard deviations (1, .., p={len(x.sdev)}):\n{report(x.sdev, digits)}\n\n"
        f"Rotation (n x k) = ({rows} x {kept}):\n{report(x.rotation, digits)}"
    )


@report.register
def _summary_report(x: ComponentsSummary, digits: int | None = None) -> str:
    kept, total = x.rotation.shape[1], len(x.sdev)
    which = f"first k={kept} (out of {total}) " if kept < total else ""
    table = report(x.importance.r(drop=False)[:, 1:kept], report_digits(digits))
    return f"Importance of {which}components:\n{table}"


@tidy.register
def _tidy(x: Components) -> pd.DataFrame:
    table = pd.DataFrame(_importance(x).T, columns=["std_dev", "percent", "cumulative"])
    table.insert(0, "PC", np.arange(1, len(table) + 1))
    return table


@glance.register
def _glance(x: Components) -> pd.DataFrame:
    variables, kept = x.rotation.shape
    explained = _importance(x)[2, kept - 1]
    return pd.DataFrame([{"variables": variables, "components": kept, "cumulative": explained}])


@augment.register
def _augment(x: Components, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    scores = predict(x, newdata)
    rows = data if newdata is None else newdata
    columns = named_columns(scores, ".fitted")
    return (
        pd.DataFrame(columns, scores.dimnames[0]) if rows is None else with_columns(rows, columns)
    )
