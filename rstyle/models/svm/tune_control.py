"""e1071's `tune.control`, and the resamples that it describes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rstyle.base import cut, mean, sd
from rstyle.base.arguments import count, flag, number
from rstyle.errors import RError, match_arg
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, Vector
from rstyle.results import Result
from rstyle.typing import NumberLike

Aggregate = Callable[[Vector], NumberLike]
ErrorFunction = Callable[[Factor | Vector, Factor | Vector], NumberLike]


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class TuneControl(Result):
    """The arguments of `tune_control`, checked."""

    r_class = "tune.control"

    random: int
    nrepeat: int
    repeat_aggregate: Aggregate
    sampling: str
    sampling_aggregate: Aggregate
    sampling_dispersion: Aggregate
    cross: int
    fix: float
    nboot: int
    boot_size: float
    best_model: bool
    performances: bool
    error_fun: ErrorFunction | None

    def draw(self, rows: int, has_validation: bool) -> tuple[list[np.ndarray], list[str] | None]:
        """Each resample's training rows, from 0, and R's names for the resamples."""
        if self.sampling == "cross" and self.cross > rows:
            raise RError(f"'cross' must not exceed the number of rows, {rows}")
        shuffled = sample_indices(rows, rows)
        if self.sampling == "fix":
            return [shuffled if has_validation else shuffled[: int(rows * self.fix)]], None
        if self.sampling == "bootstrap":
            size = int(rows * self.boot_size)
            return [sample_indices(rows, size, replace=True) for _ in range(self.nboot)], None
        folds = cut(np.arange(1, rows + 1), self.cross)
        return [shuffled[folds.codes != fold] for fold in range(self.cross)], folds.levels

    def description(self, rows: int) -> str:
        """R's words for the sampling method."""
        if self.sampling == "cross":
            return "leave-one-out" if self.cross == rows else f"{self.cross}-fold cross validation"
        return "bootstrapping" if self.sampling == "bootstrap" else "fixed training/validation set"


def tune_control(
    random: NumberLike = False,
    nrepeat: NumberLike = 1,
    repeat_aggregate: Aggregate = mean,
    sampling: str = "cross",
    sampling_aggregate: Aggregate = mean,
    sampling_dispersion: Aggregate = sd,
    cross: NumberLike = 10,
    fix: NumberLike = 2 / 3,
    nboot: NumberLike = 10,
    boot_size: NumberLike = 9 / 10,
    best_model: bool = True,
    performances: bool = True,
    error_fun: ErrorFunction | None = None,
) -> TuneControl:
    """How `tune` resamples the data and scores each candidate.

    Parameters
    ----------
    random : int
        Try only this many of the candidates, chosen at random.
    nrepeat, repeat_aggregate : int and function
        How often to fit each candidate to each resample, and how to pool those errors.
    sampling : {"cross", "fix", "bootstrap"}
        `cross` folds; one training set of the share `fix`; or `nboot` samples of the share
        `boot_size`, drawn with replacement.
    sampling_aggregate, sampling_dispersion : function
        What is reported of the resamples' errors.
    best_model, performances : bool
        Whether to fit the best candidate to all the data, and to keep every candidate's error.
    error_fun : function, optional
        Of the true and the predicted values. By default, the error rate or mean squared error.

    Returns
    -------
    TuneControl

    Examples
    --------
    >>> tune_control(cross=5).cross
    5
    """
    if not 0 < number(fix, "fix") <= 1 or number(boot_size, "boot_size") <= 0:
        raise RError("'fix' and 'boot_size' are shares of the rows, such as 0.75")
    return TuneControl(
        random=count(random, "random"),
        nrepeat=count(nrepeat, "nrepeat", least=1),
        repeat_aggregate=repeat_aggregate,
        sampling=match_arg(sampling, ("cross", "fix", "bootstrap"), "sampling"),
        sampling_aggregate=sampling_aggregate,
        sampling_dispersion=sampling_dispersion,
        cross=count(cross, "cross", least=2),
        fix=float(fix),
        nboot=count(nboot, "nboot", least=1),
        boot_size=float(boot_size),
        best_model=flag(best_model, "best_model"),
        performances=flag(performances, "performances"),
        error_fun=error_fun,
    )
