"""The tidyverse's rules for putting vectors together: strict about types, and about lengths."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from rstyle.base import c, class_
from rstyle.errors import RError
from rstyle.objects import Factor, RList, Vector, as_r, as_vector
from rstyle.objects.convert import as_cells
from rstyle.objects.storage import is_missing
from rstyle.tidyverse.core.list_column import ListCells
from rstyle.tidyverse.core.typing import Cells

_TYPE_LABELS = {
    "logical": "lgl", "integer": "int", "numeric": "dbl", "character": "chr", "factor": "fct",
    "ordered": "ord", "Date": "date", "POSIXct": "dttm", "difftime": "drtn",
}  # fmt: skip
_FAMILIES = {"lgl": "dbl", "int": "dbl", "fct": "chr", "ord": "chr", "date": "dttm"}


def type_label(cells: Cells) -> str:
    """The abbreviation that a tibble shows for a column's type."""
    name = class_(cells)[0]
    return _TYPE_LABELS.get(name, name)


def read_cells(x: object, argument: str = "x") -> Cells:
    """An argument as an unnamed vector, factor or list."""
    value = as_r(x)
    if isinstance(value, RList):
        return ListCells(value, value.element_names)
    if getattr(value, "ndim", 1) > 1 and value.shape[1:] != (1,):
        raise RError(f"'{argument}' has several columns, where one is needed")
    cells = as_cells(value, argument)
    return cells if cells.names is None else cells.with_names(None)


def counted(x: object) -> object:
    """Python's `int` as R's integer, where a tibble would otherwise take it for a double.

    >>> class_(tibble(n=counted(nrow(data("cars")))).n)
    [1] "integer"
    """
    return as_r([x]) if type(x) is int else x


def missing(cells: Cells) -> np.ndarray:
    """Which cells are NA."""
    if isinstance(cells, ListCells):
        return cells.column().isna()
    return cells.codes < 0 if isinstance(cells, Factor) else is_missing(cells.values)


def recycled(cells: Cells, length: int, argument: str) -> Cells:
    """Cells of this length. Only a single value is repeated."""
    if len(cells) == length:
        return cells
    if len(cells) != 1:
        raise RError(f"'{argument}' must have {length} values or 1, not {len(cells)}")
    return cells.at(np.zeros(length, dtype=np.intp))


def common_length(parts: Sequence[Cells]) -> int:
    """The length to which `recycled` should bring them all."""
    return next((len(part) for part in parts if len(part) != 1), 1 if parts else 0)


def combined(parts: Sequence[Cells], what: str) -> Cells:
    """The parts end to end. Text and numbers do not mix, and a bare NA fits with anything."""
    typed = [part for part in parts if not _is_bare_na(part)]
    if not typed:
        return Vector(np.full(sum(map(len, parts)), np.nan), "logical")
    if len(parts) == 1:
        return parts[0]
    blank = typed[0].at(np.array([-1]))
    parts = [recycled(blank, len(part), what) if _is_bare_na(part) else part for part in parts]
    labels = list(dict.fromkeys(map(type_label, typed)))
    if len({_FAMILIES.get(label, label) for label in labels}) > 1:
        raise RError(f"cannot combine <{'> and <'.join(labels)}> in {what}; convert one of them")
    if labels == ["list"]:
        names = [name for part in parts for name in part.keys()]  # noqa: SIM118
        return ListCells(chain.from_iterable(parts), names if any(names) else None)
    factors = [part for part in parts if isinstance(part, Factor)]
    if len(factors) == len(parts):
        return _combined_factors(factors)
    return c(*map(as_vector, parts))


def chosen_from(options: Sequence[Cells], choice: np.ndarray, what: str) -> Cells:
    """For each row, the cell of the option whose number is in `choice`; NA for -1."""
    for option in options:
        if len(option) != 1:
            recycled(option, len(choice), what)
    lengths = np.array([len(option) for option in options])
    starts = np.cumsum(lengths) - lengths
    at = starts[choice] + np.where(lengths[choice] == 1, 0, np.arange(len(choice)))
    return combined(options, what).at(np.where(choice < 0, -1, at))


def filled(cells: Cells, where: np.ndarray, value: object, what: str) -> Cells:
    """The cells with `value` at some places, in their own type wherever that can hold it."""
    new = read_cells(value, what)
    if isinstance(cells, Factor) and type_label(new) == "chr":
        codes = np.array([-1 if x is None else _code(cells, x, what) for x in new.values])
        new = Factor.of(codes, cells.levels, cells.ordered)
    elif (type_label(cells), type_label(new)) == ("int", "dbl") and not (new.values % 1 > 0).any():
        new = Vector(new.values, "integer")
    return chosen_from([cells, new], where.astype(np.intp), what)


def _code(factor: Factor, level: str, what: str) -> int:
    if level not in factor.levels:
        raise RError(f"{level!r} is not a level of the factor in {what}; use as_character() first")
    return factor.levels.index(level)


def _is_bare_na(cells: Cells) -> bool:
    is_logical = isinstance(cells, Vector) and cells.kind == "logical"
    return is_logical and len(cells) > 0 and bool(missing(cells).all())


def _combined_factors(factors: Sequence[Factor]) -> Factor:
    levels = list(dict.fromkeys(chain.from_iterable(factor.levels for factor in factors)))
    code_of = {level: code for code, level in enumerate(levels)}
    codes = [np.array([*map(code_of.get, each.levels), -1])[each.codes] for each in factors]
    return Factor.of(np.concatenate(codes), levels, all(each.ordered for each in factors))
