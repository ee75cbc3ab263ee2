"""Functions that choose or recode values, cell by cell."""

from collections.abc import Mapping, Sequence

import numpy as np

from rstyle.base import as_character, factor, is_element, unlist
from rstyle.base.arguments import dots, like_inputs, text_vector
from rstyle.errors import RError, warn
from rstyle.objects import Factor, Vector, as_vector
from rstyle.objects.convert import as_cells
from rstyle.objects.distinct import coded
from rstyle.tidyverse.core import combining
from rstyle.tidyverse.core.combining import (
    chosen_from,
    combined,
    common_length,
    read_cells,
    recycled,
    type_label,
)
from rstyle.tidyverse.core.typing import Cells
from rstyle.typing import VectorLike

Case = tuple[VectorLike, VectorLike]
"""R's `left ~ right`, which is written so inside a verb's text."""


def if_else(
    condition: VectorLike, true: VectorLike, false: VectorLike, missing: VectorLike | None = None
) -> Cells:
    """`true` or `false` for each cell, and `missing` for NA. Unlike `ifelse`, it keeps the type.

    >>> if_else(c(1, NA, 3) > 2, "big", "small", "unknown")
    [1] "small"   "unknown" "big"
    """
    test = _truth(condition, "condition").values
    options = [read_cells(true, "true"), read_cells(false, "false")]
    options += [] if missing is None else [read_cells(missing, "missing")]
    choice = np.select([test == 1, test == 0], [0, 1], -1 if missing is None else 2)
    return chosen_from(options, choice, "if_else()")


def case_when(*cases: Case, _default: VectorLike | None = None) -> Cells:
    """The value of the first case whose condition holds. In text, a case is `condition ~ value`.

    >>> x = c(1, 5, 9)
    >>> case_when((x > 8, "high"), (x > 4, "middle"), _default="low")
    [1] "low"    "middle" "high"
    """
    conditions, values = _sides(cases)
    tests = [_truth(each, "a condition") for each in conditions]
    options = [read_cells(each, "a value") for each in values]
    rows = common_length([*tests, *options])
    holds = [recycled(test, rows, "a condition").values == 1 for test in tests]
    options += [] if _default is None else [read_cells(_default, "_default")]
    choice = np.select(holds, range(len(holds)), -1 if _default is None else len(holds))
    return chosen_from(options, choice, "case_when()")


def case_match(_x: VectorLike, *cases: Case, _default: VectorLike | None = None) -> Cells:
    """The value of the first case that lists the cell. In text, a case is `values ~ value`.

    >>> case_match(["a", "b", "c"], (["a", "c"], 1), _default=0)
    [1] 1 0 1
    """
    tested = [(is_element(as_vector(_x), old), new) for old, new in zip(*_sides(cases))]
    return case_when(*tested, _default=_default)


def _sides(cases: Sequence[Case]) -> tuple[list[VectorLike], list[VectorLike]]:
    if not cases or not all(isinstance(case, tuple) and len(case) == 2 for case in cases):
        raise RError("each case must be a pair: (left, right), or `left ~ right` in a verb's text")
    return [left for left, _ in cases], [right for _, right in cases]


def _truth(x: VectorLike, argument: str) -> Cells:
    cells = read_cells(x, argument)
    if type_label(cells) != "lgl":
        raise RError(f"{argument} must be TRUE or FALSE, not <{type_label(cells)}>")
    return cells


def coalesce(*vectors: VectorLike) -> Cells:
    """The first value at each place that is not NA.

    >>> coalesce(c(1, NA, NA), c(5, 6, NA), 0)
    [1] 1 6 0
    """
    options = [read_cells(each) for each in vectors]
    return case_when(*((Vector(~combining.missing(each)), each) for each in options))


def na_if(x: VectorLike, y: VectorLike) -> Cells:
    """`x` with NA wherever it equals `y`.

    >>> na_if(c(1, -99, 3), -99)
    [1]  1 NA  3
    """
    cells, other = read_cells(x), read_cells(y, "y")
    codes, _ = coded(
        as_vector(combined([cells, recycled(other, len(cells), "y")], "na_if()")).values
    )
    is_equal = codes[: len(cells)] == codes[len(cells) :]
    return cells.at(np.where(is_equal, -1, np.arange(len(cells))))


def between(x: VectorLike, left: VectorLike, right: VectorLike) -> Vector | bool:
    """Whether each value lies from `left` to `right`, both included.

    >>> between(c(1, 5, NA), 2, 5)
    [1] FALSE  TRUE    NA
    """
    cells = as_cells(read_cells(x))
    return like_inputs((cells >= left) & (cells <= right), x, left, right)


def near(x: VectorLike, y: VectorLike, tol: float = 2.0**-26) -> Vector | bool:
    """Whether numbers are equal but for rounding.

    >>> near(sqrt(2) ** 2, 2)
    True
    """
    return like_inputs(abs(as_vector(x) - as_vector(y, "y")) < tol, x, y)


def recode(
    _x: VectorLike,
    /,
    *values: VectorLike,
    _default: VectorLike | None = None,
    _missing: VectorLike | None = None,
    **named: VectorLike,
) -> Cells:
    """Replace values or levels, as `old=new` or by a dict. Unnamed values replace 1, 2 and so on.

    >>> recode(["a", "b", "c"], a="apple", b="banana")
    [1] "apple"  "banana" "c"
    """
    cells = read_cells(_x, "_x")
    is_number = type_label(cells) in ("int", "dbl")
    if len(values) == 1 and isinstance(values[0], Mapping):
        pairs = [*values[0].items(), *dots((), named)]
    else:
        pairs = [(name or i, new) for i, (name, new) in enumerate(dots(values, named), start=1)]
    if isinstance(cells, Factor):
        if _missing is not None:
            raise RError("'_missing' cannot be given for a factor")
        new = recode(text_vector(cells.levels), dict(pairs), _default=_default)
        return with_levels(cells, new) if type_label(new) == "chr" else new.at(cells.codes)
    cases: list[Case] = [(float(old) if is_number else str(old), new) for old, new in pairs]
    is_na = Vector(combining.missing(cells))
    if _default is None:
        labels = {type_label(read_cells(new)) for _, new in cases} - {"lgl"}
        if labels <= ({"int", "dbl"} if is_number else {"chr"}):
            _default = cells
        elif not (is_element(cells, [old for old, _ in cases]) | is_na).values.all():
            warn("unreplaced values become NA, since their type differs; give '_default'")
    tested: list[Case] = [(is_element(cells, old), new) for old, new in cases]
    tested += [] if _default is None else [(~is_na, _default)]
    return case_when(*tested, _default=_missing)


def recode_factor(
    _x: VectorLike,
    /,
    *values: VectorLike,
    _default: VectorLike | None = None,
    _missing: VectorLike | None = None,
    _ordered: bool = False,
    **named: VectorLike,
) -> Factor:
    """Like `recode`, but gives a factor whose levels are in the order of the replacements.

    >>> recode_factor([1, 2, 1], "low", "high")
    [1] low  high low
    Levels: low high
    """
    recoded = recode(_x, *values, _default=_default, _missing=_missing, **named)
    given = as_character(unlist([*values, *named.values(), _default, _missing]))
    found = recoded.levels if isinstance(recoded, Factor) else as_character(recoded).values.tolist()
    used = set(found)
    levels = [level for level in dict.fromkeys([*given.values, *found]) if level in used]
    return factor(recoded, levels=levels, ordered=_ordered)


def with_levels(old: Factor, levels: Cells) -> Factor:
    """The factor with a new text for each level. Those that agree merge, and NA removes one."""
    codes, found = coded(as_vector(levels).values)
    return Factor.of(np.append(codes, -1)[old.codes], found.tolist(), old.ordered)
