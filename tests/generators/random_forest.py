"""Random forests of both kinds, with every way of drawing rows and every extra result."""

import numpy as np

from tests.generators.tree_data import FORMULA, as_variables, part, random_data, some_of
from tests.harness.literals import assign, call, same


def generate(rng):
    rows, classes = int(rng.choice([30, 60, 120, 250])), int(rng.choice([0, 0, 0, 2, 2, 3, 4]))
    data = random_data(rng, rows + 8, classes, most_levels=int(rng.choice([5, 5, 14])))
    new = data.iloc[rows:].reset_index(drop=True)
    if not classes or data["y"][:rows].nunique() == data["y"].nunique():
        data = data.iloc[:rows]
    options = _options(rng, data, classes) | {"ntree": int(rng.choice([4, 9, 20]))}
    # R refuses an `xtest` with an ordered factor.
    if rng.random() < 0.4 and not any(getattr(kind, "ordered", False) for kind in data.dtypes):
        options |= {"xtest": same("new"), "ytest": new["y"], "keep_forest": True}
    stored, arguments = as_variables(options)
    fit, kind = same("fit"), str(rng.choice(["response", "prob"])) if classes else "response"
    shown = [call("head", part("fit", name)) for name in ("predicted", "oob.times")]
    if options.get("proximity"):
        shown.append(call("head", call("rowSums", part("fit", "proximity"))))
    if options.get("localImp"):
        shown.append(call("round", call("rowSums", part("fit", "localImportance"), na_rm=True), 6))
    return [
        assign("d", data),
        assign("new", new.drop(columns="y")),
        *stored,
        call("set.seed", int(rng.integers(1000))),
        assign("fit", call("randomForest", FORMULA, same("d"), **arguments)),
        fit,
        call("round", call("importance", fit), 6),
        call("head", call("round", call("getTree", fit, 3), 6), 12),
        *shown,
        call("predict", fit, same("new"), type=kind),
        call("predict", fit, same("new")),
        call("runif", 1),
    ]


def _options(rng, data, classes):
    choices = {
        "mtry": [1, 2],
        "replace": [False],
        "nodesize": [1, 3, 10],
        "maxnodes": [2, 3],
        "importance": [True],
        "localImp": [True],
        "proximity": [True],
    }
    options, sampling = (
        some_of(rng, choices),
        rng.choice(["usual"] * 3 + ["size", "weights", "strata"]),
    )
    if sampling == "size":
        options["sampsize"] = len(data) // 2
    if sampling == "weights":
        options["weights"] = rng.uniform(0.2, 3, len(data)).round(2)
    if not classes:
        return options | some_of(rng, {"nPerm": [2]})
    sizes = data["y"].value_counts(sort=False).to_numpy()
    if sampling == "strata":
        options["sampsize"] = np.ceil(sizes * 0.7)
    by_class = {
        "classwt": rng.integers(1, 5, len(sizes)),
        "cutoff": rng.integers(1, 5, len(sizes)) / 16,
    }
    return options | some_of(rng, {name: [values] for name, values in by_class.items()})
