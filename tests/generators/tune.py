"""tune and tune.svm, with each way of sampling."""

from tests.generators import labelled
from tests.generators.svm import FORMULA, problem
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    d, _ = problem(rng)
    control = labelled.some(rng, 0.4, cross=4, nboot=3, fix=0.5)
    control["sampling"] = str(rng.choice(["cross", "cross", "fix", "bootstrap"]))
    ranges = {"cost": [0.1, 1, 10]} | labelled.some(rng, 0.5, gamma=[0.1, 1])
    shared = {"data": same("d"), "tunecontrol": call("tune.control", **control)}
    if rng.random() < 0.3:
        search = call("tune.svm", FORMULA, **shared, **ranges)
    else:
        ranges |= labelled.some(rng, 0.3, kernel=["linear", "radial"])
        search = call("tune", same("svm"), FORMULA, **shared, ranges=call("list", **ranges))
    return [
        assign("d", d),
        assign("tuned", search),
        call("summary", same("tuned")),
        Twin("tuned$best.model$index", "tuned.best_model.index"),
        labelled.NEXT_RANDOM_NUMBER,
    ]
