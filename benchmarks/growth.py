"""Peak memory, and how time and memory grow with ten times the rows."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

from benchmarks import ensembles, models, selection, survival
from benchmarks.comparison import Job
from benchmarks.timing import in_python

HEADINGS = [
    "work",
    "peak above the input",
    "as a share of the input",
    "time, from a tenth",
    "memory",
]


def rows(scale: float, only: str) -> Iterator[list[str]]:
    for small, large in zip(_jobs(scale / 10), _jobs(scale)):
        if only in large.name and small.name != large.name:
            (fast, little, _), (slow, much, size) = _measured(small), _measured(large)
            growth = [f"{slow / fast:.1f}x", f"{much / little:.1f}x"]
            yield [large.name, f"{much / 1e6:,.0f} MB", f"{much / size:.2g}", *growth]


def _jobs(scale: float) -> Iterator[Job]:
    for section in (models, selection, ensembles, survival):
        yield from section.jobs(scale)


def _measured(job: Job) -> tuple[float, int, int]:
    """The seconds, the peak bytes that Python and numpy allocate, and the input's bytes."""
    frame = job.frame()
    seconds = in_python(partial(job.ours, frame), answer_of=lambda result: 0).seconds
    tracemalloc.start()
    job.ours(frame)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak, frame.memory_usage().sum()
