"""Boosted models with every loss, missing values, weights, offsets, test rows and folds."""

import numpy as np

from tests.generators.tree_data import as_variables, part, random_data, some_of, with_gaps
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    rows = int(rng.choice([120, 200, 300]))
    loss = str(rng.choice(["gaussian"] * 3 + ["bernoulli"] * 3 + ["poisson", "adaboost"]))
    data = random_data(rng, rows, classes=0)
    y, data = data["y"], data.drop(columns="y")
    new = with_gaps(rng, data.iloc[rng.integers(rows, size=8)], 0.3)
    options = _options(rng, rows, data.shape[1], loss)
    if rng.random() < 0.4:
        data = with_gaps(rng, data, rng.choice([0.05, 0.4]))
    counts = rng.poisson(np.exp(y.clip(-3, 3) / 2))
    data["y"] = {"gaussian": y, "poisson": counts}.get(loss, y > y.median()).astype(float)
    stored, arguments = as_variables(options)
    fit, trees, formula = same("fit"), int(rng.choice([8, 30, 80])), Twin("y ~ .", '"y ~ ."')
    curves = ["train.error", "valid.error", "oobag.improve"] + ["cv.error"] * (
        "cv_folds" in options
    )
    return [
        assign("d", data),
        assign("new", new),
        *stored,
        call("set.seed", int(rng.integers(1000))),
        assign("fit", call("gbm", formula, loss, same("d"), n_trees=trees, **arguments)),
        fit,
        call("summary", fit, plotit=False),
        call("round", call("pretty.gbm.tree", fit, 2), 8),
        *(call("tail", part("fit", name), 3) for name in curves),
        call("predict", fit, same("new"), [3, trees], type=str(rng.choice(["link", "response"]))),
        call("plot", fit, 1, continuous_resolution=3, return_grid=True),
        call("runif", 1),
    ]


def _options(rng, rows, variables, loss):
    choices = {
        "n_minobsinnode": [3, 5],
        "shrinkage": [0.01, 0.3],
        "bag_fraction": [0.7, 1],
        "train_fraction": [0.8],
        "weights": [rng.uniform(0.2, 3, rows).round(2)],
        "var_monotone": [rng.integers(-1, 2, variables)],
    }
    options = some_of(rng, choices) | {"interaction_depth": int(rng.integers(1, 6))}
    # R gives each fold's rows the weights of other rows: see docs/gbm.md.
    if rng.random() < 0.3 and "weights" not in options:
        options |= {"cv_folds": 3, "n_cores": 1}
        options |= some_of(rng, {"class_stratify_cv": [True]}, 0.5 * (loss == "bernoulli"))
    return options
