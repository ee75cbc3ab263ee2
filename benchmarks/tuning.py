"""Support vector machines, and tuning by resampling, against R."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.comparison import HEADINGS, Job, compared
from rstyle import predict, svm, train, trainControl, tune

__all__ = ["HEADINGS", "rows"]

_PACKAGES = {
    "glm": "stats",
    "knn": "class",
    "rpart": "rpart",
    "glmnet": "glmnet",
    "rf": "randomForest",
    "gbm": "gbm",
}
_RANGES = {"cost": [0.1, 1, 10], "gamma": [0.02, 0.1]}


def sklearn_search(frame: pd.DataFrame) -> np.ndarray:
    """The same grid on every core. Its folds are not R's, so neither is its answer."""
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    grid = {"svc__C": _RANGES["cost"], "svc__gamma": _RANGES["gamma"]}
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid, cv=10, n_jobs=-1)
    return search.fit(frame.drop(columns="y"), frame["y"]).cv_results_["mean_test_score"]


def tune_job(rows: int, width: int) -> Job:
    ranges = "list(cost = c(0.1, 1, 10), gamma = c(0.02, 0.1))"
    return Job(
        f"tune(svm), 6 candidates, 10 folds, {rows:,} x {width}",
        2,
        partial(data.classes, rows, width),
        lambda d: tune(svm, "y ~ .", data=d, ranges=_RANGES).performances["error"],
        f"tune(svm, y ~ ., data = d, ranges = {ranges})$performances$error",
        beside={"scikit-learn": sklearn_search},
    )


def predict_job(rows: int, width: int) -> Job:
    return Job(
        f"svm, fit and predict, {rows:,} x {width}",
        2,
        partial(data.classes, rows, width),
        lambda d: predict(svm("y ~ .", d), d),
        "predict(svm(y ~ ., d, fitted = FALSE), d)",
    )


def train_job(method: str, rows: int, width: int, **options: object) -> Job:
    given = "".join(f", {name} = {str(value).upper()}" for name, value in options.items())
    return Job(
        f"train, {method}, 10 folds, {rows:,} x {width}",
        2,
        partial(data.classes, rows, width),
        lambda d: train("y ~ .", d, method, trControl=trainControl("cv"), **options).results.Kappa,
        f"suppressMessages({{library(caret); library({_PACKAGES[method]})}}); "
        f'train(y ~ ., d, "{method}", trControl = trainControl("cv"){given})$results$Kappa',
    )


def jobs(scale: float) -> Iterator[Job]:
    yield from (tune_job(round(rows * scale), 10) for rows in (200, 2000))
    yield predict_job(round(5000 * scale), 20)
    yield from (train_job(name, round(5000 * scale), 10) for name in ("glm", "knn", "rpart"))
    yield train_job("glmnet", round(5000 * scale), 10)
    yield train_job("rf", round(2000 * scale), 10, ntree=100)
    yield train_job("gbm", round(2000 * scale), 10, verbose=False)


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(jobs(scale), only)
