"""Whether two labelled things pair by position, as in R, or by label, as in pandas.

| labels                               | pair                                           |
| the same, in the same order          | as both agree                                  |
| all of one side's are on the other   | by label if a side is plain, and else an error |
| others                               | by position                                    |
"""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.labels import label_texts
from rstyle.objects.pandas_layer import OverPandas, for_pandas
from rstyle.objects.vector import python_key

Labelled: TypeAlias = pd.DataFrame | pd.Series

OTHER_ORDER = (
    "the two sides have the same labels in another order: c(x), or as_matrix(x) for a frame, "
    "pairs by position, as R does, and x.to_pandas() by label, as pandas does"
)


def pairs_by_label(left: Labelled, right: Labelled, axis: str = "index") -> bool:
    """Whether pandas must align the rows, or the columns. If not, they pair by position."""
    ours, theirs = getattr(left, axis), getattr(right, axis)
    if ours is theirs or ours.equals(theirs):
        return False
    both_ours = isinstance(left, OverPandas) and isinstance(right, OverPandas)
    if both_ours and len(ours) != len(theirs):
        return False  # Then one cell is recycled, and any other length is refused.
    if not share_labels(ours, theirs):
        return False
    if both_ours:
        raise RError(OTHER_ORDER)
    return True


def share_labels(left: pd.Index, right: pd.Index) -> bool:
    """Whether every label of one side is on the other."""
    left, right = left.to_flat_index(), right.to_flat_index()
    return bool(left.isin(right).all() or right.isin(left).all())


def order_by_label(wanted: pd.Index | None, labels: pd.Index) -> np.ndarray | None:
    """Where each of R's names is among `labels`, if these are the same names."""
    if wanted is None or len(wanted) != len(labels):
        return None
    if wanted.equals(labels):
        return np.arange(len(labels))
    place = {text: i for i, text in enumerate(label_texts(labels))}
    order = np.array([place.get(text, -1) for text in label_texts(wanted)], dtype=np.intp)
    return order if np.array_equal(np.sort(order), np.arange(len(labels))) else None


def paired_mask(x: Labelled, key: Any) -> Any:
    """The key of `x[key]`, in the form in which pandas selects the right rows."""
    if not (isinstance(key, pd.Series) and pd.api.types.is_bool_dtype(key.dtype)):
        return python_key(key)
    if pairs_by_label(x, key):
        return for_pandas(key)
    if len(key) != len(x):
        raise RError(
            f"the condition has {len(key)} values, but there are {len(x)} rows; "
            ".loc[condition] pairs them by label"
        )
    return key.to_numpy(dtype=bool, na_value=False)
