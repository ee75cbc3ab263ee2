"""rcorr, cancor, ls.diag, ls.print, kde2d and vcovCL on random columns."""

import pandas as pd

from tests.generators.regression_tests import FIT, pick
from tests.harness.literals import Twin, assign, call, same


def generate(rng):
    rows = int(rng.integers(14, 25))
    values = (rng.normal(size=(rows, 5)) + rng.normal(size=(rows, 1))).round(2)
    case = pick(rng, _rcorr, _cancor, _least_squares, _kde2d, _clustered)
    return case(rng, pd.DataFrame(values, columns=list("abcde")))


def _with_gaps(rng, d):
    return d.mask(rng.random(d.shape) < pick(rng, 0, 0.03))


def _rcorr(rng, d):
    x = call("as.matrix", _with_gaps(rng, d.round(pick(rng, 0, 2))))
    return [call("rcorr", x, type=pick(rng, "pearson", "spearman"))]


def _cancor(rng, d):
    split = rng.integers(1, 5)
    centre = pick(rng, True, False, rng.normal(size=split).round(1))
    return [call("cancor", d.iloc[:, :split], d.iloc[:, split:], xcenter=centre)]


def _least_squares(rng, d):
    d = _with_gaps(rng, d)
    # R's ls.print fails for a weighted fit that has dropped rows.
    is_weighted = d.notna().all(axis=None) and rng.random() < 0.5
    x = pick(rng, d.a, call("as.matrix", d[["a", "b", "c"]]))
    weights = {"wt": rng.integers(1, 6, len(d)).astype(float)} if is_weighted else {}
    fit = call("lsfit", x, d.e, intercept=rng.random() < 0.7, **weights)
    return [assign("fit", fit), call("ls.diag", FIT), call("ls.print", FIT, pick(rng, 3, 4))]


def _kde2d(rng, d):
    options = pick(rng, {}, {"h": 2}, {"h": [1, 3]}, {"lims": [-2, 2, -1, 3]})
    return [call("kde2d", d.a, d.b, n=pick(rng, 4, [3, 5]), **options)]


def _clustered(rng, d):
    groups = rng.integers(1, 5, (2, len(d)))
    d = _with_gaps(rng, d).assign(g=groups[0], h=groups[1], y=rng.poisson(3, len(d)))
    options = pick(rng, {}, {"weights": rng.integers(1, 4, len(d))})
    model, family = pick(rng, ("lm", {}), ("glm", {"family": "poisson"}))
    fit = call(model, _formula("y ~ a + b"), data=same("d"), **family, **options)
    cluster = pick(rng, None, _formula("~ g"), _formula("~ g + h"), d.g, d[["g", "h"]])
    asked = pick(rng, {}, {"type": "HC0"}, {"type": "HC1"}, {"cadjust": False})
    return [assign("d", d), assign("fit", fit), call("vcovCL", FIT, cluster, **asked)]


def _formula(text):
    return Twin(text, f'"{text}"')
