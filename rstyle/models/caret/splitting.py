"""caret's ways of splitting rows: partitions, folds, bootstrap samples and time slices."""

from collections.abc import Sequence

import numpy as np

from rstyle.base import cut, quantile
from rstyle.base.arguments import count, flag, number, wrong_type
from rstyle.base.vectors.classes import is_numeric
from rstyle.errors import RError, warn
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, Frame, Matrix, Positions, RList, Vector, as_factor, as_r
from rstyle.objects.convert import as_cells
from rstyle.typing import NumberLike, VectorLike

_MOST_POSITIONS = 2**28


def createDataPartition(
    y: VectorLike,
    times: NumberLike = 1,
    p: NumberLike = 0.5,
    list: bool = True,
    groups: NumberLike | None = None,
) -> RList | Matrix:
    """Choose training rows at random, taking the same share of each class.

    Parameters
    ----------
    y : vector or factor
        The response. Numbers are put into classes at their quantiles.
    times, p : int and float
        The number of partitions, and the share of the rows that each takes.
    list : bool
        Whether to give a list of partitions, rather than a matrix with a column for each.
    groups : int, optional
        The number of those quantiles, with the least and the greatest; by default five.

    Returns
    -------
    RList or Matrix
        The rows' positions, counted from 1, for `d.r[rows, :]` and `d.r[-rows, :]`.

    Examples
    --------
    >>> set_seed(1)
    >>> createDataPartition(data("iris").Species, p=0.04).Resample1
    [1]   4  39  51  84 123 143
    """
    cells, share = response_cells(y), number(p, "p")
    if not 0 < share <= 1:
        raise RError("'p' must be a share of the rows, such as 0.75")
    quantiles = min(5, len(cells)) if groups is None else count(groups, "groups")
    classes = _classes(cells, max(quantiles, 2))
    members = rows_by_class(classes)
    if not is_numeric(cells):
        for size, clause in ((0, "no records"), (1, "a single record")):
            if few := [name for name, rows in zip(classes.levels, members) if len(rows) == size]:
                fate = "selected for the sample" if size else "ignored"
                warn(f"Some classes have {clause} ( {', '.join(few)} ) and these will be {fate}")
    members.append(np.flatnonzero(classes.codes < 0))

    def chosen(rows: np.ndarray) -> np.ndarray:
        size = int(np.ceil(len(rows) * share))
        return rows if len(rows) < 2 else rows[sample_indices(len(rows), size)]

    repeats = range(_times(times, len(cells)))
    return _resamples([np.sort(np.concatenate([*map(chosen, members)])) for _ in repeats], list)


def createFolds(
    y: VectorLike, k: NumberLike = 10, list: bool = True, returnTrain: bool = False
) -> RList | Vector:
    """Deal the rows into folds at random, with each class spread evenly over them.

    Parameters
    ----------
    y : vector or factor
        The response. Numbers are put into classes at their quantiles.
    k : int
        The number of folds.
    list : bool
        Whether to give the positions of each fold's rows, rather than each row's fold.
    returnTrain : bool
        Whether the list has instead the rows that are outside each fold.

    Returns
    -------
    RList or Vector

    Examples
    --------
    >>> set_seed(1)
    >>> createFolds(["a", "a", "a", "b", "b", "b"], k=3, list=False)
    [1] 1 2 3 1 2 3
    """
    cells, k = response_cells(y), count(k, "k", least=1)
    classes = _classes(cells, min(5, max(2, len(cells) // k)))
    if classes.codes.min() < 0:
        raise RError("'y' has missing values")
    folds = np.arange(len(cells))
    if k < len(cells):
        for rows in rows_by_class(as_factor(classes.labels())):  # In the order of their text.
            rounds, spare = divmod(len(rows), k)
            dealt = np.append(np.tile(np.arange(k), rounds), sample_indices(k, spare))
            folds[rows] = dealt[sample_indices(len(rows), len(rows))] if rounds else dealt
    if not flag(list, "list"):
        return Vector(folds + 1)
    used, outside = np.unique(folds), flag(returnTrain, "returnTrain")
    _times(len(used) if outside else 1, len(folds))
    return numbered("Fold", [np.flatnonzero((folds == fold) != outside) for fold in used])


def createMultiFolds(y: VectorLike, k: NumberLike = 10, times: NumberLike = 5) -> RList:
    """The training rows of repeated cross-validation: `createFolds`, `times` times over.

    >>> names(createMultiFolds(data("iris").Species, k=2, times=2))
    [1] "Fold1.Rep1" "Fold2.Rep1" "Fold1.Rep2" "Fold2.Rep2"
    """
    repeats = _numbered_names("Rep", _times(times, len(response_cells(y)) * count(k, "k")))
    return RList(
        {
            f"{fold}.{repeat}": rows
            for repeat in repeats
            for fold, rows in as_r(createFolds(y, k, returnTrain=True)).items()
        }
    )


def createResample(y: VectorLike, times: NumberLike = 10, list: bool = True) -> RList | Matrix:
    """The sorted rows of `times` bootstrap samples, as a list or as the columns of a matrix.

    >>> set_seed(1)
    >>> createResample([5, 6, 7, 8], times=1).Resample1
    [1] 1 1 3 4
    """
    rows = len(response_cells(y))
    drawn = (sample_indices(rows, rows, replace=True) for _ in range(_times(times, rows)))
    return _resamples([np.sort(each) for each in drawn], list)


def createTimeSlices(
    y: VectorLike,
    initialWindow: NumberLike,
    horizon: NumberLike = 1,
    fixedWindow: bool = True,
    skip: NumberLike = 0,
) -> RList:
    """Lists `train` and `test` of windows that move through a series, each before its `horizon`.

    Without `fixedWindow` every window starts at the first row. `skip` thins them out.

    >>> createTimeSlices(range(5), initialWindow=3).train.Training4
    [1] 2 3 4
    """
    rows = len(response_cells(y))
    width, ahead = (
        count(initialWindow, "initialWindow", least=1),
        count(horizon, "horizon", least=1),
    )
    if width + ahead > rows:
        raise RError(f"'initialWindow' and 'horizon' must together be at most the {rows} rows")
    ends = range(width, rows - ahead + 1, count(skip, "skip") + 1)
    _times(len(ends), ends[-1])
    moves, digits = flag(fixedWindow, "fixedWindow"), len(str(ends[-1]))
    train = {f"Training{e:0{digits}}": np.arange((e - width) * moves, e) for e in ends}
    test = {f"Testing{e:0{digits}}": np.arange(e, e + ahead) for e in ends}
    return RList(
        {
            part: RList({name: Positions(window + 1) for name, window in windows.items()})
            for part, windows in (("train", train), ("test", test))
        }
    )


def response_cells(y: object, argument: str = "y") -> Vector | Factor:
    """The response by which rows are split. R would take a frame's columns for the rows."""
    value = as_r(y)
    if isinstance(value, Frame | RList) or value is None:
        raise wrong_type(value, argument, "one column, with a value for each row")
    cells = as_cells(value, argument)
    if len(cells) < 2:
        raise RError(f"'{argument}' must have at least 2 values")
    return cells


def rows_by_class(classes: Factor) -> list[np.ndarray]:
    """The positions from 0 of each level's rows."""
    sizes = np.bincount(classes.codes.astype(np.intp) + 1, minlength=len(classes.levels) + 1)
    return np.split(np.argsort(classes.codes, kind="stable"), sizes.cumsum()[:-1])[1:]


def numbered(prefix: str, parts: Sequence[np.ndarray]) -> RList:
    """Positions from 0 as R's positions, under names such as Fold01."""
    return RList((Positions(rows + 1) for rows in parts), _numbered_names(prefix, len(parts)))


def _numbered_names(prefix: str, length: int) -> list[str]:
    return [f"{prefix}{i:0{len(str(length))}}" for i in range(1, length + 1)]


def _classes(cells: Vector | Factor, quantiles: int) -> Factor:
    if not is_numeric(cells):
        return as_factor(cells)
    if not np.isfinite(cells.values).all():
        raise RError("'y' has missing or infinite values")
    breaks = np.unique(quantile(cells, np.linspace(0, 1, quantiles), names=False).values)
    return cut(cells, breaks, include_lowest=True) if len(breaks) > 1 else as_factor(cells)


def _times(times: NumberLike, rows: int) -> int:
    repeats = count(times, "times", least=1)
    if repeats * rows > _MOST_POSITIONS:
        raise RError(f"these resamples would hold more than {_MOST_POSITIONS:,} positions")
    return repeats


def _resamples(parts: Sequence[np.ndarray], as_list: bool) -> RList | Matrix:
    if flag(as_list, "list"):
        return numbered("Resample", parts)
    return Matrix(np.transpose(parts) + 1, dimnames=[None, _numbered_names("Resample", len(parts))])
