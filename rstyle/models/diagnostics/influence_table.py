"""`influence_measures`: every deletion statistic in one table, with the unusual ones marked."""

from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.base import abbreviate, format_, make_names
from rstyle.base.arguments import text_vector
from rstyle.format.rounding import round_decimals
from rstyle.generics import summary
from rstyle.models.core import Call
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.lm.regression import Regression
from rstyle.objects import Frame, Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class InfluenceMeasures(Result):
    """`infmat` has a row for each observation, and `is_inf` marks the cells that are unusual."""

    r_class = "infl"

    infmat: Matrix
    is_inf: Matrix
    call: Call


def influence_measures(model: Regression) -> InfluenceMeasures:
    """Each row's `dfbetas`, `dffits`, `covratio`, Cook's distance and leverage.

    Parameters
    ----------
    model : fit
        From `lm` or `glm`.

    Returns
    -------
    InfluenceMeasures
        Its `summary` lists the rows that pass any of the usual cut-offs.

    Examples
    --------
    >>> which(rowSums(influence_measures(lm("dist ~ speed", data("cars"))).is_inf) > 0)
     1  2 23 49 50
     1  2 23 49 50
    """
    of = Influence(model, "influence_measures")
    changes = of.labelled(of.scaled_coefficient_changes(), 0.0)
    dffit, ratio, cook, hat = (
        of.labelled(values).values
        for values in (of.fit_changes(), of.covariance_ratios(), of.cooks(), of.hat)
    )
    rows, rank = np.count_nonzero(hat > 0), model.rank
    marks = [
        np.abs(changes.values) > 1,
        np.abs(dffit) > 3 * np.sqrt(rank / (rows - rank)),
        np.abs(1 - ratio) > 3 * rank / (rows - rank),
        scipy.special.fdtr(rank, rows - rank, cook) > 0.5,
        hat > 3 * rank / rows,
    ]
    terms = ["1_" if name == "(Intercept)" else name for name in label_texts(changes.dimnames[1])]
    columns = [*(f"dfb.{name}" for name in abbreviate(terms)), "dffit", "cov.r", "cook.d", "hat"]
    names = [changes.dimnames[0], columns]
    return InfluenceMeasures(
        Matrix(np.column_stack([changes.values, dffit, ratio, cook, hat]), dimnames=names),
        Matrix(np.column_stack(marks), dimnames=names),
        model.call,
    )


def _heading(title: str, x: InfluenceMeasures) -> str:
    return f"{title} of\n\t {' '.join(x.call.lines())} :\n"


@report.register
def _report(x: InfluenceMeasures, digits: int | None = None) -> str:
    rows, names = x.infmat.dimnames
    columns = zip(make_names(label_texts(names), unique=True), map(Vector, x.infmat.values.T))
    marks = text_vector("*" if each else " " for each in x.is_inf.values.any(axis=1))
    table = Frame.of([*columns, ("inf", marks)], rows)
    return f"{_heading('Influence measures', x)}\n{report(table, digits or 3)}"


@summary.register
def _summary(object: InfluenceMeasures, digits: int = 2) -> None:
    """The result of `influence_measures` prints the rows that have an unusual figure."""
    print(_heading("Potentially influential observations", object), end="")
    if not (is_listed := object.is_inf.values.any(axis=1)).any():
        print("NONE\nnumeric(0)")
        return
    table = object.infmat.r(drop=False)[Vector(is_listed), :]
    cells = format_(table.with_values(round_decimals(table.values, digits))).values
    marked = cells + np.where(object.is_inf.values[is_listed], "_*", "").astype(np.object_)
    print("", report(Matrix(marked, "character", table.dimnames), quote=False), sep="\n")
