"""Making factors."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import allowed_length, as_elements, as_indexable, count
from rstyle.base.factors.levels import relabelled
from rstyle.base.vectors.classes import is_factor
from rstyle.base.vectors.conversion import strings
from rstyle.base.vectors.repetition import resized
from rstyle.errors import RError
from rstyle.objects import NA, Factor, Frame, RList, as_factor, as_r, as_vector
from rstyle.objects.levels import NA_LEVEL, as_levels
from rstyle.objects.storage import NUMERIC_KINDS, coerce, is_missing
from rstyle.typing import DataLike, NumberLike, VectorLike


def factor(
    x: VectorLike | None = (),
    levels: VectorLike | None = None,
    labels: VectorLike | None = None,
    exclude: VectorLike | None = NA,
    ordered: bool | None = None,
) -> Factor:
    """A factor whose levels are the sorted distinct values, or those given.

    A value that is not among the levels is NA. `exclude=None` makes NA a level.

    >>> factor(c(1, 0, 1), levels=c(0, 1), labels=c("no", "yes"))
    [1] yes no  yes
    Levels: no yes
    """
    found = as_factor(x)
    is_plain = levels is None and labels is None and exclude is NA and ordered is None
    if is_plain and not (found.categories.dtype == object and NA_LEVEL in found.levels):
        return _without_attributes(found.without_unused_levels())
    if levels is None:
        wanted: list[Any] = found.without_unused_levels().levels
        wanted += [None] if NA_LEVEL not in wanted and found.isna().any() else []
    else:
        wanted = _as_levels(levels, x)
    wanted = [NA_LEVEL if level is None else level for level in wanted]
    excluded = {NA_LEVEL if x is None else x for x in strings(exclude, "exclude").values}
    wanted = [level for level in wanted if level not in excluded]
    position = {level: i for i, level in enumerate(wanted)}
    if len(position) < len(wanted) and labels is None:
        raise RError(f"the level {pd.Series(wanted).mode()[0]!r} is given more than once")
    recode = np.array([position.get(level, -1) for level in [*found.levels, NA_LEVEL]])
    return relabelled(
        found,
        recode[:-1],
        wanted if labels is None else _labels(labels, len(wanted)),
        found.ordered if ordered is None else ordered,
        missing=recode[-1],
    )


def ordered(
    x: VectorLike = (),
    levels: VectorLike | None = None,
    labels: VectorLike | None = None,
    exclude: VectorLike | None = NA,
) -> Factor:
    """A factor whose levels can be compared with < and >.

    >>> ordered(c("lo", "hi"), levels=c("lo", "hi"))
    [1] lo hi
    Levels: lo < hi
    """
    return factor(x, levels, labels, exclude, ordered=True)


def as_ordered(x: VectorLike) -> Factor:
    """`x` as an ordered factor.

    >>> as_ordered(c(2, 1))
    [1] 2 1
    Levels: 1 < 2
    """
    value = as_factor(x)
    return value.copy() if value.ordered else ordered(value)


def addNA(x: VectorLike, ifany: bool = False) -> Factor:
    """`x` with a last level, NA, for its missing cells.

    >>> addNA(c("a", NA))
    [1] a    <NA>
    Levels: a <NA>
    """
    value = as_factor(x)
    if NA_LEVEL in value.levels or (ifany and not value.isna().any()):
        return value.copy()
    return factor(value, [*value.levels, None], exclude=None)


def gl(
    n: NumberLike,
    k: NumberLike,
    length: NumberLike | None = None,
    labels: VectorLike | None = None,
    ordered: bool = False,
) -> Factor:
    """A factor of `n` levels in runs of `k`.

    >>> gl(2, 2, labels=c("u", "v"))
    [1] u u v v
    Levels: u v
    """
    n, k = count(n, "n"), count(k, "k", least=1)
    size = allowed_length(n * k) if length is None else count(length, "length")
    names = strings(range(1, n + 1) if labels is None else labels).values.tolist()
    if len(set(names)) < max(n, len(names)):
        raise RError(f"'labels' must be {n} distinct values")
    return Factor.of(np.arange(size) // k % max(n, 1), names, ordered)


def interaction(
    *factors: VectorLike | DataLike, drop: bool = False, sep: str = ".", lex_order: bool = False
) -> Factor:
    """A factor of the combinations of levels, with the first factor varying fastest.

    >>> interaction(c("a", "b"), c(1, 2))
    [1] a.1 b.2
    Levels: a.1 b.1 a.2 b.2
    """
    parts = as_factors(factors[0]) if len(factors) == 1 else RList(map(as_factor, factors))
    if not len(parts):
        raise RError("no factors are given")
    size = max(map(len, parts))
    if any(len(part) not in (1, size) for part in parts):
        raise RError(f"the factors must have one length, not {[len(part) for part in parts]}")
    parts = RList(resized(part, size) for part in parts)
    cross = functools.partial(_crossed, drop=drop, sep=sep, lex_order=lex_order)
    crossed = functools.reduce(cross, parts).with_names(None)
    return crossed.without_unused_levels() if drop else crossed


def as_factors(x: object) -> RList:
    """One grouping vector, or a list or frame of them, as a list of factors."""
    holds_vectors = isinstance(x, list | tuple) and any(np.ndim(item) for item in x[:1])
    if not (holds_vectors or isinstance(as_r(x), RList | Frame)):
        return RList([as_factor(x)])
    if not len(elements := as_elements(x)):
        raise RError("the list of factors is empty")
    return RList(map(as_factor, elements), elements.element_names)


def factor_without_nan(x: object) -> Factor:
    """`as_factor`, but that NaN is missing, as it is to `table`, unless `x` has it as a level."""
    found = as_factor(x)
    has_nan = len(found.categories) and found.categories[-1] == "NaN"
    return factor(found, exclude=[None, "NaN"]) if has_nan and not is_factor(x) else found


def _without_attributes(x: Factor) -> Factor:
    bare = x.copy()
    bare.attributes.clear()
    return bare


def _crossed(left: Factor, right: Factor, drop: bool, sep: str, lex_order: bool) -> Factor:
    slow, fast = (left, right) if lex_order else (right, left)
    width = len(fast.levels)
    known = (slow.codes >= 0) & (fast.codes >= 0)
    codes = np.where(known, slow.codes.astype(np.int64) * width + fast.codes, -1)
    if drop:
        kept, codes[known] = np.unique(codes[known], return_inverse=True)
    else:
        kept = np.arange(allowed_length(len(slow.levels) * width))
    slow_names, fast_names = (np.array(f.levels, dtype=object) for f in (slow, fast))
    pairs = slow_names[kept // max(width, 1)], fast_names[kept % max(width, 1)]
    names = [sep.join(pair) for pair in zip(*(pairs if lex_order else pairs[::-1]))]
    if len(set(names)) < len(names):
        raise RError(
            f"two combinations of levels get the same name; choose another sep than {sep!r}"
        )
    return Factor.of(codes, names)


def _as_levels(levels: object, x: object) -> list[Any]:
    """Levels written as the values of `x` are, so that 100000 finds 1e+05."""
    given = as_vector(levels, "levels")
    kind = getattr(as_indexable(x), "kind", None)
    if kind not in NUMERIC_KINDS or given.kind not in NUMERIC_KINDS:
        own = {level: level for level in as_factor(x).levels} if kind is None else {}
        return [own.get(text, text) for text in strings(given).values.tolist()]
    is_whole = given.kind != "double" or not (given.values % 1).any()
    if "logical" in (kind, given.kind) or (kind == "integer" and not is_whole):
        kind = given.kind
    values = coerce(given.values, given.kind, kind)
    known = ~is_missing(values)
    texts = coerce(values, kind, "character")
    texts[known] = as_levels(texts[known], values[known], kind)
    return texts.tolist()


def _labels(labels: object, size: int) -> list[Any]:
    texts = strings(labels, "labels").values.tolist()
    if len(texts) == size:
        return texts
    if len(texts) == 1:
        return [f"{texts[0]}{i}" for i in range(1, size + 1)]
    raise RError(f"there are {len(texts)} labels for {size} levels")
