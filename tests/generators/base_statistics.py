"""Random samples and matrices through the totals, statistics and matrix functions."""

import numpy as np

from tests.generators.base_vectors import coin, pick, random_cells
from tests.harness.literals import assign, call, same

X, Y, M, S = map(same, "xyms")


def generate(rng):
    size, width = int(rng.integers(6, 14)), int(rng.integers(2, 4))
    cells = random_cells(rng, size * width, pick(rng, "double", "whole"), missing=0.05)
    return [
        assign("x", random_cells(rng, size, pick(rng, "double", "whole"))),
        assign("y", np.round(rng.uniform(0, 5, size), 1)),
        assign("m", call("matrix", cells, size)),
        *([assign("m", call("as.data.frame", M))] if coin(rng) else []),
        assign("s", call("crossprod", np.round(rng.normal(size=(8, width)), 2))),
        *_of_a_sample(rng),
        *_of_a_matrix(rng),
    ]


def _of_a_sample(rng):
    statistic = pick(
        rng, "sum", "mean", "prod", "min", "max", "range", "median", "var", "sd", "mad"
    )
    probs = np.round(rng.random(3), int(rng.integers(1, 4)))
    return [
        call("print", call(statistic, X, na_rm=coin(rng)), digits=15),
        call("mean", X, trim=round(rng.uniform(0, 0.45), 2), na_rm=True),
        call("weighted.mean", X, Y, na_rm=coin(rng)),
        call("quantile", X, probs, na_rm=True, type=int(rng.integers(1, 10))),
        call(pick(rng, "fivenum", "cumsum", "cumprod", "cummax", "cummin", "diff"), X),
        call(pick(rng, "which.min", "which.max", "abs", "floor", "sign", "exp", "tanh"), X),
        call(pick(rng, "round", "signif"), X, int(rng.integers(-1, 4))),
        call(pick(rng, "pmin", "pmax"), X, Y, na_rm=coin(rng)),
        call(pick(rng, "choose", "lchoose"), call("round", Y, int(rng.integers(2))), 3),
    ]


def _of_a_matrix(rng):
    use = pick(rng, "everything", "complete.obs", "pairwise.complete.obs")
    method = pick(rng, "pearson", "spearman", "kendall")
    return [
        call(pick(rng, "rowSums", "colSums", "rowMeans", "colMeans"), M, na_rm=coin(rng)),
        call("round", call("cor", M, use=use, method=method), 9),
        call("cov", M, Y, use=use),
        call("scale", M, center=coin(rng), scale=coin(rng)),
        call("colMeans", call("scale", M), na_rm=True),
        call("apply", M, int(rng.integers(1, 3)), same(pick(rng, "mean", "cumsum", "sort"))),
        call("cbind", M, k=X, y=Y),
        call("rbind", M, call("head", M, 2)),
        call(pick(rng, "solve", "det", "chol", "eigen", "svd", "cov2cor"), S),
    ]
