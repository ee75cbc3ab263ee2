"""naiveBayes with numbers, factors, logicals, NA, rare classes and smoothing."""

from tests.generators import labelled
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    y = labelled.classes(rng, int(rng.choice([12, 40, 100])))
    x = labelled.measurements(rng, y, int(rng.integers(1, 4)), scales=[1, 1, 1e-7, 1e8])
    x = labelled.with_factor(rng, labelled.with_factor(rng, x), "g")
    x = labelled.with_gaps(rng, x, rng.choice([0, 2, 6])).assign(yes=rng.random(len(y)) < 0.4)
    x = x[rng.choice(x.columns, rng.integers(1, x.shape[1] + 1), replace=False)]
    if rng.random() < 0.6:
        data, arguments = [assign("d", x.assign(y=y))], [Twin("y ~ .", '"y ~ ."'), same("d")]
    else:
        data, arguments = [assign("d", x), assign("y", y)], [same("d"), same("y")]
    smoothing = labelled.some(rng, 0.4, laplace=float(rng.choice([0.5, 1, 3])))
    floor = labelled.some(rng, 0.2, threshold=0.05, eps=0.02)
    raw = call("predict", same("fit"), same("head(d, 8)"), type="raw", **floor)
    classes = call("predict", same("fit"), same("d"), **floor)
    return [
        *data,
        assign("fit", call("naiveBayes", *arguments, **smoothing)),
        same("fit"),
        # Unlike R, rstyle warns of a class that is too rare ever to be chosen.
        Twin(classes.r, f"suppressWarnings(lambda: {classes.python})"),
        call("round", raw, 8),
        labelled.NEXT_RANDOM_NUMBER,
    ]
