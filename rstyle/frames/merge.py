"""Joining two frames on their common columns."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import is_element, paste
from rstyle.base.arguments import in_common_kind
from rstyle.errors import RError
from rstyle.frames.data_frame import as_data_frame
from rstyle.objects import Factor, Frame, Vector, as_factor, as_vector
from rstyle.objects.collation import collation_ranks
from rstyle.objects.labels import label_texts
from rstyle.objects.storage import text_array
from rstyle.objects.subscripts import resolve_inside
from rstyle.typing import DataLike, MatrixLike, VectorLike

MOST_ROWS = 200_000_000
_COMMON_NAMES: Any = object()


def merge(
    x: DataLike | MatrixLike,
    y: DataLike | MatrixLike,
    by: VectorLike = _COMMON_NAMES,
    by_x: VectorLike | None = None,
    by_y: VectorLike | None = None,
    all: bool = False,
    all_x: bool | None = None,
    all_y: bool | None = None,
    sort: bool = True,
    suffixes: VectorLike = (".x", ".y"),
    *,
    incomparables: VectorLike | None = None,
) -> Frame:
    """The pairs of rows that agree in the `by` columns; `all` keeps unpaired rows too.

    A key among `incomparables`, such as NA, agrees with nothing.

    >>> merge(data_frame(k=["b", "a"], u=[1, 2]), data_frame(k=["a", "c"], v=[3, 4]), all_x=True)
      k u  v
    1 a 2  3
    2 b 1 NA
    """
    left, right = as_data_frame(x), as_data_frame(y)
    if by is _COMMON_NAMES:
        by = [name for name in label_texts(left.columns) if name in label_texts(right.columns)]
    left_keys, left_rest = _split(left, by if by_x is None else by_x)
    right_keys, right_rest = _split(right, by if by_y is None else by_y)
    if len(left_keys) != len(right_keys):
        raise RError(f"'by_x' gives {len(left_keys)} columns but 'by_y' gives {len(right_keys)}")

    keys = [(name, _end_to_end(a, b)) for (name, a), (_, b) in zip(left_keys, right_keys)]
    keep = (all if all_x is None else all_x), (all if all_y is None else all_y)
    key_cells, rows = [cells for _, cells in keys], len(left) + len(right)
    ranks = _ranks(key_cells, rows)
    left_ranks = ranks[: len(left)]
    if incomparables is not None:
        if len(keys) != 1:
            raise RError("'incomparables' needs a single 'by' column")
        left_ranks = np.where(is_element(left_keys[0][1], incomparables).values, rows, left_ranks)
    i, j = _paired_rows(left_ranks, ranks[len(left) :], *keep)
    if not keys:  # Every pairing, with the left rows varying fastest.
        order = np.lexsort((i, j))
        i, j = i[order], j[order]
    key_rows = np.where(i >= 0, i, len(left) + j)
    if sort and keys:
        # With no unpaired rows, R sorts a factor or several keys as text: 10 comes before 9.
        if (i >= 0).all() and (j >= 0).all() and (keys[1:] or isinstance(key_cells[0], Factor)):
            ranks = _ranks_as_text(key_cells, ranks)
        order = np.argsort(ranks[key_rows], kind="stable")
        i, j, key_rows = i[order], j[order], key_rows[order]

    on_left, on_right = {n for n, _ in [*left_rest, *keys]}, {n for n, _ in right_rest}
    if len(endings := as_vector(suffixes, "suffixes")) != 2 or endings.kind != "character":
        raise RError("'suffixes' must be two strings, one for each frame's names")
    first, second = endings
    return Frame.of(
        [
            (name, _without_foreign_levels(cells.at(key_rows), left_cells, keep[1]))
            for (name, cells), (_, left_cells) in zip(keys, left_keys)
        ]
        + [(name + first * (name in on_right), cells.at(i)) for name, cells in left_rest]
        + [(name + second * (name in on_left), cells.at(j)) for name, cells in right_rest]
    )


def _split(frame: Frame, by: object) -> tuple[list[tuple[str, Any]], list[tuple[str, Any]]]:
    """A frame's key columns and its other columns; 0 or "row.names" stands for the row names."""
    columns = list(frame.vectors())
    wanted = list(as_vector(by, "by"))
    keys, used = [], set()
    for key in [wanted] if wanted and isinstance(wanted[0], bool) else wanted:
        if key in (0, "row.names"):
            keys.append(("Row.names", Vector(text_array(label_texts(frame.index)))))
            continue
        at = resolve_inside(key, len(columns), frame.columns, "column").tolist()
        keys += [columns[j] for j in at]
        used.update(at)
    return keys, [column for j, column in enumerate(columns) if j not in used]


def _end_to_end(left: object, right: object) -> Any:
    """Both sides' keys in one vector, or in one factor if the left is a factor."""
    a, b = as_vector(left), as_vector(right)
    arrays, kind = in_common_kind([a, b])
    cells = Vector(np.concatenate(arrays), kind)
    if not isinstance(left, Factor):
        return cells
    levels = pd.Index([*left.levels, *as_factor(right).levels], dtype=object).unique()
    return Factor.of(levels.get_indexer(cells.values), levels, left.ordered)


def _without_foreign_levels(
    keys: Vector | Factor, original: Vector | Factor, keeps_right: bool
) -> Any:
    if not isinstance(keys, Factor) or keeps_right:
        return keys
    return Factor.of(keys.codes, original.levels, original.ordered)


def _ranks(keys: list[Any], rows: int) -> np.ndarray:
    """Numbers that are equal where the keys are, NA included, and that sort as the keys do."""
    ranks = np.zeros(rows, dtype=np.intp)
    for cells in keys:
        if isinstance(cells, Factor) or cells.kind == "character":
            factor = as_factor(cells)
            own = np.where(factor.codes < 0, len(factor.categories), factor.codes.astype(np.intp))
        else:
            own = pd.factorize(cells.values, sort=True, use_na_sentinel=False)[0]
        ranks = pd.factorize(ranks * (own.max(initial=0) + 1) + own, sort=True)[0]
    return ranks


def _ranks_as_text(keys: list[Any], ranks: np.ndarray) -> np.ndarray:
    """The same groups, in the order of their keys written one after another."""
    firsts = np.unique(ranks, return_index=True)[1]
    return collation_ranks(paste(*(cells.at(firsts) for cells in keys), sep="\r").values)[ranks]


def _paired_rows(
    left: np.ndarray, right: np.ndarray, all_left: bool, all_right: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Row numbers from 0 of the pairs, then of the unpaired rows beside a -1."""
    shared = pd.Index(pd.unique(left[np.isin(left, right)]))
    if (
        size := np.bincount(left, minlength=1)[shared] @ np.bincount(right, minlength=1)[shared]
    ) > MOST_ROWS:
        raise RError(f"the merge would have {size:,} rows; the limit is {MOST_ROWS:,}. Check 'by'")
    sides = []
    for ranks, name in (left, "i"), (right, "j"):
        groups = shared.get_indexer(ranks)
        rows = _shell_order(groups)
        sides.append(pd.DataFrame({"group": groups[rows], name: rows}))
    pairs = pd.merge(*(side[side["group"] >= 0] for side in sides))
    lone_left, lone_right = (
        side.iloc[:, 1].to_numpy()[(side["group"] < 0) & bool(kept)]
        for side, kept in zip(sides, (all_left, all_right))
    )
    return (
        np.concatenate([pairs["i"], lone_left, np.full(len(lone_right), -1)]),
        np.concatenate([pairs["j"], np.full(len(lone_left), -1), lone_right]),
    )


def _shell_order(keys: np.ndarray) -> np.ndarray:
    """The order that Shell's sort gives with Knuth's gaps, which is how R leaves equal keys."""
    count, gap = len(keys), 1
    while gap <= count // 9:
        gap = 3 * gap + 1
    order = np.arange(count)
    # Position -1 pads the last row, and its key keeps it there.
    padded = np.append(keys, len(keys)).astype(np.min_scalar_type(-count - 1))
    while gap:
        chains = np.append(order, np.full(-count % gap, -1)).reshape(-1, gap)
        sorter = np.argsort(padded[chains], axis=0, kind="stable")
        order, gap = np.take_along_axis(chains, sorter, axis=0).ravel()[:count], gap // 3
    return order
