"""modelr's samples of rows, for cross-validation."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import as_elements, count, doubles, number, text_vector
from rstyle.distributions import sample, sample_int
from rstyle.errors import RError
from rstyle.objects import Frame, Positions, RList, Vector, as_frame, as_r, report
from rstyle.objects.protocol import Reported
from rstyle.tidyverse.core.list_column import ListCells
from rstyle.tidyverse.core.tibble import Tibble, frame_of, tibble_of
from rstyle.tidyverse.core.typing import Cells
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, NumberLike, VectorLike

declare_topic(__name__, "Tidyverse: modelr", packages=["modelr"])

_MOST_SHOWN = 10


@dataclass(frozen=True, repr=False, eq=False)
class Resample(Reported):
    """The rows `idx` of `data`. Whatever takes a frame takes this."""

    data: Frame
    idx: Positions

    r_class = "resample"

    @property
    def size(self) -> str:
        """Its rows and columns, as a printout gives them."""
        return f"[{len(self.idx):,} x {self.data.shape[1]:,}]"


@as_r.register
def _rows(x: Resample) -> Frame:
    return x.data.r(drop=False)[x.idx, :]


@report.register
def _report(x: Resample, digits: int | None = None) -> str:
    shown = [*map(str, x.idx.values[:_MOST_SHOWN]), *["..."] * (len(x.idx) > _MOST_SHOWN)]
    return f"<resample {x.size}> {', '.join(shown)}"


def _where(frame: Frame, is_in: np.ndarray) -> Resample:
    return Resample(frame, Positions(np.flatnonzero(is_in) + 1))


def resample_partition(data: DataLike, p: VectorLike) -> RList:
    """Divide the rows at random into parts with these named shares.

    >>> set_seed(1)
    >>> nrow(resample_partition(data("cars"), c(train=0.7, test=0.3)).test)
    16
    """
    frame, shares, labels = as_frame(data, "data"), doubles(p, "p"), as_elements(p).keys()
    if len(shares) < 2 or not all(labels):
        raise RError("'p' must be a named vector with at least two values")
    ends = np.cumsum(shares / shares.sum())[:-1] * len(frame)
    part = np.searchsorted(ends, sample_int(len(frame)).values, side="right")
    return RList((_where(frame, part == k) for k in range(len(shares))), labels)


def _numbered(size: int) -> Vector:
    return text_vector([str(each + 1).zfill(len(str(size))) for each in range(size)])


def bootstrap(data: DataLike, n: NumberLike, id: str = ".id") -> Tibble:
    """A row for each of `n` samples of the rows with replacement, in the column `strap`.

    >>> map_int(bootstrap(data("cars"), 2).strap, nrow)
    [1] 50 50
    """
    frame, size = as_frame(data, "data"), count(n, "n", least=1)
    straps = ListCells(Resample(frame, sample_int(len(frame), replace=True)) for _ in range(size))
    columns: dict[str, Cells] = {"strap": straps, id: _numbered(size)}
    return tibble_of(frame_of(columns, size))


def crossv_kfold(data: DataLike, k: NumberLike = 5, id: str = ".id") -> Tibble:
    """A row for each of `k` random folds, with its `train` and `test` rows.

    >>> map_int(crossv_kfold(data("cars"), 2).test, nrow)
     1  2
    25 25
    """
    frame, folds = as_frame(data, "data"), count(k, "k", least=1)
    fold = doubles(sample(np.resize(np.arange(folds) + 1, len(frame))))
    tests = [fold == each + 1 for each in range(folds)]
    labels = [str(each + 1) for each in range(folds)]
    columns: dict[str, Cells] = {
        "train": ListCells((_where(frame, ~each) for each in tests), labels),
        "test": ListCells((_where(frame, each) for each in tests), labels),
        id: _numbered(folds),
    }
    return tibble_of(frame_of(columns, folds))


def crossv_mc(data: DataLike, n: NumberLike, test: NumberLike = 0.2, id: str = ".id") -> Tibble:
    """A row for each of `n` random splits into `train` and `test` rows.

    >>> map_int(crossv_mc(data("cars"), 2).test, nrow)
    [1] 11 11
    """
    size, share = count(n, "n", least=1), number(test, "test")
    if not 0 < share < 1:
        raise RError("'test' must be between 0 and 1")
    shares = Vector(np.array([1 - share, share]), names=["train", "test"])
    splits = [resample_partition(data, shares) for _ in range(size)]
    columns: dict[str, Cells] = {
        x: ListCells(each[x] for each in splits) for x in ("train", "test")
    }
    return tibble_of(frame_of(columns | {id: _numbered(size)}, size))
