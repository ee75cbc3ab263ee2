"""kernlab's names for the kernels that libsvm has."""

from dataclasses import dataclass
from typing import Any

from rstyle.base.arguments import count, number
from rstyle.format.numbers import number_label
from rstyle.objects import RList, report
from rstyle.results import Result
from rstyle.typing import NumberLike


@dataclass(frozen=True, repr=False, eq=False)
class KernelFunction(Result):
    """A kernel with its parameters `kpar`. `as_in_svm` gives it as arguments of `svm`."""

    components = ("kpar",)

    title: str
    kpar: RList
    as_in_svm: dict[str, Any]


def rbfdot(sigma: NumberLike = 1) -> KernelFunction:
    """The kernel exp(-sigma |u - v|^2), for `ksvm`.

    >>> rbfdot(0.5)
    Gaussian Radial Basis kernel function.
     Hyperparameter : sigma =  0.5
    """
    kpar = {"sigma": number(sigma, "sigma")}
    settings = {"kernel": "radial", "gamma": sigma}
    return KernelFunction("Gaussian Radial Basis", RList(kpar), settings)


def vanilladot() -> KernelFunction:
    """The kernel u'v, for `ksvm`.

    >>> vanilladot()
    Linear (vanilla) kernel function.
    """
    return KernelFunction("Linear (vanilla)", RList(), {"kernel": "linear"})


def polydot(
    degree: NumberLike = 1, scale: NumberLike = 1, offset: NumberLike = 1
) -> KernelFunction:
    """The kernel (scale u'v + offset)^degree, for `ksvm`.

    >>> polydot(2).kpar.degree
    2
    """
    kpar = {"degree": count(degree, "degree"), **_line(scale, offset)}
    settings = {"kernel": "polynomial", "degree": degree, "gamma": scale, "coef0": offset}
    return KernelFunction("Polynomial", RList(kpar), settings)


def tanhdot(scale: NumberLike = 1, offset: NumberLike = 1) -> KernelFunction:
    """The kernel tanh(scale u'v + offset), for `ksvm`.

    >>> names(tanhdot().kpar)
    [1] "scale"  "offset"
    """
    settings = {"kernel": "sigmoid", "gamma": scale, "coef0": offset}
    return KernelFunction("Hyperbolic Tangent", RList(_line(scale, offset)), settings)


def _line(scale: NumberLike, offset: NumberLike) -> dict[str, float]:
    return {"scale": number(scale, "scale"), "offset": number(offset, "offset")}


KERNELS = {each.__name__: each for each in (rbfdot, vanilladot, polydot, tanhdot)}


@report.register
def _report(x: KernelFunction, digits: int | None = None) -> str:
    values = [f"{name} =  {number_label(number(x, name))} " for name, x in x.kpar.items()]
    parameters = f"\n Hyperparameter{'s' * (len(values) > 1)} : {' '.join(values)}"
    return f"{x.title} kernel function. " + parameters * bool(values)
