"""Random trees: ties, duplicates, NAs, factors, rare classes, extreme scales and every option."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    rows = int(rng.choice([12, 30, 60, 120, 250]))
    data = _predictors(rng, rows)
    method = str(rng.choice(["class", "class", "anova", "anova", "poisson"]))
    data["y"] = _response(rng, data, method)
    if rng.random() < 0.2:
        data = data.iloc[rng.integers(rows, size=rows)].reset_index(drop=True)
    new = _with_gaps(rng, data.iloc[rng.integers(rows, size=12), :-1], 0.3)
    if rng.random() < 0.4:
        data = _with_gaps(rng, data, rng.choice([0.05, 0.25]))
    options = _control(rng) | _options(rng, data, method)
    formula = Twin("y ~ .", '"y ~ ."')
    fit, cp = same("fit"), float(rng.choice([0.021, 0.053, 0.11]))
    kind = str(rng.choice(["class", "prob"] if method == "class" else ["vector", "matrix"]))
    residual = str(rng.choice(["usual", "pearson", "deviance"]))
    if method == "poisson":
        residual = "usual"  # R's other kinds are all Inf or NaN.
    return [
        assign("d", data),
        assign("new", new),
        *(assign(f"my_{name}", value) for name, value in options.items()),
        call("set.seed", int(rng.integers(1000))),
        assign("fit", call("rpart", formula, same("d"), method=method, **_variables(options))),
        fit,
        call("printcp", fit),
        call("summary", fit),
        call("predict", fit, same("new"), type=kind),
        call("head", call("residuals", fit, type=residual)),
        call("prune", fit, cp=cp),
        call("runif", 1),
    ]


def _variables(options):
    return {name: same(f"my_{name}") for name in options}


def _predictors(rng, rows):
    return pd.DataFrame({f"x{j}": _predictor(rng, rows) for j in range(1, rng.integers(3, 7))})


def _predictor(rng, rows):
    kind = rng.choice(["smooth", "smooth", "rounded", "counts", "extreme", "factor", "ordered"])
    if kind in ("factor", "ordered"):
        levels = list("abcdefg"[: rng.integers(2, 8)])
        chosen = rng.choice(levels, rows, p=rng.dirichlet(np.full(len(levels), 2)))
        return pd.Categorical(chosen, levels, ordered=kind == "ordered")
    if kind == "counts":
        return rng.poisson(rng.choice([0.7, 4]), rows).astype(float)
    scale = 10.0 ** rng.choice([-9, 9]) if kind == "extreme" else 1
    return rng.normal(size=rows).round(1 if kind == "rounded" else 4) * scale


def _response(rng, data, method):
    signal = rng.normal(size=len(data))
    for name in data.columns[:3]:
        column = data[name]
        values = column.cat.codes % 3 if column.dtype == "category" else column
        signal += rng.normal() * (values - values.mean()).to_numpy() / (values.std() or 1)
    if method == "anova":
        return signal.round(rng.choice([0, 1, 4])) * 10.0 ** rng.choice([0, 0, 0, -8, 8])
    if method == "poisson":
        return rng.poisson(np.exp(signal.clip(-3, 3) / 2 + rng.choice([-1, 2]))).astype(float)
    classes = rng.choice([2, 2, 3, 4, 6])
    edges = np.quantile(signal, np.sort(rng.uniform(0.03, 0.97, classes - 1)))
    labels = rng.permutation(list("ABCDEF"[:classes]))
    return pd.Categorical(labels[np.searchsorted(edges, signal)])


def _with_gaps(rng, data, share):
    """NA anywhere but in the first row, so that each column keeps its type."""
    gaps = rng.random(data.shape) < share * rng.random(data.shape[1])
    gaps[0] = False
    return data.reset_index(drop=True).mask(gaps)


def _control(rng):
    choices = {
        "minsplit": [2, 5, 10],
        "minbucket": [1, 3, 8],
        "cp": [0, 0.001, 0.03],
        "maxcompete": [0, 2],
        "maxsurrogate": [0, 1],
        "usesurrogate": [0, 1],
        "xval": [0, 3, 5],
        "surrogatestyle": [1],
        "maxdepth": [1, 3, 5],
    }
    control = {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.25}
    if "usesurrogate" in control or control.get("maxsurrogate") == 0:
        control["xval"] = 0  # R misreckons held-out rows that stop at a split: see docs/rpart.md.
    return control


def _options(rng, data, method):
    options = {}
    if rng.random() < 0.25:
        weights = [rng.integers(0, 4, len(data)), rng.uniform(0.2, 3, len(data)).round(2)]
        options["weights"] = weights[rng.integers(2)].astype(float)
    if rng.random() < 0.15:
        options["cost"] = rng.choice([0.5, 1.0, 2.0], data.shape[1] - 1)
    if method == "poisson" and rng.random() < 0.3:
        options["parms"] = call("list", shrink=rng.choice([0.5, 3]))
    if method == "class":
        parms = _class_parms(rng, int(data["y"].cat.codes.max()) + 1)
        if "loss" in parms:
            options["xval"] = 0  # R cross-validates with the loss transposed.
        if "weights" in options:  # Each class needs a weight of at least 1.
            options["weights"] = np.where(
                options["weights"] % 1, options["weights"] + 1, options["weights"]
            )
        options |= {"parms": call("list", **parms)} if parms else {}
    return options


def _class_parms(rng, classes):
    parms = {
        "split": "information",
        "prior": (1 + rng.multinomial(32 - classes, np.full(classes, 1 / classes))) / 32,
        "loss": rng.integers(1, 5, (classes, classes)) * (1.0 - np.eye(classes)),
    }
    return {name: value for name, value in parms.items() if rng.random() < 0.25}
