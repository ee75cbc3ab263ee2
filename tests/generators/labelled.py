"""Awkward labelled data for the classifiers' generators: ties, duplicates, NA and odd scales."""

import numpy as np
import pandas as pd

from tests.harness.literals import same

NEXT_RANDOM_NUMBER = same("runif(1)")


def classes(rng, rows, least=1):
    """Two to five classes of uneven size, each with at least `least` rows."""
    count = int(rng.integers(2, min(5, rows // least) + 1))
    others = rng.choice(count, rows - count * least, p=rng.dirichlet(np.full(count, 1.5)))
    codes = rng.permutation(np.concatenate([np.arange(count).repeat(least), others]))
    return pd.Categorical.from_codes(codes, ["a", "B", "c", "long name", "e"][:count])


def measurements(rng, y, columns, scales=(1,)):
    """Correlated columns whose means depend on the class, often rounded so that ties abound."""
    mixing = np.eye(columns) + rng.normal(size=(columns, columns)) / 3
    centres = rng.normal(size=(len(y.categories), columns)) * rng.choice([0.3, 1, 4])
    x = (centres[y.codes] + rng.normal(size=(len(y), columns))) @ mixing
    x = x.round(rng.choice([0, 1, 1, 2, 4])) + 0.0
    if rng.random() < 0.3:
        x[rng.integers(len(x), size=3)] = x[rng.integers(len(x))]
    return pd.DataFrame(x * rng.choice(scales, columns), columns=[f"x{j}" for j in range(columns)])


def with_factor(rng, frame, name="f"):
    codes = rng.permutation(np.arange(len(frame)) % rng.integers(2, 4))
    return frame.assign(**{name: pd.Categorical(np.array(["u", "v", "w"])[codes])})


def with_gaps(rng, frame, count):
    frame = frame.copy()
    for _ in range(count):
        frame.iloc[rng.integers(len(frame)), rng.integers(frame.shape[1])] = np.nan
    return frame


def some(rng, chance, **options):
    """Each option, with the given chance."""
    return {name: value for name, value in options.items() if rng.random() < chance}
