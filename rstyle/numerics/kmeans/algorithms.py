"""k-means from given centres. Each algorithm is a generator that pauses after bounded work."""

import enum
import math
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple, ParamSpec, TypeVar

import numpy as np

from rstyle.numerics.compiled import Kernel
from rstyle.numerics.kmeans import passes
from rstyle.numerics.kmeans.passes import DistanceBounds, Labels, Partition, Tile, Transfers
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.summation import column_means, column_sums
from rstyle.numerics.typing import Floats

P = ParamSpec("P")
T = TypeVar("T")

QUICK_PASSES = 50

_SECONDS_TO_COMPILE = 3
_STEPS_BETWEEN_PAUSES = 1 << 27
_TILE_WIDTH = 64
_CELLS_IN_CACHE = 1 << 15


class Fault(enum.IntEnum):
    """Why an algorithm stopped, numbered as R's `ifault`."""

    NONE = 0
    EMPTY_CLUSTER = 1
    ITERATIONS = 2
    QUICK_TRANSFERS = 4


class Clustering(NamedTuple):
    """Where a run ended. Labels count from 0."""

    labels: Labels
    centres: Floats
    sizes: Floats
    within: Floats
    iterations: int
    fault: Fault


# Yields how many iterations it has finished since it last paused.
Running = Generator[int, None, Clustering]


class Run:
    """One start. `work` is the number of steps in the whole job, which decides on compiling."""

    def __init__(self, x: Floats, centres: Floats, work: float) -> None:
        unassigned = np.full(len(x), len(centres), dtype=np.uint32)
        self.partition = Partition(
            x, unassigned, unassigned.copy(), centres.copy(), np.zeros(len(centres))
        )
        self.work = work
        self.blocks = row_blocks(len(x), 1 + _STEPS_BETWEEN_PAUSES // centres.size)
        self.is_compiled = (
            passes.assign.sized(work, _SECONDS_TO_COMPILE) != passes.assign.interpreted
        )
        # A transfer has the whole tile measured again, which only pays when it is compiled.
        width = _TILE_WIDTH if self.is_compiled else 1
        self.tile = Tile(np.zeros((x.shape[1], width)), np.empty((len(centres), width)))

    def sized(self, kernel: Kernel[P, T]) -> Callable[P, T]:
        return kernel.compiled if self.is_compiled else kernel.sized(self.work, _SECONDS_TO_COMPILE)

    def assign(self, online: bool = False) -> Generator[int, None, int]:
        """One pass that gives each point to its nearest centre; returns how many moved."""
        moves = 0
        for rows in self.blocks:
            assign = self.sized(passes.assign)
            moves += assign(self.partition, self.tile, rows.start, rows.stop, online)
            yield 0
        return moves

    def recentre(self) -> None:
        """Put each centre at its cluster's mean, or at NaN if the cluster is empty."""
        centres, sizes = self.partition.centres, self.partition.sizes
        centres[:], sizes[:] = 0, 0
        self.sized(passes.sum_by_cluster)(self.partition)
        with np.errstate(invalid="ignore"):
            centres /= sizes[:, None]

    def result(self, iterations: int, fault: Fault, by_column: bool = False) -> Clustering:
        """The clustering as it stands; `by_column` sets the order in which squares are summed."""
        x, labels, _, centres, sizes = self.partition
        within = np.zeros(len(centres))
        for columns in row_blocks(x.shape[1], 1 if by_column else x.shape[1]):
            self.sized(passes.add_squares)(self.partition, columns.start, columns.stop, within)
        return Clustering(labels, centres, sizes, within, iterations, fault)


def nearest_centres(x: Floats, centres: Floats) -> Labels:
    """For each row, the first of its nearest centres."""
    run = Run(x, centres, work=len(x) * centres.size)
    list(run.assign())
    return run.partition.labels


def total_squares(x: Floats) -> float:
    """The sum of squares about the mean of all rows."""
    mean = column_means(x, len(x))
    blocks = row_blocks(len(x), 1 + _CELLS_IN_CACHE // x.shape[1])
    return math.fsum(column_sums(((x[rows] - mean) ** 2).ravel("F")) for rows in blocks)


def lloyd(run: Run, iter_max: int) -> Running:
    """Reassign every point, then move every centre."""
    for iteration in range(1, iter_max + 1):
        if not (yield from run.assign()):
            return run.result(iteration, Fault.NONE)
        run.recentre()
        yield 1
    return run.result(iter_max + 1, Fault.ITERATIONS)


def macqueen(run: Run, iter_max: int) -> Running:
    """Move the two centres concerned whenever a point is reassigned."""
    yield from run.assign()
    run.recentre()
    for iteration in range(1, iter_max + 1):
        if not (yield from run.assign(online=True)):
            return run.result(iteration, Fault.NONE)
        yield 1
    return run.result(iter_max + 1, Fault.ITERATIONS)


def hartigan_wong(run: Run, iter_max: int) -> Running:
    """Transfer single points while that lowers the total (Hartigan and Wong 1979, AS 136)."""
    yield from run.assign()
    run.recentre()
    if not run.partition.sizes.all():
        return run.result(0, Fault.EMPTY_CLUSTER)
    iterations, fault = yield from _TransferStages(run).alternate(iter_max)
    run.recentre()
    return run.result(iterations, fault, by_column=True)


class _TransferStages:
    """The optimal stage tries every live cluster for a point; the quick stage only its second."""

    def __init__(self, run: Run) -> None:
        self.run = run
        x, _, _, centres, sizes = run.partition
        self.n, k = len(x), len(centres)
        with np.errstate(divide="ignore"):
            removal_factor, addition_factor = sizes / (sizes - 1), sizes / (sizes + 1)
        all_live = np.full(k, self.n + 1, dtype=np.int64)
        self.transfers = Transfers(
            removal_factor, addition_factor, np.zeros(k, dtype=np.int64), all_live
        )
        self.bounds = DistanceBounds(
            centres.copy(), np.zeros(k), np.zeros(k), np.full(self.n, np.inf), np.zeros(self.n)
        )
        self.state = (run.partition, self.transfers, self.bounds)
        self.idle_steps = 0  # Optimal steps since either stage moved a point.

    def alternate(self, iter_max: int) -> Generator[int, None, tuple[int, Fault]]:
        for iteration in range(1, iter_max + 1):
            yield from self._optimal_stage()
            if self.idle_steps == self.n:
                return iteration, Fault.NONE
            if not (yield from self._quick_stage()):
                return iteration, Fault.QUICK_TRANSFERS
            if len(self.run.partition.centres) == 2:  # The quick stage has tried every move.
                return iteration, Fault.NONE
            self._renew_live_set()
            yield 1
        return iter_max + 1, Fault.ITERATIONS

    def _optimal_stage(self) -> Iterator[int]:
        self._set_checkpoint()
        for rows in self.run.blocks:
            if self.idle_steps < self.n:
                self.idle_steps = self.run.sized(passes.optimal_transfers)(
                    *self.state, self.run.tile, rows.start, rows.stop, self.idle_steps
                )
                yield 0

    def _quick_stage(self) -> Generator[int, None, bool]:
        """Returns whether it settled within the steps that R allows."""
        allowed, idle_steps = QUICK_PASSES * self.n - 1, 0
        for done in range(0, allowed, self.n):
            self._set_checkpoint()
            quick_transfers = self.run.sized(passes.quick_transfers)
            idle_steps = quick_transfers(*self.state, done, min(self.n, allowed - done), idle_steps)
            if idle_steps == self.n:
                return True
            yield 0
        return False

    def _renew_live_set(self) -> None:
        """Clusters that the quick stage changed are live throughout the next optimal stage."""
        _, _, changed_at, live_until = self.transfers
        changed = changed_at > self.n
        live_until[:] = np.where(changed, self.n + 1, live_until - self.n)
        changed_at[:] = 0
        if changed.any():
            self.idle_steps = 0

    def _set_checkpoint(self) -> None:
        checkpoint, path_length, displacement, _, _ = self.bounds
        path_length += displacement
        displacement[:] = 0
        checkpoint[:] = self.run.partition.centres
