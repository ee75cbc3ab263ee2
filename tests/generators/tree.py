"""Trees by deviance: their printouts, prunings, cross-validation and predictions."""

from tests.generators.tree_data import FORMULA, as_variables, part, random_data, some_of, with_gaps
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    rows, classes = int(rng.choice([60, 120, 250])), int(rng.choice([0, 0, 0, 2, 2, 3, 4]))
    data = random_data(rng, rows, classes)
    new = with_gaps(rng, data.iloc[rng.integers(rows, size=10), :-1], 0.3)
    if rng.random() < 0.2:
        data = with_gaps(rng, data, 0.05)
    limits = some_of(rng, {"mincut": [2, 8], "mindev": [0.003, 0.02]}, 0.15)
    stored, arguments = as_variables(limits)
    fit, prune = same("fit"), "prune.misclass" if classes and rng.random() < 0.5 else "prune.tree"
    pruner = Twin(prune, prune.replace(".", "_"))
    return [
        assign("d", data),
        assign("new", new),
        *stored,
        assign("fit", call("tree", FORMULA, same("d"), **arguments)),
        fit,
        call("summary", fit),
        call("set.seed", int(rng.integers(1000))),
        call("predict", fit, same("new"), type="class" if classes else "vector"),
        call(prune, fit),
        assign("small", call(prune, fit, best=3)),
        part("small", "frame"),
        # With other limits we warn that R's folds do not use them.
        *([] if limits else [call("cv.tree", fit, FUN=pruner, K=5)]),
        call("runif", 1),
    ]
