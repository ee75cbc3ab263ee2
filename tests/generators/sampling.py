"""sample in each of its branches under both samplers, jitter, and multivariate draws."""

import numpy as np

from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    sampler = rng.choice(["Rejection", "Rounding"], p=[0.8, 0.2])
    draw = [_equally_likely, _weighted, _weighted, _jitter, _multivariate][rng.integers(5)]
    seeding = call("set.seed", int(rng.integers(10**6)), sample_kind=str(sampler))
    return [seeding, *draw(rng), same("runif(1)")]


def _digest(draw):
    return [assign("x", draw), same("head(x)"), same("sum(cumsum(x / 7))")]


def _equally_likely(rng):
    n = int(rng.choice([1, 2, 150, 256, 257, 1000, 32769, 65537, 2 * 10**7, 3 * 10**9, 10**15]))
    replace = bool(rng.integers(2))
    size = int(rng.choice([1, 2, 11, 150, 1000, 5000]))
    return _digest(call("sample", n, size if replace else min(size, n), replace))


def _weighted(rng):
    n, period = int(rng.choice([3, 40, 200, 201, 700])), int(rng.choice([1, 2, 7, 1000]))
    replace = bool(rng.integers(2))
    prob = Twin(f"1 + seq_len({n}) %% {period}", f"1 + seq_len({n}) % {period}")
    return _digest(call("sample", n, int(rng.integers(1, n + 1)), replace, prob))


def _jitter(rng):
    x = rng.integers(-2, rng.choice([-1, 4, 50]), rng.integers(1, 7)) * 10.0 ** rng.integers(-3, 4)
    x = np.append(x, [np.nan] * int(rng.random() < 0.2))
    options = [{}, {"factor": 3}, {"amount": 0}, {"amount": 0.5}, {"factor": 0}]
    return [call("jitter", x, **options[rng.integers(len(options))])]


def _multivariate(rng):
    p = int(rng.integers(1, 5))
    root = rng.integers(-3, 4, (p + 2, p))
    mean, sigma = rng.integers(-5, 5, p), root.T @ root + np.eye(p)
    method = str(rng.choice(["eigen", "svd", "chol"]))
    return [
        assign("m", mean),
        assign("s", sigma),
        assign("x", call("rmvnorm", 2, same("m"), same("s"), method)),
        same("x"),
        same("dmvnorm(x, m, s)"),
        call("mvrnorm", int(rng.integers(1, 3)), same("m"), same("s")),
        call("mvrnorm", p + 1, same("m"), same("s"), empirical=True),
        call("rmultinom", 3, int(rng.choice([1, 10, 500])), [1, *rng.integers(0, 3, p)]),
    ]
