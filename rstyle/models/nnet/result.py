"""A fitted neural network."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from rstyle.errors import RError
from rstyle.models.core import Call, ModelData
from rstyle.models.nnet.training import NetworkFit, Trainer, class_targets, used_classes
from rstyle.numerics.neural_network import Network, Output
from rstyle.numerics.random.stream import stream
from rstyle.objects import Factor, Matrix, Vector


class Architecture(NamedTuple):
    """A network before it meets data. `free` is R's mask, and `reach` its `rang`."""

    hidden: int
    skip: bool
    output: Output
    start: np.ndarray | None
    free: np.ndarray | None
    reach: float

    def first_weights(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        """The starting weights, and the mask of those to fit."""
        for name, given in (("Wts", self.start), ("mask", self.free)):
            if given is not None and len(given) != size:
                raise RError(f"'{name}' has {len(given)} values, but there are {size} weights")
        free = np.ones(size, dtype=bool) if self.free is None else self.free
        if not free.any():
            raise RError("no weights to fit: 'mask' is false for them all")
        if self.start is not None:
            return self.start, free
        if self.reach <= 0:
            return np.zeros(size), free
        return -self.reach + 2 * self.reach * stream.uniforms(size), free


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class NnetFit(NetworkFit):
    """The result of `nnet`."""

    architecture: Architecture
    Hessian: Matrix | None

    @property
    def r_class(self) -> tuple[str, ...]:
        return ("nnet",) if self.terms is None else ("nnet.formula", "nnet")

    @classmethod
    def of(
        cls,
        call: Call,
        training: ModelData,
        architecture: Architecture,
        trainer: Trainer,
        with_hessian: bool = False,
    ) -> Self:
        classes = used_classes(training) if isinstance(training.y, Factor) else None
        network = _network(training, classes, architecture)
        trainer.require_small(network)
        y = _numeric_targets(training, network) if classes is None else class_targets(classes)
        x = training.x.finite_array()
        criterion = trainer.criterion(network, x, y, training.weights)
        found = trainer.run(criterion, *architecture.first_weights(network.size))
        return cls(
            call=call,
            training=training,
            network=network,
            trainer=trainer,
            found=found,
            outputs=network.predict(found.par, x),
            targets=y,
            levels=None if classes is None else classes.levels,
            architecture=architecture,
            Hessian=Matrix(criterion.hessian(found.par)) if with_hessian else None,
        )

    def refit(self, training: ModelData) -> Self:
        return self.of(self.call, training, self.architecture, self.trainer._replace(trace=False))

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        outputs = self.outputs_at(cases)
        return self.likeliest(outputs, self.levels) if self.levels else Vector(outputs[:, 0])

    def component_names(self) -> tuple[str, ...]:
        of_formula = ["terms", "coefnames", "xlevels"] * (self.terms is not None)
        return (*super().component_names(), *of_formula, *["Hessian"] * (self.Hessian is not None))

    @property
    def units(self) -> dict[str, list[str]]:
        """Each hidden and output unit, with the names of the weights that enter it."""
        network = self.network
        inputs = [f"i{i + 1}" for i in range(network.inputs)]
        hidden = [f"h{i + 1}" for i in range(network.hidden)]
        outputs = [f"o{i + 1}" for i in range(network.outputs)] if network.outputs > 1 else ["o"]
        sources = dict.fromkeys(hidden, inputs) | dict.fromkeys(
            outputs, hidden + inputs * network.skip
        )
        return {unit: [f"{each}->{unit}" for each in ("b", *sources[unit])] for unit in sources}

    @property
    def coefficients(self) -> Vector:
        return self.wts.with_names([name for names in self.units.values() for name in names])


def _network(training: ModelData, classes: Factor | None, architecture: Architecture) -> Network:
    output, y = architecture.output, training.y
    if classes is None:
        outputs = y.shape[1] if isinstance(y, Matrix) else 1
    elif len(classes.levels) > 2:
        outputs, output = len(classes.levels), max(output, Output.SOFTMAX)
    elif output == Output.LINEAR:
        raise RError("entropy fit only for logistic units: a factor response takes no 'linout'")
    else:
        outputs, output = 1, Output.ENTROPY
    if output >= Output.SOFTMAX and outputs < 2:
        raise RError("'softmax = TRUE' requires at least two response categories")
    return Network(training.x.width, architecture.hidden, outputs, architecture.skip, output)


def _numeric_targets(training: ModelData, network: Network) -> np.ndarray:
    y = training.numeric_response().reshape(len(training), -1)
    if network.output >= Output.SOFTMAX and y.min() < 0:
        raise RError("the targets of a softmax fit must not be negative")
    if network.output == Output.ENTROPY and (y.min() < 0 or y.max() > 1):
        raise RError("the targets of an entropy fit must be from 0 to 1")
    return y
