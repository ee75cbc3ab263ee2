"""Subsets, shrinkage and components, from a DataFrame to a finished result."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import data
from benchmarks.comparison import HEADINGS, Job, compared
from rstyle import MSEP, cv_glmnet, pcr, plsr, regsubsets, summary

__all__ = ["HEADINGS", "rows"]


def sklearn_lasso(d: pd.DataFrame) -> np.ndarray:
    """The same ten-fold search, though with other folds and another rule for stopping."""
    from sklearn.linear_model import LassoCV
    from sklearn.preprocessing import scale

    return LassoCV(cv=10).fit(scale(d.drop(columns="y")), d["y"]).mse_path_


def noise(rows: int, width: int) -> pd.DataFrame:
    """Independent columns and response, which leave a search the least to rule out."""
    cells = np.random.default_rng(rows + width).normal(size=(rows, width + 1))
    return pd.DataFrame(cells, columns=[*(f"x{j + 1}" for j in range(width)), "y"])


def glmnet_job(family: str, rows: int, width: int) -> Job:
    is_gaussian = family == "gaussian"
    return Job(
        f"cv_glmnet, {family}, {rows:,} x {width}",
        3,
        partial(data.regression if is_gaussian else data.classes, rows, width),
        lambda d: cv_glmnet("y ~ .", d, family=family).cvm,
        f'glmnet::cv.glmnet(as.matrix(d[1:{width}]), d$y, family = "{family}")$cvm',
        rivals={"scikit-learn": sklearn_lasso} if is_gaussian else {},
    )


def subsets_job(width: int) -> Job:
    return Job(
        f"regsubsets, exhaustive, {width} columns of noise",
        20,
        partial(noise, 1000, width),
        lambda d: summary(regsubsets("y ~ .", d, nvmax=width)).rss,
        f"summary(leaps::regsubsets(y ~ ., d, nvmax = {width}))$rss",
    )


def components_job(model: Callable[..., object], rows: int, width: int) -> Job:
    fit = f'pls::{model.__name__}(y ~ ., data = d, scale = TRUE, validation = "CV")'
    return Job(
        f"{model.__name__}, cross-validated, {rows:,} x {width}",
        2,
        partial(data.regression, rows, width),
        lambda d: MSEP(model("y ~ .", data=d, scale=True, validation="CV")).val,
        f"fit <- {fit}; suppressMessages(library(pls)); MSEP(fit)$val",
    )


def jobs(scale: float) -> Iterator[Job]:
    count = round(2e4 * scale)
    yield from (glmnet_job(family, count, 200) for family in ("gaussian", "binomial"))
    yield subsets_job(40)
    yield from (components_job(model, count, 50) for model in (pcr, plsr))


def rows(scale: float, only: str) -> Iterator[list[str]]:
    return compared(jobs(scale), only)
