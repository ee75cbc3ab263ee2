"""A boosted model, with R's components."""

import dataclasses
from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.base import quantile
from rstyle.base.arguments import count, text_vector, wrong_type
from rstyle.errors import RError
from rstyle.format.nan import mark_undefined
from rstyle.formulas.model_terms import Terms
from rstyle.models.core import Fit, ModelData
from rstyle.models.gbm.settings import Coding, Settings
from rstyle.models.gbm.storage import level_splits, tree_table
from rstyle.models.gbm.training import CrossValidation, train
from rstyle.numerics.gbm.boosting import Boosted, staged_predictions
from rstyle.numerics.gbm.growth import OUT_OF_BAG, TRAINING, VALIDATION
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import NumberLike

_ALWAYS = """initF fit train.error valid.error oobag.improve trees c.splits bag.fraction
    distribution interaction.depth n.minobsinnode num.classes n.trees nTrain train.fraction
    response.name shrinkage var.levels var.monotone var.names var.type verbose"""


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class GbmFit(Fit):
    """What `gbm` returns. R's components are built from the trees when they are read."""

    coding: Coding
    settings: Settings
    nTrain: int
    initF: float
    boosted: Boosted
    validation: CrossValidation | None = None
    keeps_data: bool
    verbose: bool

    r_class = "gbm"
    num_classes = 1

    def component_names(self) -> tuple[str, ...]:
        by_formula, is_validated = self.terms is not None, self.validation is not None
        present = {"data": self.keeps_data, "Terms": by_formula, "cv.error": is_validated}
        present |= {"cv.folds": by_formula, "call": by_formula, "cv.fitted": is_validated}
        return (*_ALWAYS.split(), *(name for name, is_present in present.items() if is_present))

    def refit(self, training: ModelData) -> Self:
        coding, settings = Coding.of(training), self.settings
        signs = dict(zip(self.var_names, settings.monotone))
        monotone = np.array([signs.get(predictor.name, 0) for predictor in coding.used], np.int64)
        settings = settings._replace(monotone=monotone)
        rows = len(training) * self.nTrain // len(self.training)
        start, boosted = train(training, rows, coding, settings)
        return dataclasses.replace(
            self,
            training=training,
            coding=coding,
            settings=settings,
            nTrain=rows,
            initF=start,
            boosted=boosted,
            validation=None,
        )

    def predict_response(self, cases: ModelData) -> Vector:
        link = self.link(cases, np.array([self.best_count()[0]]))[:, 0]
        return Vector(self.inverse_link(link if cases.offset is None else link + cases.offset))

    def link(self, cases: ModelData, counts: np.ndarray) -> np.ndarray:
        """Cases by `counts`: the fit after so many trees, without any offset."""
        return staged_predictions(self.boosted.trees, self.coding.values(cases), self.initF, counts)

    @np.errstate(over="ignore")
    def inverse_link(self, link: np.ndarray) -> np.ndarray:
        """Fits on the scale of the response."""
        name = self.settings.distribution
        if name in ("bernoulli", "adaboost"):
            return 1 / (1 + np.exp(-link * (2 if name == "adaboost" else 1)))
        return np.exp(link) if name == "poisson" else link

    def best_count(self) -> tuple[int, str]:
        """How many trees to use, and what says so: "test" rows, "cv", or "" for all of them."""
        if self.nTrain < len(self.training):
            return int(self.valid_error.values.argmin()) + 1, "test"
        if self.validation is not None:
            return int(self.validation.errors.argmin()) + 1, "cv"
        return self.n_trees, ""

    def read_count(self, n_trees: NumberLike | None) -> int:
        """An argument that counts some of the trees; by default, all."""
        wanted = self.n_trees if n_trees is None else count(n_trees, "n_trees", least=1)
        if wanted > self.n_trees:
            raise RError(f"'n_trees' is {wanted}, but the model has only {self.n_trees} trees")
        return wanted

    @property
    def fit(self) -> Vector:
        """Each row's fit, on the scale of the link."""
        return Vector(self.boosted.fit.copy())

    @property
    def train_error(self) -> Vector:
        """After each tree, the mean deviance of the training rows."""
        return self._errors(TRAINING)

    @property
    def valid_error(self) -> Vector:
        """The same for the rows that `train_fraction` left."""
        return self._errors(VALIDATION)

    @property
    def oobag_improve(self) -> Vector:
        """How far each tree lowered the loss of the rows that it did not see."""
        return self._errors(OUT_OF_BAG)

    @property
    def trees(self) -> RList:
        """For each tree, the columns of `pretty_gbm_tree`."""
        tables = (tree_table(self.boosted, tree) for tree in range(self.n_trees))
        return RList(RList(table.values()) for table in tables)

    @property
    def c_splits(self) -> RList:
        """For each split on a factor, whether each level goes left (-1) or right (1)."""
        return level_splits(self.boosted)

    @property
    def bag_fraction(self) -> float:
        return self.settings.bag_fraction

    @property
    def distribution(self) -> RList:
        return RList({"name": self.settings.distribution})

    @property
    def interaction_depth(self) -> int:
        return self.settings.splits

    @property
    def n_minobsinnode(self) -> int:
        return self.settings.least

    @property
    def n_trees(self) -> int:
        return self.settings.trees

    @property
    def train_fraction(self) -> float:
        return self.nTrain / len(self.training)

    @property
    def response_name(self) -> str:
        return "y" if self.terms is None else str(self.terms.response)

    @property
    def shrinkage(self) -> float:
        return self.settings.shrinkage

    @property
    def var_levels(self) -> RList:
        """Each predictor's levels, or its deciles."""
        deciles = np.arange(11) / 10
        return RList(
            text_vector(p.levels) if p.levels else quantile(values, deciles, na_rm=True)
            for p, values in zip(self.coding.used, self.coding.values(self.training))
        )

    @property
    def var_monotone(self) -> Vector:
        return Vector(self.settings.monotone.astype(np.float64))

    @property
    def var_names(self) -> Vector:
        return text_vector(predictor.name for predictor in self.coding.used)

    @property
    def var_type(self) -> Vector:
        """Each unordered factor's number of levels, and 0 for the other predictors."""
        return Vector(self.coding.levels.astype(np.float64))

    @property
    def data(self) -> RList:
        """The response, the predictors as one vector, their orders, any offset and the weights."""
        sample = self.settings.sample(self.training, self.coding, self.nTrain)
        offset = np.full(1, np.nan) if self.training.offset is None else sample.offset
        columns: dict[str, object] = {"y": Vector(sample.y), "x": Vector(sample.x.ravel())}
        columns |= {"x.order": Matrix(sample.orders.T.astype(np.float64)), "offset": Vector(offset)}
        return RList(columns | {"w": Vector(sample.weights)})

    @property
    def Terms(self) -> Terms | None:
        return self.terms

    @property
    def cv_error(self) -> Vector | None:
        """After each tree, the mean deviance of the held-out rows."""
        return None if self.validation is None else Vector(self.validation.errors.copy())

    @property
    def cv_folds(self) -> int:
        return 0 if self.validation is None else self.validation.folds

    @property
    def cv_fitted(self) -> Vector | None:
        """Each row's fit when it was held out, with the best number of trees."""
        return None if self.validation is None else Vector(self.validation.fitted.copy())

    def _errors(self, column: int) -> Vector:
        return Vector(mark_undefined(self.boosted.records.errors[:, column].copy()))


def as_gbm(x: object, argument: str = "object") -> GbmFit:
    """`x`, if it is a boosted model."""
    if not isinstance(x, GbmFit):
        raise wrong_type(x, argument, "a model from gbm()")
    return x
