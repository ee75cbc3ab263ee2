"""Random starts, and running several of them in parallel."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import islice

from rstyle.errors import RError
from rstyle.numerics.distinct import distinct_rows
from rstyle.numerics.kmeans.algorithms import Clustering, Run, Running
from rstyle.numerics.parallel import cores
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.typing import Floats

_TYPICAL_PASSES = 4
_STEPS_WORTH_A_THREAD = 1e6
_SLICE_SECONDS = 0.1


def draw_starts(x: Floats, k: int, count: int) -> list[Floats]:
    """`count` sets of `k` distinct rows, drawn as R draws them."""
    if count == 1 and k <= len(x):
        centres = x[sample_indices(len(x), k)]
        if len(distinct_rows(centres)[0]) == k:
            return [centres]
    rows, _ = distinct_rows(x)
    if len(rows) < k:
        raise RError(
            f"more cluster centers than distinct data points: {k} centers for {len(rows)} points"
        )
    return [x[rows[sample_indices(len(rows), k)]] for _ in range(count)]


def run_starts(
    algorithm: Callable[[Run, int], Running], x: Floats, starts: Sequence[Floats], iter_max: int
) -> Iterator[tuple[int, Clustering]]:
    """Each start's number and result, as it finishes."""
    steps = len(x) * starts[0].size * _TYPICAL_PASSES
    jobs = (
        _Job(number, algorithm(Run(x, centres, steps * len(starts)), iter_max))
        for number, centres in enumerate(starts)
    )
    in_parallel = len(starts) > 1 and steps > _STEPS_WORTH_A_THREAD
    finished: list[tuple[int, Clustering]] = []

    def iterations() -> Iterator[None]:
        for job, gained in _in_parallel(jobs) if in_parallel else _in_sequence(jobs):
            if job.result is not None:
                finished.append((job.number, job.result))
            yield from [None] * gained

    for _ in with_progress(iterations(), "kmeans iterations"):
        while finished:
            yield finished.pop(0)
    yield from finished


class _Job:
    """A start that runs in short slices of time, so that Ctrl-C never waits long for a thread."""

    def __init__(self, number: int, running: Running) -> None:
        self.number = number
        self.running = running
        self.result: Clustering | None = None

    def advance(self) -> tuple["_Job", int]:
        """Returns the job, and the number of iterations that it got through."""
        deadline, iterations = time.monotonic() + _SLICE_SECONDS, 0
        try:
            while time.monotonic() < deadline:
                iterations += next(self.running)
        except StopIteration as end:
            self.result = end.value
            iterations += 1
        return self, iterations


def _in_sequence(jobs: Iterator[_Job]) -> Iterator[tuple[_Job, int]]:
    for job in jobs:
        while job.result is None:
            yield job.advance()


def _in_parallel(jobs: Iterator[_Job]) -> Iterator[tuple[_Job, int]]:
    # With spare threads, three starts on two cores end together instead of leaving a core idle.
    threads = 2 * cores() - 1
    with ThreadPoolExecutor(threads) as pool:
        turns = {pool.submit(job.advance) for job in islice(jobs, threads)}
        while turns:
            ended, turns = wait(turns, return_when=FIRST_COMPLETED)
            for turn in ended:
                job, iterations = turn.result()
                yield job, iterations
                following = job if job.result is None else next(jobs, None)
                if following is not None:
                    turns.add(pool.submit(following.advance))
