"""The joins. Rows keep the order of `x`, and NA matches NA."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from rstyle.base import message
from rstyle.base.arguments import text_vector
from rstyle.errors import RError, match_arg, warn
from rstyle.objects import Frame, Vector, as_vector
from rstyle.syntax import nodes as n
from rstyle.tidyverse.core.combining import combined, missing
from rstyle.tidyverse.core.expressions import read_arguments
from rstyle.tidyverse.core.groups import joint_codes, ranks
from rstyle.tidyverse.core.tibble import (
    column_of,
    columns_at,
    frame_of,
    in_class_of,
    read_frame,
    with_rows,
)
from rstyle.tidyverse.core.typing import Cells, ExpressionLike
from rstyle.typing import DataLike, VectorLike

Keys = VectorLike | Mapping[str, str] | None

_RELATIONSHIPS = ["one-to-one", "one-to-many", "many-to-one", "many-to-many"]


def join_by(*keys: ExpressionLike) -> Vector:
    """The keys of a join: names that both frames have, or "left == right".

    >>> join_by("id", "a == b")
      id    a
    "id"  "b"
    """
    pairs = []
    for code in read_arguments(keys, {}):
        match code.node:
            case n.Name(name) | n.String(name) if code.name is None:
                pairs.append((name, name))
            case n.Binary("==", n.Name(left) | n.String(left), n.Name(right) | n.String(right)):
                pairs.append((left, right))
            case _:
                raise RError(f"rstyle joins only on equal keys, not on {code.source or code.label}")
    return text_vector([right for _, right in pairs], [left for left, _ in pairs])


@dataclass(frozen=True)
class _Matches:
    """For each row of `x`, how many rows of `y` match it, and where they start in `y_order`."""

    pairs: list[tuple[str, str]]
    keys: list[Cells]
    """Each key's cells in `x` and then in `y`, in one type."""
    counts: np.ndarray
    starts: np.ndarray
    y_order: np.ndarray

    @classmethod
    def of(cls, x: Frame, y: Frame, by: Keys, na_matches: str) -> "_Matches":
        pairs = _key_pairs(x, y, by)
        keys = [combined([column_of(x, a), column_of(y, b)], f"the key {a!r}") for a, b in pairs]
        codes, count = joint_codes(map(ranks, keys), len(x) + len(y))
        left, right = codes[: len(x)], codes[len(x) :]
        sizes = np.bincount(right, minlength=count)
        counts = sizes[left]
        if match_arg(na_matches, ["na", "never"], "na_matches") == "never":
            for key in keys:
                counts[missing(key)[: len(x)]] = 0
        return cls(
            pairs, keys, counts, (np.cumsum(sizes) - sizes)[left], right.argsort(kind="stable")
        )

    def rows(self, keeps_x: bool, multiple: str) -> tuple[np.ndarray, np.ndarray]:
        """The positions in `x` and in `y` of each row of the result; -1 where there is none."""
        counts, starts = self.counts, self.starts
        if multiple != "all":
            starts = starts + (counts - 1) * (multiple == "last")
            counts = np.minimum(counts, 1)
        repeats = np.maximum(counts, 1) if keeps_x else counts
        in_x = np.repeat(np.arange(len(counts)), repeats)
        places = np.arange(len(in_x)) + (starts - np.cumsum(repeats) + repeats)[in_x]
        return in_x, np.append(self.y_order, -1)[np.where(counts[in_x] > 0, places, -1)]


def _key_pairs(x: Frame, y: Frame, by: Keys) -> list[tuple[str, str]]:
    if by is None:
        if not (shared := [name for name in x.columns if name in y.columns]):
            raise RError("'by' must be given when 'x' and 'y' have no column in common")
        message(f"Joining with `by = join_by({', '.join(shared)})`")
        return list(zip(shared, shared))
    keys = as_vector(by, "by")
    if len(keys) and keys.kind != "character":
        raise RError("'by' must name columns")
    labels = [""] * len(keys) if keys.names is None else keys.names
    return [(left or right, right) for left, right in zip(labels, keys)]


def _check_relationship(in_x: np.ndarray, in_y: np.ndarray, relationship: str | None) -> None:
    x_repeats, y_repeats = (np.bincount(at[in_y >= 0]).max(initial=0) > 1 for at in (in_x, in_y))
    if relationship is None:
        if x_repeats and y_repeats:
            warn('the join is many-to-many; if that is meant, give relationship="many-to-many"')
        return
    left, _, right = match_arg(relationship, _RELATIONSHIPS, "relationship").split("-")
    if x_repeats and right == "one":
        raise RError("each row in 'x' must match at most one row in 'y'")
    if y_repeats and left == "one":
        raise RError("each row in 'y' must match at most one row in 'x'")


def _suffixed(names: Sequence[str], others: Sequence[str], suffix: str) -> list[str]:
    taken, result = set(others), []
    for name in names:
        while suffix and name in taken:
            name += suffix
        taken.add(name)
        result.append(name)
    return result


class _Join(Protocol):
    def __call__(self, x: DataLike, y: DataLike, by: Keys = None, **options: object) -> Frame: ...


def _join(name: str, keeps_x: bool, keeps_y: bool, summary: str, rows: int) -> _Join:
    def join(
        x: DataLike,
        y: DataLike,
        by: Keys = None,
        *,
        suffix: VectorLike = (".x", ".y"),
        keep: bool | None = None,
        na_matches: str = "na",
        multiple: str = "all",
        relationship: str | None = None,
    ) -> Frame:
        left, right = read_frame(x, "x"), read_frame(y, "y")
        matches = _Matches.of(left, right, by, na_matches)
        multiple = match_arg(multiple, ["all", "any", "first", "last"], "multiple")
        in_x, in_y = matches.rows(keeps_x, multiple)
        _check_relationship(in_x, in_y, relationship if matches.pairs else "many-to-many")
        if keeps_y:
            extra = np.setdiff1d(np.arange(len(right)), in_y)
            in_x, in_y = np.append(in_x, np.full(len(extra), -1)), np.append(in_y, extra)
        return in_class_of(left, _joined(left, right, matches, (in_x, in_y), suffix, bool(keep)))

    join.__name__ = join.__qualname__ = name
    join.__doc__ = f"""{summary}

    `by` is the keys: names, a dict from the names in `x` to those in `y`, or `join_by(...)`.

    >>> nrow({name}(tibble(k=[1, 2, 3]), tibble(k=[3, 4], v=[5, 6]), by="k"))
    {rows}
    """
    return join  # type: ignore[return-value]


def _joined(
    x: Frame,
    y: Frame,
    matches: _Matches,
    rows: tuple[np.ndarray, np.ndarray],
    suffix: VectorLike,
    keep: bool,
) -> Frame:
    suffixes = as_vector(suffix, "suffix")
    if suffixes.kind != "character" or len(suffixes) != 2:
        raise RError("'suffix' must be two strings")
    in_x, in_y = rows
    merged = {} if keep else dict(matches.pairs)
    left = columns_at(x, x.columns, in_x)
    right = columns_at(y, [name for name in y.columns if name not in merged.values()], in_y)
    for name, key in zip(merged, matches.keys):
        left[name] = key.at(np.where(in_x < 0, len(x) + in_y, in_x))
    others = [name for name in left if name not in merged]
    renamed = dict(zip(others, _suffixed(others, [*right, *merged], suffixes[0])))
    names = [renamed.get(name, name) for name in left]
    names += _suffixed(list(right), list(left), suffixes[1])
    return frame_of(zip(names, [*left.values(), *right.values()]), len(in_x))


inner_join = _join("inner_join", False, False, "The rows of `x` and `y` that match.", 1)
left_join = _join("left_join", True, False, "Every row of `x`, with its matches in `y`.", 3)
right_join = _join("right_join", False, True, "Every row of `y`, with its matches in `x`.", 2)
full_join = _join("full_join", True, True, "Every row of `x` and of `y`, matched if it can be.", 4)


def cross_join(x: DataLike, y: DataLike, *, suffix: VectorLike = (".x", ".y")) -> Frame:
    """Every row of `x` with every row of `y`.

    >>> nrow(cross_join(tibble(a=[1, 2]), tibble(b=[1, 2, 3])))
    6
    """
    return inner_join(x, y, [], suffix=suffix)


def semi_join(x: DataLike, y: DataLike, by: Keys = None, *, na_matches: str = "na") -> Frame:
    """The rows of `x` that have a match in `y`.

    >>> pull(semi_join(tibble(k=[1, 2, 3]), tibble(k=[3, 4]), by="k"))
    [1] 3
    """
    left = read_frame(x, "x")
    counts = _Matches.of(left, read_frame(y, "y"), by, na_matches).counts
    return with_rows(left, np.flatnonzero(counts))


def anti_join(x: DataLike, y: DataLike, by: Keys = None, *, na_matches: str = "na") -> Frame:
    """The rows of `x` that have no match in `y`.

    >>> pull(anti_join(tibble(k=[1, 2, 3]), tibble(k=[3, 4]), by="k"))
    [1] 1 2
    """
    left = read_frame(x, "x")
    counts = _Matches.of(left, read_frame(y, "y"), by, na_matches).counts
    return with_rows(left, np.flatnonzero(counts == 0))
