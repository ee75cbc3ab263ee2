"""The headline comparisons: from a DataFrame to a finished result, against the fastest peer."""

from collections.abc import Callable, Iterator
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


def _lm(name: str, target: float, rows: int, width: int, **peers: Work) -> Job:
    frame, r = partial(data.regression, rows, width), "coef(summary(lm(y ~ ., d)))[, 1]"
    return Job(name, target, frame, lambda d: summary(lm("y ~ .", d)), r, peers)


def _glm(name: str, target: float, rows: int, width: int, **peers: Work) -> Job:
    frame, r = partial(data.classes, rows, width), "coef(summary(glm(y ~ ., binomial, d)))[, 1]"
    return Job(name, target, frame, lambda d: summary(glm("y ~ .", "binomial", d)), r, peers)


def _discriminant(model: Any, rows: int) -> Job:
    return Job(
        f"{model.__name__}, fit and predict, {rows:,} x 25",
        2,
        partial(data.classes, rows, 25, 3),
        lambda d: predict(model("y ~ .", d), d).posterior,
        f"predict({model.__name__}(y ~ ., d), d)$posterior",
        {"scikit-learn": partial(peers.sklearn_discriminant, quadratic=model is qda)},
    )


def _knn(rows: int, width: int) -> Job:
    queries = rows // 5
    return Job(
        f"knn, k 5, {rows:,} x {width}, {queries:,} queries",
        2,
        partial(data.classes, rows + queries, width),
        lambda d: knn("y ~ .", data=d[queries:], test=d[:queries], k=5),
        f"q <- 1:{queries}; knn(d[-q, 1:{width}], d[q, 1:{width}], d$y[-q], k = 5)",
        {"scikit-learn": partial(peers.sklearn_knn, queries=queries, k=5)},
    )


def _rpart(rows: int, folds: int) -> Job:
    return Job(
        f"rpart, {rows:,} x 15, xval {folds}",
        4 if folds else 2,
        partial(data.classes, rows, 15),
        lambda d: rpart("y ~ .", d, xval=folds).cptable,
        f"rpart(y ~ ., d, xval = {folds})$cptable",
        others={} if folds else {"scikit-learn": peers.sklearn_tree},
    )


def jobs(scale: float) -> Iterator[Job]:
    def rows(count: float) -> int:
        return round(count * scale)

    linear = {"scikit-learn": peers.sklearn_lm, "statsmodels": peers.statsmodels_fit}
    logistic = {"scikit-learn": peers.sklearn_glm, "glum": peers.glum_glm}
    logistic["statsmodels"] = partial(peers.statsmodels_fit, logistic=True)
    yield _lm(f"summary(lm), {rows(1e6):,} x 25", 3, rows(1e6), 25, **linear)
    yield _glm(f"summary(glm), binomial, {rows(6e5):,} x 25", 2, rows(6e5), 25, **logistic)
    yield from (_discriminant(model, rows(6e5)) for model in (lda, qda))
    yield Job(
        f"kmeans, Hartigan-Wong, {rows(1.5e5):,} x 15, k 12, 3 starts",
        2,
        partial(data.blobs, rows(1.5e5), 15, 12),
        lambda d: kmeans(d, 12, iter_max=50, nstart=3).withinss,
        "kmeans(d, 12, iter.max = 50, nstart = 3)$withinss",
        others={"scikit-learn's Lloyd": partial(peers.sklearn_lloyd, centres=12, starts=3)},
        rivalled=False,
    )
    yield from (_knn(rows(3e4), 40), _knn(rows(6e4), 3))
    yield from (_rpart(rows(8e4), folds) for folds in (10, 0))
    yield Job(
        f"table, {rows(6e6):,} rows, two factors",
        3,
        partial(data.factors, rows(6e6)),
        lambda d: table(d["f"], d["g"]),
        "table(d$f, d$g)",
        {"pandas": peers.pandas_table},
    )
    yield _lm("summary(lm), 100 x 3", 1, 100, 3, statsmodels=linear["statsmodels"])
    yield _glm("summary(glm), 100 x 3", 1, 100, 3, statsmodels=logistic["statsmodels"])


def rows(scale: float, only: str) -> Iterator[list[str]]:
    for job in (job for job in jobs(scale) if only in job.name):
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
