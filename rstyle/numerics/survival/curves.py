"""One stratum's survival curves: their confidence limits, quantiles and restricted means."""

from typing import NamedTuple, Self

import numpy as np

from rstyle.format.nan import mark_undefined
from rstyle.numerics.survival.risk_sets import TOLERANCE, RiskSets


class Curve(NamedTuple):
    """Counts at each time, and `estimates` by name, each with a column for every curve."""

    n: int
    time: np.ndarray
    n_risk: np.ndarray
    n_event: np.ndarray
    n_censor: np.ndarray
    estimates: dict[str, np.ndarray]

    @property
    def surv(self) -> np.ndarray:
        return self.estimates["surv"]

    def columns(self, chosen: np.ndarray) -> Self:
        return self._replace(estimates={k: v[:, chosen] for k, v in self.estimates.items()})

    def at(self, times: np.ndarray, summed: bool = True) -> Self:
        """The curve at other times. If `summed`, counts are those since the time before."""
        passed = np.searchsorted(self.time, times, side="right")
        upcoming = np.searchsorted(self.time, times)

        def counted(counts: np.ndarray) -> np.ndarray:
            totals = np.append(0, counts.cumsum())
            return (
                np.diff(totals[passed], prepend=0) if summed else totals[passed] - totals[upcoming]
            )

        estimates = {
            name: np.insert(values, 0, name in ("surv", "lower", "upper"), axis=0)[passed]
            for name, values in self.estimates.items()
        }
        n_risk = np.append(self.n_risk, 0)[upcoming]
        counts = n_risk, counted(self.n_event), counted(self.n_censor)
        return type(self)(self.n, times, *counts, estimates)

    def at_events(self) -> Self:
        has_events = self.n_event > 0
        return self.at(self.time[has_events])._replace(n_event=self.n_event[has_events])


def counts_by_stratum(sets: RiskSets, weights: np.ndarray) -> list[Curve]:
    """Each stratum's curve, as yet without estimates."""
    stopping = sets.leaving(weights * sets.event), sets.leaving(weights * ~sets.event)
    columns = sets.time, sets.at_risk(weights), *stopping
    parts = zip(*(np.split(column, sets.bounds[1:-1]) for column in columns))
    return [
        Curve(int(n), a, b, c, d, {}) for n, (a, b, c, d) in zip(np.bincount(sets.strata), parts)
    ]


@np.errstate(all="ignore")
def confidence_limits(
    surv: np.ndarray, reach: np.ndarray, scale: str
) -> tuple[np.ndarray, np.ndarray]:
    """Limits that are symmetric on a `scale`, from their half-width on that of log(surv)."""
    reach = np.array([-reach, reach])
    if scale == "plain":
        limits = mark_undefined(surv + surv * reach)
    elif scale == "log":
        limits = surv * np.exp(reach)
    elif scale == "log-log":
        limits = surv ** np.exp(reach / np.log(surv))
    elif scale == "logit":
        limits = 1 / (1 + (1 - surv) / surv * np.exp(-reach / (1 - surv)))
    else:
        angle = np.arcsin(np.sqrt(surv)) + reach / 2 * np.sqrt(surv / (1 - surv))
        limits = mark_undefined(np.sin(np.clip(angle, 0, np.pi / 2)) ** 2)
    if scale != "plain":
        limits[:, surv == 0] = np.nan
    if scale != "arcsin":
        limits = np.where((surv == 1) | (reach == 0), surv, limits)
    lower, upper = np.clip(limits, 0, 1)
    return lower, upper


def crossing(time: np.ndarray, surv: np.ndarray, level: float, end: float | None = None) -> float:
    """When a curve falls to `level`: the middle of any stretch that lies on it.

    A stretch that never ends counts as far as `end`, or else not at all.
    """
    reached, below = time[surv < level + TOLERANCE], time[surv < level - TOLERANCE]
    if not len(reached):
        return np.nan
    return (reached[0] + (below[0] if len(below) else reached[0] if end is None else end)) / 2


def quantiles_of(
    time: np.ndarray, surv: np.ndarray, shares: np.ndarray, start: float
) -> np.ndarray:
    """When a curve has fallen by each share.

    A confidence limit may rise again. As in R, it then counts where it is nearest below the level.
    """
    order = np.argsort(-surv.round(12), kind="stable")  # Noise must not reorder a flat stretch.
    return np.array(
        [crossing(time[order], surv[order], 1 - p, time[-1]) if p else start for p in shares]
    )


@np.errstate(all="ignore")
def restricted_mean(curve: Curve, start: float, end: float) -> tuple[np.ndarray, np.ndarray]:
    """The area under each curve from `start` to `end`, and its standard error."""
    widths = np.diff(np.minimum(curve.time, end), prepend=start, append=end)
    areas = np.insert(curve.surv, 0, 1, axis=0) * widths[:, None]
    remaining = areas[::-1].cumsum(axis=0)[::-1]
    survivors = curve.n_risk - curve.n_event
    greenwood = np.where(survivors > 0, curve.n_event / (curve.n_risk * survivors), 0)
    return remaining[0], np.sqrt(greenwood @ remaining[1:] ** 2)
