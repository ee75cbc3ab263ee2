"""The parts of a printout that the tree learners share."""

from collections.abc import Iterable

import numpy as np

from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_significant
from rstyle.format.text import pad_all

LEAF = "<leaf>"


def node_listing(nodes: np.ndarray, legend: str, spaces: int, *columns: Iterable[object]) -> str:
    """A line for each node, indented by its depth, with its number and then `columns`."""
    indents = [" " * spaces * depth for depth in nodes["depth"].tolist()]
    numbers = pad_all((f"{number})" for number in nodes["number"].tolist()), "right")
    stars = [" " if right else "*" for right in nodes["right"].tolist()]
    rows = (" ".join(map(str, cells)) for cells in zip(numbers, *columns, stars))
    return "\n".join(
        [legend, "      * denotes terminal node", "", *map(str.__add__, indents, rows)]
    )


def significant(values: np.ndarray | float, digits: int) -> list[str]:
    """R's `format(signif(values, digits))`."""
    return format_numbers(round_significant(values, digits), digits)


def joined_rows(cells: list[str], width: int, separator: str) -> list[str]:
    """The cells of a matrix, given row by row, as one text for each row."""
    return [separator.join(cells[i : i + width]) for i in range(0, len(cells), width)]


def as_c_prints(value: float, notation: str) -> str:
    """A number in a trace, where R shows 0/0 as C does."""
    return format(value, notation).replace(" nan", "-nan")
