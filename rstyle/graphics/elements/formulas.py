"""The variables of a formula that is drawn, and the parameters that go with its rows."""

from typing import Any, cast

from rstyle.formulas.frame import ModelFrame, build_frame, formula_data
from rstyle.formulas.notation import is_formula
from rstyle.graphics.page.settings import RECYCLED
from rstyle.graphics.page.style import recyclable
from rstyle.smoothing.xy_coords import XY, both_sides, refuse_data, xy_coords
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike


def drawn_frame(
    formula: object,
    data: object,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> ModelFrame:
    """Unlike a model's frame, this keeps every level and, by default, the rows with NA."""
    return build_frame(
        cast(FormulaLike, formula),
        cast(DataLike, data),
        subset=subset,
        na_action=na_action or "pass",
        drop_unused_levels=False,
    )


def on_rows(pars: dict[str, Any], frame: ModelFrame) -> dict[str, Any]:
    """The parameters, with those that have a value for each row of the data cut to its subset."""
    if frame.positions is None:
        return pars
    by_row = (name for name in (*RECYCLED, "labels") if pars.get(name) is not None)
    cells = {name: recyclable(pars[name], name) for name in by_row}
    rows = frame.positions.max(initial=0)
    return pars | {name: v[frame.positions] for name, v in cells.items() if len(v) > rows}


def added_points(
    x: object, y: object, data: object, subset: VectorLike | None, pars: dict[str, Any]
) -> tuple[XY, dict[str, Any]]:
    """The coordinates for `points`, `lines` or `text`, and the parameters for those rows."""
    if not is_formula(x):
        refuse_data(data, subset)
        return xy_coords(x, y), pars
    frame = drawn_frame(x, formula_data(y, data), subset)
    (_, up), (_, across) = both_sides(frame)
    return xy_coords(across, up), on_rows(pars, frame)
