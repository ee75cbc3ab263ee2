"""Cells as codes of their distinct values, so that work on text is done once for each."""

from typing import Any

import numpy as np
import pandas as pd

# Below this many strings, Python's dict is quicker than starting pandas' hash table.
FEW_CELLS = 600


def stored_text(x: Any) -> Any:
    """The array of a pandas column of text, which `coded` takes as it is; else None."""
    return x.array if isinstance(x, pd.Series) and isinstance(x.dtype, pd.StringDtype) else None


def coded(cells: Any) -> tuple[np.ndarray, np.ndarray]:
    """A code from 0 for each cell, or -1 for NA, and the distinct values as they first appear.

    `cells` are a vector's, or `stored_text`.

    >>> coded(np.array(["b", None, "a", "b"]))
    (array([ 0, -1,  1,  0]), array(['b', 'a'], dtype=object))
    """
    if not isinstance(cells, np.ndarray):
        if len(cells) >= FEW_CELLS:
            codes, found = cells.factorize()
            return codes, _each_string(found)
        cells = _each_string(cells)
    if cells.dtype != object or len(cells) >= FEW_CELLS:
        return pd.factorize(cells)
    texts = cells.tolist()
    distinct = dict.fromkeys(texts)
    distinct.pop(None, None)
    if not {*map(type, distinct)} <= {str}:  # pandas' methods may leave a NaN for NA.
        return pd.factorize(cells)
    code_of = dict(zip(distinct, range(len(distinct)))) | {None: -1}
    codes = np.fromiter(map(code_of.__getitem__, texts), np.intp, len(texts))
    return codes, np.fromiter(distinct, object, len(distinct))


def python_strings(cells: Any) -> np.ndarray:
    """A pandas array of text as a vector's cells."""
    if len(cells) > 8 * FEW_CELLS and len(cells[:FEW_CELLS].unique()) < FEW_CELLS / 2:
        # Cells that repeat share a string, which is several times as quick to make and to hash.
        codes, found = coded(cells)
        return np.array([*found, None], dtype=object)[codes]
    return _each_string(cells)


def _each_string(cells: Any) -> np.ndarray:
    if type(cells) is pd.arrays.ArrowStringArray:
        return cells.__arrow_array__().to_numpy()
    if type(cells) is pd.arrays.StringArray and len(cells) < FEW_CELLS:
        plain = np.array(cells, dtype=object)
        if {*map(type, plain.tolist())} <= {str}:
            return plain
    return cells.to_numpy(dtype=object, na_value=None)
