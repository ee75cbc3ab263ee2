"""caret's confusionMatrix, for two classes and for more. R needs the caret package."""

import numpy as np
import pandas as pd

from tests.generators.labelled import classes, some
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    truth = classes(rng, int(rng.choice([6, 30, 150])))
    levels = truth.categories
    guesses = rng.integers(len(levels), size=len(truth))
    codes = np.where(rng.random(len(truth)) < rng.choice([0.3, 0.8, 1]), truth.codes, guesses)
    options = some(rng, 0.5, mode=str(rng.choice(["everything", "prec_recall"])))
    if len(levels) == 2:
        options |= some(rng, 0.4, positive=levels[1], prevalence=0.2)
    made = call("confusionMatrix", same("predicted"), same("truth"), **options)
    return [
        assign("truth", truth),
        assign("predicted", pd.Categorical.from_codes(codes, levels)),
        assign("result", Twin(f"caret::{made.r}", made.python)),
        same("result"),
        Twin("result$overall", "result.overall"),
    ]
