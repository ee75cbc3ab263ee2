"""ROCR's measures, alone and against one another."""

import numpy as np

from rstyle.models.roc.measures import AT_EACH_CUTOFF
from tests.generators.proc import scored
from tests.harness.literals import Twin, assign, call, same

# R warns about the small counts of a chi-squared test.
PAIRED = sorted(set(AT_EACH_CUTOFF) - {"cutoff", "chisq", "sar"})
ALONE = [
    ("auc", {}),
    ("auc", {"fpr_stop": 0.3}),
    ("aucpr", {}),
    ("mxe", {}),
    ("rmse", {}),
    ("sar", {}),
    ("cal", {"window_size": 5}),
    ("f", {"alpha": 0.2}),
    ("cost", {"cost_fp": 3}),
]


def _slot(name):
    return call("round", Twin(f"found@{name}.values[[1]]", f"found.{name}_values[0]"), 9)


def generate(rng):
    y, scores = scored(rng)
    up, across = rng.choice([name for name in PAIRED if name != "cost"], 2).tolist()
    measure, options = ALONE[rng.integers(len(ALONE))]
    return [
        assign("scored", call("prediction", (1 / (1 + np.exp(-scores))).round(3), y)),
        assign("found", call("performance", same("scored"), up, across)),
        same("found"),
        *map(_slot, ("x", "y", "alpha")),
        assign("found", call("performance", same("scored"), measure, **options)),
        _slot("y"),
    ]
