"""foreign's `read.dta`: Stata's data files."""

import io
import struct

import numpy as np
import pandas as pd

from rstyle.base import as_Date, as_POSIXct, factor
from rstyle.base.arguments import doubles, flag, text_vector
from rstyle.errors import RError
from rstyle.files.streams import Connection, read_bytes
from rstyle.objects import Factor, Frame, Vector
from rstyle.objects.labels import row_numbers
from rstyle.topics import declare_topic

declare_topic(__name__, "Files", packages=["foreign"])

_EPOCH = "1960-01-01"
_MILLISECONDS_A_DAY = 86_400_000


def read_dta(
    file: Connection,
    convert_dates: bool = True,
    convert_factors: bool = True,
    *,
    convert_underscore: bool = False,
) -> Frame:
    """Read a data file of Stata's, through pandas.

    Parameters
    ----------
    file : path, URL or open binary file
    convert_dates : bool
        Whether days become dates, and clock times date-times.
    convert_factors : bool
        Whether a variable becomes a factor if each of its values has a label.
    convert_underscore : bool
        Whether the underscores in names become dots.

    Returns
    -------
    Frame

    Examples
    --------
    >>> data("cars").to_pandas().to_stata("cars.dta", write_index=False)
    >>> dim(read_dta("cars.dta"))
    [1] 50  2
    """
    content = read_bytes(file)
    dates, factors = flag(convert_dates, "convert_dates"), flag(convert_factors, "convert_factors")
    try:
        with pd.read_stata(io.BytesIO(content), iterator=True) as reader:
            stored = reader.read(convert_dates=False, convert_categoricals=False)
            labels = list(reader.value_labels().values())
        meant = pd.read_stata(
            io.BytesIO(content), convert_dates=dates, convert_categoricals=factors
        )
    except (ValueError, struct.error) as error:
        raise RError(f"this is not a Stata file that can be read: {error}") from None
    columns = [
        (
            name.replace("_", ".") if convert_underscore else name,
            _cells(stored[name], meant[name], labels),
        )
        for name in stored
    ]
    return Frame.of(columns, row_numbers(len(stored)))


def _cells(stored: pd.Series, meant: pd.Series, labels: list[dict[int, str]]) -> Vector | Factor:
    """pandas converts more than R does: months and years, and values of which some have labels."""
    if not pd.api.types.is_numeric_dtype(stored):
        return text_vector(stored)
    numbers, known = stored.to_numpy(np.float64), stored.dropna()
    if meant.dtype == "category" and all(isinstance(each, str) for each in meant.cat.categories):
        used = dict(zip(known, meant.dropna()))
        # pandas does not say which set of labels is this variable's.
        own = min((each for each in labels if used.items() <= each.items()), key=len)
        values, texts = zip(*sorted(own.items()))
        return factor(numbers, doubles(values), texts)
    if meant.dtype.kind == "M":
        milliseconds = (meant - pd.Timestamp(_EPOCH).as_unit("ms")).dt.total_seconds() * 1000
        if np.allclose(milliseconds, numbers * _MILLISECONDS_A_DAY, equal_nan=True):
            return as_Date(numbers, origin=_EPOCH)
        if np.allclose(milliseconds, numbers, equal_nan=True):
            return as_POSIXct(numbers / 1000, origin=_EPOCH)
    # pandas widens integers to doubles if some are missing.
    was_widened = (
        stored.hasnans and stored.dtype == np.float64 and known.astype(np.int32).eq(known).all()
    )
    return Vector(numbers, "integer" if stored.dtype.kind == "i" or was_widened else "double")
