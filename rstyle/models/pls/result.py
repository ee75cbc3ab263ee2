"""A regression on components, with R's components."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.models.core import Call, Fit, FormulaData, ModelData
from rstyle.models.pls.loadings import Loadings
from rstyle.models.pls.segments import Segments
from rstyle.numerics.pls.fitting import Model, Recipe, Validation, cross_validate, fit_model
from rstyle.objects import Frame, Matrix, Positions, RList, Vector, as_vector
from rstyle.objects.labels import label_texts


def model_names(sizes: Iterable[int]) -> list[str]:
    """R's names for the models with so many components."""
    return [f"{size} comps" if size else "(Intercept)" for size in sizes]


def comp_names(numbers: Iterable[int]) -> list[str]:
    """R's names for single components."""
    return [f"Comp {number}" for number in numbers]


def response_of(data: ModelData) -> np.ndarray:
    """The response, with a column for each."""
    return data.numeric_response().reshape(len(data), -1)


def _rows_given(training: FormulaData) -> int:
    """R counts the rows outside the `subset` too."""
    data = training.frame.data
    if isinstance(data, pd.DataFrame):
        return len(data)
    return len((training.omitted or training).rows)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MvrFit(Fit):
    """The models with 1 to `ncomp` components. Coefficients are for the predictors as scaled."""

    r_class = "mvr"

    training: FormulaData
    recipe: Recipe
    solution: Model
    score_values: np.ndarray
    Xtotvar: float
    fit_time: float
    nobjOrig: int
    segments: Segments | None
    held_out: Validation | None
    extras: tuple[str, ...]

    @classmethod
    def of(
        cls,
        training: FormulaData,
        recipe: Recipe,
        call: Call,
        segments: Segments | None = None,
        jackknife: bool = False,
        extras: tuple[str, ...] = (),
    ) -> Self:
        """Fit the models, and cross-validate them if there are `segments`."""
        x, y = training.x.finite_array("data", "F"), response_of(training)
        if recipe.count < 1:
            raise RError(f"{len(x)} rows are too few to fit a component, or to validate one")
        started = time.perf_counter()
        solution = fit_model(x, y, recipe)
        seconds = time.perf_counter() - started
        if np.isinf(solution.scales).any():
            label = training.x.column_label(int(solution.scales.argmax()))
            raise RError(f"column {label} is constant, so it cannot be scaled to unit variance")
        held_out = (
            None if segments is None else cross_validate(x, y, segments.rows, recipe, jackknife)
        )
        return cls(
            call=call,
            training=training,
            recipe=recipe,
            solution=solution,
            score_values=solution.scores(x),
            Xtotvar=float(np.square((x - solution.x_means) / solution.scales).sum()),
            fit_time=seconds,
            nobjOrig=_rows_given(training),
            segments=segments,
            held_out=held_out,
            extras=extras,
        )

    def component_names(self) -> tuple[str, ...]:
        is_pls, has_weights = self.method != "svdpc", self.solution.parts.weights is not None
        return (
            *("coefficients", "scores", "loadings", *["loading.weights"] * has_weights),
            *(*["Yscores"] * is_pls, "Yloadings", "projection", "Xmeans", "Ymeans"),
            *("fitted.values", "residuals", "Xvar", "Xtotvar", "fit.time"),
            *["na.action"] * (self.training.omitted is not None),
            *("ncomp", "method", "center", *["scale"] * (self.recipe.scale is not False)),
            *(*["validation"] * (self.held_out is not None), "call", "terms", *self.extras),
            *("nobjOrig", "nobj"),
        )

    @property
    def predictor_names(self) -> list[str]:
        """A matrix that is the only term keeps its own names for its columns."""
        first, *others = self.training.variables.values()
        names = self.training.design.names
        if not others and isinstance(first, Matrix) and first.dimnames[1] is not None:
            own = label_texts(first.dimnames[1])
            return own if len(own) == len(names) else list(names)
        return list(names)

    @property
    def response_names(self) -> list[str]:
        y = self.training.y
        if not isinstance(y, Matrix):
            return [str(self.training.terms.response)]
        names = y.dimnames[1]
        return [f"Y{j + 1}" for j in range(y.shape[1])] if names is None else label_texts(names)

    @property
    def _each_component(self) -> list[str]:
        return comp_names(range(1, self.ncomp + 1))

    def _by_model(self, cells: np.ndarray, rows: object) -> Matrix:
        sizes = model_names(range(1, self.ncomp + 1))
        return Matrix(cells, dimnames=[rows, self.response_names, sizes])

    @property
    def coefficients(self) -> Matrix:
        return self._by_model(self.solution.contributions().cumsum(axis=2), self.predictor_names)

    @property
    def scores(self) -> Matrix:
        return self._scores(self.score_values, explvar=self.explvar)

    def _scores(self, cells: np.ndarray, **attributes: Vector) -> Matrix:
        names = [self.training.rows, self._each_component]
        return Matrix(
            cells, dimnames=names, attributes={"class": as_vector("scores"), **attributes}
        )

    @property
    def loadings(self) -> Loadings:
        return self._loadings(self.solution.parts.loadings, self.predictor_names)

    def _loadings(self, cells: np.ndarray, rows: list[str]) -> Loadings:
        return Loadings(cells, dimnames=[rows, self._each_component])

    @property
    def loading_weights(self) -> Loadings | None:
        weights = self.solution.parts.weights
        return None if weights is None else self._loadings(weights, self.predictor_names)

    @property
    def Yscores(self) -> Matrix:
        """The response along each of its loadings, less what earlier components explain."""
        y, loadings = response_of(self.training), self.solution.parts.y_loadings
        before = self.solution.predictions(self.score_values)[..., :-1]
        left = y[..., None] - np.insert(before, 0, self.solution.y_means, axis=2)
        if self.method == "oscorespls" and y.shape[1] == 1:
            return self._scores(left[:, 0])
        lengths = 1.0 if self.method == "simpls" else np.square(loadings).sum(axis=0)
        with np.errstate(invalid="ignore"):
            return self._scores(np.einsum("ijk,jk->ik", left, loadings) / lengths)

    @property
    def Yloadings(self) -> Loadings:
        return self._loadings(self.solution.parts.y_loadings, self.response_names)

    @property
    def projection(self) -> Matrix:
        names = [self.predictor_names, self._each_component]
        return Matrix(self.solution.parts.projection, dimnames=names)

    @property
    def Xmeans(self) -> Vector:
        return Vector(self.solution.x_means / self.solution.scales)

    @property
    def Ymeans(self) -> Vector:
        return Vector(self.solution.y_means)

    @property
    def fitted_values(self) -> Matrix:
        return self._by_model(self.solution.predictions(self.score_values), self.training.rows)

    @property
    def residuals(self) -> Matrix:
        cells = response_of(self.training)[..., None] - self.fitted_values.values
        return self._by_model(cells, self.training.rows)

    @property
    def Xvar(self) -> Vector:
        """The sum of squares of the predictors that each component explains."""
        parts = (self.score_values, self.solution.parts.loadings)
        by_score, by_loading = (np.square(each).sum(axis=0) for each in parts)
        return Vector(by_score * by_loading, names=self._each_component)

    @property
    def explvar(self) -> Vector:
        return self.Xvar.with_values(100 * self.Xvar.values / self.Xtotvar)

    @property
    def ncomp(self) -> int:
        return self.recipe.count

    @property
    def method(self) -> str:
        return self.recipe.method

    @property
    def center(self) -> bool:
        return self.recipe.center

    @property
    def scale(self) -> Vector | None:
        names = self.predictor_names if self.recipe.scale is True else None
        return None if self.recipe.scale is False else Vector(self.solution.scales, names=names)

    @property
    def validation(self) -> RList | None:
        """The held-out predictions `pred`, their sums of squared errors `PRESS`, and so on."""
        if self.held_out is None or self.segments is None:
            return None
        y, found, parts = response_of(self.training), self.held_out, self.segments.rows
        names = [self.response_names, model_names(range(1, self.ncomp + 1))]
        coefficients = None
        if found.models:
            cells = np.stack([each.contributions().cumsum(axis=2) for each in found.models], axis=3)
            titles = [f"Seg {j + 1}" for j in range(len(parts))]
            coefficients = Matrix(cells, dimnames=[self.predictor_names, *names, titles])
        press = np.square(found.predictions - y[..., None]).sum(axis=0)
        return RList(
            {
                "method": "CV",
                "pred": self._by_model(found.predictions, self.training.rows),
                "coefficients": coefficients,
                "gammas": None,
                "PRESS0": Vector(y.var(axis=0) * len(y) ** 3 / (len(y) - 1) ** 2, names=names[0]),
                "PRESS": Matrix(press, dimnames=names),
                "adj": Matrix(found.adjustment, dimnames=names),
                "segments": RList(
                    {f"V{j}": Positions(rows + 1) for j, rows in enumerate(parts, 1)}
                ),
                "ncomp": self.ncomp,
            }
        )

    @property
    def model(self) -> Frame:
        return self.training.as_frame()

    @property
    def x(self) -> Matrix:
        return Matrix(self.training.x.array(), dimnames=[self.training.rows, self.predictor_names])

    @property
    def y(self) -> Matrix:
        names = [self.training.rows, self.response_names]
        return Matrix(response_of(self.training), dimnames=names)

    @property
    def nobj(self) -> int:
        return len(self.training)

    def refit(self, training: ModelData) -> Self:
        assert isinstance(training, FormulaData)
        most = min(self.ncomp, len(training) - 1, training.x.width)
        return self.of(training, replace(self.recipe, count=most), self.call, extras=self.extras)

    def predict_response(self, cases: ModelData) -> Vector:
        """With all `ncomp` components."""
        return Vector(self.solution.predictions(self.solution.scores(cases.x.array()))[:, 0, -1])
