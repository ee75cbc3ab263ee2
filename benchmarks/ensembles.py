"""Forests and boosting, from a DataFrame to a finished result, and their predictions."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.models import HEADINGS, Job, compared
from benchmarks.timing import agrees, in_python, in_r, ratio, shown
from rstyle import gbm, predict, randomForest, set_seed, tree

__all__ = ["HEADINGS", "rows"]

WIDTH, FOREST_TREES, BOOSTED_TREES, SPLITS = 20, 200, 500, 4
R_FOREST = f"randomForest::randomForest(y ~ ., d, ntree = {FOREST_TREES})"
R_GBM = f"gbm::gbm(y ~ ., 'gaussian', d, n.trees = {BOOSTED_TREES}, interaction.depth = {SPLITS})"

forest = partial(randomForest, "y ~ .", ntree=FOREST_TREES)
boosted = partial(gbm, "y ~ .", "gaussian", n_trees=BOOSTED_TREES, interaction_depth=SPLITS)


def sklearn_forest(d: pd.DataFrame, threads: int) -> float:
    """With R's defaults, and like R with its out-of-bag predictions."""
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    make = RandomForestClassifier
    if d["y"].dtype != "category":
        make = partial(RandomForestRegressor, max_features=WIDTH // 3, min_samples_split=6)
    model = make(FOREST_TREES, oob_score=True, n_jobs=threads)
    return model.fit(d.drop(columns="y"), d["y"]).oob_score_


def sklearn_boosting(d: pd.DataFrame) -> np.ndarray:
    from sklearn.ensemble import GradientBoostingRegressor

    sizes = {"max_leaf_nodes": SPLITS + 1, "max_depth": None, "min_samples_leaf": 10}
    model = GradientBoostingRegressor(n_estimators=BOOSTED_TREES, subsample=0.5, **sizes)
    return model.fit(d.drop(columns="y"), d["y"]).train_score_


def lightgbm_boosting(d: pd.DataFrame) -> np.ndarray:
    """It bins the data, and so solves another problem."""
    from lightgbm import LGBMRegressor

    bagging = {"subsample": 0.5, "subsample_freq": 1, "min_child_samples": 10, "verbose": -1}
    model = LGBMRegressor(n_estimators=BOOSTED_TREES, num_leaves=SPLITS + 1, **bagging)
    return model.fit(d.drop(columns="y"), d["y"]).feature_importances_


def jobs(count: int) -> Iterator[Job]:
    """R's draws make our trees follow one another, so the peers are also shown on two threads."""
    shape = f"{count:,} x {WIDTH}"
    for kind, make in (("regression", data.regression), ("classes", data.classes)):
        frame = partial(make, count, WIDTH)
        job = partial(
            Job, frame=frame, ours=lambda d: forest(d).predicted, r=f"{R_FOREST}$predicted"
        )
        name = f"randomForest, {kind}, {shape}, {FOREST_TREES} trees"
        yield job(name, 2, others={"scikit-learn": partial(sklearn_forest, threads=1)})
        threaded = {"scikit-learn": partial(sklearn_forest, threads=2)}
        yield job(f"{name}, peer on two threads", 1, others=threaded)
    name, frame = (
        f"gbm, {shape}, {BOOSTED_TREES} trees of {SPLITS} splits",
        partial(data.regression, count, WIDTH),
    )
    job = partial(Job, frame=frame, ours=lambda d: boosted(d).fit, r=f"{R_GBM}$fit")
    yield job(name, 8, others={"scikit-learn": sklearn_boosting})
    yield job(f"{name}, beside binned data", 1, others={"LightGBM": lightgbm_boosting})
    yield Job(
        f"tree, {shape}", 2, frame, lambda d: tree("y ~ .", d).where, "tree::tree(y ~ ., d)$where"
    )


def predictions(count: int, only: str) -> Iterator[list[str]]:
    """Each model is fitted once, outside the timing."""
    d = data.regression(count, WIDTH)
    models: dict[str, tuple[Callable[..., object], str, dict[str, int]]] = {
        "randomForest": (forest, R_FOREST, {}),
        "gbm": (boosted, R_GBM, {"n_trees": BOOSTED_TREES}),
        "tree": (partial(tree, "y ~ ."), "tree::tree(y ~ ., d)", {}),
    }
    for model, (fit, in_r_code, options) in models.items():
        if only not in (name := f"predict, {model}, {count:,} x {WIDTH}"):
            continue
        set_seed(1)
        ours = in_python(partial(predict, fit(d), d, **options))
        arguments = ", ".join(["fit", "d", *map(str, options.values())])
        theirs = in_r(d, [f"predict({arguments})"], f"set.seed(1); fit <- {in_r_code}")[0]
        if theirs is None:
            yield [name, shown(ours.seconds), "", "", "1x", ""]
            continue
        times = [
            shown(ours.seconds),
            f"R {shown(theirs.seconds)}",
            ratio(theirs.seconds, ours.seconds),
        ]
        yield [name, *times, "1x", "agree" if agrees(ours, theirs, 1e-9) else "DIFFER from R"]


def rows(scale: float, only: str) -> Iterator[list[str]]:
    count = round(2e4 * scale)
    yield from compared(job for job in jobs(count) if only in job.name)
    yield from predictions(count, only)
