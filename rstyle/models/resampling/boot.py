"""The bootstrap."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, doubles, numbers, wrong_type
from rstyle.base.vectors.shape import NROW
from rstyle.errors import RError, match_arg
from rstyle.generics import tidy
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.random.stream import Bookmark, stream
from rstyle.objects import Matrix, Positions, Vector, as_factor, as_frame, as_vector, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike

_MOST_INDICES = 2**31
_TITLES = {
    ("ordinary", False): "ORDINARY NONPARAMETRIC BOOTSTRAP",
    ("ordinary", True): "STRATIFIED BOOTSTRAP",
    ("permutation", False): "DATA PERMUTATION",
    ("permutation", True): "STRATIFIED DATA PERMUTATION",
    ("parametric", False): "PARAMETRIC BOOTSTRAP",
}


@dataclass(frozen=True, eq=False)
class Sampling:
    """How a statistic sees a resample: `strata` numbers each row's stratum, from 0."""

    data: object
    statistic: Callable[..., VectorLike]
    extras: dict[str, object]
    stype: str
    strata: np.ndarray

    @property
    def rows(self) -> int:
        return len(self.strata)

    @cached_property
    def groups(self) -> list[np.ndarray]:
        """The rows of each stratum, as positions from 0."""
        return [np.flatnonzero(self.strata == code) for code in np.unique(self.strata)]

    def at(self, chosen: np.ndarray) -> VectorLike:
        """The statistic of the rows at positions from 0."""
        if self.stype != "i":
            return self.weighted(np.bincount(chosen, minlength=self.rows))
        try:
            return self.statistic(self.data, Positions(chosen.astype(np.int64) + 1), **self.extras)
        except IndexError as error:
            error.add_note(
                "The statistic is given R's positions, counted from 1: write r(x)[i] or x.r[i], "
                "or x[i - 1] for Python's brackets."
            )
            raise

    def weighted(self, frequencies: np.ndarray) -> VectorLike:
        """The statistic with each row counted so often; weights sum to one in each stratum."""
        if self.stype == "w":
            frequencies = frequencies.astype(np.float64)
            for group in self.groups:
                frequencies[group] /= frequencies[group].sum()
        return self.statistic(self.data, Vector(frequencies), **self.extras)


@dataclass(frozen=True, repr=False, eq=False)
class Bootstrap(Result):
    """`t0` is the statistic of the data, and `t` has a row for each of the `R` resamples."""

    r_class = "boot"

    t0: Vector
    t: Matrix
    sim: str
    call: ModelCall
    sampling: Sampling
    start: Bookmark
    indices: np.ndarray | None = field(default=None)

    R = property(lambda self: len(self.t))
    data = property(lambda self: self.sampling.data)
    statistic = property(lambda self: self.sampling.statistic)
    stype = property(lambda self: self.sampling.stype)
    seed = property(lambda self: Vector(self.start.random_seed()))
    strata = property(lambda self: Vector(self.sampling.strata + 1.0))

    @property
    def title(self) -> str:
        """The lines that head the printout."""
        return _TITLES[self.sim, self.sim != "parametric" and len(self.sampling.groups) > 1] + "\n"

    @property
    def weights(self) -> Vector:
        """Each row's chance of being drawn from its stratum."""
        strata = self.sampling.strata
        return Vector(1 / np.bincount(strata)[strata])

    @property
    def attributes(self) -> dict[str, object]:
        return super().attributes | {"boot_type": as_vector("boot")}

    def component_names(self) -> tuple[str, ...]:
        of_rows = {"ordinary": ("stype", "strata", "weights"), "permutation": ("stype", "strata")}
        return (
            "t0",
            "t",
            "R",
            "data",
            "seed",
            "statistic",
            "sim",
            "call",
            *of_rows.get(self.sim, ()),
        )


def boot(
    data: DataLike | MatrixLike,
    statistic: Callable[..., VectorLike],
    R: NumberLike,
    sim: str = "ordinary",
    stype: str = "i",
    strata: VectorLike | None = None,
    *,
    ran_gen: Callable[..., object] | None = None,
    mle: object = None,
    **extras: object,
) -> Bootstrap:
    """The bootstrap distribution of a statistic.

    Parameters
    ----------
    data : vector, matrix or frame
        Its elements or rows are resampled.
    statistic : function
        Of the data and a resample's positions. These count from 1, so use them as
        `data.r[positions, :]` or `subset=positions`.
    R : int
        The number of resamples.
    sim : {"ordinary", "permutation", "parametric"}
        Whether rows are drawn with replacement or without, or made by `ran_gen(data, mle)`.
    stype : {"i", "f", "w"}
        Whether the statistic is given positions, each row's frequency, or its weight.
    strata : vector, optional
        Groups whose sizes every resample keeps.
    ran_gen, mle
        For a parametric bootstrap, the generator of data and its parameters.
    **extras
        Further arguments for the statistic.

    Returns
    -------
    Bootstrap
        `t0` is the statistic of the data, and `t` has a row for each resample.

    Examples
    --------
    >>> set_seed(1)
    >>> round(sd(boot(data("cars").dist, lambda x, i: mean(x.r[i]), R=200).t), 2)
    3.53
    """
    call = model_call(boot, data=data, statistic=statistic, R=R, sim=sim, stype=stype, **extras)
    sim = match_arg(sim, ["ordinary", "permutation", "parametric"], "sim")
    if not callable(statistic):
        raise wrong_type(statistic, "statistic", "a function of the data and some positions")
    if isinstance(data, Mapping):
        data = as_frame(data)
    repeats, rows = count(R, "R", least=1), NROW(data)
    if not rows:
        raise RError("there is no data to resample")
    stype = match_arg(stype, ["i", "f", "w"], "stype")
    sampling = Sampling(data, statistic, extras, stype, _strata(strata, rows))
    start, indices = stream.bookmark(), None
    if sim == "parametric":
        if ran_gen is None:
            raise RError("a parametric bootstrap needs 'ran_gen', a function of the data and 'mle'")
        observed = statistic(data, **extras)
        found: Iterator[VectorLike] = (
            statistic(ran_gen(data, mle), **extras) for _ in range(repeats)
        )
    else:
        indices = _draw(sampling, repeats, replace=sim == "ordinary")
        observed, found = sampling.at(np.arange(rows)), map(sampling.at, indices)
    return Bootstrap(*replicates(observed, found, repeats), sim, call, sampling, start, indices)


def replicates(
    observed: VectorLike, found: Iterator[VectorLike], repeats: int
) -> tuple[Vector, Matrix]:
    """The statistic of the data, and a row for that of each resample."""
    t0 = numbers(observed, "the statistic")
    t = np.empty((repeats, len(t0)))
    for i, value in enumerate(with_progress(found, "boot", repeats)):
        if len(cells := doubles(value, "the statistic")) != len(t0):
            raise RError(f"the statistic gave {len(t0)} values for the data, but then {len(cells)}")
        t[i] = cells
    return t0, Matrix(t)


def _strata(strata: VectorLike | None, rows: int) -> np.ndarray:
    if strata is None:
        return np.zeros(rows, np.intp)
    codes = as_factor(strata).codes
    if len(codes) != rows or codes.min() < 0:
        raise RError(f"'strata' must have a value, and no NA, for each of the {rows} rows")
    return codes


def _draw(sampling: Sampling, repeats: int, replace: bool) -> np.ndarray:
    """Every resample's positions, drawn before any statistic is computed, as R draws them."""
    if repeats * sampling.rows > _MOST_INDICES:
        raise RError(f"R times the number of rows must be at most {_MOST_INDICES:,}")
    indices = np.tile(np.arange(sampling.rows, dtype=np.int32), (repeats, 1))
    for group in (group for group in sampling.groups if len(group) > 1):
        size = len(group)
        if replace:
            drawn = sample_indices(size, size * repeats, replace=True).reshape(size, repeats).T
        else:
            drawn = np.array([sample_indices(size, size) for _ in range(repeats)])
        indices[:, group] = group[drawn]
    return indices


def _statistics(x: Bootstrap) -> np.ndarray:
    """Each statistic's value, bias and standard error, over the resamples where it is known."""
    columns = [pd.Series(column).dropna() for column in x.t.values.T]
    return np.array([(t0, t.mean() - t0, t.std()) for t0, t in zip(x.t0.values, columns)])


@report.register
def _report(x: Bootstrap, digits: int | None = None) -> str:
    known = ~np.isnan(x.t.values).all(axis=0)
    names = np.array([f"t{i}*" for i in range(1, len(known) + 1)], dtype=object)
    table = Matrix(
        _statistics(x)[known], dimnames=[names[known], ["original", " bias  ", " std. error"]]
    )
    lines = [f"\n{x.title}\n\nCall:\n{x.call}\n\n\nBootstrap Statistics :"]
    lines += [report(table, digits)] if known.any() else []
    return "\n".join(lines + [f"WARNING: All values of {name} are NA" for name in names[~known]])


@tidy.register
def _tidy(x: Bootstrap) -> pd.DataFrame:
    table = pd.DataFrame(_statistics(x), columns=["statistic", "bias", "std_error"])
    if x.t0.names is not None:
        table.insert(0, "term", label_texts(x.t0.names))
    return table
