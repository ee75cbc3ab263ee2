"""Gower's dissimilarities, and hierarchies by joining and by splitting, on data without ties."""

import pandas as pd

from tests.generators.labelled import some
from tests.harness.literals import assign, call, same


def generate(rng):
    rows = int(rng.choice([4, 9, 20]))
    x = pd.DataFrame(rng.normal(size=(rows, 3)).round(4), columns=list("abc"))
    if rng.random() < 0.4:
        x["g"] = pd.Categorical(rng.choice(list("uvw"), rows), ordered=bool(rng.integers(2)))
        x["t"] = rng.random(rows) < 0.5
        x.loc[1, "a"] = float("nan")
        statements, source, options = [same("summary(daisy(x))")], "daisy(x)", {}
    else:
        statements, source, options = [], "x", some(rng, 0.3, metric="manhattan", stand=True)
    function = str(rng.choice(["agnes", "diana"]))
    if function == "agnes":
        options["method"] = str(rng.choice(["average", "single", "complete", "ward", "weighted"]))
    fit = assign("fit", call(function, same(source), **options))
    return [assign("x", x), *statements, fit, same("fit"), same("cutree(fit, 3)")]
