"""Between a column for each group, and one column beside a factor."""

import numpy as np

from rstyle.base import as_list, split
from rstyle.base.arguments import wrong_type
from rstyle.base.vectors.combining import join_cells
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.frames.data_frame import as_data_frame
from rstyle.objects import Factor, Frame, RList, Vector, as_frame, as_r
from rstyle.typing import DataLike, FormulaLike


def stack(x: DataLike) -> Frame:
    """The vectors of a list or frame end to end, beside a factor that says where each came from.

    >>> stack({"a": [1, 2], "b": [3]})
      values ind
    1      1   a
    2      2   a
    3      3   b
    """
    holder = as_list(x)
    if not all(holder.keys()):
        raise wrong_type(x, "x", "a named list or a data frame")
    parts = {name: as_r(part) for name, part in holder.items()}
    vectors = {name: part for name, part in parts.items() if isinstance(part, Vector)}
    codes = np.repeat(np.arange(len(vectors)), [len(cells) for cells in vectors.values()])
    values = join_cells(list(vectors.values()))
    return Frame.of({"values": values, "ind": Factor.of(codes, list(vectors))})


def unstack(x: DataLike, form: FormulaLike | None = None) -> Frame | RList:
    """A column of the formula's left side for each level of its right; a list if sizes differ.

    By default the first column is split by the second, which undoes `stack`.

    >>> unstack(stack({"a": [1, 2], "b": [3, 4]}))
      a b
    1 1 3
    2 2 4
    """
    frame = as_frame(x, "x")
    if form is None:
        columns = list(as_list(frame))
    else:
        rows = build_frame(form, frame, na_action="na_pass", drop_unused_levels=False)
        columns = [] if rows.response is None else [rows.response, *rows.predictors.values()]
    if len(columns) != 2:
        raise RError("unstack needs one column of values and one of groups: give 'values ~ group'")
    parts = split(*columns)
    return as_data_frame(parts) if len(set(map(len, parts))) == 1 else parts
