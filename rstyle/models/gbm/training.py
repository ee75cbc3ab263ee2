"""Boosting on some rows, and cross-validating it."""

import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.models.core import ModelData
from rstyle.models.core.folds import random_folds, splits
from rstyle.models.gbm.settings import Coding, Settings
from rstyle.numerics.gbm.boosting import Boosted, boost, staged_predictions
from rstyle.numerics.gbm.growth import VALIDATION
from rstyle.numerics.gbm.losses import starting_fit
from rstyle.numerics.parallel import in_threads
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.stream import Stream, stream


class CrossValidation(NamedTuple):
    """The held-out deviance after each tree, and the held-out fits at the best of those."""

    folds: int
    errors: np.ndarray
    fitted: np.ndarray


def train(
    cases: ModelData,
    rows: int,
    coding: Coding,
    settings: Settings,
    source: Stream = stream,
    trace: Callable[[int, np.ndarray], None] | None = None,
    abandoned: threading.Event | None = None,
) -> tuple[float, Boosted]:
    """The starting constant and the trees for the first `rows` cases; the rest validate them."""
    rules, sample = settings.rules(rows), settings.sample(cases, coding, rows)
    start = starting_fit(rules.loss, sample.y[:rows], sample.weights[:rows], sample.offset[:rows])
    return start, boost(
        sample, coding.levels, rules, settings.trees, start, source, trace, abandoned
    )


def cross_validate_trees(
    cases: ModelData, coding: Coding, settings: Settings, count: int, stratify: bool, serial: bool
) -> CrossValidation:
    """Each fold has its own seed. As in R, a `serial` run leaves the stream as the last did."""
    settings.rules(len(cases) + len(cases) // -count)
    folds = _folds(settings.response(cases), count, stratify)
    seeds = np.trunc(stream.uniforms(count) * (2**32 - 1) - (2**31 - 1)).astype(int).tolist()
    parts, abandoned = list(splits(folds)), threading.Event()

    def fit_fold(fold: int) -> tuple[float, Boosted]:
        if serial:
            print(f"CV: {fold + 1} ")
        source, (kept, held_out) = stream if serial else Stream(), parts[fold]
        source.seed(seeds[fold])
        ordered = cases.take(np.concatenate([kept, held_out]))
        return train(ordered, len(kept), coding, settings, source, abandoned=abandoned)

    numbers = range(count)
    running = map(fit_fold, numbers) if serial else in_threads(fit_fold, numbers, abandoned)
    fits = list(with_progress(running, "folds", count))
    errors = np.array([boosted.records.errors[:, VALIDATION] for _, boosted in fits])
    errors = np.bincount(folds)[1:] @ errors / len(cases)
    x, fitted, best = coding.values(cases), np.empty(len(cases)), np.array([errors.argmin() + 1])
    for (start, boosted), (_, held_out) in zip(fits, parts):
        fitted[held_out] = staged_predictions(boosted.trees, x[:, held_out], start, best)[:, 0]
    return CrossValidation(count, errors, fitted)


def _folds(y: np.ndarray, count: int, stratify: bool) -> np.ndarray:
    if not stratify:
        return random_folds(len(y), count)
    folds = np.empty(len(y), np.intp)
    for members in (y == 0, y == 1):
        if members.sum() < count:
            raise RError(f"The smallest class has only {members.sum()} rows: use fewer 'cv_folds'")
        folds[members] = random_folds(int(members.sum()), count)
    return folds
