"""The printout, summary and predictions of a neural network."""

from dataclasses import dataclass

from rstyle.errors import RError, match_arg
from rstyle.format.layout import named_vector_lines
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.generics import coef, predict, summary
from rstyle.models.core.fit_summary import FitSummary
from rstyle.models.nnet.result import NnetFit
from rstyle.numerics.neural_network import Output
from rstyle.objects import Matrix, Vector, report
from rstyle.typing import DataLike, MatrixLike

_OUTPUTS = {
    Output.LOGISTIC: "",
    Output.LINEAR: " linear output units ",
    Output.ENTROPY: " entropy fitting ",
    Output.SOFTMAX: " softmax modelling ",
    Output.CENSORED: " softmax modelling ",
}


@dataclass(frozen=True, repr=False, eq=False)
class NnetSummary(FitSummary[NnetFit]):
    r_class = "summary.nnet"


@summary.register
def _summary(object: NnetFit) -> NnetSummary:
    return NnetSummary(object)


@report.register
def _report(x: NnetFit, digits: int | None = None) -> str:
    named = []
    if x.terms is not None:
        named = [f"inputs: {' '.join(x.coefnames)} ", f"output(s): {x.terms.response} "]
    return "\n".join([_shape(x), *named, _options(x)])


@report.register
def _summary_report(x: NnetSummary, digits: int | None = None) -> str:
    fit = x._fit
    cells, lines = iter(format_numbers(round_decimals(fit.found.par, 2))), []
    for names in fit.units.values():
        lines += named_vector_lines([next(cells) for _ in names], names)
    return "\n".join([_shape(fit), _options(fit), *lines])


def _shape(fit: NnetFit) -> str:
    network = fit.network
    return f"a {'-'.join(map(str, network[:3]))} network with {network.size} weights"


def _options(fit: NnetFit) -> str:
    network, decay = fit.network, fit.trainer.decay[0]
    options = " skip-layer connections " * network.skip + _OUTPUTS[network.output]
    return f"options were -{options}" + f" decay={format_number(decay)}" * bool(decay)


@predict.register
def _predict(
    object: NnetFit, newdata: DataLike | MatrixLike | None = None, type: str = "raw"
) -> Matrix | Vector:
    """A matrix of the outputs, or for a factor response the likeliest class, as text.

    type : {"raw", "class"}
    """
    wants_class = match_arg(type, ["raw", "class"], "type") == "class"
    outputs = object.labelled_outputs(newdata)
    if not wants_class:
        return outputs
    if not object.levels:
        raise RError("inappropriate fit for class: the response was not a factor")
    return object.likeliest(outputs.values, object.levels).labels()


@coef.register
def _coef(object: NnetFit) -> Vector:
    return object.coefficients
