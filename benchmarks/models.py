"""The headline comparisons: from a DataFrame to a finished result, against the fastest peer."""

from collections.abc import Callable, Iterator
from functools import partial

import pandas as pd

from benchmarks import data, peers
from benchmarks.comparison import HEADINGS, Job, compared
from rstyle import glm, kmeans, knn, lda, lm, predict, qda, rpart, summary, table

__all__ = ["HEADINGS", "rows"]


def lm_job(shape: str, frame: Callable[[], pd.DataFrame], target: float = 2) -> Job:
    rivals = {"scikit-learn": peers.sklearn_lm, "statsmodels": peers.statsmodels_fit}
    r = "coef(summary(lm(y ~ ., d)))[, 1]"
    return Job(f"summary(lm), {shape}", target, frame, lambda d: summary(lm("y ~ .", d)), r, rivals)


def glm_job(
    shape: str, frame: Callable[[], pd.DataFrame], target: float = 2, family: str = "binomial"
) -> Job:
    rivals = {
        "scikit-learn": peers.sklearn_glm,
        "glum": peers.glum_glm,
        "statsmodels": peers.statsmodels_fit,
    }
    return Job(
        f"summary(glm), {family}, {shape}",
        target,
        frame,
        lambda d: summary(glm("y ~ .", family, d)),
        f"coef(summary(glm(y ~ ., {family}, d)))[, 1]",
        {name: partial(work, family=family) for name, work in rivals.items()},
    )


def discriminant_job(
    model: Callable[..., object], rows: int, width: int, classes: int, target: float = 2
) -> Job:
    return Job(
        f"{model.__name__}, fit and predict, {rows:,} x {width}, {classes} classes",
        target,
        partial(data.classes, rows, width, classes),
        lambda d: predict(model("y ~ .", d), d).posterior,
        f"predict({model.__name__}(y ~ ., d), d)$posterior",
        {"scikit-learn": partial(peers.sklearn_discriminant, quadratic=model is qda)},
    )


def kmeans_job(rows: int, width: int, centres: int, starts: int, target: float = 2) -> Job:
    return Job(
        f"kmeans, Hartigan-Wong, {rows:,} x {width}, k {centres}, nstart {starts}",
        target,
        partial(data.blobs, rows, width, centres),
        lambda d: kmeans(d, centres, iter_max=50, nstart=starts).withinss,
        f"kmeans(d, {centres}, iter.max = 50, nstart = {starts})$withinss",
        beside={
            "scikit-learn's Lloyd": partial(peers.sklearn_lloyd, centres=centres, starts=starts)
        },
    )


def knn_job(rows: int, width: int, k: int, decimals: int | None = None, target: float = 2) -> Job:
    """Rounded data has ties, which scikit-learn does not let vote."""
    queries, has_ties = rows // 5, decimals is not None
    frame = partial(data.classes, rows + queries, width)
    rivals = {"scikit-learn": partial(peers.sklearn_knn, queries=queries, k=k)}
    return Job(
        f"knn, k {k}, {rows:,} x {width}{' with ties' * has_ties}, {queries:,} queries",
        target,
        (lambda: frame().round(decimals)) if has_ties else frame,
        lambda d: knn("y ~ .", data=d[queries:], test=d[:queries], k=k),
        f"q <- 1:{queries}; knn(d[-q, 1:{width}], d[q, 1:{width}], d$y[-q], k = {k})",
        **{"rivals" if has_ties else "peers": rivals},
    )


def rpart_job(
    shape: str, frame: Callable[[], pd.DataFrame], folds: int, cp: float = 0.01, target: float = 2
) -> Job:
    return Job(
        f"rpart, {shape}, xval {folds}" + f", cp {cp}" * (cp != 0.01),
        target,
        frame,
        lambda d: rpart("y ~ .", d, xval=folds, cp=cp).cptable,
        f"rpart(y ~ ., d, xval = {folds}, cp = {cp})$cptable",
        rivals={} if folds else {"scikit-learn": peers.sklearn_tree},
    )


def table_job(shape: str, frame: Callable[[], pd.DataFrame], target: float = 2) -> Job:
    rivals = {"pandas": peers.pandas_table}
    return Job(
        f"table, {shape}", target, frame, lambda d: table(d["f"], d["g"]), "table(d$f, d$g)", rivals
    )


def sized(
    make: Callable[..., pd.DataFrame], rows: int, width: int, *rest: object
) -> tuple[str, Callable[[], pd.DataFrame]]:
    """A frame's shape in words, and the way to make it."""
    return f"{rows:,} x {width}", partial(make, rows, width, *rest)


def jobs(scale: float) -> Iterator[Job]:
    def rows(count: float) -> int:
        return round(count * scale)

    yield lm_job(*sized(data.regression, rows(1e6), 25), target=10)
    yield glm_job(*sized(data.classes, rows(6e5), 25), target=6)
    yield discriminant_job(lda, rows(6e5), 25, classes=3, target=7)
    yield discriminant_job(qda, rows(6e5), 25, classes=4, target=5)
    yield kmeans_job(rows(1.5e5), 15, centres=12, starts=3, target=6)
    yield knn_job(rows(3e4), 40, k=5, target=3)
    yield knn_job(rows(6e4), 3, k=5, target=4)
    shape, frame = sized(data.classes, rows(8e4), 15, 3)
    yield rpart_job(f"{shape}, 3 classes", frame, folds=10, cp=0.001, target=5)
    yield rpart_job(*sized(data.classes, rows(8e4), 15), folds=0, target=4)
    yield table_job(f"{rows(6e6):,} rows, two factors", partial(data.factors, rows(6e6)), target=5)
    yield lm_job(*sized(data.regression, 100, 3), target=1)
    yield glm_job(*sized(data.classes, 100, 3), target=1)


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(jobs(scale), only)
