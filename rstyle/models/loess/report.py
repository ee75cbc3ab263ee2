"""The printout of a loess fit, and of its summary."""

from dataclasses import dataclass

from rstyle.format.numbers import format_number, format_rounded, format_significant
from rstyle.format.settings import report_digits
from rstyle.generics import plot, summary
from rstyle.models.core.fit_summary import FitSummary
from rstyle.models.loess.result import LoessFit
from rstyle.objects import report


@dataclass(frozen=True, repr=False, eq=False)
class LoessSummary(FitSummary[LoessFit]):
    r_class = "summary.loess"


@summary.register
def _summary(object: LoessFit) -> LoessSummary:
    return LoessSummary(object)


@report.register
def _report(x: LoessFit, digits: int | None = None) -> str:
    scale = "Scale Estimate" if x.is_robust else "Standard Error"
    return (
        f"Call:\n{x.call}\n\nNumber of Observations: {x.n} \n"
        f"Equivalent Number of Parameters: {format_rounded(x.enp, 2)} \n"
        f"Residual {scale}: {format_significant(x.s, report_digits(digits))} "
    )


@report.register
def _summary_report(x: LoessSummary, digits: int | None = None) -> str:
    fit, settings = x._fit, x._fit.surface.settings
    rounds = f"\t    iterations = {fit.iterations}" * fit.is_robust
    cell = f"\t  cell = {format_number(settings.cell)}" * (settings.surface == "interpolate")
    return "\n".join([
        report(fit, digits),
        f"Trace of smoother matrix: {format_rounded(fit.trace_hat, 2)}  ({settings.trace_hat})",
        "\nControl settings:",
        f"  span     :  {format_number(settings.span)} ",
        f"  degree   :  {settings.degree} ",
        f"  family   :  {fit.pars.family}{rounds}",
        f"  surface  :  {settings.surface}{cell}",
        f"  normalize:  {_truths([fit.normalize])}",
        f" parametric:  {_truths(settings.parametric)}",
        f"drop.square:  {_truths(settings.drop_square)} ",
    ])  # fmt: skip


@plot.register
def _plot(x: LoessFit, **pars: object) -> None:
    """The data, for a fit with one predictor."""
    plot(x.x, x.y, **{"xlab": x.names[0], "ylab": x.terms and x.terms.response} | pars)


def _truths(flags: tuple[bool, ...] | list[bool]) -> str:
    return " ".join(str(each).upper() for each in flags)
