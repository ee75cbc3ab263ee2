"""Integer columns with missing values.

pandas' nullable integers refuse `fillna(mean)` and fail in statsmodels. So such a column holds
floats, as one that pandas itself has read would, and its NaNs carry a mark that says "integer".
"""

import numpy as np

from rstyle.format.nan import has_payload, nan_with_payload

_MARK = 0x1A7
_INTEGER_NA = nan_with_payload(_MARK)


def with_marked_na(integers: np.ndarray) -> np.ndarray:
    """A vector's integers, held as floats, for a pandas column."""
    return np.where(np.isnan(integers), _INTEGER_NA, integers)


def without_marks(floats: np.ndarray) -> np.ndarray:
    """The cells with plain NaNs, since arithmetic would carry the mark into doubles."""
    return np.where(has_payload(floats, _MARK), np.nan, floats)


def holds_integers(floats: np.ndarray) -> bool:
    """Whether a column of floats has marked NaNs, and nothing but whole numbers besides."""
    if floats.dtype != np.float64 or not len(floats) or floats.item(0) % 1 > 0:
        return False
    missing = np.isnan(floats)
    if not np.count_nonzero(missing) or not has_payload(floats[missing], _MARK).any():
        return False
    known = floats[~missing]
    return bool(((known == np.trunc(known)) & (np.abs(known) <= 2.0**53)).all())
