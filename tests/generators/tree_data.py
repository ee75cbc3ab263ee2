"""Random data for the tree learners: ties, repeated rows, factors and rare classes."""

import numpy as np
import pandas as pd

from tests.harness.literals import Twin, assign, same

FORMULA = Twin("y ~ .", '"y ~ ."')


def random_data(rng, rows, classes, most_levels=7):
    """Predictors `x1`, `x2`... and a response `y`, which is numeric if there are no `classes`."""
    width = rng.integers(3, 8)
    data = pd.DataFrame({f"x{j}": _predictor(rng, rows, most_levels) for j in range(1, width)})
    signal = rng.normal(size=rows)
    for _, column in list(data.items())[:3]:
        values = column.cat.codes % 3 if column.dtype == "category" else column
        signal += rng.normal() * (values - values.mean()).to_numpy() / (values.std() or 1)
    if not classes:
        return data.assign(y=signal.round(rng.choice([1, 2, 4])))
    edges = np.quantile(signal, np.sort(rng.uniform(0.1, 0.9, classes - 1)))
    labels = rng.permutation(list("ABCDEF"[:classes]))
    return data.assign(y=pd.Categorical(labels[np.searchsorted(edges, signal)]))


def with_gaps(rng, data, share):
    """NA anywhere but in the first row, so that each column keeps its type."""
    gaps = rng.random(data.shape) < share * rng.random(data.shape[1])
    gaps[0] = False
    return data.reset_index(drop=True).mask(gaps)


def some_of(rng, choices, chance=0.25):
    """A random value for each of some of the arguments."""
    picked = {name: values for name, values in choices.items() if rng.random() < chance}
    return {name: values[rng.integers(len(values))] for name, values in picked.items()}


def as_variables(options):
    """Statements that store the options, so that calls stay short, and the arguments to use."""
    statements = [assign(f"my_{name}", value) for name, value in options.items()]
    return statements, {name: same(f"my_{name}") for name in options}


def part(name, *components):
    """`name$component`."""
    return Twin("$".join([name, *components]), name + "".join(f'["{c}"]' for c in components))


def _predictor(rng, rows, most_levels):
    kind = rng.choice(["smooth", "smooth", "rounded", "counts", "factor", "ordered"])
    if kind in ("factor", "ordered"):
        levels = list("abcdefghijklmnop"[: rng.integers(2, most_levels + 1)])
        chosen = rng.choice(levels, rows, p=rng.dirichlet(np.full(len(levels), 2)))
        return pd.Categorical(chosen, levels, ordered=kind == "ordered")
    if kind == "counts":
        return rng.poisson(rng.choice([0.7, 4]), rows).astype(float)
    return rng.normal(size=rows).round(1 if kind == "rounded" else 4)
