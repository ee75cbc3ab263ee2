"""A multinomial fit."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from rstyle.errors import RError
from rstyle.models.core import Call, FormulaData, ModelData, from_xy
from rstyle.models.core.fit import SelectableFit
from rstyle.models.lm.regression import Submodel
from rstyle.models.nnet.training import (
    NetworkFit,
    Trainer,
    class_targets,
    network_inputs,
    used_classes,
)
from rstyle.numerics.information import inverse_information
from rstyle.numerics.neural_network import Network, Output
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects import Factor, Frame, Matrix, Vector, as_vector
from rstyle.objects.labels import label_texts, row_numbers


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MultinomialFit(NetworkFit, SelectableFit):
    """The result of `multinom`. `labels` name the classes; a row of counts weighs their total."""

    training: FormulaData
    labels: list[str]
    case_weights: np.ndarray
    rank: int
    optional_components: tuple[str, ...]

    r_class = ("multinom", "nnet")
    dispersion = 1.0

    @classmethod
    def of(
        cls,
        call: Call,
        training: ModelData,
        trainer: Trainer,
        censored: bool,
        optional_components: tuple[str, ...] = (),
    ) -> Self:
        classes = None if isinstance(training.y, Matrix) else used_classes(training)
        labels = _column_labels(training) if classes is None else classes.levels
        network = _network(training, len(labels), censored)
        trainer.require_small(network)
        weights = training.row_weights
        if classes is None:
            y, weights = _shares(training.numeric_response(), weights, censored)
        else:
            y = class_targets(classes)
        x = network_inputs(training, finite=True)
        # The biases stay 0, as the design has its own intercept, and so does the first class.
        start, free = np.zeros(network.size), np.zeros(network.size, dtype=bool)
        network.to_outputs(free)[network.outputs > 1 :, 1 : 1 + training.x.width] = True
        network.to_outputs(start)[:, 1 + training.x.width :] = 1
        found = trainer.run(trainer.criterion(network, x, y, weights), start, free)
        return cls(
            call=call,
            training=training,  # type: ignore[arg-type]
            network=network,
            trainer=trainer,
            found=found,
            outputs=network.predict(found.par, x),
            targets=y,
            levels=None if classes is None else labels,
            labels=labels,
            case_weights=weights,
            rank=least_squares(x[:, : training.x.width], weights).solution.rank,
            optional_components=optional_components,
        )

    def refit(self, training: ModelData) -> Self:
        return self.of(self.call, training, self.trainer._replace(trace=False), self.censored)

    def predict_response(self, cases: ModelData) -> Factor:
        return self.likeliest(self.outputs_at(cases), self.labels)

    def submodel(self, columns: np.ndarray) -> Submodel:
        """The fit to some columns of the design."""
        x = self.training.x.array()[:, columns]
        data = from_xy(
            Matrix(x), self.training.y, weights=self.training.weights, offset=self.training.offset
        )
        fit = self.refit(data)
        return Submodel(fit.edf, fit.deviance)

    def component_names(self) -> tuple[str, ...]:
        own = "terms", "weights", "deviance", "rank", "lab", "coefnames", "vcoefnames", "xlevels"
        return (*super().component_names(), *own, "edf", "AIC", *self.optional_components)

    deviance = property(lambda self: 2 * self.value)
    lab = property(lambda self: as_vector(self.labels))
    vcoefnames = property(lambda self: self.coefnames)
    edf = property(lambda self: (len(self.labels) - 1) * self.rank)
    AIC = property(lambda self: self.deviance + 2 * self.edf)
    coefficients = property(lambda self: self.per_coefficient(self.beta))

    @property
    def weights(self) -> Matrix:
        return Matrix(self.case_weights[:, None].copy(), dimnames=[self.training.rows, None])

    @property
    def output_names(self) -> list[str] | None:
        return self.labels if self.network.outputs > 1 else None

    @property
    def model(self) -> Frame:
        return self.training.as_frame()

    @property
    def probabilities(self) -> np.ndarray:
        """Of every class at each row."""
        outputs = self.outputs
        return outputs if self.network.outputs > 1 else np.column_stack([1 - outputs, outputs])

    @property
    def beta(self) -> np.ndarray:
        """The coefficients, with a row for each class but the first."""
        weights = self.network.to_outputs(self.found.par)
        return weights[self.network.outputs > 1 :, 1 : 1 + self.training.x.width].copy()

    @cached_property
    def information(self) -> np.ndarray:
        """Fisher's, for `beta` row by row."""
        x, shares = self.training.x.array(), self.probabilities[:, 1:]
        classes, width = self.beta.shape
        blocks = np.empty((classes, width, classes, width))
        for i, j in zip(*np.triu_indices(classes)):
            weights = self.case_weights * shares[:, i] * ((i == j) - shares[:, j])
            blocks[i, :, j] = blocks[j, :, i] = x.T @ (weights[:, None] * x)
        return blocks.reshape(self.beta.size, -1)

    @cached_property
    def covariance(self) -> np.ndarray:
        return inverse_information(self.information)

    @property
    def std_errors(self) -> np.ndarray:
        """Laid out as `beta` is."""
        return np.sqrt(self.covariance.diagonal()).reshape(self.beta.shape)

    @property
    def Hessian(self) -> Matrix:
        return self.per_coefficient_pair(self.information)

    def per_coefficient(self, values: np.ndarray) -> Vector | Matrix:
        """A matrix by class and column or, for one output, a named vector."""
        if self.network.outputs == 1:
            return Vector(values[0], names=self.training.x.names)
        return Matrix(values, dimnames=[self.labels[1:], self.training.x.names])

    def per_coefficient_pair(self, values: np.ndarray) -> Matrix:
        names = self.training.x.names or []
        if len(self.labels) > 2:
            names = [f"{label}:{name}" for label in self.labels[1:] for name in names]
        return Matrix(values.copy(), dimnames=[names, names])


def _column_labels(training: ModelData) -> list[str]:
    assert isinstance(training.y, Matrix)
    names = training.y.dimnames[1]
    return label_texts(row_numbers(training.y.shape[1]) if names is None else names)


def _network(training: ModelData, classes: int, censored: bool) -> Network:
    inputs, is_factor = training.x.width, not isinstance(training.y, Matrix)
    if censored and is_factor:
        raise RError("'censored' needs a matrix response that marks the possible classes")
    if classes == 2 and is_factor:
        return Network(inputs + (training.offset is not None), 0, 1, True, Output.ENTROPY)
    if training.offset is not None:
        raise RError("multinom takes an offset only for a factor with two classes")
    return Network(inputs, 0, classes, True, Output.CENSORED if censored else Output.SOFTMAX)


def _shares(
    counts: np.ndarray, weights: np.ndarray, censored: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each row of counts as shares, with its total in its weight."""
    if counts.min() < 0:
        raise RError("the counts in the response must not be negative")
    totals = counts.sum(axis=1)
    if not censored:
        return counts / np.where(totals > 0, totals, 1)[:, None], weights * totals
    if not (np.isin(counts, (0, 1)).all() and totals.all()):
        raise RError("a censored response must hold 0 and 1, with a 1 in every row")
    return counts, weights
