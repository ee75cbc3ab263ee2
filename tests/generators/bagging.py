"""Bagged trees on random data, alone and through caret."""

import numpy as np
import pandas as pd

from tests.generators.regression_tests import FIT, pick
from tests.harness.literals import Twin, assign, call, same

DATA, FORMULA = same("d"), Twin("y ~ .", '"y ~ ."')


def generate(rng):
    rows, is_class = int(rng.integers(40, 70)), rng.random() < 0.6
    a, b, noise = rng.normal(size=(3, rows)).round(1)
    g = pd.Categorical(rng.choice(["p", "q", "r"], rows))
    y = (a - b + (g == "q") + noise).round(1)
    if is_class:
        y = pd.Categorical(np.array(["u", "v", "w"])[np.digitize(y, pick(rng, [0], [-0.5, 1]))])
    start = [
        assign("d", pd.DataFrame({"y": y, "a": a, "b": b, "g": g})),
        call("set.seed", int(rng.integers(1000))),
    ]
    steps = _trained() if rng.random() < 0.2 else _bagged(rng, is_class)
    return [*start, *steps, call("runif", 1)]


def _trained():
    control = call("trainControl", "cv", 3)
    fit = call("train", FORMULA, DATA, method="treebag", trControl=control, nbagg=5)
    final = Twin("fit$finalModel", "fit.finalModel")
    return [assign("fit", fit), FIT, final, call("varImp", FIT), call("predict", FIT, DATA)]


def _bagged(rng, is_class):
    options = pick(
        rng,
        {},
        {"ns": 25},
        {"control": call("rpart.control", minsplit=5, cp=0.02, xval=0)},
        {"control": call("rpart.control", maxdepth=3)},
    )
    fit = call(
        "bagging", FORMULA, DATA, nbagg=pick(rng, 10, 14), coob=rng.random() < 0.5, **options
    )
    asked = {}
    if is_class:
        asked = {
            "type": pick(rng, "class", "prob"),
            "aggregation": pick(rng, "majority", "average"),
        }
    return [
        assign("fit", fit),
        FIT,
        call("predict", FIT, **asked),
        call("predict", FIT, call("head", DATA, 20), **asked),
    ]
