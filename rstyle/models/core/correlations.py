"""The table of the coefficients' correlations that ends a summary."""

import numpy as np

from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.objects import Matrix
from rstyle.objects.labels import label_texts


def correlation_lines(
    correlation: Matrix | None,
    digits: int | None,
    decimals: int | None = None,
    of: str = "Coefficients",
) -> list[str]:
    """The lower triangle under its heading; nothing if there are no correlations."""
    if correlation is None or (size := len(correlation)) < 2:
        return []
    columns, rows = np.triu_indices(size, 1)
    values = correlation.values[rows, columns]
    if decimals is not None:
        values = round_decimals(values, decimals)
    cells = np.full((size, size), "", dtype=object)
    cells[columns, rows] = format_numbers(values, digits, nsmall=decimals or 0)
    down, across = map(label_texts, correlation.dimnames)
    table = matrix_lines(cells[:-1, 1:].tolist(), down[1:], across[:-1], right=False)
    return ["", f"Correlation of {of}:", *table]
