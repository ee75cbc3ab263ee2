"""Levene's test of equal variances."""

from collections.abc import Callable

import numpy as np

from rstyle.base import interaction, match_fun, median
from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.formulas.frame import ModelFrame, build_frame, formula_data
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.inference.location.oneway_test import classical_f
from rstyle.inference.samples import by_group
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core.p_values import f_tail
from rstyle.models.lm.regression import Regression
from rstyle.objects import Factor, Vector
from rstyle.typing import DataLike, FormulaLike, VectorLike


def leveneTest(
    y: VectorLike | FormulaLike | Regression,
    group: VectorLike | DataLike | None = None,
    center: Callable[..., float] | str = median,
    *,
    data: DataLike | None = None,
    **options: object,
) -> AnovaTable:
    """Test whether groups share one variance, by the distances from their centres, as in car.

    Parameters
    ----------
    y : vector, str or fit
        The numbers; or a formula or linear model whose predictors are all factors.
    group : vector
        The group of each number; after a formula, its data.
    center : function or {"median", "mean"}
        Gives a group's centre.
    data : DataFrame, optional
        The data of a formula.
    **options
        Passed to `center`, as in `trim=0.1`.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> round(leveneTest("weight ~ group", data("PlantGrowth")).F, 4)
    [1] 1.1192     NA
    """
    if isinstance(y, Regression):
        y, group = _crossed(y.training.frame)
    elif is_formula(y):
        y, group = _crossed(build_frame(to_formula(y), formula_data(group, data)))
    elif group is None or data is not None:
        raise RError("give the numbers and their 'group', or a formula and its 'data'")
    centre = match_fun(center, argument="center")
    distances = [
        np.abs(sample - number(centre(Vector(sample), **options), "center"))
        for sample in by_group(y, group).values()
        if len(sample)
    ]
    f, *df = classical_f(distances)
    settings = ": " + ", ".join(map(str, options.values())) if options else ""
    name = f'"{center}"' if isinstance(center, str) else centre.__name__.rstrip("_")
    heading = f"Levene's Test for Homogeneity of Variance (center = {name}{settings})"
    columns = {"Df": df, "F value": [f, np.nan], "Pr(>F)": [f_tail(f, *df), np.nan]}
    return anova_table(heading, ["group", " "], columns)


def _crossed(frame: ModelFrame) -> tuple[Vector, Factor]:
    """The response, and a group for each combination of the predictors."""
    if frame.response is None or not frame.predictors:
        raise RError('the formula must be as "y ~ group" or "y ~ a * b"')
    for name, cells in frame.predictors.items():
        if not isinstance(cells, Factor) and cells.kind != "logical":
            raise RError(f"Levene's test needs groups, but {name} is numeric: use factor({name})")
    return frame.response, interaction(*frame.predictors.values())
