"""The printout and summary of survival curves."""

from dataclasses import dataclass, fields

import numpy as np

from rstyle.base.arguments import doubles, flag, number
from rstyle.errors import RError
from rstyle.format.nan import mark_undefined
from rstyle.format.numbers import format_number, number_label
from rstyle.format.settings import settings
from rstyle.generics import summary
from rstyle.models.survival.curves_result import SurvivalCurves, group_factor
from rstyle.numerics.survival.curves import Curve
from rstyle.objects import Factor, Matrix, Vector, report
from rstyle.objects.protocol import Indexer
from rstyle.typing import NumberLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class CurvesSummary(SurvivalCurves):
    """The curves at chosen times. Here `std_err` is that of `surv`, and `strata` is a factor."""

    table: Matrix | Vector
    rmean_endtime: Vector | None

    @property
    def r_class(self) -> str:
        return "summary.survfit"

    def component_names(self) -> tuple[str, ...]:
        own = ("table",) if self.rmean_endtime is None else ("table", "rmean.endtime")
        return (*super().component_names(), *own)

    @property
    def r(self) -> Indexer:
        """R's brackets on the list of components."""
        return Indexer(self, self.as_list())

    @property
    def strata(self) -> Factor | None:
        return None if self.groups is None else group_factor(self.curves, self.groups)


@summary.register
def _summary(
    object: SurvivalCurves,
    times: VectorLike | None = None,
    censored: bool = False,
    scale: NumberLike = 1,
    extend: bool = False,
    rmean: str | NumberLike = "common",
) -> CurvesSummary:
    """The curves at each event, and as `table` their medians and restricted means.

    times : vector, optional
        Other times to give them at. Events are counted since the time before.
    censored, extend : bool
        Whether to include the times of censoring; and those `times` that are past a curve's end.
    scale : float
        What to divide times by, such as 365.25.
    rmean : {"common", "individual", "none"} or float
        The time to which the mean is restricted: the last of all curves, or each one's own.
    """
    if isinstance(object, CurvesSummary):
        return object
    scale, curves = _checked_scale(scale), list(object.curves)
    if times is not None:
        wanted = doubles(times, "times").astype(float)
        if not len(wanted) or not np.isfinite(wanted).all():
            raise RError("'times' must be finite numbers")
        is_rising = bool((np.diff(wanted) > 0).all())
        curves = [
            curve.at(wanted[(wanted <= curve.time[-1]) | flag(extend, "extend")], is_rising)
            for curve in curves
        ]
    elif not flag(censored, "censored"):
        curves = [curve.at_events() for curve in curves]
    ends = object.end_times(rmean)
    columns, labels = object.medians(ends, scale), object.labels()
    table = Matrix(np.column_stack([*columns.values()]), "double", [labels, [*columns]])
    inherited = {each.name: getattr(object, each.name) for each in fields(object)}
    inherited["curves"] = tuple(_rescaled(each, scale, object.logse) for each in curves)
    return CurvesSummary(
        **inherited,
        table=table.r[1, :] if object.is_single else table,
        rmean_endtime=None if ends is None else Vector(ends / scale),
    )


def _checked_scale(scale: NumberLike) -> float:
    if not 0 < (value := number(scale, "scale")) < np.inf:
        raise RError(f"'scale' must be a positive number, not {value}")
    return value


@np.errstate(invalid="ignore")
def _rescaled(curve: Curve, scale: float, logse: bool) -> Curve:
    estimates = dict(curve.estimates)
    if logse and "std_err" in estimates:
        estimates["std_err"] = mark_undefined(estimates["std_err"] * curve.surv)
    return curve._replace(time=curve.time / scale, estimates=estimates)


def _digits(digits: int | None) -> int:
    return max(settings.digits - 4, 3) if digits is None else digits


@report.register
def _report(
    x: SurvivalCurves,
    digits: int | None = None,
    *,
    scale: NumberLike = 1,
    print_rmean: bool = False,
    rmean: str | NumberLike | None = None,
) -> str:
    default = "common" if flag(print_rmean, "print_rmean") else "none"
    ends, scale = x.end_times(default if rmean is None else rmean), _checked_scale(scale)
    columns, renamed = x.medians(ends, scale), {"rmean": "rmean*"}
    if (columns["n.max"] == columns["n.start"]).all():
        del columns["n.start"]
        renamed["n.max"] = "n"
        if (columns["records"] == columns["n.max"]).all():
            del columns["records"]
    names = [renamed.get(name, name) for name in columns]
    labels = None if x.is_single else x.labels()
    table = Matrix(np.column_stack([*columns.values()]), "double", [labels, names])
    lines = [f"Call: {x.call}\n", *([] if x.omitted is None else [f"   {x.omitted.message} "])]
    lines.append(report(table, _digits(digits)))
    if ends is not None and rmean == "individual":
        lines.append("   * restricted mean with variable upper limit")
    elif ends is not None:
        limit = format_number(ends[0] / scale, _digits(digits))
        lines.append(f"    * restricted mean with upper limit =  {limit} ")
    return "\n".join(lines)


@report.register
def _summary_report(x: CurvesSummary, digits: int | None = None) -> str:
    lines = [f"Call: {x.call}\n", *([] if x.omitted is None else [f"{x.omitted.message} "])]
    percent = number_label(100 * x.conf_int)
    headings = {"surv": "survival", "std_err": "std.err"}
    headings |= {"lower": f"lower {percent}% CI", "upper": f"upper {percent}% CI"}
    for k, curve in enumerate(x.curves):
        columns = {"time": curve.time, "n.risk": curve.n_risk, "n.event": curve.n_event}
        if x.subjects:
            columns |= {f"survival{j}": each for j, each in enumerate(curve.surv.T, 1)}
        else:
            found = curve.estimates
            columns |= {title: found[key][:, 0] for key, title in headings.items() if key in found}
        values = np.column_stack([*columns.values()])
        table = Matrix(values, "double", [[""] * len(values) or None, [*columns]])
        shown = table.r[1, :] if x.groups and len(values) == 1 else table
        text = report(shown, _digits(digits))
        lines.append(f"{' ' * 16}{x.groups[k]} \n{text}\n" if x.groups else text)
    return "\n".join(lines)
