"""car's `Boxplot`, which names the outliers."""

from typing import Any, cast

import numpy as np

from rstyle.base.arguments import count, doubles, text_vector
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame, formula_data
from rstyle.formulas.notation import is_formula
from rstyle.generics import text
from rstyle.graphics import boxplot
from rstyle.graphics.labels import as_texts
from rstyle.models.regression_plots.panels import id_settings
from rstyle.objects import Frame, Matrix, Positions, RList, Vector, as_factor, as_frame, as_r
from rstyle.objects.labels import label_texts
from rstyle.smoothing.xy_coords import refuse_data
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, ListLike, VectorLike

_Group = tuple[np.ndarray, np.ndarray]
"""Some values, and the row of each."""


def Boxplot(
    y: VectorLike | DataLike | FormulaLike,
    g: VectorLike | DataLike | None = None,
    id: bool | ListLike = True,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    **pars: Any,
) -> Vector | None:
    """Draw boxplots with their outliers labelled, as in car.

    Parameters
    ----------
    y, g
        A vector and any groups; a frame or matrix; or "y ~ g" or "~ a + b" and its data.
    id : bool or dict
        Whether to label outliers. A dict may set `n`, the most on each side, and `labels`.
    data, subset, **pars
        As for `boxplot`.

    Returns
    -------
    Vector
        The outliers' labels, box by box with the low ones first; None if there are none.

    Examples
    --------
    >>> Boxplot("~ hp", data=data("mtcars"))
    [1] "Maserati Bora"
    """
    labels: list[str] | None
    if not is_formula(y):
        refuse_data(data, subset)
    if is_formula(y):
        frame = build_frame(cast(FormulaLike, y), formula_data(g, data), subset=subset)
        (ylab, values), *others = frame.variables.items()
        labels = label_texts(frame.rows)
        if others and frame.response is None:
            groups = {name: _groups(cells, None)[""] for name, cells in frame.variables.items()}
            xlab = ylab = ""
        elif len(others) > 1:
            raise RError('the formula may have one factor, as in "y ~ g"; see interaction()')
        else:
            xlab, by = others[0] if others else ("", None)
            groups = _groups(values, by)
    elif isinstance(as_r(y), Frame | Matrix):
        if g is not None:
            raise RError("'g' goes with one vector; a frame has a box for each column")
        columns = as_frame(y, "y")
        groups = {name: _groups(cells, None)[""] for name, cells in columns.vectors()}
        labels, xlab, ylab = label_texts(columns.index), "", ""
    else:
        site, groups = call_site(Boxplot), _groups(y, g)
        labels = None if g is None else [str(i + 1) for i in range(len(doubles(y, "y")))]
        xlab, ylab = "" if g is None else site.label("g", g) or "", site.label("y", y) or ""
    listed = RList({name or " ": Vector(values) for name, (values, _) in groups.items()})
    pars = {"xlab": xlab, "ylab": ylab} | pars
    whiskers = boxplot(listed, **pars)["stats"].values[[0, -1]].T
    settings = id_settings(id)
    most = 0 if id is False else count(settings.pop("n", 10), "n")
    labels = as_texts(settings.pop("labels")) if "labels" in settings else labels
    marked: list[int] = []
    for place, ((values, rows), ends) in enumerate(zip(groups.values(), whiskers), start=1):
        if len(chosen := _outliers(values, ends, most)):
            names = [str(row + 1) if labels is None else labels[row] for row in rows[chosen]]
            at = np.full(len(chosen), place), values[chosen]
            text(*at[:: -1 if pars.get("horizontal") else 1], names, pos=2, xpd=True, **settings)
            marked += rows[chosen].tolist()
    if not marked:
        return None
    return (
        Positions(np.add(marked, 1)) if labels is None else text_vector(labels[i] for i in marked)
    )


def _groups(y: object, g: object) -> dict[str, _Group]:
    values = doubles(y, "y")
    if g is None:
        return {"": (values, np.arange(len(values)))}
    if len(by := as_factor(g)) != len(values):
        raise RError(f"'y' has {len(values)} values, but 'g' has {len(by)}")
    rows = (np.flatnonzero(by.codes == code) for code in range(len(by.levels)))
    return {level: (values[each], each) for level, each in zip(by.levels, rows)}


def _outliers(values: np.ndarray, whiskers: np.ndarray, most: int) -> np.ndarray:
    """Those on each side in their own order, or if there are too many, the furthest first."""
    sides = []
    for excess in (whiskers[0] - values, values - whiskers[1]):
        beyond = np.flatnonzero(excess > 0)
        ranked = beyond[np.argsort(-excess[beyond], kind="stable")]
        sides.append(beyond if len(beyond) <= most else ranked[:most])
    return np.concatenate(sides)
