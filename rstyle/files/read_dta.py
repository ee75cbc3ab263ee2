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
from rstyle.objects.pandas_internals import stata_variables
from rstyle.topics import declare_topic

declare_topic(__name__, "Files", packages=["foreign"])

_EPOCH = "1960-01-01"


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
    content = io.BytesIO(read_bytes(file))
    try:
        with pd.io.stata.StataReader(
            content, convert_dates=False, convert_categoricals=False
        ) as reader:
            table, labels = reader.read(), reader.value_labels()
            variables = stata_variables(reader)
    except (ValueError, struct.error) as error:
        raise RError(f"this is not a Stata file that can be read: {error}") from None
    columns = []
    for (name, column), (is_integer, format, label_set) in zip(table.items(), variables):
        cells: Vector | Factor = _cells(column, is_integer)
        if flag(convert_dates, "convert_dates") and format.startswith(("%d", "%td")):
            cells = as_Date(cells, origin=_EPOCH)
        elif convert_dates and format.startswith(("%tc", "%tC")):
            cells = as_POSIXct(doubles(cells) / 1000, origin=_EPOCH)
        elif flag(convert_factors, "convert_factors") and label_set in labels:
            values, texts = zip(*sorted(labels[label_set].items()))
            if column.dropna().isin(values).all():
                cells = factor(doubles(cells), doubles(values), texts)
        columns.append((str(name).replace("_", ".") if convert_underscore else str(name), cells))
    return Frame.of(columns, row_numbers(len(table)))


def _cells(column: pd.Series, is_integer: bool) -> Vector:
    if not pd.api.types.is_numeric_dtype(column):
        return text_vector(column)
    return Vector(column.to_numpy(np.float64), "integer" if is_integer else "double")
