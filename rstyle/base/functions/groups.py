"""Splitting values into groups, and calling a function on each."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any

import numpy as np

from rstyle.base.arguments import allowed_length, as_indexable
from rstyle.base.factors.factor import as_factors, interaction
from rstyle.base.factors.levels import with_level_order
from rstyle.base.functions.match_fun import labelling, match_fun
from rstyle.base.functions.simplify import simplified
from rstyle.base.matrices.cbind import rbind
from rstyle.base.statistics.location import mean
from rstyle.base.vectors.combining import join_cells
from rstyle.base.vectors.repetition import resized
from rstyle.base.vectors.sort import order
from rstyle.errors import RError
from rstyle.numerics.ranks import stable_order
from rstyle.objects import NA, Factor, Frame, Matrix, RList, Vector, as_factor, as_r, as_vector
from rstyle.objects.convert import as_cells
from rstyle.objects.extraction import take_rows
from rstyle.typing import DataLike, FunctionLike, LikeInput, ListLike, VectorLike


def split(
    x: object, f: VectorLike | DataLike, drop: bool = False, sep: str = ".", lex_order: bool = False
) -> RList:
    """A list of the cells, or a frame's rows, at each level of `f` or combination of several.

    For a frame, `f` may be a formula of its columns, such as "~ a + b".

    >>> split(c(1, 2, 3), c("a", "b", "a")).a
    [1] 1 3
    """
    whole = _splittable(x)
    if isinstance(whole, Frame) and _is_formula(f):
        f = _named_columns(whole, str(f))
    groups = interaction(f, drop=drop, sep=sep, lex_order=lex_order)
    if not len(groups) or len(whole) % len(groups) or len(groups) > len(whole):
        _require_length(whole, [groups], "f")
    members = _members(resized(groups, len(whole)).codes, len(groups.levels))
    return RList(parts_of(whole, members), groups.levels)


def unsplit(value: ListLike, f: VectorLike | DataLike, drop: bool = False) -> Any:
    """The reverse of `split`.

    >>> unsplit(split(c(1, 2, 3), c("a", "b", "a")), c("a", "b", "a"))
    [1] 1 2 3
    """
    groups, parts = interaction(f, drop=drop), [as_r(part) for part in as_indexable(value)]
    members = _members(groups.codes, len(groups.levels))
    if len(parts) == len(members) and not any(isinstance(part, Frame) for part in parts):
        parts = [as_cells(part) for part in parts]
        parts = [resized(p, len(rows)) if len(p) == 1 else p for p, rows in zip(parts, members)]
    if not parts or list(map(len, members)) != list(map(len, parts)):
        raise RError("the pieces of 'value' do not have the sizes of the groups of 'f'")
    places = _places(members, len(groups))
    if not isinstance(parts[0], Frame):
        return join_cells(parts).at(places)
    joined = rbind(*parts, make_row_names=False)
    joined.index = parts[0].index.append([part.index for part in parts[1:]])
    return take_rows(joined, places)


def tapply(
    X: object,
    INDEX: VectorLike | DataLike,
    FUN: FunctionLike | None = None,
    *args: object,
    default: object = NA,
    simplify: bool = True,
    **kwargs: object,
) -> Any:
    """`FUN` of the cells in each group: an array with a dimension for each factor.

    Without `FUN`, the number of each cell's group.

    >>> tapply(c(1, 2, 6), c("a", "b", "b"), mean)
    a b
    1 4
    """
    whole, factors = _splittable(X), as_factors(INDEX)
    members = crossed_members(whole, factors, "INDEX")
    if FUN is None:
        return interaction(factors).numbers()
    function = labelling(match_fun(FUN), "X[[i]]")
    filled = np.flatnonzero([len(rows) for rows in members])
    results = RList(
        function(part, *args, **kwargs) for part in parts_of(whole, filter(len, members))
    )
    places = _places([filled], len(members))
    cells = simplified(results) if simplify and len(results) else results
    if not isinstance(cells, Vector | Factor) and (len(results) or not simplify):
        return results.at(places).with_names(interaction(factors).levels)
    found = (
        cells.numbers() if isinstance(cells, Factor) else as_vector(cells if len(cells) else None)
    )
    if len(filled) < len(members):
        found = join_cells([found, as_vector(default, "default")])
    values = found.values[places].reshape([len(f.levels) for f in factors], order="F")
    titles = None if factors.element_names is None else factors.keys()
    return Matrix(values, found.kind, [f.levels for f in factors], titles)


def ave(
    x: VectorLike, *groups: VectorLike | DataLike, FUN: FunctionLike = mean
) -> Vector | LikeInput:
    """Each cell replaced by `FUN` of its group.

    >>> ave(c(1, 3, 10), c("a", "a", "b"))
    [1]  2  2 10
    """
    cells, function = as_cells(x), match_fun(FUN)
    grouping = interaction(*groups, drop=True) if groups else as_factor(np.zeros(len(cells)))
    members = crossed_members(cells, RList([grouping]), "groups")
    results = [as_cells(function(cells.at(rows))) for rows in members]
    if any(len(result) not in (1, len(rows)) for result, rows in zip(results, members)):
        raise RError("'FUN' must give one value for a group, or one for each of its cells")
    changed = cells.copy()
    if members:
        new = join_cells([resized(result, len(rows)) for result, rows in zip(results, members)])
        changed.r[np.concatenate(members) + 1] = new
    return changed


def reorder(
    x: VectorLike,
    X: VectorLike,
    FUN: FunctionLike = mean,
    *args: object,
    decreasing: bool = False,
    **kwargs: Any,
) -> Factor:
    """A factor with its levels sorted by `FUN` of the values `X` at each.

    >>> levels(reorder(c("a", "b", "a"), c(9, 1, 7)))
    [1] "b" "a"
    """
    groups = as_factor(x)
    scores = tapply(X, groups, FUN, *args, **kwargs)
    result = with_level_order(groups, order(scores, decreasing=decreasing).values - 1)
    result.attributes["scores"] = scores
    return result


def crossed_members(whole: Sized, factors: RList, argument: str) -> list[np.ndarray]:
    """The positions in each combination of levels, with the first factor varying fastest."""
    _require_length(whole, list(factors), argument)
    total = allowed_length(math.prod(len(f.levels) for f in factors))
    if len(factors) == 1:
        return _members(factors[0].codes, total)
    codes, stride = np.zeros(len(whole), dtype=np.int64), 1
    for factor in factors:
        codes += np.where(factor.codes < 0, -total, factor.codes.astype(np.int64) * stride)
        stride *= len(factor.levels)
    return _members(np.maximum(codes, -1) if total else codes - 1, total)


def _members(codes: np.ndarray, groups: int) -> list[np.ndarray]:
    """The positions that have each code; those with -1 are left out."""
    is_small = groups < 2**15
    positions = (
        np.argsort(codes.astype(np.int16), kind="stable")
        if is_small
        else stable_order(codes.astype(np.int64))
    )
    ends = np.bincount(np.add(codes, 1, dtype=np.intp), minlength=groups + 1).cumsum()
    return [positions[start:stop] for start, stop in itertools.pairwise(ends.tolist())]


def _places(members: Sequence[np.ndarray], size: int) -> np.ndarray:
    """Where each position stands once the groups are laid end to end; -1 if in none."""
    laid_out = np.concatenate(members) if members else np.empty(0, dtype=np.intp)
    places = np.full(size, -1)
    places[laid_out] = np.arange(len(laid_out))
    return places


def _is_formula(x: object) -> bool:
    return "~" in x if isinstance(x, str) else getattr(type(x), "r_class", None) == "formula"


def _named_columns(frame: Frame, formula: str) -> Frame:
    names = [term.strip().strip("`") for term in formula.strip().removeprefix("~").split("+")]
    if unknown := [name for name in names if name not in frame.columns]:
        raise RError(f"a formula for 'f' joins columns, as in ~ a + b; {unknown[0]!r} is no column")
    return frame[names]


def _splittable(x: object) -> Any:
    value = as_r(x)
    return value if isinstance(value, Frame) else as_indexable(value)


def parts_of(
    whole: Vector | Factor | RList | Frame, members: Iterable[np.ndarray]
) -> Iterator[Any]:
    """The cells, or a frame's rows, at each set of positions from 0."""
    if type(whole) is Vector and whole.names is None:
        return (Vector(whole.values[rows], whole.kind) for rows in members)
    if isinstance(whole, Frame):
        return (take_rows(whole, rows).with_attributes_of(whole) for rows in members)
    return (whole.at(rows) for rows in members)


def _require_length(whole: Sized, factors: Sequence[Factor], argument: str) -> None:
    for factor in factors:
        if len(factor) != len(whole):
            raise RError(f"'{argument}' has {len(factor)} values, but the data have {len(whole)}")
