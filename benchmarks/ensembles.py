"""Forests and boosting, from a DataFrame to a finished result."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.comparison import HEADINGS, Job, compared
from benchmarks.models import sized
from rstyle import gbm, randomForest, tree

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


def ranger_forest(threads: int) -> str:
    sizes = f"mtry = if (is.factor(d$y)) {math.isqrt(WIDTH)} else {WIDTH // 3}"
    return f"ranger::ranger(y ~ ., d, {FOREST_TREES}, {sizes}, num.threads = {threads})$predictions"


def forest_job(kind: str, make: Callable[..., pd.DataFrame], count: int) -> Job:
    """R's draws make our trees follow one another, so the peers' second thread is only shown."""
    return Job(
        f"randomForest, {kind}, {count:,} x {WIDTH}, {FOREST_TREES} trees",
        2,
        partial(make, count, WIDTH),
        lambda d: forest(d).predicted,
        f"{R_FOREST}$predicted",
        rivals={"scikit-learn": partial(sklearn_forest, threads=1), "ranger": ranger_forest(1)},
        beside={
            "scikit-learn on two threads": partial(sklearn_forest, threads=2),
            "ranger on two threads": ranger_forest(2),
        },
    )


def jobs(scale: float) -> Iterator[Job]:
    count = round(2e4 * scale)
    yield forest_job("regression", data.regression, count)
    yield forest_job("classes", data.classes, count)
    shape, frame = sized(data.regression, count, WIDTH)
    yield Job(
        f"gbm, {shape}, {BOOSTED_TREES} trees of {SPLITS} splits",
        8,
        frame,
        lambda d: boosted(d).fit,
        f"{R_GBM}$fit",
        rivals={"scikit-learn": sklearn_boosting},
        beside={"LightGBM": lightgbm_boosting},
    )
    yield Job(
        f"tree, {shape}", 2, frame, lambda d: tree("y ~ .", d).where, "tree::tree(y ~ ., d)$where"
    )


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(jobs(scale), only)
