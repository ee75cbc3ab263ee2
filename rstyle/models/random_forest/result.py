"""A fitted forest, with R's components."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from rstyle.base.arguments import text_vector, wrong_type
from rstyle.errors import RError
from rstyle.format.nan import mark_undefined
from rstyle.models.core import Fit, FormulaData, ModelData
from rstyle.models.random_forest.assessment import OUT_OF_BAG, TEST, Assessment, labelled
from rstyle.models.random_forest.growing import Extras, grow
from rstyle.models.random_forest.settings import Settings
from rstyle.models.random_forest.storage import forest_list
from rstyle.models.trees.predictors import Predictor, predictor_values, predictors_of
from rstyle.numerics.random_forest import predictions
from rstyle.numerics.random_forest.forest import Forest
from rstyle.numerics.trees.ensemble import Ensemble
from rstyle.objects import Factor, Matrix, RList, Vector
from rstyle.objects.labels import row_numbers

_FOR_CLASSES = ("predicted", "err.rate", "confusion", "votes", "oob.times", "classes")
_FOR_NUMBERS = ("predicted", "mse", "rsq", "oob.times")
_FOR_BOTH = ("importance", "importanceSD", "localImportance", "proximity", "ntree", "mtry")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ForestFit(Fit):
    """What `randomForest` returns. R's components are built from the forest when they are read."""

    predictors: list[Predictor]
    settings: Settings
    extras: Extras
    grown: Forest
    mtry: int
    numbers_rows: bool  # whether rows without labels are known by their numbers, as in a frame

    @property
    def r_class(self) -> list[str]:
        return ["randomForest.formula"] * (self.terms is not None) + ["randomForest"]

    def component_names(self) -> tuple[str, ...]:
        own = (*_FOR_CLASSES, *_FOR_BOTH) if self.levels else (*_FOR_NUMBERS, *_FOR_BOTH)
        names = ["call", "type", *own, "forest", *["coefs"] * (not self.levels)]
        names += ["y", "test", "inbag", *["terms"] * (self.terms is not None)]
        return (*names, *["na.action"] * (self.training.omitted is not None))

    def refit(self, training: ModelData) -> Self:
        settings, predictors = self.settings, predictors_of(training)
        if "strata" in self.call.arguments:
            raise RError("a forest with 'strata' cannot be grown again on other rows")
        if settings.sampsize is not None:
            sizes = np.maximum(settings.sampsize * len(training) // len(self.training), 1)
            if len(sizes) > 1:
                sizes = np.minimum(sizes, np.bincount(training.classes.codes, None, len(sizes)))
            settings = settings._replace(sampsize=sizes)
        known = {predictor.name: predictor for predictor in self.predictors}
        predictors = [known.get(predictor.name, predictor) for predictor in predictors]
        grown, rules = grow(training, predictors, settings, None, Extras())
        return dataclasses.replace(
            self,
            training=training,
            predictors=predictors,
            settings=settings,
            extras=Extras(),
            grown=grown,
            mtry=rules.mtry,
        )

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        x, is_complete = self.complete_values(cases)
        if not self.levels:
            return Vector(spread_over(predictions.mean_predictions(self.trees, x), is_complete))
        votes = predictions.count_votes(self.trees, x, len(self.levels))
        winners = predictions.winning_classes(votes, self.ntree, self.settings.cutoff)
        return labelled(spread_over(winners, is_complete), self.levels, None)

    def complete_values(self, cases: ModelData) -> tuple[np.ndarray, np.ndarray]:
        """The predictors of those cases that have no NA, and which they are."""
        x = predictor_values(cases, self.predictors)
        is_complete = ~np.isnan(x).any(axis=0)
        return x if is_complete.all() else x[:, is_complete], is_complete

    @cached_property
    def levels(self) -> list[str]:
        """The classes; there are none in regression."""
        return self.training.levels

    @property
    def trees(self) -> Ensemble:
        """The trees, if they were kept."""
        if self.grown.trees is None:
            raise RError("No forest component in the object: fit it with keep_forest=True")
        return self.grown.trees

    @property
    def variable_names(self) -> list[str]:
        """The predictors' names; the columns of a matrix without any are numbered."""
        if isinstance(self.training, FormulaData) or self.training.x.names:
            return [predictor.name for predictor in self.predictors]
        return [str(j + 1) for j in range(len(self.predictors))]

    @property
    def type(self) -> str:
        """The kind of forest: classification or regression."""
        return "classification" if self.levels else "regression"

    @property
    def predicted(self) -> Factor | Vector:
        """Each row's prediction by the trees that did not draw it."""
        return self._out_of_bag.predicted()

    @property
    def err_rate(self) -> Matrix:
        """After each tree, the out-of-bag error rate: overall and for each class."""
        return self._out_of_bag.error_rates()

    @property
    def confusion(self) -> Matrix:
        """True classes by out-of-bag predictions, with each class's error rate."""
        return self._out_of_bag.confusion()

    @property
    def votes(self) -> Matrix:
        """Each row's out-of-bag votes."""
        return self._out_of_bag.votes()

    @property
    def mse(self) -> Vector:
        """After each tree, the out-of-bag mean squared error."""
        return self._out_of_bag.mse()

    @property
    def rsq(self) -> Vector:
        """After each tree, the share of the variance that is explained."""
        return self._out_of_bag.rsq()

    @property
    def oob_times(self) -> Vector:
        """How many trees did not draw each row."""
        times = self.grown.voters[self._out_of_bag.span]
        return Vector(times.astype(np.float64 if self.levels else np.int64))

    @property
    def classes(self) -> Vector:
        """The response's levels."""
        return text_vector(self.levels)

    @property
    def importance(self) -> Matrix:
        """Each variable's unscaled measures; see `importance`."""
        rises, titles = self._permutation_columns(0)
        titles.append("MeanDecreaseGini" if self.levels else "IncNodePurity")
        values = np.column_stack([rises, self.grown.purity])
        return Matrix(values, dimnames=[self.variable_names, titles])

    @property
    def importanceSD(self) -> Matrix | Vector | None:
        """The standard errors of the measures by permutation."""
        errors, titles = self._permutation_columns(1)
        if len(titles) == 1:
            return Vector(errors[:, 0], names=self.variable_names)
        return Matrix(errors, dimnames=[self.variable_names, titles]) if titles else None

    @property
    def localImportance(self) -> Matrix | None:
        """Variables by rows: the rise in each row's error when the variable is permuted."""
        if self.grown.permutations is None or not self.extras.local_importance:
            return None
        with np.errstate(invalid="ignore"):
            rises = self.grown.permutations.by_row / self.oob_times.values
        return Matrix(mark_undefined(rises), dimnames=[self.variable_names, self._out_of_bag.names])

    @cached_property
    def proximity(self) -> Matrix | None:
        """For each pair of rows, the share of trees in which they are in one leaf."""
        if not self.extras.proximity:
            return None
        return self._out_of_bag.proximity(self.extras.oob_proximity)

    @property
    def ntree(self) -> int:
        """The number of trees."""
        return self.settings.ntree

    @property
    def forest(self) -> RList | None:
        """The trees, in R's arrays. `getTree` is easier to read."""
        if self.grown.trees is None:
            return None
        weights = self.settings.class_weights(self.training)
        return forest_list(self.trees, self.predictors, weights, self.settings.cutoff)

    @property
    def coefs(self) -> None:
        """R's correction for bias, which is never made."""

    @property
    def y(self) -> Factor | Vector:
        """The response."""
        names = None if self.terms is None else self.training.rows
        return labelled(self._out_of_bag.observed(), self.levels, names)

    @property
    def test(self) -> RList | None:
        """The same results for `xtest`, by all the trees."""
        if self.extras.test is None:
            return None
        test = self._assessment(self.extras.test, TEST)
        proximity = test.proximity_to_all(self._out_of_bag.names) if self.extras.proximity else None
        return RList(test.results() | {"proximity": proximity})

    @property
    def inbag(self) -> Matrix | None:
        """Rows by trees: how often each was drawn."""
        if not self.extras.keep_inbag:
            return None
        return Matrix(self.grown.in_bag.T.astype(np.int64), dimnames=[self._out_of_bag.names, None])

    @cached_property
    def _out_of_bag(self) -> Assessment:
        return self._assessment(self.training, OUT_OF_BAG)

    def _assessment(self, cases: ModelData, side: int) -> Assessment:
        names = row_numbers(len(cases)) if cases.rows is None and self.numbers_rows else cases.rows
        return Assessment(self.grown, side, cases, names, self.levels, self.extras.norm_votes)

    def _permutation_columns(self, which: int) -> tuple[np.ndarray, list[str]]:
        if self.grown.permutations is None:
            return np.zeros((len(self.predictors), 0)), []
        titles = [*self.levels, "MeanDecreaseAccuracy" if self.levels else "%IncMSE"]
        return self.grown.permutations.means_and_errors()[which], titles


def spread_over(values: np.ndarray, is_complete: np.ndarray) -> np.ndarray:
    """The results for complete rows in their places, with NaN for the rest."""
    whole = np.full((len(is_complete), *values.shape[1:]), np.nan)
    whole[is_complete] = values
    return whole


def as_forest(x: object, argument: str = "x") -> ForestFit:
    """`x`, if it is a fitted forest."""
    if not isinstance(x, ForestFit):
        raise wrong_type(x, argument, "a forest from randomForest()")
    return x
