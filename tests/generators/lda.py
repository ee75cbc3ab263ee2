"""lda in both forms: the printout with its signs, predictions and leave-one-out."""

import numpy as np
import pandas as pd

from tests.generators import labelled
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    return analysis(rng, "lda", least=2)


def analysis(rng, function, least):
    """A case for `lda` or `qda`, in which every class has at least `least` rows."""
    y = labelled.classes(rng, int(rng.choice([30, 60, 120])), least)
    x = labelled.measurements(rng, y, int(rng.integers(1, 6)), scales=[1, 1, 1, 1e-2, 1e6])
    prior = rng.multinomial(20 - len(y.categories), rng.dirichlet(np.ones(len(y.categories))))
    options = labelled.some(rng, 0.3, prior=(prior + 1) / 20, method="mle")
    if rng.random() < 0.6:
        x = labelled.with_factor(rng, x) if rng.random() < 0.4 else x
        data = [assign("d", labelled.with_gaps(rng, x, rng.choice([0, 0, 1])).assign(y=y))]
        arguments, new = [Twin("y ~ .", '"y ~ ."'), same("d")], "head(na_omit(d), 20)"
    else:
        data = [assign("d", x), assign("y", y)]
        arguments, new = [same("d"), same("y")], "head(d, 20)"
    if function == "qda" and is_singular(x, y):
        return [*data, call(function, *arguments, **options)]
    return [
        *data,
        assign("fit", call(function, *arguments, **options)),
        same("fit"),
        assign("p", Twin(f"predict(fit, {new.replace('_', '.')})", f"predict(fit, {new})")),
        Twin("p$class", "p.class_"),
        Twin("round(head(p$posterior), 8)", "round(head(p.posterior), 8)"),
        Twin("head(p$x)", "head(p.x)") if function == "lda" else Twin("fit$ldet", "fit.ldet"),
        assign("loo", call(function, *arguments, **options, CV=True)),
        Twin("loo$class", "loo.class_"),
        Twin("round(head(loo$posterior), 8)", "round(head(loo.posterior), 8)"),
        labelled.NEXT_RANDOM_NUMBER,
    ]


def is_singular(x, y):
    """Whether some class has linearly dependent columns, so that `qda` must refuse."""
    columns = pd.get_dummies(x, drop_first=True).assign(intercept=1).astype(float)
    columns /= columns.abs().max().clip(lower=1e-300)
    return any(np.linalg.matrix_rank(rows) < rows.shape[1] for _, rows in columns.groupby(y))
