"""Survival curves: R's `survfit` object, and its table of medians."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from rstyle.base.arguments import doubles, flag, number
from rstyle.base.statistics.location import median
from rstyle.base.statistics.quantiles import quantile
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers, number_label
from rstyle.formulas.missing import Omitted
from rstyle.models.core import Updatable
from rstyle.models.core.confint import chosen_positions
from rstyle.numerics.survival.curves import Curve, crossing, quantiles_of, restricted_mean
from rstyle.objects import Factor, Matrix, RList, Vector
from rstyle.objects.protocol import Indexer, extract
from rstyle.typing import NumberLike, VectorLike

_COUNTS = ("n", "time", "n.risk", "n.event", "n.censor")
_OF_DATA = (
    *("surv", "std.err", "cumhaz", "std.chaz", "strata", "type", "logse", "conf.int", "conf.type"),
    *("lower", "upper", "t0", "na.action", "call"),
)
_OF_MODEL = (
    *("strata", "surv", "cumhaz", "std.err", "logse", "std.chaz", "lower", "upper", "conf.type"),
    *("conf.int", "call"),
)


def _counts(name: str) -> Any:
    return property(lambda self: Vector(np.hstack([getattr(each, name) for each in self.curves])))


def _estimates(name: str) -> Any:
    def stacked(self: "SurvivalCurves") -> Vector | Matrix | None:
        if name not in self.curves[0].estimates:
            return None
        values = np.vstack([each.estimates[name] for each in self.curves])
        if values.shape[1] == 1:
            return Vector(values[:, 0])
        return Matrix(values, "double", [None, self.subjects if name == "surv" else None])

    return property(stacked)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SurvivalCurves(Updatable):
    """A `Curve` for each of the `groups`, with a column for each of the `subjects` of new data.

    `type` is None for the curves of a Cox model. With `logse`, `std_err` is that of log(surv).
    """

    curves: tuple[Curve, ...]
    groups: list[str] | None
    subjects: list[str] | None = None
    type: str | None = None
    logse: bool = True
    conf_int: float
    conf_type: str
    t0: float
    omitted: Omitted | None = None

    n, time, n_risk, n_event, n_censor = (_counts(name.replace(".", "_")) for name in _COUNTS)
    surv, cumhaz, std_err, std_chaz = map(_estimates, ("surv", "cumhaz", "std_err", "std_chaz"))
    lower, upper = map(_estimates, ("lower", "upper"))

    @property
    def r_class(self) -> str | tuple[str, ...]:
        return "survfit" if self.type else ("survfitcox", "survfit")

    def component_names(self) -> tuple[str, ...]:
        names = (*_COUNTS, *(_OF_DATA if self.type else _OF_MODEL))
        estimates, absent = self.curves[0].estimates, set()
        for name in ("std.err", "std.chaz", "lower", "upper"):
            absent |= set() if name.replace(".", "_") in estimates else {name}
        absent |= {"strata"} if self.groups is None else set()
        absent |= {"na.action"} if self.omitted is None else set()
        return tuple(name for name in names if name not in absent)

    @property
    def r(self) -> Indexer:
        """R's brackets, which choose curves: `.r[group]`, `.r[subject]` or `.r[group, subject]`."""
        return Indexer(self, self)

    @property
    def strata(self) -> Any:
        lengths = np.array([len(each.time) for each in self.curves])
        return None if self.groups is None else Vector(lengths, "integer", self.groups)

    @property
    def na_action(self) -> Vector | None:
        return None if self.omitted is None else self.omitted.as_vector()

    @property
    def has_limits(self) -> bool:
        return "lower" in self.curves[0].estimates

    def singles(self) -> Iterator[Curve]:
        """Each curve by itself, with groups varying fastest."""
        for j in range(self.curves[0].surv.shape[1]):
            yield from (curve.columns(np.array([j])) for curve in self.curves)

    def labels(self) -> list[str] | None:
        """The name of each of the `singles`."""
        if self.groups and self.subjects:
            return [f"{group}, {subject}" for subject in self.subjects for group in self.groups]
        return self.groups or self.subjects

    @property
    def is_single(self) -> bool:
        return len(self.curves) == 1 and self.subjects is None

    def chosen(self, groups: VectorLike | None, subjects: VectorLike | None) -> Self:
        i = chosen_positions(self.groups or [""], groups, "curve")
        j = chosen_positions(self.subjects or [""], subjects, "curve")
        if not (len(i) and len(j)):
            raise RError("no curve was chosen")
        return replace(
            self,
            curves=tuple(self.curves[k].columns(j) for k in i),
            groups=[self.groups[k] for k in i] if self.groups and len(i) > 1 else None,
            subjects=[self.subjects[k] for k in j] if self.subjects and len(j) > 1 else None,
            omitted=None,
        )

    def end_times(self, rmean: str | NumberLike) -> np.ndarray | None:
        """For each group, the time to which `rmean` asks that the mean be restricted."""
        last = np.array([each.time.max(initial=self.t0) for each in self.curves])
        if not isinstance(rmean, str):
            if not number(rmean, "rmean") >= min(each.time.min() for each in self.curves):
                raise RError("Truncation point for the mean time in state is < smallest survival")
            return np.full(len(last), number(rmean, "rmean"))
        rule = match_arg(rmean, ["none", "common", "individual"], "rmean")
        return {"none": None, "common": np.full(len(last), last.max()), "individual": last}[rule]

    def medians(self, ends: np.ndarray | None, scale: float) -> dict[str, np.ndarray]:
        """The columns of R's table, with a row for each curve."""
        level, rows = number_label(self.conf_int), []
        names = {"surv": "median", "lower": f"{level}LCL", "upper": f"{level}UCL"}
        for k, curve in enumerate(self.singles()):
            row = {"records": curve.n, "n.max": curve.n_risk.max(), "n.start": curve.n_risk[0]}
            row["events"] = curve.n_event.sum()
            if ends is not None:
                mean, error = restricted_mean(curve, self.t0, ends[k % len(ends)])
                row |= {"rmean": mean[0] / scale, "se(rmean)": error[0] / scale}
            for estimate, name in names.items():
                if estimate in curve.estimates:
                    row[name] = crossing(curve.time, curve.estimates[estimate][:, 0], 0.5) / scale
            rows.append(row)
        return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def group_factor(curves: Sequence[Curve], groups: list[str]) -> Factor:
    """The group of each time, when the curves are put end to end."""
    codes = np.repeat(np.arange(len(curves)), [len(each.time) for each in curves])
    return Factor.from_codes(codes, groups)


@extract.register
def _extract(x: SurvivalCurves, key: Any, drop: bool | None = None) -> object:
    if isinstance(key, str) and key in x.component_names():
        return x.as_list().r[key]
    keys = key if isinstance(key, tuple) else (key, None) if x.groups else (None, key)
    if len(keys) != 2:
        raise RError("curves have at most two dimensions: their groups and their subjects")
    return x.chosen(*(None if isinstance(k, slice) and k == slice(None) else k for k in keys))


@quantile.register
def _quantile(
    x: SurvivalCurves, probs: VectorLike = (0.25, 0.5, 0.75), conf_int: bool = True
) -> RList | Matrix | Vector:
    """The times by which each share `probs` has had the event, and with `conf_int` their limits."""
    shares = doubles(probs, "probs")
    if not ((shares >= 0) & (shares <= 1)).all():
        raise RError("'probs' must be between 0 and 1")
    names, labels = format_numbers(100 * shares), x.labels()

    def of(estimate: str) -> Matrix | Vector:
        times = [
            quantiles_of(curve.time, curve.estimates[estimate][:, 0], shares, x.t0)
            for curve in x.singles()
        ]
        if labels is None:
            return Vector(times[0], "double", names)
        return Matrix(np.array(times), "double", [labels, names])

    if not (flag(conf_int, "conf_int") and x.has_limits):
        return of("surv")
    return RList({"quantile": of("surv"), "lower": of("lower"), "upper": of("upper")})


@median.register
def _median(x: SurvivalCurves) -> RList | Matrix | Vector:
    return _quantile(x, 0.5, conf_int=False)
