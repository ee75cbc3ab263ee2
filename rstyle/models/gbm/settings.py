"""The arguments of `gbm` that shape its trees, and its data as the trees read it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, doubles, number, string
from rstyle.errors import RError, did_you_mean, warn
from rstyle.models.core import ModelData
from rstyle.models.trees.predictors import (
    Predictor,
    predictor_values,
    predictors_of,
    require_few_levels,
    require_room,
    unordered_levels,
)
from rstyle.numerics.gbm import losses
from rstyle.numerics.gbm.records import Rules, Sample
from rstyle.numerics.trees.sorted_columns import sorted_columns
from rstyle.objects import Factor, RList, as_r
from rstyle.typing import ListLike, NumberLike, TextLike, VectorLike

LOSSES = {
    "gaussian": losses.GAUSSIAN,
    "bernoulli": losses.BERNOULLI,
    "poisson": losses.POISSON,
    "adaboost": losses.ADABOOST,
}
_MOST_LEVELS, _MOST_SPLITS = 1024, 49
_BYTES_PER_NODE = 80


class Coding(NamedTuple):
    """The predictors with only the levels that the data has. Any other level counts as missing."""

    given: list[Predictor]
    used: list[Predictor]

    @classmethod
    def of(cls, training: ModelData) -> "Coding":
        given, used = predictors_of(training), []
        for j, values in enumerate(predictor_values(training, given)):
            name, levels, is_ordered = given[j]
            if np.isnan(values).all():
                raise RError(f"variable {j + 1}: {name} has only missing values; leave it out")
            if np.nanmin(values) == np.nanmax(values):
                warn(f"variable {j + 1}: {name} has no variation.")
            codes = np.unique(values[~np.isnan(values)]) - is_ordered if levels else ()
            used.append(Predictor(name, [levels[int(code)] for code in codes], is_ordered))
        require_few_levels(used, _MOST_LEVELS, "gbm")
        return cls(given, used)

    @property
    def levels(self) -> np.ndarray:
        return unordered_levels(self.used)

    def values(self, cases: ModelData) -> np.ndarray:
        """Predictors by rows. All levels count from 0."""
        x = predictor_values(cases, self.given)
        for values, given, used in zip(x, self.given, self.used):
            if given.levels:
                code_of = {level: code for code, level in enumerate(used.levels)}
                codes = np.array([*(code_of.get(level, np.nan) for level in given.levels), np.nan])
                values[:] = codes[np.nan_to_num(values - given.ordered, nan=-1).astype(np.intp)]
        return x


class Settings(NamedTuple):
    """How to boost."""

    distribution: str
    monotone: np.ndarray
    trees: int
    splits: int
    least: int
    shrinkage: float
    bag_fraction: float

    def rules(self, rows: int) -> Rules:
        """The rules for `rows` training rows."""
        if rows * self.bag_fraction <= 2 * self.least + 1:
            raise RError(
                "The data set is too small or the subsampling rate is too large: "
                f"{rows} rows times 'bag_fraction' must be above 2 * 'n_minobsinnode' + 1"
            )
        loss, size = LOSSES[self.distribution], math.floor(rows * self.bag_fraction)
        return Rules(loss, self.splits, self.least, self.shrinkage, size)

    def sample(self, cases: ModelData, coding: Coding, rows: int) -> Sample:
        """The sample whose first `rows` rows are for training."""
        x, y = coding.values(cases), self.response(cases)
        weights = cases.row_weights * len(y) / math.fsum(cases.row_weights)
        offset = np.zeros(len(y)) if cases.offset is None else cases.offset.copy()
        seen = y[:rows][weights[:rows] > 0]
        is_binary = self.distribution in ("bernoulli", "adaboost")
        if not len(seen) or (self.distribution != "gaussian" and seen.max() == 0):
            raise RError("the response is 0, or has no weight, in every training row")
        if is_binary and seen.min() == 1:
            raise RError("the response is 1 in every training row")
        return Sample(
            x, sorted_columns(x[:, :rows], coding.levels), self.monotone, y, weights, offset
        )

    def response(self, cases: ModelData) -> np.ndarray:
        """The response, if it suits the distribution."""
        is_binary = self.distribution in ("bernoulli", "adaboost")
        needs = f"{self.distribution.title()} requires the response to be"
        if is_binary and isinstance(cases.y, Factor):
            second = cases.y.levels[-1]
            raise RError(f'{needs} numeric in {{0,1}}; write it as as_numeric(y == "{second}")')
        if (
            cases.y is not None
            and not isinstance(cases.y, Factor)
            and pd.isna(cases.y.values).any()
        ):
            raise RError("Missing values are not allowed in the response; leave those rows out")
        y = cases.numeric_response().copy()
        if y.ndim > 1:
            raise RError("the response must be one column")
        if is_binary and not np.isin(y, [0, 1]).all():
            raise RError(f"{needs} numeric in {{0,1}}")
        if self.distribution == "poisson" and ((y < 0) | (y % 1 != 0)).any():
            raise RError(f"{needs} a count")
        return y


def read_settings(
    predictors: Sequence[Predictor],
    distribution: TextLike | ListLike,
    var_monotone: VectorLike | None,
    n_trees: NumberLike,
    interaction_depth: NumberLike,
    n_minobsinnode: NumberLike,
    shrinkage: NumberLike,
    bag_fraction: NumberLike,
) -> Settings:
    """The settings, checked."""
    settings = Settings(
        distribution=_read_distribution(distribution),
        monotone=_read_monotone(var_monotone, len(predictors)),
        trees=count(n_trees, "n_trees", least=1),
        splits=count(interaction_depth, "interaction_depth", least=1),
        least=count(n_minobsinnode, "n_minobsinnode"),
        shrinkage=number(shrinkage, "shrinkage"),
        bag_fraction=number(bag_fraction, "bag_fraction"),
    )
    if settings.splits > _MOST_SPLITS:
        raise RError(f"'interaction_depth' must be at most {_MOST_SPLITS}")
    if settings.shrinkage < 0 or not 0 < settings.bag_fraction <= 1:
        raise RError("'shrinkage' must not be negative, and 'bag_fraction' must be in (0, 1]")
    per_tree = (3 * settings.splits + 1) * (_BYTES_PER_NODE + unordered_levels(predictors).max())
    require_room(settings.trees * float(per_tree), "these trees", "lower 'n_trees'")
    return settings


def guess_distribution(training: ModelData) -> str:
    """As R guesses it, aloud."""
    y = training.y
    values = y.codes if isinstance(y, Factor) else training.numeric_response()
    is_binary = len(np.unique(values)) == 2
    name = "bernoulli" if is_binary else "multinomial" if isinstance(y, Factor) else "gaussian"
    print(f"Distribution not specified, assuming {name} ...")
    return name


def _read_distribution(given: TextLike | ListLike) -> str:
    listed = as_r(given)
    name = string(listed["name"] if isinstance(listed, RList) else given, "distribution")
    if name not in LOSSES:
        hint = did_you_mean(name, LOSSES) or f"; there are {', '.join(LOSSES)}"
        raise RError(f"Distribution {name} is not supported{hint}")
    return name


def _read_monotone(given: VectorLike | None, variables: int) -> np.ndarray:
    signs = np.zeros(variables) if given is None else doubles(given, "var_monotone")
    if len(signs) != variables or not np.isin(signs, [-1, 0, 1]).all():
        raise RError(f"'var_monotone' must be -1, 0 or 1 for each of the {variables} predictors")
    return signs.astype(np.int64)
