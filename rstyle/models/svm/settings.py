"""The arguments of `svm` that shape the model, and what they mean for some training data."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.errors import RError, did_you_mean, match_arg, warn
from rstyle.models.core import FormulaData, ModelData
from rstyle.numerics.summation import column_means, column_sums
from rstyle.numerics.svm.machine import KERNELS, TYPES, Problem
from rstyle.numerics.typing import Floats
from rstyle.objects import Factor, RList, Vector, as_vector
from rstyle.objects.labels import label_texts
from rstyle.typing import NumberLike, VectorLike


@dataclass(frozen=True, eq=False, kw_only=True)
class Settings:
    """The arguments as they were given, so that `tune` can replace any of them."""

    scale: VectorLike
    type: str | None
    kernel: str = "radial"
    degree: NumberLike = 3
    gamma: NumberLike | None = None
    coef0: NumberLike = 0
    cost: NumberLike
    nu: NumberLike
    class_weights: VectorLike | None
    cachesize: NumberLike
    tolerance: NumberLike
    epsilon: NumberLike
    shrinking: bool

    def type_for(self, y: object) -> str:
        """The type that was asked for, or else the one that suits the response."""
        if self.type is not None:
            return match_arg(self.type, TYPES, "type")
        if y is None:
            return "one-classification"
        has_classes = isinstance(y, Factor) or getattr(y, "kind", None) == "logical"
        return "C-classification" if has_classes else "eps-regression"

    def problem(self, training: ModelData) -> Problem:
        """The settings, checked."""
        kind = self.type_for(training.y)
        problem = Problem(
            type=kind,
            kernel=match_arg(self.kernel, list(KERNELS), "kernel"),
            degree=count(self.degree, "degree"),
            gamma=1 / training.x.width if self.gamma is None else number(self.gamma, "gamma"),
            coef0=number(self.coef0, "coef0"),
            cost=number(self.cost, "cost"),
            nu=number(self.nu, "nu"),
            epsilon=number(self.epsilon, "epsilon"),
            tolerance=number(self.tolerance, "tolerance"),
            cachesize=number(self.cachesize, "cachesize"),
            shrinking=flag(self.shrinking, "shrinking"),
            weights=self._weights(training, kind),
        )
        for name in ("cost", "nu", "tolerance", "cachesize"):
            if getattr(problem, name) <= 0:
                raise RError(f"'{name}' must be positive")
        for name in ("gamma", "epsilon"):
            if getattr(problem, name) < 0:
                raise RError(f"'{name}' must not be negative")
        if problem.nu > 1:
            raise RError("'nu' must be at most 1")
        return problem

    def scaled(
        self, training: ModelData, problem: Problem
    ) -> tuple[Floats, np.ndarray, "Scaling", "Scaling"]:
        """The predictors and the targets as the solver takes them, and the scaling of each."""
        x = training.x.finite_array()
        x_scaling = Scaling.of_predictors(training, x, self)
        y = training.numeric_response() if problem.regresses else np.zeros(len(x))
        scales_y = np.array([problem.regresses and x_scaling.chosen.any() and np.ptp(y) > 0])
        y_scaling = Scaling.of(y[:, None], scales_y, ["y"])
        targets = training.classes.codes if problem.classifies else y_scaling.applied(y)
        return x_scaling.applied(x), targets, x_scaling, y_scaling

    def scaled_columns(self, training: ModelData) -> np.ndarray:
        """Which columns are to be scaled. Those of a factor on its own never are."""
        wanted, width = doubles(self.scale, "scale") != 0, training.x.width
        if len(wanted) not in (1, width):
            raise RError(f"'scale' must be one truth value, or one for each of {width} columns")
        wanted = np.resize(wanted, width)
        if isinstance(training, FormulaData) and (factors := training.design.contrasts):
            is_factor = [len(term) == 1 and term[0] in factors for term in training.terms.terms]
            wanted &= ~np.array(is_factor)[training.design.assign - 1]
        return wanted

    def _weights(self, training: ModelData, kind: str) -> dict[int, float]:
        if self.class_weights is None:
            return {}
        if kind != "C-classification":
            raise RError(f"'class_weights' has no effect in {kind}")
        classes, given = training.classes, as_vector(self.class_weights, "class_weights")
        if given.kind == "character":
            match_arg(given, ["inverse"], "class_weights")
            sizes = np.bincount(classes.codes)
            return {int(code): 1 / sizes[code] for code in np.flatnonzero(sizes)}
        if given.names is None:
            raise RError("'class_weights' must be named for the classes, as in {'yes': 5}")
        names, weights = label_texts(given.names), doubles(given, "class_weights")
        for name in set(names) - set(classes.levels):
            hint = did_you_mean(name, classes.levels)
            raise RError(f"'class_weights' names {name!r}, which is not a class{hint}")
        if not (np.isfinite(weights) & (weights > 0)).all():
            raise RError("'class_weights' must be positive and finite")
        return dict(zip(map(classes.levels.index, names), weights.tolist()))


class Scaling(NamedTuple):
    """What is taken from each column and what it is divided by; 0 and 1 unless it is `chosen`."""

    chosen: np.ndarray
    centres: Floats
    spreads: Floats

    @classmethod
    def of(cls, x: Floats, chosen: np.ndarray, labels: list[str]) -> Self:
        """As by `scale`. As in R, one constant column among those chosen stops all scaling."""
        if chosen.any() and (constant := chosen & (np.ptp(x, axis=0) == 0)).any():
            listed = " and ".join(labels[j] for j in np.flatnonzero(constant)[:10])
            warn(f"Variable(s) {listed} constant. Cannot scale data.")
            chosen = np.zeros_like(chosen)
        centres, spreads = np.zeros(len(chosen)), np.ones(len(chosen))
        if chosen.any():
            centres[chosen] = column_means(x[:, chosen], len(x))
            squares = column_sums((x[:, chosen] - centres[chosen]) ** 2)
            spreads[chosen] = np.sqrt(squares / (len(x) - 1))
        return cls(chosen, centres, spreads)

    @classmethod
    def of_predictors(cls, training: ModelData, x: Floats, settings: Settings) -> Self:
        labels = [training.x.column_label(j) for j in range(x.shape[1])]
        return cls.of(x, settings.scaled_columns(training), labels)

    def as_list(self, names: list[str] | None) -> RList | None:
        """The attributes that `scale` would give the chosen columns. Of one, R drops the name."""
        chosen = np.flatnonzero(self.chosen)
        parts = {"scaled:center": self.centres, "scaled:scale": self.spreads}
        names = names if len(chosen) > 1 else None
        listed = {part: Vector(values, names=names).at(chosen) for part, values in parts.items()}
        return RList(listed) if len(chosen) else None

    def applied(self, x: Floats) -> Floats:
        return (x - self.centres) / self.spreads

    def undone(self, x: Floats) -> Floats:
        return x * self.spreads + self.centres
