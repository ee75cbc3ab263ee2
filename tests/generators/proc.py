"""pROC's roc, auc, ci.auc and coords, for tied scores in either direction."""

import numpy as np

from tests.generators.labelled import NEXT_RANDOM_NUMBER, some
from tests.harness.literals import assign, call, same

COORDINATES = ["threshold", "spec", "sens", "accuracy", "ppv", "npv", "tp", "fn", "youden", "fpr"]


def scored(rng):
    """Classes 0 and 1, and scores that depend on them."""
    y = rng.permutation(np.append([0, 1, 0, 1], rng.random(rng.choice([9, 37])) < rng.uniform()))
    scores = rng.normal(size=len(y)) + rng.normal() * y
    return y, scores.round(rng.choice([0, 1, 3])) + 0.0


def generate(rng):
    y, scores = scored(rng)
    if rng.random() < 0.2:
        y, scores = np.append(y, 1), np.append(scores, np.nan)
    options = some(rng, 0.3, direction=str(rng.choice(["<", ">"])), percent=True)
    unit = 100 if "percent" in options else 1
    part = {"partial_auc": (np.sort(rng.choice(11, 2, replace=False)) * unit / 10).tolist()}
    part |= some(rng, 0.5, partial_auc_focus="sens")
    best = some(rng, 0.3, best_method="closest.topleft", best_weights=[2, 0.3])
    wanted = rng.choice(COORDINATES, 3, replace=False).tolist()
    along = str(rng.choice(["specificity", "sensitivity"]))
    interval = some(rng, 0.4, conf_level=0.9, boot_stratified=False)
    curve = same("curve")
    return [
        assign("y", np.where(y, "no", "yes") if rng.random() < 0.3 else y),
        assign("p", scores),
        assign("curve", call("roc", same("y"), same("p"), quiet=True, **options)),
        curve,
        call("coords", curve, str(rng.choice(["all", "local maximas"]))),
        call("coords", curve, "best", ret=wanted, **best),
        call("coords", curve, [-0.5, 0, 1], ret=wanted),
        call("coords", curve, [0, 0.5 * unit, 0.85 * unit, unit], input=along),
        call("round", call("auc", curve, **part), 9),
        call("ci.auc", curve, **some(rng, 0.4, conf_level=0.9)),
        call("round", call("ci.auc", curve, method="bootstrap", boot_n=20, **interval), 9),
        NEXT_RANDOM_NUMBER,
    ]
