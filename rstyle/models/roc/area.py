"""The whole or partial area under a ROC curve, and its confidence interval."""

from typing import NamedTuple, Self

import numpy as np
import scipy

from rstyle.base import quantile
from rstyle.base.arguments import count, doubles, flag, number
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import number_label
from rstyle.format.rounding import round_significant
from rstyle.format.settings import report_digits
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.roc import area_under, count_above, delong_variance
from rstyle.numerics.typing import Floats
from rstyle.objects import Vector, report
from rstyle.typing import NumberLike, VectorLike


class Scores(NamedTuple):
    """The scores of both classes, turned if need be so that higher scores predict a case."""

    controls: Floats
    cases: Floats
    is_case: np.ndarray
    """The class of each observation, in the order of the data."""

    def rates(self, thresholds: Floats) -> tuple[Floats, Floats]:
        """The specificity and the sensitivity at each threshold."""
        controls, cases = len(self.controls), len(self.cases)
        true_negatives = controls - count_above(self.controls, thresholds)
        return true_negatives / controls, count_above(self.cases, thresholds) / cases

    def curve(self) -> tuple[Floats, Floats]:
        """The rates at every corner of the curve."""
        return self.rates(np.append(np.union1d(self.controls, self.cases), np.inf))

    def resampled(self, stratified: bool) -> "Scores":
        """A bootstrap sample, of each class in turn or of all the observations."""
        if stratified:
            controls, cases = (
                each[sample_indices(len(each), len(each), replace=True)]
                for each in (self.controls, self.cases)
            )
            return Scores(controls, cases, self.is_case)
        pooled = np.empty(len(self.is_case))
        pooled[~self.is_case], pooled[self.is_case] = self.controls, self.cases
        rows = sample_indices(len(pooled), len(pooled), replace=True)
        is_case = self.is_case[rows]
        return Scores(pooled[rows][~is_case], pooled[rows][is_case], is_case)


class Region(NamedTuple):
    """The part of a curve that an area covers. `unit` is 100 for percentages, and otherwise 1."""

    unit: float = 1
    bounds: tuple[float, float] | None = None
    focus: str = "specificity"
    corrected: bool = False

    @classmethod
    def read(cls, unit: float, partial_auc: VectorLike, focus: str, correct: bool) -> Self:
        """From the arguments of `auc`."""
        if partial_auc is False:
            return cls(unit)
        bounds = np.sort(doubles(partial_auc, "partial_auc"))
        if len(bounds) != 2 or not 0 <= bounds[0] < bounds[1] <= unit:
            raise RError(f"'partial_auc' must be False, or two different bounds from 0 to {unit:g}")
        focus = match_arg(focus, ("specificity", "sensitivity"), "partial_auc_focus")
        return cls(unit, (bounds[0], bounds[1]), focus, flag(correct, "partial_auc_correct"))

    def area(self, scores: Scores) -> float:
        """The area, with McClish's correction if that is wanted."""
        x, y = scores.curve() if self.focus == "specificity" else scores.curve()[::-1]
        low, high = np.divide(self.bounds or (0, self.unit), self.unit)
        area = area_under(x, y, low, high)
        if self.corrected:
            by_chance = (high - low) * (1 - (low + high) / 2)
            area = (1 + (area - by_chance) / (high - low - by_chance)) / 2
        return area * self.unit

    def text(self, value: float, digits: int | None) -> str:
        """A figure as pROC prints it."""
        rounded = number_label(float(round_significant(value, report_digits(digits))))
        return rounded + "%" * (self.unit == 100)


class Auc(float):
    """An area, which prints with its description. Arithmetic on it gives a plain number."""

    r_class = ("auc", "numeric")
    scores: Scores
    region: Region

    @classmethod
    def of(cls, scores: Scores, region: Region, allow_invalid: bool = False) -> Self:
        """The area of `region` under the curve of `scores`."""
        value = region.area(scores)
        if region.corrected and value < region.unit / 2 and not allow_invalid:
            warn("Partial AUC correction not defined for ROC curves below the diagonal.")
            value = np.nan
        made = cls(value)
        made.scores, made.region = scores, region
        return made

    def __repr__(self) -> str:
        return report(self)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec)


@report.register
def _report_area(x: Auc, digits: int | None = None) -> str:
    region, title = x.region, "Area under the curve"
    if region.bounds is not None:
        bounds = "-".join(region.text(bound, 15) for bound in region.bounds[::-1])
        title = "Corrected partial" if region.corrected else "Partial"
        title += f" area under the curve ({region.focus} {bounds})"
    return f"{title}: {region.text(x, digits)}"


class AucInterval(Vector):
    """The lower limit, the centre and the upper limit of an area."""

    r_class = ("ci.auc", "ci", "numeric")
    conf_level: float
    method: str
    region: Region


def confidence_interval(
    area: Auc, conf_level: NumberLike, method: str | None, boot_n: NumberLike, stratified: bool
) -> AucInterval:
    """By DeLong's variance where that applies, and otherwise by the bootstrap's percentiles."""
    level, region, scores = number(conf_level, "conf_level"), area.region, area.scores
    if not 0 < level < 1:
        raise RError("'conf_level' must be between 0 and 1")
    if method is not None:
        method = match_arg(method, ("delong", "bootstrap"), "method")
    if method == "delong" and region.bounds is not None:
        warn("Using DeLong for partial AUC is not supported. Using bootstrap instead.")
    if area == region.unit:
        warn("ci.auc() of a ROC curve with AUC == 1 is always 1-1 and can be misleading.")
    shares = np.array([(1 - level) / 2, 0.5, (1 + level) / 2])
    if method == "bootstrap" or region.bounds is not None:
        repeats = count(boot_n, "boot_n", least=1)
        stratified = flag(stratified, "boot_stratified")
        limits = quantile(_bootstrap_areas(area, repeats, stratified), shares)
        described = f"{repeats} {'' if stratified else 'non-'}stratified bootstrap replicates"
    else:
        if min(len(scores.controls), len(scores.cases)) < 2:
            raise RError("DeLong's interval needs at least two controls and two cases")
        error = region.unit * np.sqrt(delong_variance(scores.controls, scores.cases))
        limits, described = (
            Vector(np.clip(area + scipy.special.ndtri(shares) * error, 0, region.unit)),
            "DeLong",
        )
    interval = AucInterval(limits.values, names=limits.names)
    interval.conf_level, interval.method, interval.region = level, described, region
    return interval


def _bootstrap_areas(area: Auc, repeats: int, stratified: bool) -> list[float]:
    samples = (area.scores.resampled(stratified) for _ in range(repeats))
    areas = [
        area.region.area(sample)
        for sample in with_progress(samples, "ci_auc", repeats)
        if len(sample.controls) and len(sample.cases)
    ]
    if not areas:
        raise RError("no bootstrap sample had both classes; use boot_stratified=True")
    if len(areas) < repeats:
        warn("NA value(s) produced during bootstrap were ignored.")
    return areas


@report.register
def _report_interval(x: AucInterval, digits: int | None = None) -> str:
    limits = "-".join(x.region.text(limit, digits) for limit in x.values[[0, -1]])
    return f"{number_label(100 * x.conf_level)}% CI: {limits} ({x.method})"
