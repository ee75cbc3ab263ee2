"""boot's block bootstrap, for rows that depend on their neighbours."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, flag, wrong_type
from rstyle.base.vectors.shape import NROW
from rstyle.errors import RError
from rstyle.models.resampling.boot import Bootstrap, Sampling, replicates
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.random.stream import stream
from rstyle.objects import Positions, as_frame, as_r, r
from rstyle.syntax.model_call import model_call
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike

declare_topic(__name__, "Extras: other packages", packages=["boot"], calls=["tsboot"])


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class BlockBootstrap(Bootstrap):
    """A bootstrap whose resamples are made of blocks of `l` neighbouring rows."""

    l: int
    endcorr: bool

    n_sim = property(lambda self: self.sampling.rows)

    @property
    def title(self) -> str:
        return f"BLOCK BOOTSTRAP FOR TIME SERIES\n\nFixed Block Length of {self.l} "

    def component_names(self) -> tuple[str, ...]:
        return ("t0", "t", "R", "data", "seed", "statistic", "sim", "n.sim", "call", "l", "endcorr")


def tsboot(
    tseries: DataLike | MatrixLike,
    statistic: Callable[..., VectorLike],
    R: NumberLike,
    l: NumberLike | None = None,
    sim: str = "model",
    endcorr: bool = True,
    **extras: object,
) -> BlockBootstrap:
    """The bootstrap distribution of a statistic of a series, by resampling blocks of its rows.

    Parameters
    ----------
    tseries : vector, matrix or frame
        The series, with a row for each time.
    statistic : function
        Of a resampled series.
    R, l : int
        The number of resamples, and the length of a block.
    sim : {"fixed"}
        It must be given, since R's default resamples from a model.
    endcorr : bool
        Whether a block may wrap around from the last row to the first.
    **extras
        Further arguments for the statistic.

    Returns
    -------
    Bootstrap
        As from `boot`.

    Examples
    --------
    >>> set_seed(1)
    >>> round(sd(tsboot(data("lh"), mean, R=200, l=4, sim="fixed").t), 2)
    0.12
    """
    call = model_call(
        tsboot, tseries=tseries, statistic=statistic, R=R, l=l, sim=sim, endcorr=endcorr, **extras
    )
    if sim != "fixed" or l is None:
        raise RError('only blocks of one length are provided: give sim="fixed" and the length l')
    if not callable(statistic):
        raise wrong_type(statistic, "statistic", "a function of the series")
    series = as_frame(tseries) if isinstance(tseries, Mapping) else as_r(tseries)
    repeats, length, rows = count(R, "R", least=1), count(l, "l", least=1), NROW(series)
    if length > rows:
        raise RError(f"'l' is {length}, but the series has only {rows} rows")
    wraps, start, blocks = flag(endcorr, "endcorr"), stream.bookmark(), -(-rows // length)
    drawn = sample_indices(rows if wraps else rows - length + 1, repeats * blocks, replace=True)

    def of_blocks(firsts: np.ndarray) -> VectorLike:
        at = Positions((firsts[:, None] + np.arange(length)).ravel()[:rows] % rows + 1)
        return statistic(r(series)[at] if series.ndim == 1 else r(series)[at, :], **extras)

    found = map(of_blocks, drawn.reshape(blocks, repeats).T)
    t0, t = replicates(statistic(series, **extras), found, repeats)
    sampling = Sampling(series, statistic, extras, "i", np.zeros(rows, np.intp))
    return BlockBootstrap(t0, t, sim, call, sampling, start, l=length, endcorr=wraps)
