"""The arguments of `randomForest` that shape its trees, checked and applied to some data."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import count, counts, number, numbers
from rstyle.errors import RError, warn
from rstyle.models.core import ModelData
from rstyle.numerics.random_forest.draws import chance_heap
from rstyle.numerics.random_forest.records import Bagging, Rules
from rstyle.objects import Factor, as_factor
from rstyle.objects.labels import label_texts
from rstyle.typing import NumberLike, VectorLike

_USUAL_SHARE = 0.632  # of the rows that a bootstrap sample holds


class Settings(NamedTuple):
    """How to grow a forest. None stands for a default that depends on the data."""

    ntree: int
    mtry: NumberLike | None
    replace: bool
    classwt: np.ndarray | None
    cutoff: np.ndarray  # empty in regression
    sampsize: np.ndarray | None
    nodesize: int
    maxnodes: int | None

    def bagging(self, training: ModelData, strata: Factor | None) -> Bagging:
        """How each tree's rows are drawn."""
        rows, sizes, weights = len(training), self.sampsize, training.weights
        if sizes is None:
            sizes = np.array([rows if self.replace else math.ceil(_USUAL_SHARE * rows)])
        if len(sizes) > 1:
            return self._stratified(training, training.y if strata is None else strata, sizes)
        if strata is not None:
            warn("'strata' has no effect unless 'sampsize' gives a size for each stratum")
        available = rows if weights is None or self.replace else np.count_nonzero(weights)
        if not 1 <= sizes[0] <= available:
            raise RError(f"sampsize too large or too small: it must be from 1 to {available}")
        chances = np.zeros(0) if weights is None else chance_heap(weights)
        return Bagging(np.arange(rows), np.array([0, rows]), sizes, self.replace, chances)

    def _stratified(self, training: ModelData, strata: object, sizes: np.ndarray) -> Bagging:
        if not len(self.cutoff):
            raise RError("sampsize should be of length one in regression")
        if training.weights is not None:
            raise RError("'weights' cannot be combined with a 'sampsize' for each stratum")
        groups = as_factor(strata)
        if len(groups) != len(training) or groups.codes.min() < 0:
            raise RError(f"'strata' must give a stratum for each of the {len(training)} rows")
        available = np.bincount(groups.codes, minlength=len(groups.levels))
        if len(sizes) != len(available):
            raise RError(f"sampsize has {len(sizes)} elements for {len(available)} strata")
        if (sizes > available).any() or not sizes.all():
            raise RError(
                "sampsize can not be larger than class frequency, or 0; the strata have "
                f"{', '.join(map(str, available))} rows"
            )
        members, starts = np.argsort(groups.codes, kind="stable"), np.append(0, available.cumsum())
        return Bagging(members, starts, sizes, self.replace, np.zeros(0))

    def rules(self, variables: int, drawn: int, permutations: int) -> Rules:
        """How each tree of `drawn` rows is grown."""
        usual = math.isqrt(variables) if len(self.cutoff) else max(variables // 3, 1)
        mtry = usual if self.mtry is None else number(self.mtry, "mtry")
        if not 1 <= mtry <= variables:
            warn(f"invalid mtry: reset to within valid range, 1 to {variables}")
        most = 2 * drawn + 1
        if self.maxnodes is not None:
            if 2 * self.maxnodes - 1 > most:
                warn("maxnodes exceeds its max value.")
            most = min(most, 2 * self.maxnodes - 1)
        return Rules(min(max(round(mtry), 1), variables), self.nodesize, most, permutations)

    def class_weights(self, training: ModelData) -> np.ndarray:
        """Each class's prior over its share of the rows."""
        if not len(self.cutoff):
            return np.zeros(0)
        sizes, rows = np.bincount(training.classes.codes, minlength=len(self.cutoff)), len(training)
        priors = sizes / rows if self.classwt is None else self.classwt / self.classwt.cumsum()[-1]
        return priors * rows / np.maximum(sizes, 1)


def read_settings(
    classes: list[str],
    ntree: NumberLike,
    mtry: NumberLike | None,
    replace: bool,
    classwt: VectorLike | None,
    cutoff: VectorLike | None,
    sampsize: VectorLike | None,
    nodesize: NumberLike | None,
    maxnodes: NumberLike | None,
) -> Settings:
    """The settings for a response with these `classes`, of which regression has none."""
    if not classes and (classwt is not None or cutoff is not None):
        warn("'classwt' and 'cutoff' have no effect in regression; make the response a factor")
    return Settings(
        ntree=count(ntree, "ntree", least=1),
        mtry=mtry,
        replace=replace,
        classwt=None if classwt is None or not classes else _by_class(classwt, classes, "classwt"),
        cutoff=read_cutoff(cutoff, classes) if classes else np.zeros(0),
        sampsize=None if sampsize is None else counts(sampsize, "sampsize").astype(np.int64),
        nodesize=(1 if classes else 5) if nodesize is None else count(nodesize, "nodesize", 1),
        maxnodes=None if maxnodes is None else count(maxnodes, "maxnodes", least=1),
    )


def read_cutoff(cutoff: VectorLike | None, classes: list[str]) -> np.ndarray:
    """The share of the votes against which each class's share is measured."""
    if cutoff is None:
        return np.full(len(classes), 1 / len(classes))
    shares = _by_class(cutoff, classes, "cutoff")
    if math.fsum(shares) > 1:
        raise RError("Incorrect cutoff specified: its sum must be at most 1")
    return shares


def _by_class(given: VectorLike, classes: list[str], argument: str) -> np.ndarray:
    vector = numbers(given, argument)
    values = vector.values.astype(np.float64)
    if len(values) != len(classes) or not ((values > 0) & np.isfinite(values)).all():
        raise RError(f"'{argument}' must have a positive number for each of {len(classes)} classes")
    if vector.names is None:
        return values
    names = label_texts(vector.names)
    if sorted(names) != sorted(classes):
        raise RError(f"the names of '{argument}' must be the classes: {', '.join(classes)}")
    return values[[names.index(name) for name in classes]]
