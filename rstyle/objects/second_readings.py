"""The few operators that pandas reads otherwise than R, on a frame or a column.

Only the data show whether the readings differ, and where they do the line is refused.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.convert import as_vector
from rstyle.objects.new_column import for_column
from rstyle.objects.operators import EQUALITIES
from rstyle.objects.plain_numbers import COMPARISONS
from rstyle.objects.protocol import Ufunc
from rstyle.objects.storage import is_missing
from rstyle.objects.vector import Vector

_BITWISE = {np.bitwise_and, np.bitwise_or, np.invert}


def refuse_second_reading(function: Ufunc, operands: Sequence[object], result: Vector) -> None:
    """Raise if pandas would not give `result`, which is R's."""
    if function in _BITWISE and _are_bit_patterns(operands):
        raise RError(
            "on whole numbers, R's &, | and ! ask which are not zero, and pandas' work bit by "
            "bit: write x != 0 for the first, or x.to_pandas() for the second"
        )
    if function not in COMPARISONS:
        return
    if function not in EQUALITIES and all(map(_is_text, operands)):
        known = ~is_missing(result.values)
        texts = [np.broadcast_to(as_vector(x).values, known.shape)[known] for x in operands]
        if (function(*texts) != result.values[known]).any():
            raise RError(
                "R orders this text as a dictionary does, and pandas by character code: "
                "c(x) compares as R does, and x.to_pandas() as pandas does"
            )
    if any(map(_is_datetime, operands)) and any(isinstance(x, str) for x in operands):
        try:
            by_pandas = np.asarray(function(*map(for_column, operands)))
        except TypeError:  # Text that pandas cannot read has R's reading alone.
            return
        if (by_pandas != result.values)[~is_missing(result.values)].any():
            raise RError(
                "R reads this text as a date or a local time, and pandas as a time in the column's "
                "zone: write as_Date(text) or as_POSIXct(text, tz=) to say which"
            )


def _are_bit_patterns(operands: Sequence[object]) -> bool:
    if any(getattr(getattr(x, "dtype", None), "kind", "") == "b" for x in operands):
        return False
    cells = [as_vector(operand) for operand in operands]
    are_whole = all(x.kind == "integer" or type(y) is int for x, y in zip(cells, operands))
    return are_whole and any(((x.values < 0) | (x.values > 1)).any() for x in cells)


def _is_text(x: object) -> bool:
    is_categorical = isinstance(getattr(x, "dtype", None), pd.CategoricalDtype)
    return not is_categorical and as_vector(x).kind == "character"


def _is_datetime(x: object) -> bool:
    return getattr(getattr(x, "dtype", None), "kind", "") == "M"
