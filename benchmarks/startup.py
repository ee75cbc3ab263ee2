"""A new process's time to its first result, beside statsmodels' start."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from benchmarks.timing import ratio, shown

HEADINGS = [
    "a new process, with no compiled code, prints",
    "rstyle",
    "statsmodels' start",
    "ratio",
    "target",
]

_ROUNDS = 3
_STATSMODELS = """
import pandas as pd, statsmodels.formula.api as smf
d = pd.DataFrame({"x": range(30), "y": [i * i % 17 for i in range(30)]})
print(smf.ols("y ~ x", d).fit().summary())
"""
_FIRST_RESULTS = {
    "summary(lm)": ("1.4x", 'summary(lm("mpg ~ wt", data("mtcars")))'),
    "rpart": ("0.33x", 'rpart("Survived ~ .", data("titanic"))'),
    "kmeans": ("0.33x", 'kmeans(data("iris").r[:, 1:4], 3, nstart=20)'),
    "knn": ("0.33x", 'knn("Purchase ~ .", data=(d := data("Caravan"))[1000:], test=d[:1000], k=3)'),
    "randomForest": ("10 s", 'randomForest("medv ~ .", data("Boston"), importance=True)'),
    "gbm": ("10 s", 'gbm("medv ~ .", "gaussian", data("Boston"), n_trees=5000)'),
    "cv_glmnet": ("10 s", 'cv_glmnet("Salary ~ .", na_omit(data("Hitters")))'),
}


def rows(scale: float, only: str) -> Iterator[list[str]]:
    for name, (target, code) in _FIRST_RESULTS.items():
        if only in name:
            # In turns, so that a slow spell of the machine falls on both.
            scripts = f"from rstyle import *\nprint({code})", _STATSMODELS
            ours, theirs = map(
                min, zip(*(list(map(_seconds_to_run, scripts)) for _ in range(_ROUNDS)))
            )
            yield [name, shown(ours), shown(theirs), ratio(theirs, ours), target]


def _seconds_to_run(script: str) -> float:
    with tempfile.TemporaryDirectory() as empty:
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"NUMBA_CACHE_DIR": empty},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return time.perf_counter() - start
