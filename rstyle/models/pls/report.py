"""The printout of a regression on components, and its summary."""

from dataclasses import dataclass, replace

import numpy as np

from rstyle.base.arguments import count
from rstyle.errors import match_arg
from rstyle.generics import summary
from rstyle.models.pls.msep import R2, RMSEP
from rstyle.models.pls.result import MvrFit, model_names
from rstyle.objects import Matrix, report
from rstyle.results import Result

_ALGORITHMS = {
    "svdpc": "singular value decomposition",
    "kernelpls": "kernel",
    "widekernelpls": "wide kernel",
    "simpls": "simpls",
    "oscorespls": "orthogonal scores",
}


@report.register
def _report(x: MvrFit, digits: int | None = None) -> str:
    analysis = "Principal component" if x.method == "svdpc" else "Partial least squares"
    heading = f"{analysis} regression, fitted with the {_ALGORITHMS[x.method]} algorithm."
    # R's call starts with "pls::", which counts towards where its lines break.
    lines = replace(x.call, function=f"pls..{x.call.function}").lines()
    call = "".join(lines).replace("..", "::", 1)
    return "\n".join([heading, *_segments_line(x), "Call:", call])


def _segments_line(fit: MvrFit) -> list[str]:
    if fit.segments is None:
        return []
    return [f"Cross-validated using {len(fit.segments.rows)} {fit.segments.kind} segments."]


@dataclass(frozen=True, repr=False, eq=False)
class MvrSummary(Result):
    """What `summary` shows of a fit."""

    fit: MvrFit
    what: str
    digits: int
    print_gap: int


@summary.register
def _summary(object: MvrFit, what: str = "all", digits: int = 4, print_gap: int = 2) -> MvrSummary:
    """The cross-validated error and the variance explained, by the number of components.

    what : {"all", "validation", "training"}
    """
    what = match_arg(what, ["all", "validation", "training"], "what")
    return MvrSummary(object, what, count(digits, "digits", least=1), count(print_gap, "print_gap"))


def explained(fit: MvrFit) -> Matrix:
    """The percentages of the variance of the predictors and of each response, by model."""
    of_y = R2(fit, "train", intercept=False).val.values[0]  # type: ignore[union-attr]
    names = [["X", *fit.response_names], model_names(range(1, fit.ncomp + 1))]
    return Matrix(np.vstack([fit.explvar.values.cumsum(), 100 * of_y]), dimnames=names)


@report.register
def _report_summary(x: MvrSummary, digits: int | None = None) -> str:
    fit, digits = x.fit, digits or x.digits
    lines = [
        f"Data: \tX dimension: {fit.nobj} {len(fit.predictor_names)} ",
        f"\tY dimension: {fit.nobj} {len(fit.response_names)}",
        f"Fit method: {fit.method}",
        f"Number of components considered: {fit.ncomp}",
    ]
    if x.what != "training" and fit.segments is not None:
        errors = report(RMSEP(fit), digits, print_gap=x.print_gap)
        lines += ["", "VALIDATION: RMSEP", *_segments_line(fit), errors, *[""] * (x.what == "all")]
    if x.what != "validation":
        table = report(explained(fit), digits, print_gap=x.print_gap)
        lines += ["TRAINING: % variance explained", table]
    if left_out := fit.nobjOrig - fit.nobj:
        lines.append(f"({left_out} observations deleted due to missingness)")
    return "\n".join(lines)
