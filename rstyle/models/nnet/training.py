"""The training of a network by BFGS, which `multinom` shares."""

from dataclasses import dataclass
from typing import NamedTuple, Self, cast

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.errors import RError, warn
from rstyle.generics import fitted, residuals
from rstyle.models.core import Fit, ModelData
from rstyle.numerics.max_col import max_col
from rstyle.numerics.neural_network import Criterion, Network, Output
from rstyle.numerics.optimisation.bfgs import bfgs
from rstyle.numerics.optimisation.problem import Minimum, Stopping
from rstyle.numerics.parallel import on_one_team
from rstyle.objects import Factor, Matrix, Vector, as_vector
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike

_REPORT_EVERY = 10


class Trainer(NamedTuple):
    """The arguments that govern the search, checked."""

    decay: np.ndarray
    stopping: Stopping
    trace: bool
    most_weights: int

    @classmethod
    def of(
        cls,
        decay: VectorLike,
        maxit: NumberLike,
        trace: bool,
        MaxNWts: NumberLike,
        abstol: NumberLike,
        reltol: NumberLike,
    ) -> Self:
        decays = doubles(decay, "decay").copy()
        if not ((decays >= 0) & (decays < np.inf)).all():
            raise RError("'decay' must be finite, and not negative")
        stopping = Stopping(
            count(maxit, "maxit"), number(abstol, "abstol"), number(reltol, "reltol")
        )
        return cls(decays, stopping, flag(trace, "trace"), count(MaxNWts, "MaxNWts"))

    def require_small(self, network: Network) -> None:
        """Each iteration costs the square of the number of weights."""
        if network.size > self.most_weights:
            raise RError(
                f"too many ({network.size}) weights; raise 'MaxNWts' from {self.most_weights} if "
                "the response and the factors really have so many levels"
            )

    def criterion(
        self, network: Network, x: np.ndarray, y: np.ndarray, cases: np.ndarray | None
    ) -> Criterion:
        if len(self.decay) not in (1, network.size):
            raise RError(f"'decay' must be one number, or one for each of {network.size} weights")
        weights = np.ones(len(x)) if cases is None else cases
        return Criterion(network, x, y, weights, np.resize(self.decay, network.size))

    @on_one_team
    def run(self, criterion: Criterion, start: np.ndarray, free: np.ndarray) -> Minimum:
        """Minimise over the weights that the mask `free` marks."""

        def whole(varied: np.ndarray) -> np.ndarray:
            weights = start.copy()
            weights[free] = varied
            return weights

        if self.trace:
            print(f"# weights:  {len(start)}" + f" ({free.sum()} variable)" * (not free.all()))
        if not np.isfinite(value := criterion.value(start)):
            raise RError("the initial value of the criterion is not finite; scale the data")
        found = bfgs(
            lambda varied: criterion.value(whole(varied)),
            lambda varied: criterion.gradient(whole(varied), free),
            start[free],
            value,
            self.stopping,
            _REPORT_EVERY * self.trace,
        )
        return found._replace(par=whole(found.par))


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class NetworkFit(Fit):
    """What `nnet` and `multinom` share. `levels` are the response's, if it is a factor."""

    network: Network
    trainer: Trainer
    found: Minimum
    outputs: np.ndarray
    targets: np.ndarray
    levels: list[str] | None

    n = property(lambda self: Vector(np.array(self.network[:3], dtype=float)))
    nunits = property(lambda self: 1 + sum(self.network[:3]))
    conn = property(lambda self: Vector(self.network.connections()[0].astype(float)))
    decay = property(lambda self: Vector(self.trainer.decay.copy()))
    entropy = property(lambda self: self.network.output == Output.ENTROPY)
    softmax = property(lambda self: self.network.output >= Output.SOFTMAX)
    censored = property(lambda self: self.network.output == Output.CENSORED)
    value = property(lambda self: self.found.value)
    wts = property(lambda self: Vector(self.found.par.copy()))
    convergence = property(lambda self: self.found.convergence)
    lev = property(lambda self: self.levels and as_vector(self.levels))
    coefnames = property(lambda self: as_vector(self.training.x.names))

    @property
    def nconn(self) -> Vector:
        """Where each unit's weights begin."""
        receivers = self.network.connections()[1]
        return Vector(receivers.searchsorted(np.arange(self.nunits + 1)).astype(float))

    @property
    def nsunits(self) -> int:
        """How many units come before any that is linear."""
        is_linear = self.softmax or self.network.output == Output.LINEAR
        return self.network.first_output if is_linear else self.nunits

    def component_names(self) -> tuple[str, ...]:
        return (
            "n", "nunits", "nconn", "conn", "nsunits", "decay", "entropy", "softmax", "censored",
            "value", "wts", "convergence", "fitted.values", "residuals",
            *["lev"] * bool(self.levels), "call",
        )  # fmt: skip

    @property
    def output_names(self) -> list[str] | None:
        """Those of the classes, or of the response's columns."""
        if self.levels:
            return self.levels if len(self.levels) > 2 else None
        y = self.training.y
        names = y.dimnames[1] if isinstance(y, Matrix) else None
        return None if names is None else label_texts(names)

    @property
    def fitted_values(self) -> Matrix:
        return Matrix(self.outputs.copy(), "double", [self.training.rows, self.output_names])

    @property
    def residuals(self) -> Matrix:
        return self.fitted_values.with_values(self.targets - self.outputs)

    def outputs_at(self, cases: ModelData) -> np.ndarray:
        """A column for each output unit."""
        return self.network.predict(self.found.par, network_inputs(cases))

    def labelled_outputs(self, newdata: DataLike | MatrixLike | None) -> Matrix:
        """At the rows of `newdata`, or else at the fit's own."""
        cases = self.training.cases(newdata)
        values = self.outputs.copy() if newdata is None else self.outputs_at(cases)
        return cast(Matrix, cases.per_row(values, self.output_names))

    def likeliest(self, outputs: np.ndarray, levels: list[str]) -> Factor:
        """The class with the largest output. As in R, near ties are broken at random."""
        if outputs.shape[1] > 1:
            return Factor.of(max_col(outputs), levels)
        return Factor.of(np.where(np.isnan(outputs[:, 0]), -1, outputs[:, 0] > 0.5), levels)


@fitted.register
def _fitted(object: NetworkFit) -> Matrix:
    return object.labelled_outputs(None)


@residuals.register
def _residuals(object: NetworkFit) -> Matrix | Vector:
    return object.training.per_row(object.targets - object.outputs, object.output_names)


def network_inputs(data: ModelData, finite: bool = False) -> np.ndarray:
    """The predictors, and then any offset."""
    x = data.x.finite_array() if finite else data.x.array("F")
    return x if data.offset is None else np.column_stack([x, data.offset])


def used_classes(training: ModelData) -> Factor:
    """The response, without levels that no row has."""
    classes = training.classes
    used = classes.without_unused_levels()
    if empty := [level for level in classes.levels if level not in set(used.levels)]:
        warn(f"groups {', '.join(map(repr, empty[:10]))} are empty")
    if len(used.levels) < 2:
        raise RError("the response needs two or more classes")
    if (used.codes < 0).any():
        raise RError("missing values in 'y'")
    return used


def class_targets(classes: Factor) -> np.ndarray:
    """A column of 0 and 1 for each class; of two classes, only the second's."""
    size = len(classes.levels)
    return (classes.codes[:, None] == np.arange(size == 2, size)).astype(float)
