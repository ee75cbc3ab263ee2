"""glmnet and cv.glmnet in every family, tall and wide, with random arguments."""

import numpy as np

from tests.generators.labelled import NEXT_RANDOM_NUMBER, some
from tests.harness.literals import Twin, assign, call, same

_MEASURES = {
    "gaussian": ["mse", "mae", "deviance"],
    "binomial": ["class", "auc", "mse", "mae"],
    "poisson": ["mse", "mae"],
    "multinomial": ["class", "mse", "mae"],
}


def _response(rng, family, signal):
    noisy = signal + rng.normal(size=len(signal))
    if family == "gaussian":
        return ((noisy + 3) * rng.choice([0.01, 1, 500])).round(4)
    if family == "poisson":
        return rng.poisson(np.exp(signal / 2 + 1)).astype(float)
    classes = 2 if family == "binomial" else rng.integers(3, 5)
    # Equal classes would give intercepts of zero, which print as rounding noise.
    codes = noisy.argsort().argsort() * classes // (len(noisy) + 3)
    return np.array(["a", "B", "c", "d"])[codes]


def generate(rng):
    family = str(rng.choice(list(_MEASURES)))
    rows, width = [(40, 3), (60, 6), (120, 4), (30, 34)][rng.choice(4, p=[0.3, 0.3, 0.3, 0.1])]
    x = rng.normal(size=(rows, width)) + rng.normal(size=(rows, 1)) * rng.choice([0, 1])
    y = _response(rng, family, x[:, :2] @ rng.normal(size=2))
    x = (x * rng.choice([0.5, 1, 20], width) + rng.choice([0, 10], width)).round(2) + 0.0
    options = some(
        rng,
        0.2,
        weights=rng.uniform(0.5, 2, rows).round(2),
        penalty_factor=rng.permutation(np.append(rng.uniform(0.5, 2, width - 1).round(1), 0)),
        standardize=False,
        nlambda=int(rng.integers(5, 40)),
    ) | some(
        rng,
        0.08,
        intercept=False,
        lambda_min_ratio=0.05,
        lower_limits=float(rng.choice([0, -0.1])),
        exclude=1,
        type_gaussian="naive",
        type_logistic="modified.Newton",
        control=call("list", thresh=1e-10, dfmax=2),
        **{"lambda": call("c", 0.01, 1, 0.3, 0.05)},
    )
    options |= {"family": family, "alpha": float(rng.choice([1, 1, 0.5, 0]))}
    folds = some(
        rng,
        0.3,
        nfolds=int(rng.integers(3, 8)),
        type_measure=str(rng.choice(_MEASURES[family])),
        grouped=False,
    ) | some(rng, 0.1, foldid=np.arange(rows) % 4 + 1)
    kind = str(rng.choice(["link", "response", "class" if y.dtype.kind == "U" else "link"]))
    first = Twin("x[1:3, ]", "x.r[1:3, :]")
    s = call("c", 0.2, 0.013)
    return [
        assign("x", x),
        assign("y", y),
        call("set.seed", int(rng.integers(1e6))),
        assign("cv", call("cv.glmnet", same("x"), same("y"), **options, **folds)),
        same("cv"),
        call("coef", same("cv"), s="lambda.min"),
        call("predict", same("cv"), first, type=kind),
        assign("fit", call("glmnet", same("x"), same("y"), **options)),
        same("fit"),
        Twin("c(fit$npasses, fit$nulldev)", "c(fit.npasses, fit.nulldev)"),
        call("predict", same("fit"), first, s=s, type=kind),
        call("predict", same("fit"), s=s, type="nonzero"),
        NEXT_RANDOM_NUMBER,
    ]
