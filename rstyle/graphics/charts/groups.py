"""Values by group, however they are given, and the panel that sets them side by side."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.functions.groups import split
from rstyle.errors import RError
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.notation import is_formula
from rstyle.graphics.charts.plot_default import annotate, for_frame
from rstyle.graphics.elements.axis import axis, box
from rstyle.graphics.elements.formulas import drawn_frame
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.style import Style
from rstyle.objects import Frame, Matrix, RList, Table, Vector, as_r
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import label_texts
from rstyle.smoothing.xy_coords import positions, refuse_data
from rstyle.typing import FunctionLike, VectorLike


class Groups(NamedTuple):
    """Each group's values and name, and the labels of the axes of groups and of values."""

    values: list[np.ndarray]
    names: list[str]
    by: str = ""
    of: str = ""
    cases: list[pd.Index | None] | None = None
    """The names of each group's values."""


def as_groups(
    x: object,
    more: Sequence[object] = (),
    data: object = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    **crossing: Any,
) -> Groups:
    """The groups in a chart's first argument, and in any that follow it."""
    if is_formula(x):
        return _by_formula(drawn_frame(x, more[0] if more else data, subset, na_action), crossing)
    refuse_data(data, subset)
    members, names = ([x, *more], None) if more else _members(x)
    if not members:
        raise RError("there are no groups to draw")
    names = names or [str(i + 1) for i in range(len(members))]
    cells = [as_cells(member, "x") for member in members]
    return Groups([positions(x, "x") for x in cells], names, cases=[x.names for x in cells])


def split_groups(values: object, factors: dict[str, Any], label: str, **crossing: Any) -> Groups:
    """The values at each combination of the factors' levels. `crossing` goes to `split`."""
    parts = split(Vector(positions(values, label)), RList(factors), **crossing)
    return Groups([part.values for part in parts], parts.keys(), " : ".join(factors), label)


def group_positions(at: object, groups: Groups) -> np.ndarray:
    """Where the groups stand."""
    places = np.arange(1.0, len(groups.values) + 1) if at is None else positions(at, "at")
    if len(places) != len(groups.values):
        raise RError(f"'at' must have a position for each of the {len(groups.values)} groups")
    return places


def xy_order(of_groups: Any, of_values: Any, horizontal: bool) -> tuple[Any, Any]:
    """A pair in the order x, y."""
    return (of_values, of_groups) if horizontal else (of_groups, of_values)


def frame_groups(
    groups: Groups,
    places: np.ndarray,
    span: object,
    values: np.ndarray,
    horizontal: bool,
    *,
    flip: bool = True,
    shared: Sequence[str] = (),
    add: bool = False,
    axes: bool = True,
    frame_plot: bool | None = None,
    show_names: bool | None = None,
    log: str = "",
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    **pars: Any,
) -> Style:
    """The panel round the groups. With `flip`, `ylim` is for the values whichever way they run.

    The parameters that are `shared` style the axes as well as the data.
    """
    style = Style(**pars)
    if add:
        return style
    of_groups, of_values = (xlim, ylim) if flip else xy_order(xlim, ylim, horizontal)
    spans = (
        span if of_groups is None else of_groups,
        limits(of_values, values, "yx"[horizontal], log),
    )
    start_panel(*xy_order(*spans, horizontal), style, log)
    if axes:
        if len(places) > 1 if show_names is None else show_names:
            axis(1 + horizontal, places, groups.names, **for_frame(pars, *shared))
        axis(2 - horizontal, **for_frame(pars, *shared))
    if axes if frame_plot is None else frame_plot:
        box(**for_frame(pars, *shared))
    across, up = xy_order(groups.by, groups.of, horizontal)
    annotate(style, main, sub, across if xlab is None else xlab, up if ylab is None else ylab)
    return style


def _members(x: Any) -> tuple[list[object], list[str] | None]:
    # A list of lists is of groups, even where they are equally long.
    nested = isinstance(x, list | tuple) and all(isinstance(item, list | tuple) for item in x)
    value = RList(x) if nested else as_r(x)
    if isinstance(value, Frame):
        return [cells for _, cells in value.vectors()], label_texts(value.columns)
    if isinstance(value, RList):
        return list(value), value.keys() if any(value.keys()) else None
    if isinstance(value, Matrix) and value.ndim == 2 and not isinstance(value, Table):
        columns = value.dimnames[1]
        return list(value.values.T), None if columns is None else label_texts(columns)
    return [value], None


def _by_formula(frame: ModelFrame, crossing: dict[str, Any]) -> Groups:
    if frame.terms.response is None or not frame.predictors:
        raise RError('the formula must have values and groups, as in "y ~ group"')
    return split_groups(frame.response, dict(frame.predictors), frame.terms.response, **crossing)
