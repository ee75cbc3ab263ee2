"""optim by each method, and optimize, uniroot and integrate, on random smooth functions."""

import numpy as np

from tests.harness.literals import Twin, assign, call, same


def function(argument, body):
    """A function in both languages; `body` has R's `^` and `p[1]`."""
    python = body.replace("^", "**").replace("p[", "p.r[")
    return Twin(f"function({argument}) {body}", f"lambda {argument}: {python}")


def generate(rng):
    a, b, k = (float(x) for x in np.round(rng.uniform(0.5, 3, 3), 2))
    size = int(rng.integers(2, 5))
    parts = [f"{k} * (p[{i + 1}] - p[{i}]^2 / {b})^2 + ({a} - p[{i}])^2" for i in range(1, size)]
    method = str(
        rng.choice(["Nelder-Mead", "Nelder-Mead", "BFGS", "BFGS", "L-BFGS-B", "CG", "SANN"])
    )
    control, bounds = {"maxit": int(rng.choice([20, 100, 500]))}, {}
    if rng.random() < 0.3:
        control["parscale"] = np.round(rng.uniform(0.5, 2, size), 1)
    if rng.random() < 0.3:
        control["fnscale"] = 4
    if method == "L-BFGS-B" and rng.random() < 0.6:
        bounds = {"lower": -2, "upper": np.round(rng.uniform(0.5, 3, size), 1)}
    elif method != "CG" and control["maxit"] < 500 and rng.random() < 0.5:
        control["trace"] = 1
    start = np.round(rng.uniform(-1.5, 0.5, size), 2)
    objective = function("p", " + ".join([*parts, "1"]))
    curve = function("x", f"atan(x / {a}) - {b} * x^3 + {k}")
    bowl = function("x", f"abs(x - {a})^{1 + k / 2:.3f} + exp(x / {b})")
    widening = str(rng.choice(["yes", "downX"]))
    upper = [a, np.inf][rng.integers(2)]
    return [
        call("set.seed", int(rng.integers(1000))),
        assign(
            "found",
            call(
                "optim", start, objective, method=method, control=call("list", **control),
                hessian=True, **bounds,
            ),
        ),
        Twin("found[1:5]", "found.r[1:5]"),
        Twin("signif(found$hessian[1], 3)", "signif(found.hessian.r[1], 3)"),
        call("runif", 1),
        call("optimize", bowl, [-4, float(rng.integers(1, 6))], maximum=bool(rng.random() < 0.2)),
        assign("zero", call("uniroot", curve, [0, 0.5], extendInt=widening)),
        call("signif", call("unlist", same("zero")), 5),
        call("integrate", function("x", f"x^{k - 0.9:.2f} * exp(-{b} * x)"), 0, upper),
    ]  # fmt: skip
