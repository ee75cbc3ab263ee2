"""The headline comparisons again, on narrow, wide, middling and awkward data."""

from collections.abc import Iterator

from benchmarks import data
from benchmarks.comparison import HEADINGS, Job, compared
from benchmarks.models import (
    discriminant_job,
    glm_job,
    kmeans_job,
    knn_job,
    lm_job,
    rpart_job,
    sized,
    table_job,
)
from rstyle import lda, qda

__all__ = ["HEADINGS", "rows"]


def jobs(scale: float) -> Iterator[Job]:
    def n(count: float) -> int:
        return round(count * scale)

    def mixed(make, count: float, width: int) -> tuple:
        shape, frame = sized(data.with_factors, n(count), width, make)
        return f"{shape} and two factors", frame

    for count, width in (2e6, 5), (3e5, 80), (3e4, 400), (2e4, 20):
        yield lm_job(*sized(data.regression, n(count), width))
    yield lm_job(*mixed(data.regression, 5e5, 6))
    shape, frame = sized(data.collinear, n(5e5), 20)
    yield lm_job(f"{shape}, ill conditioned", frame)
    for count, width in (1e6, 8), (2e5, 60), (2e4, 20):
        yield glm_job(*sized(data.classes, n(count), width))
    yield glm_job(*mixed(data.classes, 3e5, 6))
    yield glm_job(*sized(data.counts, n(4e5), 15), family="poisson")
    for shape in (n(1e6), 5, 2), (n(2e5), 40, 10), (n(3e4), 300, 4), (n(2e4), 20, 3):
        yield from (discriminant_job(model, *shape) for model in (lda, qda))
    yield from (
        kmeans_job(n(3e5), 3, 5, 1),
        kmeans_job(n(3e4), 60, 30, 2),
        kmeans_job(n(1e4), 8, 4, 20),
    )
    for count, width, k in (2e4, 60, 51), (1e4, 200, 1), (5e4, 8, 11), (1e5, 2, 25), (5e3, 20, 3):
        yield knn_job(n(count), width, k)
    yield knn_job(n(6e4), 3, k=5, decimals=1)
    yield rpart_job(*sized(data.regression, n(1e5), 8), folds=10, cp=0.001)
    yield rpart_job(*sized(data.classes, n(2e4), 60, 6), folds=10)
    yield rpart_job(*mixed(data.regression, 2e5, 4), folds=0)
    shape, frame = sized(data.with_holes, n(5e4), 10)
    yield rpart_job(f"{shape} with NA", frame, folds=10)
    yield table_job(f"{n(3e6):,} rows of text", lambda: data.factors(n(3e6)).astype("str"))
    yield table_job(f"{n(3e5):,} rows, two factors", lambda: data.factors(n(3e5)))
    yield lm_job(*sized(data.regression, 500, 8), target=1)
    yield lm_job(*sized(data.regression, 30, 1), target=1)
    yield glm_job(*sized(data.classes, 500, 8), target=1)
    yield glm_job(*sized(data.classes, 40, 1), target=1)


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(jobs(scale), only)
