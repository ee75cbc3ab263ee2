"""Reading and changing a factor's levels."""

from collections.abc import Sequence

import numpy as np

from rstyle.base.arguments import as_texts, by_column, count, text_vector, wrong_type
from rstyle.errors import RError, did_you_mean
from rstyle.objects import Factor, Frame, RList, Vector, as_r, as_vector
from rstyle.objects.levels import plain_texts
from rstyle.typing import DataLike, MaybeNone, VectorLike


def levels(x: object) -> Vector | MaybeNone:
    """The levels of a factor; None for anything else.

    >>> levels(factor(c("b", "a")))
    [1] "a" "b"
    """
    value = as_r(x)
    return text_vector(plain_texts(value.levels)) if isinstance(value, Factor) else None


def nlevels(x: object) -> int:
    """The number of levels; 0 for anything but a factor.

    >>> nlevels(factor(c("b", "a", "b")))
    2
    """
    value = as_r(x)
    return len(value.categories) if isinstance(value, Factor) else 0


def set_levels(x: VectorLike, value: VectorLike | DataLike) -> Factor:
    """R's `levels(x) <- value`: rename the levels in order, merging those given one name.

    A named list maps each new level to the old ones that it takes.

    >>> set_levels(factor(c("a", "b", "c")), c("x", "y", "x"))
    [1] x y x
    Levels: x y
    """
    old, given = _require_factor(x), as_r(value)
    if isinstance(given, RList) and given.element_names is not None:
        home = {level: i for i, members in enumerate(given) for level in as_texts(members)}
        recode = np.array([home.get(level, -1) for level in old.levels], dtype=np.intp)
        return relabelled(old, recode, given.keys(), old.ordered)
    labels = as_texts(given)
    if len(labels) < len(old.levels):
        raise RError(f"the factor has {len(old.levels)} levels, but {len(labels)} are given")
    return relabelled(old, np.arange(len(old.levels)), labels, old.ordered)


def relevel(x: VectorLike, ref: VectorLike) -> Factor:
    """Put one level first, which makes it a model's baseline.

    >>> relevel(factor(c("a", "b")), ref="b")
    [1] a b
    Levels: b a
    """
    old, wanted = _require_factor(x), as_vector(ref, "ref").item()
    if old.ordered:
        raise RError("relevel is for unordered factors; use factor(x, levels=...) to reorder")
    if not isinstance(wanted, str):
        first = count(wanted, "ref") - 1
        if not 0 <= first < len(old.levels):
            raise RError(
                f"a number as 'ref' is a position from 1 to {len(old.levels)}; quote a level"
            )
    elif wanted in old.levels:
        first = old.levels.index(wanted)
    else:
        raise RError(f"{wanted!r} is not a level of the factor{did_you_mean(wanted, old.levels)}")
    return with_level_order(old, np.argsort(np.arange(len(old.levels)) != first, kind="stable"))


def droplevels(x: VectorLike | DataLike) -> Factor | Frame:
    """A factor, or each factor of a frame, without the levels that no cell has.

    >>> droplevels(factor("a", levels=c("a", "b")))
    [1] a
    Levels: a
    """
    value = as_r(x)
    if isinstance(value, Frame):
        dropped = by_column(value, lambda cells: droplevels(cells) if nlevels(cells) else cells)
        return dropped.with_attributes_of(value)
    return _require_factor(value).without_unused_levels().copy()


def with_level_order(x: Factor, order: np.ndarray) -> Factor:
    """The same cells, with the levels at the positions `order` in turn."""
    old = x.levels
    return relabelled(x, np.argsort(order), [old[i] for i in order], x.ordered)


def relabelled(
    x: Factor, recode: np.ndarray, labels: Sequence[str | None], ordered: bool, missing: int = -1
) -> Factor:
    """`x` with level i as `labels[recode[i]]` and NA as `labels[missing]`; -1 and None give NA."""
    distinct = list(dict.fromkeys(label for label in labels if label is not None))
    place: dict[str | None, int] = dict(zip(distinct, range(len(distinct))))
    codes = np.array([*(place.get(label, -1) for label in labels), -1])[
        np.append(recode, missing).astype(np.intp)
    ]
    small = codes.astype(np.min_scalar_type(-len(distinct) - 1))
    return Factor.of(small[x.codes], distinct, ordered, x.names)


def _require_factor(x: object) -> Factor:
    value = as_r(x)
    if not isinstance(value, Factor):
        raise wrong_type(value, "x", "a factor (make one with factor(x))")
    return value
