"""The headline comparisons: from a DataFrame to a finished result, against the fastest peer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pandas as pd

from benchmarks import data, peers
from benchmarks.timing import Measure, agrees, in_python, in_r, ratio, shown
from rstyle import coef, glm, kmeans, knn, lda, lm, predict, qda, rpart, summary, table
from rstyle.results import Result

Work = Callable[[pd.DataFrame], Any]
HEADINGS = ["work", "rstyle", "peers", "ratio", "target", "answers"]

# The Python peers stop by other rules, and divide by n where R divides by n - k.
_R_TOLERANCE, _PEER_TOLERANCE = 1e-9, 1e-3


@dataclass(frozen=True)
class Job:
    """`others` solve a different problem: they are timed, but are rivals only if `rivalled`."""

    name: str
    target: float
    frame: Callable[[], pd.DataFrame]
    ours: Work
    r: str
    peers: dict[str, Work] = field(default_factory=dict)
    others: dict[str, Work] = field(default_factory=dict)
    rivalled: bool = True


def _answer(result: Any) -> Any:
    """Of a summary, the estimates, which are all that some peers give."""
    return coef(result).r[:, 1] if isinstance(result, Result) else result


def lm_job(shape: str, frame: Callable[[], pd.DataFrame], target: float = 3) -> Job:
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


def discriminant_job(model: Any, rows: int, width: int, classes: int) -> Job:
    return Job(
        f"{model.__name__}, fit and predict, {rows:,} x {width}, {classes} classes",
        2,
        partial(data.classes, rows, width, classes),
        lambda d: predict(model("y ~ .", d), d).posterior,
        f"predict({model.__name__}(y ~ ., d), d)$posterior",
        {"scikit-learn": partial(peers.sklearn_discriminant, quadratic=model is qda)},
    )


def kmeans_job(rows: int, width: int, centres: int, starts: int) -> Job:
    return Job(
        f"kmeans, Hartigan-Wong, {rows:,} x {width}, k {centres}, nstart {starts}",
        2,
        partial(data.blobs, rows, width, centres),
        lambda d: kmeans(d, centres, iter_max=50, nstart=starts).withinss,
        f"kmeans(d, {centres}, iter.max = 50, nstart = {starts})$withinss",
        others={
            "scikit-learn's Lloyd": partial(peers.sklearn_lloyd, centres=centres, starts=starts)
        },
        rivalled=False,
    )


def knn_job(rows: int, width: int, k: int, decimals: int | None = None) -> Job:
    """Rounded data has ties, which scikit-learn does not let vote."""
    queries, has_ties = rows // 5, decimals is not None
    frame = partial(data.classes, rows + queries, width)
    rivals = {"scikit-learn": partial(peers.sklearn_knn, queries=queries, k=k)}
    return Job(
        f"knn, k {k}, {rows:,} x {width}{' with ties' * has_ties}, {queries:,} queries",
        2,
        (lambda: frame().round(decimals)) if has_ties else frame,
        lambda d: knn("y ~ .", data=d[queries:], test=d[:queries], k=k),
        f"q <- 1:{queries}; knn(d[-q, 1:{width}], d[q, 1:{width}], d$y[-q], k = {k})",
        **{"others" if has_ties else "peers": rivals},
    )


def rpart_job(shape: str, frame: Callable[[], pd.DataFrame], folds: int, cp: float = 0.01) -> Job:
    return Job(
        f"rpart, {shape}, xval {folds}" + f", cp {cp}" * (cp != 0.01),
        4 if folds else 2,
        frame,
        lambda d: rpart("y ~ .", d, xval=folds, cp=cp).cptable,
        f"rpart(y ~ ., d, xval = {folds}, cp = {cp})$cptable",
        others={} if folds else {"scikit-learn": peers.sklearn_tree},
    )


def table_job(shape: str, frame: Callable[[], pd.DataFrame]) -> Job:
    rivals = {"pandas": peers.pandas_table}
    return Job(
        f"table, {shape}", 3, frame, lambda d: table(d["f"], d["g"]), "table(d$f, d$g)", rivals
    )


def sized(make: Callable[..., pd.DataFrame], rows: int, width: int, *rest: Any) -> tuple[str, Any]:
    """A frame's shape in words, and the way to make it."""
    return f"{rows:,} x {width}", partial(make, rows, width, *rest)


def jobs(scale: float) -> Iterator[Job]:
    def rows(count: float) -> int:
        return round(count * scale)

    yield lm_job(*sized(data.regression, rows(1e6), 25))
    yield glm_job(*sized(data.classes, rows(6e5), 25))
    yield from (discriminant_job(model, rows(6e5), 25, 3) for model in (lda, qda))
    yield kmeans_job(rows(1.5e5), 15, centres=12, starts=3)
    yield from (knn_job(rows(3e4), 40, k=5), knn_job(rows(6e4), 3, k=5))
    yield from (rpart_job(*sized(data.classes, rows(8e4), 15), folds) for folds in (10, 0))
    yield table_job(f"{rows(6e6):,} rows, two factors", partial(data.factors, rows(6e6)))
    yield lm_job(*sized(data.regression, 100, 3), target=1)
    yield glm_job(*sized(data.classes, 100, 3), target=1)


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(job for job in jobs(scale) if only in job.name)


def compared(chosen: Iterable[Job]) -> Iterator[list[str]]:
    """A row of the table for each job."""
    for job in chosen:
        frame = job.frame()
        ours = in_python(partial(job.ours, frame), _answer)
        same = _installed(job.peers, frame)
        if (theirs := in_r(frame, [job.r])[0]) is not None:
            same["R"] = theirs
        others = _installed(job.others, frame)
        rivals = [m.seconds for m in (same | others if job.rivalled else same).values()]
        differing = [
            name
            for name, theirs in same.items()
            if not agrees(ours, theirs, _R_TOLERANCE if name == "R" else _PEER_TOLERANCE)
        ]
        times = sorted((same | others).items(), key=lambda item: item[1].seconds)
        yield [
            job.name,
            shown(ours.seconds),
            ", ".join(f"{name} {shown(theirs.seconds)}" for name, theirs in times),
            ratio(min(rivals), ours.seconds) if rivals else "",
            f"{job.target:g}x",
            f"DIFFER from {', '.join(differing)}" if differing else "agree" if same else "",
        ]


def _installed(works: dict[str, Work], frame: pd.DataFrame) -> dict[str, Measure]:
    found = {}
    for name, work in works.items():
        try:
            found[name] = in_python(partial(work, frame))
        except ImportError:
            continue
    return found
