"""The commonest of forcats' functions, which reorder and rename a factor's levels."""

from collections.abc import Iterable

import numpy as np

from rstyle.base import factor as factor_of
from rstyle.base import match_fun, median
from rstyle.base.arguments import dots, flag, text_vector
from rstyle.errors import warn
from rstyle.objects import NA, Factor, as_factor, as_r, as_vector
from rstyle.tidyverse.core.combining import combined, missing, read_cells, recycled
from rstyle.tidyverse.core.groups import Groups, ranks
from rstyle.tidyverse.dplyr.conditions import with_levels
from rstyle.topics import declare_topic
from rstyle.typing import FunctionLike, NumberLike, VectorLike

declare_topic(__name__, "Tidyverse: forcats", packages=["forcats"])


def _reordered(factor: Factor, order: Iterable[int]) -> Factor:
    positions = list(order)
    codes = np.append(np.argsort(positions), -1)[factor.codes]
    return Factor.of(codes, [factor.levels[j] for j in positions], factor.ordered)


def _counts(factor: Factor) -> np.ndarray:
    return np.bincount(factor.codes[factor.codes >= 0], minlength=len(factor.levels))


def _known(factor: Factor, levels: Iterable[str]) -> list[str]:
    wanted = list(dict.fromkeys(levels))
    if unknown := [level for level in wanted if level not in factor.levels]:
        warn(f"unknown levels in the factor: {', '.join(map(str, unknown))}")
    return [level for level in wanted if level not in unknown]


def forcats_as_factor(x: VectorLike) -> Factor:
    """forcats' `as_factor`: text gets its levels in order of appearance. R's has the short name.

    >>> levels(forcats_as_factor(["b", "a", "b"]))
    [1] "b" "a"
    """
    kind = getattr(as_r(x), "kind", None)
    if kind == "logical":
        return factor_of(x, [False, True])
    return fct_inorder(x) if kind == "character" else as_factor(x)


def fct_rev(f: VectorLike) -> Factor:
    """Reverse the order of the levels.

    >>> levels(fct_rev(["a", "b"]))
    [1] "b" "a"
    """
    factor = as_factor(f)
    return _reordered(factor, reversed(range(len(factor.levels))))


def fct_infreq(f: VectorLike) -> Factor:
    """Order the levels from the most frequent to the least.

    >>> levels(fct_infreq(["a", "b", "b"]))
    [1] "b" "a"
    """
    factor = as_factor(f)
    return _reordered(factor, np.argsort(-_counts(factor), kind="stable"))


def fct_inorder(f: VectorLike) -> Factor:
    """Order the levels as they first appear.

    >>> levels(fct_inorder(["b", "a"]))
    [1] "b" "a"
    """
    factor = as_factor(f)
    seen = factor.codes[factor.codes >= 0].tolist()
    return _reordered(factor, dict.fromkeys([*seen, *range(len(factor.levels))]))


def fct_reorder(
    _f: VectorLike,
    _x: VectorLike,
    _fun: FunctionLike = median,
    *args: object,
    _desc: bool = False,
    **kwargs: object,
) -> Factor:
    """Order the levels by a summary of another vector, whose NA are left out.

    >>> levels(fct_reorder(["a", "b"], [2, 1]))
    [1] "b" "a"
    """
    factor, function = as_factor(_f), match_fun(_fun)
    values = recycled(read_cells(_x, "_x"), len(factor), "_x")
    codes = np.where(missing(values), 0, factor.codes.astype(np.intp) + 1)
    summaries = [
        read_cells(function(values.at(rows), *args, **kwargs) if len(rows) else NA)
        for rows in Groups((), codes, len(factor.levels) + 1).rows[1:]
    ]
    places, _ = ranks(combined(summaries, "'_fun'"), flag(_desc, "_desc"))
    return _reordered(factor, np.argsort(places, kind="stable"))


def fct_relevel(_f: VectorLike, *levels: VectorLike, after: NumberLike = 0) -> Factor:
    """Move some levels to the front, or after so many others.

    >>> levels(fct_relevel(["a", "b", "c"], "c"))
    [1] "c" "a" "b"
    """
    factor = as_factor(_f)
    moved = _known(factor, (level for each in levels for level in as_vector(each)))
    others = [level for level in factor.levels if level not in moved]
    place = int(min(float(after), len(others)))
    return _reordered(factor, map(factor.levels.index, others[:place] + moved + others[place:]))


def fct_recode(_f: VectorLike, /, **levels: VectorLike) -> Factor:
    """Rename levels, as `new="old"`. Several old ones merge.

    >>> levels(fct_recode(["a", "b", "c"], early=["a", "b"]))
    [1] "early" "c"
    """
    factor = as_factor(_f)
    new_of = {old: new for new, olds in dots((), levels) for old in as_vector(olds)}
    _known(factor, new_of)
    return with_levels(factor, text_vector([new_of.get(level, level) for level in factor.levels]))


fct_collapse = fct_recode
