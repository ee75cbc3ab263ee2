"""The classes of rows, checked against their number."""

from typing import Any

from rstyle.errors import RError
from rstyle.objects import Factor, as_factor


def read_classes(y: Any, rows: int, arguments: tuple[str, str]) -> Factor:
    """A class for each of `rows` rows, as a factor of its own."""
    x_name, y_name = arguments
    if y is None:
        raise RError(f"'{y_name}' is missing: give the class of each row of '{x_name}'")
    classes = as_factor(y)
    if len(classes) != rows:
        raise RError(
            f"'{x_name}' and '{y_name}' have different lengths: {rows} rows, {len(classes)} classes"
        )
    return Factor.of(classes.codes.copy(), classes.levels)
