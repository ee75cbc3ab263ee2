"""MASS's printouts of `lda` and `qda`."""

from dataclasses import replace

from rstyle.format.rounding import round_decimals
from rstyle.models.discriminant.result import DiscriminantFit, LdaFit
from rstyle.objects import Vector, report


@report.register
def _groups(x: DiscriminantFit, digits: int | None = None) -> str:
    call = replace(x.call, unnamed=("x", "formula", *x.call.unnamed))
    sections = [
        "\n".join(["Call:", *call.lines()]),
        f"Prior probabilities of groups:\n{report(x.prior, digits)}",
        f"Group means:\n{report(x.means, digits)}",
    ]
    return "\n\n".join(sections)


@report.register
def _linear(x: LdaFit, digits: int | None = None) -> str:
    sections = [
        _groups(x, digits),
        f"Coefficients of linear discriminants:\n{report(x.scaling, digits)}",
    ]
    if len(x.svd) > 1:
        shares = Vector(round_decimals(x.trace_shares, 4), names=x.scaling.dimnames[1])
        sections.append(f"Proportion of trace:\n{report(shares, digits)}")
    return "\n\n".join(sections)
