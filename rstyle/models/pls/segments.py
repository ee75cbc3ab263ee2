"""The segments that cross-validation leaves out."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import as_elements, count, counts
from rstyle.errors import RError, match_arg, warn
from rstyle.models.core.folds import fold_count
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import RList, as_r
from rstyle.typing import ListLike, NumberLike


class Segments(NamedTuple):
    """Each segment's rows, from 0, and R's word for how they were chosen."""

    rows: list[np.ndarray]
    kind: str


def read_segments(
    rows: int,
    validation: str,
    segments: NumberLike | ListLike,
    segment_type: str,
    length_seg: NumberLike | None,
) -> Segments | None:
    """None, a row at a time, the user's own segments, so many of them, or those of a length."""
    validation = match_arg(validation, ["none", "CV", "LOO"], "validation")
    if validation == "none":
        return None
    if validation == "LOO":
        return Segments(list(np.arange(rows)[:, None]), "leave-one-out")
    kind = match_arg(segment_type, ["random", "consecutive", "interleaved"], "segment_type")
    if isinstance(segments, list | tuple) or isinstance(as_r(segments), RList):
        return _supplied(segments, rows)
    if length_seg is not None:
        length = count(length_seg, "length_seg", least=1)
        if rows % length:
            warn("'length_seg' does not divide the number of rows; some segments will be shorter")
        segments = math.ceil(rows / length)
    number = fold_count(segments, rows, "segments")  # type: ignore[arg-type]
    if kind == "consecutive":
        parts = np.array_split(np.arange(rows), number)
    else:
        order = sample_indices(rows, rows) if kind == "random" else np.arange(rows)
        parts = [order[first::number] for first in range(number)]
    return Segments(parts, "leave-one-out" if number == rows else kind)


def _supplied(segments: object, rows: int) -> Segments:
    parts = [counts(each, "segments") - 1 for each in as_elements(segments, "segments")]
    if len(parts) < 2 or not np.array_equal(np.sort(np.concatenate(parts)), np.arange(rows)):
        raise RError(f"'segments' must be two or more, which hold each of the {rows} rows once")
    return Segments(parts, "user supplied")
